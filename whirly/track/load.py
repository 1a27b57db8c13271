"""Tracks from files, text and records. Each either is sound or raises a FaultsError."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from whirly.errors import WhirlyError
from whirly.formats.text import Source, read_text
from whirly.formats.yaml.load import Document, build, data_document, text_document
from whirly.formats.yaml.overrides import split_setting
from whirly.track.catalog import DEFAULT_TRACK, find_track
from whirly.track.faults import track_faults
from whirly.track.limits import refuse_outsize
from whirly.track.model import MAX_NAME, UNPRINTABLE, Track

Overrides = Mapping[str, object]
TrackSource = Track | Mapping[str, Any] | Source

# The tracks that have passed every check, by `id`, since one made in code may not even hash.
_SOUND: WeakValueDictionary[int, Track] = WeakValueDictionary()


def load_track(source: TrackSource = DEFAULT_TRACK, *, overrides: Overrides | None = None) -> Track:
    """Load a track from a path, a shipped one's name, a mapping of its keys, or another `Track`.

    `overrides` changes keys before the track is checked: `{"hole.radius": 14}`.
    """
    if overrides is not None and not isinstance(overrides, Mapping):
        raise WhirlyError(f'overrides is a mapping, as {{"hole.radius": 14}}, not {overrides!r}')
    if isinstance(source, Track) and id(source) in _SOUND and not overrides:
        return source
    if isinstance(source, Track | Mapping):
        return track_from_document(data_document(source), overrides)
    path = find_track(source)
    return track_from_text(read_text(path), str(path), overrides)


def track_from_text(text: str, name: str, overrides: Overrides | None = None) -> Track:
    """`name` is the file's path: faults cite it, and an untitled track takes its stem."""
    return track_from_document(text_document(text, name), overrides)


def track_from_record(data: object) -> Track:
    return track_from_document(data_document(data, "the record's track"))


def with_overrides(track: Track, overrides: Overrides) -> Track:
    return track_from_document(data_document(track), overrides)


def track_from_document(document: Document, overrides: Overrides | None = None) -> Track:
    refuse_outsize(document)
    stem = "" if document.text is None else Path(document.name).stem
    name = UNPRINTABLE.sub("?", stem).strip()[:MAX_NAME] or Track.model_fields["name"].default
    track = build(document, Track, check=track_faults, defaults={"name": name}, overrides=overrides)
    _SOUND[id(track)] = track
    return track


def parse_overrides(
    settings: Iterable[str] | None, sample: str = "hole.radius=14"
) -> dict[str, str]:
    """`--set` options as overrides. The values stay text until their keys say what they are."""
    overrides: dict[str, str] = {}
    for setting in settings or ():
        key, value = split_setting(setting, "--set", sample)
        if overrides.setdefault(key, value) != value:
            raise WhirlyError(f"--set gives {key} twice, as {overrides[key]} and {value}; keep one")
    return overrides
