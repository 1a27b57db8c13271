"""Draws and seasons kept in the user's folder, each as its record."""

import json
import secrets
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import Path

from whirly.errors import WhirlyError
from whirly.events.records import AnyEvent, event_record
from whirly.formats.atomic import reported, write_file
from whirly.formats.json_files import EVENT_LIMIT
from whirly.formats.records import Record
from whirly.formats.text import read_text
from whirly.store.folders import user_folder


@dataclass(frozen=True)
class KeptEvent:
    """A line in a list. A season's `winners` hold its leader, and its `entries` are marbles."""

    path: Path
    kind: str
    when: datetime
    winners: tuple[str, ...]
    entries: int
    races: int
    finished: bool
    tracks: tuple[str, ...]
    fingerprint: str
    phrase: str
    seed: int
    marks: tuple[str, ...]


def keep(event: AnyEvent, path: Path | None = None, *, races: int | None = None) -> Path:
    """Write over `path` if that is a kept file. One from elsewhere is left as it is."""
    folder = _folder(event.kind)
    with reported(folder):
        folder.mkdir(parents=True, exist_ok=True)
    if path is None or path.resolve().parent != folder.resolve():
        path = folder / f"{event.kind}-{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(3)}.json"
    return write_file(path, json.dumps(event_record(event, races), allow_nan=False) + "\n")


def kept_events(kind: str, limit: int | None = None) -> list[KeptEvent]:
    """The latest first. Files that are not sound enough to describe are passed over."""
    stamps = []
    with suppress(OSError):
        for path in _folder(kind).glob("[!.]*.json"):
            with suppress(OSError):
                stamps.append((path.stat().st_mtime_ns, path))
    described = (_glance(path, stamp) for stamp, path in sorted(stamps)[::-1][:limit])
    return [kept for kept in described if kept and kept.kind == kind]


def discard(kept: KeptEvent) -> None:
    try:
        kept.path.unlink(missing_ok=True)
    except OSError as error:
        raise WhirlyError(f"cannot delete {kept.path}: {error.strerror}") from error


def describe(record: Record, path: Path, when: datetime) -> KeptEvent:
    options, is_draw = record["options"], record["kind"] == "draw"
    winners = record["winners"] if is_draw else [record["standings"][0]["name"]]
    tracks = [record["track"]] if is_draw else record["tracks"]
    return KeptEvent(
        path,
        record["kind"],
        when,
        winners=(str(winners[0]), *map(str, winners[1:])),
        entries=int(record["entries"]) if is_draw else len(options["marbles"]),
        races=len(record["heats" if is_draw else "races"]),
        finished=is_draw or record["finished"] is True,
        tracks=(str(tracks[0]["name"]), *(str(track["name"]) for track in tracks[1:])),
        fingerprint=str(record["fingerprint"]),
        phrase=str(options["phrase"] or ""),
        seed=int(record["seed"]),
        marks=tuple(map(str, record["marks"])),
    )


@lru_cache(maxsize=4096)
def _glance(path: Path, written: int) -> KeptEvent | None:
    with suppress(WhirlyError, LookupError, TypeError, ValueError, OverflowError, RecursionError):
        record = json.loads(read_text(path, limit=EVENT_LIMIT))
        return describe(record, path, datetime.fromtimestamp(written / 1e9))
    return None


def _folder(kind: str) -> Path:
    return user_folder(f"{kind}s")
