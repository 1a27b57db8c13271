"""Tracks from files, text and records. Each either is sound or raises a FaultsError."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from whirly.errors import WhirlyError
from whirly.files.load import Document, build, data_document, text_document
from whirly.files.overrides import split_setting
from whirly.files.text import Source, read_text
from whirly.track.catalog import DEFAULT_TRACK, find_track
from whirly.track.faults import track_faults
from whirly.track.limits import refuse_outsize
from whirly.track.model import MAX_NAME, UNPRINTABLE, Track

Overrides = Mapping[str, object]


def load_track(source: Source = DEFAULT_TRACK, *, overrides: Overrides | None = None) -> Track:
    """Load a track from a path, or by the name of a shipped one.

    `overrides` changes keys before the track is checked: `{"hole.radius": 14}`.
    """
    path = find_track(source)
    return track_from_text(read_text(path), str(path), overrides)


def as_track(track: Track | Source) -> Track:
    return track if isinstance(track, Track) else load_track(track)


def track_from_text(text: str, name: str, overrides: Overrides | None = None) -> Track:
    """`name` is the file's path: faults cite it, and an untitled track takes its stem."""
    return track_from_document(track_document(text, name), overrides)


def track_from_record(data: object, name: str = "the record's track") -> Track:
    return track_from_document(data_document(data, name))


def with_overrides(track: Track, overrides: Overrides) -> Track:
    return track_from_document(data_document(track), overrides)


def track_document(text: str, name: str) -> Document:
    return text_document(text, name)


def track_from_document(document: Document, overrides: Overrides | None = None) -> Track:
    refuse_outsize(document)
    stem = "" if document.text is None else Path(document.name).stem
    name = UNPRINTABLE.sub("?", stem).strip()[:MAX_NAME] or Track.model_fields["name"].default
    return build(document, Track, check=track_faults, defaults={"name": name}, overrides=overrides)


def parse_overrides(settings: Iterable[str] | None) -> dict[str, str]:
    """`--set` options as overrides. The values stay text until their keys say what they are."""
    overrides: dict[str, str] = {}
    for setting in settings or ():
        key, value = split_setting(setting, "--set", "hole.radius=14")
        if overrides.setdefault(key, value) != value:
            raise WhirlyError(f"--set gives {key} twice, as {overrides[key]} and {value}; keep one")
    return overrides
