"""Which of a track's numbers move the goals most. Each is tried alone, lower and higher."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from whirly.errors import WhirlyError
from whirly.formats.faults import KeyPath, dotted
from whirly.formats.records import Record
from whirly.lab.batches import Pool
from whirly.lab.track_numbers import track_numbers
from whirly.lab.tuning.candidate import Advance, Batch, Candidate, race
from whirly.lab.tuning.goals import Custom
from whirly.lab.tuning.knobs import Knob
from whirly.lab.tuning.plan import FEWEST_RACES, TuningPlan
from whirly.seeds import Stream, child_seed
from whirly.track.course import compile_course

MOST_SCREENED = 40
FEWEST_CHOSEN, MOST_CHOSEN = 2, 4

# Materials, outlines, the balls and the table are given, not designed, and a shakier hand is not a
# better track. `--vary` still takes them all.
_LEFT_ALONE = {
    *("format", "time_limit", "tilt", "marble", "points", "profile", "thickness", "laps"),
    *("speed_jitter", "pour_jitter", "spread", "knockout"),
    *("restitution", "friction", "radius_tolerance", "mass_tolerance"),
}
_CUP_ONLY = ("lanes", "interval")
_ANGLES = ("angle", "start_angle", "direction")
_LONGEST_INTERVAL = 0.3
_LOWER, _HIGHER, _DEGREES, _SHIFT = 0.6, 1.5, 30, 0.08
_HALVINGS = 4
# Over a hundred pairs may be compared, so a real difference is this many times what luck gives.
_REAL = 2


@dataclass(frozen=True)
class Leverage:
    """How far one key, over its range, moves the goals, in their tolerances."""

    knob: Knob
    effect: float
    real: bool

    def record(self) -> Record:
        span = {"key": self.knob.key, "low": self.knob.low, "high": self.knob.high}
        return {**span, "effect": self.effect, "real": self.real}


class Screening:
    """It races the middle one of the fields alone."""

    def __init__(self, plan: TuningPlan) -> None:
        drawn = sorted(plan.conditions[: len(plan.fields)], key=lambda c: len(c.field.entrants))
        self._plan, self._condition = plan, drawn[len(drawn) // 2]
        # A crowd's race says more about the slots than a small field's.
        marbles = max(len(self._condition.field.entrants), 4)
        share = 0.3 / marbles if plan.seeks_fairness else 1 / 40
        self.batch = max(round(plan.races * share), FEWEST_RACES)
        numbers = sorted(_numbers(plan), key=lambda number: _precedence(number[0]))
        self._numbers, self.left_out = numbers[:MOST_SCREENED], len(numbers[MOST_SCREENED:])
        self.leverages: list[Leverage] = []  # the greatest first

    @property
    def keys(self) -> list[str]:
        return [dotted(path) for path, _ in self._numbers]

    @property
    def expected_races(self) -> int:
        return self.batch * (2 * len(self._numbers) + 1)

    @property
    def chosen(self) -> tuple[Knob, ...]:
        count = max(sum(each.real for each in self.leverages), FEWEST_CHOSEN)
        return tuple(each.knob for each in self.leverages[: min(count, MOST_CHOSEN)])

    def run(self, pool: Pool, advance: Advance) -> None:
        seed = child_seed(self._plan.seed, Stream.SCREENING)

        def raced(values: dict[str, float]) -> Candidate:
            candidate = Candidate(self._plan, values)
            candidate.begin([self._condition], seed, self.batch)
            for races in (FEWEST_RACES, self.batch):
                if not candidate.rejection:
                    race(pool, [candidate], races, advance)
                    candidate.judge({})
            return candidate

        original = raced({})
        for key, (path, was) in zip(self.keys, self._numbers, strict=True):
            ends = {self._valid(key, was, end) for end in self._ends(path, was)} - {was}
            tried = {was: original} | {end: raced({key: end}) for end in sorted(ends)}
            standing = {value: c.batches[0] for value, c in tried.items() if not c.rejection}
            if len(standing) > 1:
                knob = Knob(key, min(standing), max(standing), isinstance(was, int), was)
                effect, errors = max(map(self._apart, combinations(standing.values(), 2)))
                self.leverages.append(Leverage(knob, effect, errors > _REAL))
                self.leverages.sort(key=lambda each: -each.effect)
        if not self.leverages:
            raise WhirlyError(
                "no number of this track could be screened: it jams, or lets a marble drop in "
                "early, whichever one is changed. Mend that first, or use --shape or --vary"
            )

    def _ends(self, path: KeyPath, was: float) -> tuple[float, float]:
        if isinstance(was, int):
            return was - 1, was + 1
        if path[-1] in _ANGLES:
            return was - _DEGREES, was + _DEGREES
        if path[-2:-1] == ("at",):
            shift = _SHIFT * compile_course(self._plan.track).stages[0].floor.bounds.right
            return was - shift, was + shift
        if path[-1] == "interval":
            return 0.0, max(_LONGEST_INTERVAL, _HIGHER * was)
        return _LOWER * was, _HIGHER * was

    def _valid(self, key: str, was: float, end: float) -> float:
        """`end`, drawn back towards `was` until the track takes it."""
        for _ in range(1 if isinstance(was, int) else _HALVINGS):
            end = end if isinstance(was, int) else float(f"{end:.4g}")
            if not Candidate(self._plan, {key: end}).rejection:
                return end
            end = (end + was) / 2
        return was

    def _apart(self, pair: tuple[Batch, Batch]) -> tuple[float, float]:
        """How far apart two batches are, in tolerances, and as a multiple of their luck."""
        gap = errors = 0.0
        for goal in self._plan.goals:
            if isinstance(goal, Custom):
                gap += abs(pair[0].value(goal) - pair[1].value(goal))
                continue
            one, other = (batch.miss(goal) for batch in pair)
            gap += (distance := math.dist(one.parts, other.parts))
            errors = max(errors, distance / math.hypot(one.luck, other.luck, 1e-6))
        return gap, errors


def _numbers(plan: TuningPlan) -> Iterator[tuple[KeyPath, float]]:
    skipped = {*_LEFT_ALONE}
    if plan.track.launcher.kind != "cup":
        skipped.update(_CUP_ONLY)
    if not plan.fields[0].thunderball:
        skipped.add("thunderball")
    for path, value in track_numbers(plan.track):
        movable = value or path[-1] in (*_ANGLES, "interval") or "at" in path
        if movable and skipped.isdisjoint(path):
            yield path, value


def _precedence(path: KeyPath) -> tuple[bool, int, bool]:
    """The launcher, the floors, then the first part of each list, the second, and so on. A part's
    place comes after its other numbers."""
    inside = path[2:] if path[0] == "stages" else path
    number = inside[1] if inside[1:] and isinstance(inside[1], int) else -1
    return path[0] != "launcher", number, "at" in path
