"""One version of the track that a search tries, the races that it runs, and its score."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from whirly.errors import WhirlyError
from whirly.formats.faults import FaultsError
from whirly.lab.batches import Pool
from whirly.lab.checking import all_warnings
from whirly.lab.fairness.result import fairness_result
from whirly.lab.fairness.run import FairnessBatch
from whirly.lab.intervals import Estimate
from whirly.lab.share_tests import DEFAULT_TOLERANCE
from whirly.lab.tally import RaceJob, RaceTally, Trial, laps_matter
from whirly.lab.tuning import bias
from whirly.lab.tuning.goals import Custom, Fair, Goal, Target, has_goal
from whirly.lab.tuning.plan import Condition, TuningPlan
from whirly.lab.tuning.shape import Changes
from whirly.racing.launcher import check_field
from whirly.seeds import Stream
from whirly.track.geometry import Floats
from whirly.track.load import with_overrides
from whirly.track.model import Track, lane_radii
from whirly.track.warnings import TrackWarning

Rejection = Literal["invalid", "jams", "early_drop", "length"]
Advance = Callable[[int], None]

# Over thousands of races a freak knock happens on any track, and must not rule out the best one.
_FREAK_TAPS, _FREAK_DROPS = 1 / 100, 1 / 200
# A larger crowd may arch over any hole.
_UNCROWDED_MARBLES = 30
# How far a shaped track's times may be from the original's. The search aims well inside that.
LENGTH_KEPT, _LENGTH_AIMED, _LENGTH_MARGIN = 0.25, 0.19, 0.04
# The easiest fair shape is a lottery. So with no goal for the story, a shape pays for falling short
# of this one, or of the original's if that is less. A few races are enough to tell.
_STORY_KEPT, _STORY_MARGIN, _RACES_FOR_STORY = 0.3, 0.5, 40


class Miss(NamedTuple):
    """The signed parts of the distance from a goal, in tolerances, and how far luck moves them."""

    parts: Floats
    luck: float

    @property
    def size(self) -> Estimate:
        size = float(np.linalg.norm(self.parts))
        return Estimate(size, max(size - self.luck, 0), size + self.luck)


def flaws(tally: RaceTally, track: Track, original: RaceTally | None) -> dict[Rejection, float]:
    """Each flaw's size, where over 1 rejects a track. Its length is held to `original`'s."""
    races = tally.whole
    taps = (races - tally.taps.counts[0]) * (tally.marbles <= _UNCROWDED_MARBLES)
    drops = tally.early_drops * laps_matter(track)
    jams = max(taps - 1, 0) / (_FREAK_TAPS * races) + 2 * (tally.timed_out > 0)
    found: dict[Rejection, float] = {
        "jams": jams if tally.decided else 2 + jams,
        "early_drop": max(drops - 1, 0) / (_FREAK_DROPS * races),
    }
    if original and (ratios := length_ratios(tally, original)):
        found["length"] = max(abs(ratio - 1) for ratio in ratios) / LENGTH_KEPT
    return found


def length_ratios(tally: RaceTally, original: RaceTally) -> list[float]:
    """The duration and the winner's time over the original's, if both tracks have had a winner."""
    if not (tally.decided and original.decided):
        return []
    times = ((each.duration.median, each.winning_time.median) for each in (tally, original))
    return [now / was for now, was in zip(*times, strict=True)]


def new_warnings(track: Track, original: Track) -> list[TrackWarning]:
    known = _known_warnings(original)
    return [each for each in all_warnings(track) if _identity(each) not in known]


class Batch:
    """One candidate's races under one condition. It will run `most` of them at most."""

    def __init__(
        self, plan: TuningPlan, track: Track, condition: Condition, seed: int, most: int
    ) -> None:
        self.track, self.condition, self._by = condition.applied(track), condition, plan.by
        has_function = any(isinstance(goal, Custom) for goal in plan.goals)
        told = max(most // 3, 60) if has_function or has_goal(plan.goals, "story") else 0
        told = told or _RACES_FOR_STORY * plan.keeps_story
        self.job = RaceJob(self.track, condition.field, seed, Stream.SEARCH, told=told)
        self.tally = RaceTally(condition.field)
        # A goal of a program's own is given all that a fairness batch counts.
        self._full = (
            FairnessBatch(plan.fairness(self.track, condition, most)) if has_function else None
        )

    def add(self, trial: Trial) -> None:
        self.tally.add(trial.result, story=trial.story)
        if self._full:
            self._full.remember(self._full.take([trial]))

    def miss(self, goal: Fair | Target) -> Miss:
        if isinstance(goal, Fair):
            lanes = len(lane_radii(self.track))
            parts = bias.departures(self.tally, self.condition.questions, self._by, lanes)
            return Miss(parts / DEFAULT_TOLERANCE, bias.luck(self.tally) / DEFAULT_TOLERANCE)
        figure = goal.measure.estimate(self.tally, 1) or Estimate(0, 0, 0)
        luck = (figure.high - figure.low) / (2 * goal.margin)
        return Miss(np.array([goal.miss(figure.value)]), luck)

    def value(self, goal: Custom) -> float:
        assert self._full
        return goal.value(fairness_result(self._full))

    def score(self, goal: Goal) -> Estimate:
        if isinstance(goal, Custom):
            return Estimate(*[self.value(goal)] * 3)
        return self.miss(goal).size


class Candidate:
    """`point` is its place in the search's space. Its `batches` are those of its latest round."""

    def __init__(self, plan: TuningPlan, values: Changes, point: ArrayLike = ()) -> None:
        self.values, self.track, self._plan = values, plan.track, plan
        self.point: Floats = np.array(point, dtype=float)
        self.batches: list[Batch] = []
        self.races_run = 0  # in all its rounds
        self.score: Estimate | None = None
        self.rejection: Rejection | None = None
        self.fault = ""
        try:
            self.track = with_overrides(plan.track, values)
            for field in plan.fields:
                check_field(self.track, field)
        except WhirlyError as error:
            self._refuse(error)
        else:
            if plan.shape and (warnings := new_warnings(self.track, plan.track)):
                self.rejection, self.fault = "invalid", str(warnings[0])

    @property
    def races(self) -> int:
        """Under each condition of its latest round."""
        return min((batch.tally.races for batch in self.batches), default=0)

    def begin(self, conditions: Iterable[Condition], seed: int, most: int) -> None:
        """Forget the races so far, since those that earned it a place here flatter it."""
        if self.rejection != "invalid":
            try:
                self.batches = [Batch(self._plan, self.track, c, seed, most) for c in conditions]
            except WhirlyError as error:
                self._refuse(error)

    def judge(self, originals: Mapping[Condition, RaceTally]) -> None:
        """The score adds up each goal's miss, in which the worst conditions count for most."""
        found = [flaws(b.tally, b.track, originals.get(b.condition)) for b in self.batches]
        sizes = {name: max(each.get(name, 0) for each in found) for one in found for name in one}
        self.rejection = next((name for name, size in sizes.items() if size > 1), None)
        too_far = max(sizes.pop("length", 0) * LENGTH_KEPT - _LENGTH_AIMED, 0) / _LENGTH_MARGIN
        told = (b for b in self.batches if self._plan.keeps_story and b.condition in originals)
        dull = max((_lost_story(b.tally, originals[b.condition]) for b in told), default=0)
        total = np.full(3, too_far + dull / _STORY_MARGIN + math.log1p(sum(sizes.values())) / 2)
        for goal in self._plan.goals if all(b.tally.decided for b in self.batches) else ():
            scores = np.array(
                [(e.value, e.low, e.high) for e in (b.score(goal) for b in self.batches)]
            )
            # The very worst of many noisy misses would be mostly luck.
            total += scores.max(0) if isinstance(goal, Custom) else (scores**4).mean(0) ** 0.25
        self.score = Estimate(*total.tolist())

    def _refuse(self, error: WhirlyError) -> None:
        self.rejection, self.batches = "invalid", []
        self.fault = str(error.faults[0] if isinstance(error, FaultsError) else error)


def race(pool: Pool, candidates: Iterable[Candidate], races: int, advance: Advance) -> None:
    """Bring all the candidates' batches up to `races`, as one job that keeps every worker busy."""
    batches = [batch for each in candidates for batch in each.batches if batch.tally.races < races]
    if not batches:
        return
    job = _Races([batch.job for batch in batches], range(batches[0].tally.races, races))
    for index, trial in enumerate(pool.map(job, range(len(batches) * len(job.numbers)))):
        batches[index // len(job.numbers)].add(trial)
        advance(1)


@dataclass(frozen=True)
class _Races:
    jobs: Sequence[RaceJob]
    numbers: range

    def __call__(self, index: int) -> Trial:
        job, number = divmod(index, len(self.numbers))
        return self.jobs[job].trial(self.numbers[number])


def _lost_story(tally: RaceTally, original: RaceTally) -> float:
    now, was = tally.story.halfway, original.story.halfway
    return max(min(was.mean, _STORY_KEPT) - now.mean, 0) if now and was else 0


@lru_cache(maxsize=4)
def _known_warnings(track: Track) -> set[object]:
    return set(map(_identity, all_warnings(track)))


def _identity(warning: TrackWarning) -> object:
    """Pegs change their numbers as others come and go, so only its place tells a peg's warning."""
    return warning.kind, warning.position if "pegs." in str(warning) else warning.key
