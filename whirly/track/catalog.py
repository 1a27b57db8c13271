"""Finding tracks by name: the shipped ones and the user's own."""

import os
from dataclasses import dataclass
from pathlib import Path

from whirly.errors import WhirlyError
from whirly.formats.text import Source
from whirly.formats.yaml.nodes import plain_key
from whirly.formats.yaml.scalars import closest
from whirly.store.folders import shipped_folder, user_folder
from whirly.words import listed

DEFAULT_TRACK = "speedway"
_SUFFIXES = (".yaml", ".yml")


@dataclass(frozen=True)
class TrackEntry:
    """`name` is the file's stem, which a command accepts as its TRACK."""

    name: str
    path: Path
    shipped: bool


def shipped_tracks() -> list[TrackEntry]:
    """The default first."""
    entries = _entries(shipped_folder("tracks"), shipped=True)
    return sorted(entries, key=lambda entry: entry.name != DEFAULT_TRACK)


def list_tracks() -> list[TrackEntry]:
    """No file is opened, so one of the user's may yet fail to load."""
    return shipped_tracks() + _entries(user_folder("tracks"), shipped=False)


def find_track(source: Source) -> Path:
    """A file wins over a name, and the user's track over a shipped one, which may be newer."""
    if not isinstance(source, str | os.PathLike):
        raise WhirlyError(f"a track is a path, a name, a Track or a mapping, not {source!r}")
    typed, entries = os.fspath(source), list_tracks()
    # Unlike Path's methods, these say no to a name that is too long or cannot be looked up.
    is_folder = os.path.isdir(typed)  # noqa: PTH112
    if os.path.exists(typed) and not is_folder:  # noqa: PTH110
        return Path(typed)
    for entry in sorted(entries, key=lambda entry: (entry.shipped, entry.name != typed)):
        if plain_key(entry.name) == plain_key(typed):
            return entry.path
    if is_folder:
        raise WhirlyError(f"{typed} is a folder; name a track file")
    raise WhirlyError(_not_found(typed, entries))


def _entries(folder: Path, *, shipped: bool) -> list[TrackEntry]:
    try:
        files = [path for path in folder.iterdir() if path.is_file()]
    except OSError:
        return []
    return [
        TrackEntry(path.stem, path, shipped)
        for path in sorted(files, key=lambda path: path.name.casefold())
        if path.suffix.lower() in _SUFFIXES and not path.name.startswith(".")
    ]


def _not_found(typed: str, entries: list[TrackEntry]) -> str:
    with_suffix = (typed + suffix for suffix in (*_SUFFIXES, ".txt"))
    guess = next(filter(os.path.isfile, with_suffix), None)
    guess = guess or closest(Path(typed).stem, (entry.name for entry in entries))
    hint = f"did you mean {guess}? " if guess else ""
    names = listed([entry.name for entry in entries if entry.shipped])
    shipped = f"{'The' if guess else 'the'} shipped tracks are {names}"
    return f"there is no such file or track as {typed!r}; {hint}{shipped}"
