"""What a race comes to."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from whirly.formats.records import Record
from whirly.racing.build import new_record
from whirly.racing.field import Field, field_options
from whirly.shown import Shown
from whirly.track.model import Track, track_record

# A race that was stopped once enough places were known is "decided", and the rest are "racing".
Ending = Literal["all_finished", "blocked", "time_limit", "decided"]
Outcome = Literal["finished", "stopped", "stuck", "racing", "knocked_out"]


@dataclass(frozen=True)
class MarbleResult:
    """`place` and `time` are None unless the marble finished. Slots and places count from 1."""

    name: str
    team: str
    slot: int
    outcome: Outcome
    place: int | None
    time: float | None
    mass: float
    radius: float
    laps: float

    @property
    def is_ranked(self) -> bool:
        """Whether the race decided where it stands in the result, which a slot does otherwise."""
        return self.outcome in ("finished", "knocked_out")


@dataclass(frozen=True)
class RaceResult(Shown):
    """`marbles` are in finishing order, then the rest by slot. The Thunderball is not listed.

    Any that were knocked out come last of all, and the first to go out is at the very end.
    """

    seed: int
    ending: Ending
    duration: float
    taps: int
    lead_changes: int
    marbles: tuple[MarbleResult, ...]


@dataclass(frozen=True)
class Opening:
    """How a marble's race began. `release` is None if the race ended with it still in the cup."""

    speed: float
    release: float | None
    early_knocks: float  # mm/s that other balls added to its speed, or took, in its first 3 s


def race_record(
    track: Track, field: Field, result: RaceResult, marks: Sequence[str] | None = None
) -> Record:
    """`marks` are what the host set by hand, as events/trust.py gives them."""
    return new_record(
        "race",
        seed=result.seed,
        options=field_options(field),
        **({} if marks is None else {"marks": list(marks)}),
        track=track_record(track),
        **result_keys(result),
    )


def result_keys(result: RaceResult) -> Record:
    """What a race came to, as the record of a race or of a heat holds it."""
    return {
        "ending": result.ending,
        "duration": result.duration,
        "taps": result.taps,
        "lead_changes": result.lead_changes,
        "marbles": [dict(vars(marble)) for marble in result.marbles],
    }
