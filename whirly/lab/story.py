"""How well a race's standings foretell its finish. A lottery scores 0, and a procession 1."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from whirly.formats.records import Record
from whirly.lab.intervals import Estimate, Sample, estimate_record, mean_interval, rate_interval
from whirly.physics.drivers.simulation import Simulation
from whirly.physics.engine.state import RUNNING
from whirly.physics.start import Start
from whirly.racing.result import RaceResult
from whirly.racing.standings import snapshot_ranks
from whirly.track.course import compile_course
from whirly.track.geometry import Floats
from whirly.track.model import Track
from whirly.track.pace import FRAME_RATE

# Shares of the winner's time.
HALFWAY, LATE = 0.5, 0.9
# The winner's time is not known beforehand, so a snapshot is kept at every 6% of the time so far.
_FEWEST_FRAMES, _SNAPSHOT_SPACING = 10, 16


class RaceStory(NamedTuple):
    """Two rank correlations with the finish, and the winner's part in the halfway lead."""

    halfway: float
    late: float
    leader_won: float


@dataclass(frozen=True)
class Story:
    """The means over `races` races, each with its interval."""

    races: int
    halfway: Estimate
    late: Estimate
    halfway_leader_wins: Estimate


class StoryCounts:
    def __init__(self) -> None:
        self.halfway, self.late, self._leader_wins = Sample(), Sample(), 0.0

    def add(self, story: RaceStory) -> None:
        self.halfway.add(story.halfway)
        self.late.add(story.late)
        self._leader_wins += story.leader_won

    def measured(self, together: int = 1) -> Story | None:
        """None until a race has been followed."""
        if not (races := len(self.halfway)):
            return None
        halfway, late = (_correlation(each, together) for each in (self.halfway, self.late))
        leader = rate_interval(self._leader_wins, races, together=together)
        return Story(races, halfway, late, leader)


def story_record(story: Story | None) -> Record:
    """Its keys are there, with null, even if nothing was measured."""
    keys = ("halfway", "late", "halfway_leader_wins")
    estimates = {key: estimate_record(getattr(story, key, None)) for key in keys}
    return {"races": story.races if story else 0, **estimates}


def snapshots_to_the_win(simulation: Simulation) -> dict[int, Floats]:
    """Advance a new race until its winner is out, or it ends. The snapshots are by frame."""
    frame = 0
    snapshots: dict[int, Floats] = {}
    while True:
        simulation.advance(frame)
        race = simulation.race()
        if race.ending != RUNNING or race.finished:
            return snapshots
        snapshots[frame] = simulation.snapshot().copy()
        frame += max(_FEWEST_FRAMES, frame // _SNAPSHOT_SPACING)


def race_story(
    track: Track, start: Start, snapshots: dict[int, Floats], race: RaceResult
) -> RaceStory | None:
    """None for a race with no winner, or nobody to beat."""
    winner = race.marbles[0]
    if winner.time is None or len(race.marbles) < 2:
        return None
    course, frames = compile_course(track), np.fromiter(snapshots, dtype=int)
    nearest = (
        frames[abs(frames - at * winner.time * FRAME_RATE).argmin()] for at in (HALFWAY, LATE)
    )
    halfway, late = (
        snapshot_ranks(course, start, snapshots[frame], frame / FRAME_RATE) for frame in nearest
    )
    finish, leaders = places_by_slot(race), halfway == halfway.min()
    return RaceStory(
        rank_correlation(halfway, finish),
        rank_correlation(late, finish),
        round(float(leaders[winner.slot - 1] / leaders.sum()), 4),
    )


def places_by_slot(race: RaceResult) -> Floats:
    """Marbles that were still on the track share the places that are left for them."""
    ranked = np.arange(1.0, len(race.marbles) + 1)
    if left := [i for i, m in enumerate(race.marbles) if not m.is_ranked]:
        ranked[left] = ranked[left].mean()
    places = np.empty_like(ranked)
    places[[marble.slot - 1 for marble in race.marbles]] = ranked
    return places


def centred_ranks(values: Floats) -> Floats:
    """The ranks run from −1 to 1, and equal values share one."""
    ordered = np.sort(values)
    doubled = ordered.searchsorted(values, "left") + ordered.searchsorted(values, "right")
    return np.asarray((doubled - len(values)) / (len(values) - 1))


def rank_correlation(a: Floats, b: Floats) -> float:
    """Spearman's, to three decimals. It is 0 if either side has no order."""
    a, b = centred_ranks(a), centred_ranks(b)
    return round(float(a @ b) / max(float((a @ a) * (b @ b)) ** 0.5, 1e-9), 3)


def _correlation(sample: Sample, together: int) -> Estimate:
    """Races that all agree may yet be followed by one that does not, so it is never a point."""
    mean, unseen = sample.mean, rate_interval(0, len(sample), together=together).high
    spread = mean_interval(sample, together=together)
    reach = max(spread.high - mean, unseen) if spread else 2
    return Estimate(mean, max(mean - reach, -1), min(mean + reach, 1))
