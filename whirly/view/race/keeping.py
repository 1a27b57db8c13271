"""Keeping each race that is watched, as its record and its motion, without holding up a frame."""

import threading
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path

from whirly.errors import WhirlyError, WhirlyWarning
from whirly.events import trust
from whirly.racing.build import engine
from whirly.racing.motion_file import write_motion
from whirly.racing.race import Race
from whirly.racing.record import race_digest
from whirly.racing.result import race_record
from whirly.seeds import DRAWN_SEED_LIMIT
from whirly.store.kept import KeptFile, motion_path
from whirly.store.verification import HOLDS

# Long enough for most races to be finished and listed before the menu is back.
_PATIENCE = 0.25
_SILENT_WAIT = 2.0
_KEEPER = "keep race"


def keep(race: Race, marks: Sequence[str] = ()) -> Path:
    """Write the race's record and its motion, running it to its end first if need be."""
    path, digest = _keep_record(race, marks)
    write_motion(motion_path(path), race.timeline, digest)
    return path


def get_ready(race: Race) -> None:
    """Work out now what its record will need, which would cost several frames in mid-race."""
    engine()
    trust.track_marks(race.track)


def keep_finished(race: Race, marks: Sequence[str] = ()) -> None:
    """The record now, and the motion in the background: a large field's takes a second."""
    path, digest = _keep_record(race, marks)
    _in_background(
        lambda: write_motion(motion_path(path), race.timeline, digest), "the race's motion"
    )


def keep_in_background(race: Race, marks: Sequence[str] = ()) -> None:
    """For a race that was left midway."""
    _in_background(lambda: keep(race, marks), "the race").join(_PATIENCE)


def _keep_record(race: Race, shown: Sequence[str]) -> tuple[Path, str]:
    """`shown` are the marks that the race was shown with."""
    chosen, overridden = trust.CHOSEN_SEED in shown, trust.CHANGED_TRACK in shown
    chosen |= race.seed >= DRAWN_SEED_LIMIT
    marks = trust.race_marks(race.track, race.field, chosen=chosen, overridden=overridden)
    record = race_record(race.track, race.field, race.finish(), marks)
    return KeptFile().keep(record, HOLDS), race_digest(record)


def _in_background(write: Callable[[], object], what: str) -> threading.Thread:
    """Call `finish_keeping` before the program ends."""

    def work() -> None:
        try:
            write()
        except WhirlyError as error:
            warnings.warn(f"{what} was not kept: {error}", WhirlyWarning, stacklevel=1)

    thread = threading.Thread(target=work, name=_KEEPER, daemon=True)
    thread.start()
    return thread


def finish_keeping() -> None:
    """Wait for the records of races left midway, and say why if a large field takes a while."""
    for thread in threading.enumerate():
        if thread.name == _KEEPER:
            thread.join(_SILENT_WAIT)
            if thread.is_alive():
                why = "running the race that you left to its end, to keep it; Ctrl-C gives it up"
                warnings.warn(why, WhirlyWarning, stacklevel=1)
                thread.join()
