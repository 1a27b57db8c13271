"""Which of a track's numbers move the goals most: each is tried alone, lower and higher."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations

from whirly.errors import WhirlyError
from whirly.formats.faults import KeyPath, dotted
from whirly.lab.batches import Pool
from whirly.lab.track_numbers import track_numbers
from whirly.lab.tuning.candidate import Candidate
from whirly.lab.tuning.knobs import Knob
from whirly.lab.tuning.plan import FEWEST_RACES, TuningPlan

MOST_SCREENED = 40
FEWEST_CHOSEN, MOST_CHOSEN = 2, 4

# Materials, outlines, the balls and the table are given, not designed. `--vary` still takes them.
_LEFT_ALONE = {
    *("format", "time_limit", "tilt", "marble", "pour_jitter", "points", "profile", "thickness"),
    *("restitution", "friction", "radius_tolerance", "mass_tolerance"),
}
_CUP_ONLY = ("lanes", "interval")
_ANGLES = ("angle", "start_angle", "direction")
# From 0, as far as this or half as much again as the track has.
_FROM_NOTHING = {"speed_jitter": 0.25, "interval": 0.3}
_LOWER, _HIGHER, _DEGREES, _SHIFT = 0.6, 1.5, 30, 0.08
_HALVINGS = 4
# Standard errors by which two settings must differ for the difference to be more than luck. Over a
# hundred pairs may be compared, each in several parts.
_REAL = 4.2


@dataclass(frozen=True)
class Leverage:
    """How far one key, over its range, moves the goals, in their tolerances."""

    knob: Knob
    effect: float
    real: bool


class Screening:
    """It races the middle one of the fields alone."""

    def __init__(self, plan: TuningPlan) -> None:
        field = sorted(plan.fields, key=lambda each: len(each.entrants))[len(plan.fields) // 2]
        self._all_fields, self._plan = plan, replace(plan, fields=(field,))
        # Counting every place, a crowd's race says more than a small field's.
        share = 0.3 / max(len(field.entrants), 4) if plan.seeks_fairness else 1 / 40
        self.batch = max(round(plan.races * share), FEWEST_RACES)
        numbers = sorted(_numbers(plan), key=lambda number: _precedence(number[0]))
        self._numbers, self.left_out = numbers[:MOST_SCREENED], len(numbers[MOST_SCREENED:])
        self.leverages: list[Leverage] = []  # the greatest first
        self._tried = 0

    @property
    def keys(self) -> list[str]:
        return [dotted(path) for path, _ in self._numbers]

    @property
    def races_to_come(self) -> int:
        return 2 * self.batch * (len(self._numbers) - self._tried)

    @property
    def chosen(self) -> tuple[Knob, ...]:
        count = max(sum(each.real for each in self.leverages), FEWEST_CHOSEN)
        return tuple(each.knob for each in self.leverages[: min(count, MOST_CHOSEN)])

    def run(self, pool: Pool, advance: Callable[[int], None]) -> None:
        def raced(values: dict[str, float]) -> Candidate:
            candidate = Candidate(self._plan, values, screening=True)
            candidate.race(pool, self.batch, advance)
            return candidate

        original = raced({})
        for key, (path, was) in zip(self.keys, self._numbers, strict=True):
            ends = {self._valid(key, was, end) for end in self._ends(path, was)} - {was}
            tried = {was: original} | {end: raced({key: end}) for end in sorted(ends)}
            standing = {value: each for value, each in tried.items() if each.score}
            if len(standing) > 1:
                knob = Knob(key, min(standing), max(standing), isinstance(was, int), was)
                effect, errors = max(map(self._apart, combinations(standing.values(), 2)))
                self.leverages.append(Leverage(knob, effect, errors > _REAL))
                self.leverages.sort(key=lambda each: -each.effect)
            self._tried += 1
        if not self.leverages:
            raise WhirlyError(
                "no number of this track could be screened: it jams, or lets a marble drop in "
                "early, whichever one is changed. Mend that first, or name ranges with --vary"
            )

    def _ends(self, path: KeyPath, was: float) -> tuple[float, float]:
        if isinstance(was, int):
            return was - 1, was + 1
        if path[-1] in _ANGLES:
            return was - _DEGREES, was + _DEGREES
        if path[-2:-1] == ("at",):
            shift = _SHIFT * self._plan.track.bowl.surface.radius
            return was - shift, was + shift
        if path[-1] in _FROM_NOTHING:
            return 0.0, max(_FROM_NOTHING[str(path[-1])], _HIGHER * was)
        return _LOWER * was, _HIGHER * was

    def _valid(self, key: str, was: float, end: float) -> float:
        """`end`, drawn back towards `was` until the track takes it."""
        for _ in range(1 if isinstance(was, int) else _HALVINGS):
            end = end if isinstance(was, int) else float(f"{end:.4g}")
            if not Candidate(self._all_fields, {key: end}).rejection:
                return end
            end = (end + was) / 2
        return was

    def _apart(self, pair: tuple[Candidate, Candidate]) -> tuple[float, float]:
        """In tolerances, and in standard errors."""
        gap = errors = 0.0
        for goal in self._plan.goals:
            one, other = (goal.signed_miss(candidate.fields[0]) for candidate in pair)
            assert one and other
            distance = math.dist(one[0], other[0])
            gap += distance
            errors = max(errors, distance / math.sqrt(one[1] + other[1] + 1e-12))
        return gap, errors


def _numbers(plan: TuningPlan) -> Iterator[tuple[KeyPath, float]]:
    skipped = {*_LEFT_ALONE}
    if plan.track.launcher.kind != "cup":
        skipped.update(_CUP_ONLY)
    if not plan.fields[0].thunderball:
        skipped.add("thunderball")
    for path, value in track_numbers(plan.track):
        movable = value or path[-1] in (*_ANGLES, *_FROM_NOTHING) or "at" in path
        if movable and skipped.isdisjoint(path):
            yield path, value


def _precedence(path: KeyPath) -> tuple[bool, int, bool]:
    """The launcher, the floors, then the first part of each list, the second, and so on. A part's
    place comes after its other numbers."""
    inside = path[2:] if path[0] == "stages" else path
    number = inside[1] if inside[1:] and isinstance(inside[1], int) else -1
    return path[0] != "launcher", number, "at" in path
