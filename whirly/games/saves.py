"""Games kept in the user's folder, one file each, from the first move to the last."""

import json
import secrets
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from whirly.errors import WhirlyError
from whirly.formats.atomic import write_file
from whirly.formats.json_files import read_record
from whirly.formats.records import Record, record_json
from whirly.games.records import KINDS, AnySession, game_record, restore, seats_of
from whirly.store.folders import user_folder


class SaveFile:
    """Where one game is kept. Give `path` to go on with the file that the game came from.

    The game moves to a new file if that one is outside the user's folder, or if anything else,
    such as a second window on the same game, has written to it.
    """

    def __init__(self, path: Path | None = None) -> None:
        ours = path is not None and path.resolve().parent == _folder().resolve()
        self.path = path if ours else None
        self._as_left = _stamp(path) if path else None

    def write(self, session: AnySession) -> Path:
        folder = _folder()
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise WhirlyError(f"cannot make the folder {folder}: {error.strerror}") from error
        path = self.path
        if path is None or _stamp(path) != self._as_left:
            name = f"{session.game.kind}-{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(3)}"
            path = folder / f"{name}.json"
        record = game_record(session)
        # Indenting takes five times as long, which a frame cannot spare after every move.
        path = write_file(path, record_json(record) if session.is_over else json.dumps(record))
        self.path, self._as_left = path, _stamp(path)
        return path


def load_game(path: Path, record: Record | None = None) -> AnySession:
    """The game in a save or a finished record. Pass `record` if the file has been read already."""
    record = record or read_record(path, KINDS)
    try:
        return restore(record)
    except WhirlyError as error:
        raise WhirlyError(f"{path} is damaged, and has been left as it is: {error}") from None


@dataclass(frozen=True)
class ListedGame:
    """A line in a list of games. A `damaged` one says why when it is loaded."""

    path: Path
    when: datetime
    kind: str = ""
    names: tuple[str, ...] = ()
    winners: tuple[str, ...] = ()
    finished: bool = False
    damaged: bool = False


def listed_games() -> list[ListedGame]:
    """Every game in the user's folder, the last played first."""
    games = []
    with suppress(OSError):
        for path in _folder().glob("[!.]*.json"):
            if stamp := _stamp(path):
                games.append(_glance(path, stamp))
    return sorted(games, key=lambda game: game.when, reverse=True)


def discard(game: ListedGame) -> None:
    try:
        game.path.unlink(missing_ok=True)
    except OSError as error:
        raise WhirlyError(f"cannot delete {game.path}: {error.strerror}") from error


class _Stamp(NamedTuple):
    modified: float
    size: int
    inode: int


@lru_cache(maxsize=4096)
def _glance(path: Path, stamp: _Stamp) -> ListedGame:
    when = datetime.fromtimestamp(stamp.modified)
    try:
        record = read_record(path, KINDS)
        seats = seats_of(record)
        return ListedGame(
            path,
            when,
            record["kind"],
            names=tuple(seat.name for seat in seats),
            winners=tuple(seats[number - 1].name for number in record.get("winners", ())),
            finished=record["finished"] is True,
        )
    except (WhirlyError, LookupError, TypeError):
        return ListedGame(path, when, damaged=True)


def _stamp(path: Path) -> _Stamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return _Stamp(status.st_mtime, status.st_size, status.st_ino)


def _folder() -> Path:
    return user_folder("games")
