"""A track as a file of its own."""

import os
from pathlib import Path

from whirly.errors import WhirlyError
from whirly.formats.atomic import write_file
from whirly.formats.text import MEGABYTE, Source
from whirly.formats.yaml.splice.emit import Spread, block_lines
from whirly.track.load import TrackSource, load_track


def save_track(track: TrackSource, path: Source) -> None:
    """Write YAML that loads as the same track. Keys at their defaults are left out."""
    if not isinstance(path, str | os.PathLike):
        raise WhirlyError("save_track takes the track first, and then the path to write")
    sound = load_track(track)
    keys = sound.model_dump(mode="json", exclude_defaults=True, exclude_none=True)
    if sound.stages:
        keys["stages"] = [Spread({"kind": stage["kind"]} | stage) for stage in keys["stages"]]
    # A file with no name would be called after itself.
    lines = block_lines({"format": sound.format, "name": sound.name} | keys, "  ")
    content = "".join(f"{line}\n" for line in lines).encode()
    if len(content) > MEGABYTE:
        raise WhirlyError(
            f"cannot write {path}: a track file may be 1 MB at most, and this would be "
            f"{len(content) / MEGABYTE:.1f} MB; round its numbers, or use fewer points"
        )
    write_file(Path(path), content)
