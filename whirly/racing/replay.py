"""Showing a record's race again: from the motion kept beside it, or else by running it."""

import math
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from whirly.errors import WhirlyError
from whirly.racing.field import THUNDERBALL_NAME
from whirly.racing.motion_file import read_motion
from whirly.racing.race import Race
from whirly.racing.record import RaceRecord
from whirly.racing.result import RaceResult
from whirly.racing.timeline import COLUMNS, Ball, Timeline
from whirly.store.kept import is_kept, motion_path


class FinishedRace(Race):
    """A race whose timeline and result are given. It runs no physics."""

    def __init__(self, record: RaceRecord, timeline: Timeline, result: RaceResult) -> None:
        self.track, self.field, self.seed = record.track, record.field, result.seed
        self.timeline, self.result = timeline, result
        self.is_repeatable = record.origin == "here"

    @property
    def done(self) -> bool:
        return True

    def advance(self, until: float) -> None:
        """All of it is there already."""


class Replay(NamedTuple):
    """`trouble` says why motion that was kept could not be used."""

    race: Race
    trouble: str = ""


def replay(record: RaceRecord) -> Replay:
    """A record that was changed is always run again, to show what its race comes to."""
    trouble = ""
    if record.origin != "edited" and record.path and (path := motion_path(record.path)).is_file():
        try:
            timeline, digest = read_motion(path)
        except WhirlyError as error:
            trouble = f"{error}, so the race is run again"
        else:
            if digest == record.digest:
                return Replay(FinishedRace(record, timeline, record.result))
    return Replay(_run_again(record), trouble)


def is_parted_from_motion(record: RaceRecord) -> bool:
    """Whether the motion beside a record is of its race, but was kept with other results.

    Outside the user's folder, that motion may belong to a record that this one has replaced.
    """
    with suppress(WhirlyError):
        if record.path and (path := motion_path(record.path)).is_file():
            timeline, digest = read_motion(path)
            loaded = {(ball.name, ball.slot) for ball in timeline.balls}
            alike = loaded >= {(marble.name, marble.slot) for marble in record.result.marbles}
            return digest != record.digest and (alike or is_kept(record.path))
    return False


def _run_again(record: RaceRecord) -> Race:
    result = record.result
    try:
        return Race(record.track, record.field, result.seed, places=record.places)
    except WhirlyError:
        if record.origin == "here":
            raise
        # Another version could start this race, and its results must still open.
        return FinishedRace(record, _empty_timeline(record), replace(result, duration=0.0))


def _empty_timeline(record: RaceRecord) -> Timeline:
    track, marbles = record.track, {marble.name: marble for marble in record.result.marbles}
    start = track.launcher.radius, 0.0
    listed = (marbles[entrant.name] for entrant in record.field.entrants)
    balls = [Ball(m.name, m.team, m.slot, m.radius, m.mass, start) for m in listed]
    if record.field.thunderball:
        size = track.thunderball.radius, track.thunderball.mass
        balls.append(Ball(THUNDERBALL_NAME, None, None, *size, start))
    timeline = Timeline(tuple(balls))
    timeline.append(np.full((len(balls), COLUMNS), math.nan))
    return timeline
