"""The races that have been watched, each kept as its record and its motion in the user's folder."""

import re
import threading
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from whirly.errors import WhirlyError, WhirlyWarning
from whirly.formats.atomic import free_path, reported, write_file
from whirly.formats.json_files import read_record
from whirly.formats.records import record_json
from whirly.racing.motion_file import motion_path, write_motion
from whirly.racing.race import Race
from whirly.racing.record import race_digest
from whirly.racing.result import race_record
from whirly.store.folders import user_folder

# Long enough for most races to be finished and listed before the menu is back.
_PATIENCE = 0.25
_SILENT_WAIT = 2.0
_KEEPER = "keep race"


@dataclass(frozen=True)
class KeptRace:
    """`track` is its title, and `winner` is None if no marble got out."""

    path: Path
    when: datetime
    track: str
    marbles: int
    winner: str | None


def keep(race: Race) -> Path:
    """Write the race's record and its motion, running it to its end first if need be."""
    path, digest = _keep_record(race)
    write_motion(motion_path(path), race.timeline, digest)
    return path


def keep_finished(race: Race) -> None:
    """The record now, and the motion in the background: a large field's takes a second."""
    path, digest = _keep_record(race)
    _in_background(
        lambda: write_motion(motion_path(path), race.timeline, digest), "the race's motion"
    )


def keep_in_background(race: Race) -> None:
    """For a race that was left midway."""
    _in_background(lambda: keep(race), "the race").join(_PATIENCE)


def _keep_record(race: Race) -> tuple[Path, str]:
    record = race_record(race.track, race.field, race.finish())
    folder = user_folder("races")
    with reported(folder):
        folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{datetime.now():%Y-%m-%d-%H%M%S-%f}-seed-{race.seed}.json"
    write_file(path, record_json(record))
    return path, race_digest(record)


def _in_background(keeping: Callable[[], object], what: str) -> threading.Thread:
    """Call `finish_keeping` before the program ends."""

    def work() -> None:
        try:
            keeping()
        except WhirlyError as error:
            warnings.warn(f"{what} was not kept: {error}", WhirlyWarning, stacklevel=1)

    thread = threading.Thread(target=work, name=_KEEPER, daemon=True)
    thread.start()
    return thread


def export_path(name: str, suffix: str) -> Path:
    """A new file among the user's exports, named for the present time and for `name`."""
    stem = "-".join([f"{datetime.now():%Y-%m-%d-%H%M%S}", *re.findall(r"\w+", name[:40].lower())])
    return free_path(user_folder("exports"), stem, suffix)


def finish_keeping() -> None:
    """Wait for the records of races left midway, and say why if a large field takes a while."""
    for thread in threading.enumerate():
        if thread.name == _KEEPER:
            thread.join(_SILENT_WAIT)
            if thread.is_alive():
                why = "running the race that you left to its end, to keep it; Ctrl-C gives it up"
                warnings.warn(why, WhirlyWarning, stacklevel=1)
                thread.join()


def recent_races(limit: int) -> list[KeptRace]:
    """Newest first. Files that are not sound enough to describe are passed over."""
    try:
        paths = sorted(user_folder("races").glob("[!.]*.json"), key=_written, reverse=True)
    except OSError:
        return []
    found: list[KeptRace] = []
    for path in paths:
        if len(found) >= limit:
            break
        if race := _describe(path):
            found.append(race)
    return found


def _written(path: Path) -> tuple[float, str]:
    return path.lstat().st_mtime, path.name


def _describe(path: Path) -> KeptRace | None:
    try:
        record = read_record(path, ["race"])
        marbles, when = record["marbles"], datetime.fromtimestamp(_written(path)[0])
        winner = next((str(marble["name"]) for marble in marbles if marble["place"] == 1), None)
        return KeptRace(path, when, str(record["track"]["name"]), len(marbles), winner)
    except (WhirlyError, OSError, KeyError, TypeError):
        return None
