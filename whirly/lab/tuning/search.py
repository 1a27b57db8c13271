"""The search: CMA-ES proposes candidates in rounds, and the better ones in each run more races.

No decision looks at a clock or at a part of a batch, so the workers cannot change the result.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial

import numpy as np
from numpy.typing import ArrayLike

from whirly.lab.batches import Pool
from whirly.lab.tally import RaceTally
from whirly.lab.tuning.candidate import Advance, Candidate, length_ratios, race
from whirly.lab.tuning.goals import Custom
from whirly.lab.tuning.plan import FEWEST_RACES, Condition, TuningPlan
from whirly.lab.tuning.shape import Changes, Dial, Lever, pace_step, reshape
from whirly.seeds import SEED_LIMIT, Stream, generator
from whirly.track.geometry import Floats

LIBRARY = "cmaes"
# In each round, this share of the candidates runs this share of the round's races.
_HEATS = ((1, 1 / 9), (0.6, 1 / 3), (0.3, 1))
_FINAL_HEATS = ((1, 1 / 8), (0.5, 1 / 3), (0.3, 1))
_FINALISTS = 6
# Before the optimiser starts, this many of the best meet its last start over longer batches.
_RUN_OFF, _RUN_OFF_RACES, _RUN_OFF_HEATS = 3, 3, ((1, 1 / 3), (0.6, 1))
_OPENING_SHARE = 1 / 4
# Rounds grow this many times larger from first to last, as the differences get finer.
_GROWTH = 4
_CONDITIONS_IN_A_ROUND = 3
# In so few rounds CMA-ES would hardly shorten its own steps, so it starts again with shorter ones.
_RESTARTS, _SHORTER_STEPS = 3, 0.55
_SHAPE_STEP, _KEY_STEP = 0.07, 0.25  # the first steps, as shares of each range
# A fair shape begins with scans: of the time between a cup's rows, of a peg's distance from the
# hole, and of that time again. After that, steps along it are short.
_POURS, _POUR_STEPS = 12, 0.3
_PEG_SIZE, _PEG_DISTANCES = 0.52, (0.3, 0.42, 0.52, 0.62)  # as shares of their ranges
_NEARBY_POURS = (0, -0.11, 0.11, -0.22, 0.22)
_SCAN_SHARE, _SCAN_HEATS = 0.4, ((1, 1 / 4), (0.6, 1 / 2), (0.4, 1))
_PROMISING, _GOOD_ENOUGH = 1.1, 0.8  # scores, where 1 is the edge of a goal
_LARGEST_SINGLE_FILE = 30
_REDRAWS = 30
_RACES_FOR_LENGTH = 300
# An opening gets a new pace if these few races show that it is this much too long or short.
_RACES_FOR_PACE, _OFF_PACE = 16, 0.06


class Search:
    """A point in its space has a coordinate from 0 to 1 for each choice."""

    def __init__(self, plan: TuningPlan) -> None:
        self.plan = plan
        self.candidates: list[Candidate] = []
        self.trials = 0
        self.rounds: list[list[Candidate]] = []  # each with its best first
        self.winner: Candidate | None = None
        self.finished = False
        self._random = generator(plan.seed, Stream.SEARCH)
        self._originals: dict[Condition, RaceTally] = {}
        largest = max(len(field.entrants) for field in plan.fields)
        self._single_file = plan.seeks_fairness and largest <= _LARGEST_SINGLE_FILE
        self._levers: dict[Lever, int] = {}  # each one's coordinate
        self._start = self._starting_point()
        self._population = max(6, min(len(self._start), plan.trials // 10, 24))
        self._generations = int(plan.trials * (1 - _OPENING_SHARE)) // self._population
        rest = plan.trials - self._generations * self._population
        is_poured = plan.seeks_fairness and "pour" in self._levers
        self._pours = min(_POURS, rest // 2) * is_poured
        scanned = 1 + len(_PEG_DISTANCES) + len(_NEARBY_POURS)
        has_room = is_poured and "peg distance" in self._levers and rest > self._pours + scanned
        self._scanned = scanned * has_room
        self._openings = rest - self._pours - self._scanned
        self._scales = np.ones(len(self._start))
        if self._pours:
            self._scales[self._levers["pour"]] = _POUR_STEPS

    @property
    def races(self) -> int:
        return sum(candidate.races_run for candidate in self.candidates)

    @cached_property
    def expected_races(self) -> int:
        sizes = [self._pours + self._openings, *[self._population] * self._generations]
        rounds = sum(size * self._round_races(number) for number, size in enumerate(sizes))
        rivals = min(_RESTARTS, self._generations) * _RUN_OFF
        races = (
            rounds * _cost(_HEATS)
            + self._scanned * self.plan.races * _SCAN_SHARE * _cost(_SCAN_HEATS)
            + rivals * _RUN_OFF_RACES * self._round_races(len(sizes) // 3) * _cost(_RUN_OFF_HEATS)
            + min(_FINALISTS, self.plan.trials) * self.plan.races * _cost(_FINAL_HEATS)
        )
        return round(races * min(len(self.plan.conditions), _CONDITIONS_IN_A_ROUND))

    @property
    def best(self) -> Candidate | None:
        """The winner or, until there is one, the leader of the latest round."""
        leaders = (each[0] for each in reversed(self.rounds) if not each[0].rejection)
        return self.winner if self.finished else next(leaders, None)

    def run(self, pool: Pool, advance: Advance) -> None:
        if self.plan.keeps_length:
            self._time_the_original(pool, advance)
        centre = scanned = self._scan(pool, advance) if self._pours else self._start
        if self._scanned and self._is_good_enough(pool, advance):
            self.winner, self.finished = self.rounds[-1][0], True
            return
        openings = [self._draw(partial(self._opening, centre, i)) for i in range(self._openings)]
        openings = self._paced(pool, openings, advance)
        best = [each.point for each in self._round(pool, openings, advance)[:_RUN_OFF]]
        # With few keys the openings lie close together, so the steps may be short.
        spacing = 0.7 / self._openings ** (1 / len(centre))
        step = _SHAPE_STEP if self.plan.shape else min(_KEY_STEP, spacing)
        for rounds in filter(None, map(len, np.array_split(range(self._generations), _RESTARTS))):
            centre = self._run_off(pool, [centre, *best], advance)
            # The optimiser's mean pools the luck of many candidates, so it is often the best.
            best = [self._evolve(pool, centre, step, rounds, advance), self.rounds[-1][0].point]
            step *= _SHORTER_STEPS
        favourites = [best[0], centre, *[scanned] * bool(self._scanned)] * bool(self._generations)
        self._hold_the_final(pool, self._distinct(favourites), advance)

    def _scan(self, pool: Pool, advance: Advance) -> Floats:
        """The right time between rows evens out the slots' mean places, but the back of the file
        still takes more first and last places than the front. One peg scatters the field enough to
        hide that, and the further it is from the hole, the more it scatters."""
        times = np.linspace(0, 1, self._pours)
        pours = [self._turned(self._start, {"pour": share}) for share in times]
        # A pour that changes the race's length may still be the best, since the pace can mend that.
        originals, self._originals = self._originals, {}
        best = self._round(pool, pours, advance)[0].point
        self._originals = originals
        for each in (each for each in pours if each.batches):
            each.judge(originals)
        if not self._scanned:
            return best
        pegs = [
            self._turned(best, {"peg size": _PEG_SIZE, "peg distance": d}) for d in _PEG_DISTANCES
        ]
        # The first correction of the pace may be a large one, and so inexact.
        pegs = self._paced(pool, [self._candidate(best), *pegs], advance)
        best = self._round(pool, self._paced(pool, pegs, advance), advance, is_scan=True)[0].point
        pour = best[self._levers["pour"]]
        pours = [self._turned(best, {"pour": pour + step}) for step in _NEARBY_POURS]
        return self._round(pool, pours, advance, is_scan=True)[0].point

    def _is_good_enough(self, pool: Pool, advance: Advance) -> bool:
        """Whether the scans' winner meets the goals on new races too. Given trials are all run."""
        plan, best = self.plan, self.rounds[-1][0]
        has_function = any(isinstance(goal, Custom) for goal in plan.goals)
        if plan.given_trials or has_function or _score(best) > (False, _PROMISING):
            return False
        self._contest(pool, [best], plan.conditions, self._final_races, ((1, 1),), advance)
        return _score(best) <= (False, _GOOD_ENOUGH)

    def _paced(self, pool: Pool, drawn: list[Candidate], advance: Advance) -> list[Candidate]:
        """Pegs shorten a race, so at the original's pace most shapes would be rejected."""
        if not self.plan.keeps_length:
            return drawn
        condition, seed = self.plan.conditions[0], int(self._random.integers(SEED_LIMIT))
        for each in drawn:
            each.begin([condition], seed, _RACES_FOR_PACE)
        race(pool, drawn, _RACES_FOR_PACE, advance)

        def corrected(old: Candidate) -> Candidate:
            original = self._originals[condition]
            ratios = [ratio for b in old.batches for ratio in length_ratios(b.tally, original)]
            length, new = math.sqrt(math.prod(ratios)), old
            if abs(length - 1) > _OFF_PACE:
                pace = old.point[self._levers["pace"]] + pace_step(1 / length)
                new = self._turned(old.point, {"pace": pace})
            kept = old if new.rejection else new
            kept.races_run = old.races_run + old.races
            return kept

        return list(map(corrected, drawn))

    def _run_off(self, pool: Pool, points: list[Floats], advance: Advance) -> Floats:
        """A longer look at a few, so that a good track is not given up for a lucky one."""
        rivals = self._distinct(points)
        races = _RUN_OFF_RACES * self._round_races(self._stage)
        ranked = self._contest(
            pool, rivals, self._some_conditions(), races, _RUN_OFF_HEATS, advance
        )
        self.candidates += rivals
        return ranked[0].point

    def _evolve(
        self, pool: Pool, centre: Floats, step: float, rounds: int, advance: Advance
    ) -> Floats:
        from cmaes import CMA

        bounds, seed = np.array([(0.0, 1.0)] * len(centre)), int(self._random.integers(2**32))
        optimiser = CMA(
            centre,
            step,
            bounds,
            seed=seed,
            population_size=self._population,
            cov=np.diag(self._scales**2),
        )
        for _ in range(rounds):
            drawn = [self._draw(optimiser.ask) for _ in range(self._population)]
            ranked = self._round(pool, drawn, advance)
            optimiser.tell([(each.point, rank) for rank, each in enumerate(ranked)])
        return np.asarray(np.clip(optimiser.mean, 0, 1))

    def _changes(self, dial: Dial) -> Changes:
        plan = self.plan
        shaped = reshape(plan.track, dial, single_file=self._single_file) if plan.shape else {}
        return shaped | {knob.key: knob.turned(dial) for knob in plan.knobs}

    def _starting_point(self) -> Floats:
        shares: list[float] = []

        def note(was: float, low: float, high: float, lever: Lever | None = None) -> float:
            if lever:
                self._levers[lever] = len(shares)
            shares.append((was - low) / (high - low))
            return was

        self._changes(note)
        return np.clip(shares, 0, 1)

    def _candidate(self, point: ArrayLike) -> Candidate:
        shares = iter(np.asarray(point).tolist())
        changes = self._changes(lambda _, low, high, lever=None: low + (high - low) * next(shares))
        return Candidate(self.plan, changes, point)

    def _distinct(self, points: Iterable[Floats]) -> list[Candidate]:
        return list(map(self._candidate, dict.fromkeys(map(tuple, points))))

    def _turned(self, point: Floats, shares: dict[Lever, float]) -> Candidate:
        turned = point.copy()
        turned[[self._levers[lever] for lever in shares]] = list(shares.values())
        return self._candidate(turned.clip(0, 1))

    def _draw(self, ask: Callable[[], Floats]) -> Candidate:
        """A shape that could not be built, or has a new warning, is drawn again."""
        for _ in range(_REDRAWS if self.plan.shape else 1):
            if not (candidate := self._candidate(ask())).rejection:
                break
        return candidate

    def _opening(self, centre: Floats, number: int) -> Floats:
        """After the centre itself, keys cover their ranges, and shapes stray ever further."""
        if number == 0 and self._openings > 1:
            return centre
        spread = self._random.random(len(centre))
        if self.plan.shape:
            reach = self._scales * math.sqrt((number + 1) / self._openings)
            return centre + (spread - centre) * reach
        spread[0] = (number - spread[0]) / (self._openings - 1) if number else spread[0]
        return spread

    def _time_the_original(self, pool: Pool, advance: Advance) -> None:
        original, races = Candidate(self.plan, {}), min(_RACES_FOR_LENGTH, self.plan.races)
        original.begin((c for c in self.plan.conditions if not c.departure), self.plan.seed, races)
        race(pool, [original], races, advance)
        self._originals = {batch.condition: batch.tally for batch in original.batches}

    @property
    def _stage(self) -> int:
        """How many rounds have been held since the scans."""
        return max(len(self.rounds) - bool(self._pours) - 2 * bool(self._scanned), 0)

    @property
    def _final_races(self) -> int:
        return round(self.plan.races * min(_CONDITIONS_IN_A_ROUND / len(self.plan.conditions), 1))

    def _round_races(self, number: int) -> int:
        last = self.plan.races * (1 / 6 if self.plan.shape else min(1 / 2, 40 / self.plan.trials))
        to_come = 1 - number / max(self._generations, 1)
        return round(last / math.pow(_GROWTH, to_come))

    def _some_conditions(self) -> list[Condition]:
        """Of many conditions each round takes a few, one of them on the track as drawn."""
        first = len(self.rounds) % len(self.plan.fields)
        others = [i for i in self._random.permutation(len(self.plan.conditions)) if i != first]
        return [self.plan.conditions[i] for i in (first, *others)][:_CONDITIONS_IN_A_ROUND]

    def _round(
        self, pool: Pool, drawn: list[Candidate], advance: Advance, *, is_scan: bool = False
    ) -> list[Candidate]:
        races, heats = self._round_races(self._stage), _HEATS
        if is_scan:
            races, heats = round(self.plan.races * _SCAN_SHARE), _SCAN_HEATS
        ranked = self._contest(pool, drawn, self._some_conditions(), races, heats, advance)
        self.candidates += drawn
        self.trials += len(drawn)
        self.rounds.append(ranked)
        return ranked

    def _hold_the_final(self, pool: Pool, favourites: list[Candidate], advance: Advance) -> None:
        """If all the finalists are rejected, the next best take their place."""
        leaders = sorted((each[0] for each in self.rounds[:-1]), key=_score)
        rest = sorted((each for ranked in self.rounds for each in ranked), key=_rank)
        queue = dict.fromkeys([*favourites, *self.rounds[-1][:3], *leaders[:_FINALISTS], *rest])
        standing = [each for each in queue if not each.rejection][: 2 * _FINALISTS]
        self.candidates += [each for each in favourites if not each.rejection]
        conditions, races = self.plan.conditions, self._final_races
        while standing and not self.winner:
            finalists, standing = standing[:_FINALISTS], standing[_FINALISTS:]
            ranked = self._contest(pool, finalists, conditions, races, _FINAL_HEATS, advance)
            self.winner = next((each for each in ranked if not each.rejection), None)
        self.finished = True

    def _contest(
        self,
        pool: Pool,
        candidates: list[Candidate],
        conditions: Iterable[Condition],
        races: int,
        heats: Sequence[tuple[float, float]],
        advance: Advance,
    ) -> list[Candidate]:
        """All meet the same seeds, which no other round does. Returns them with the best first."""
        seed, most = int(self._random.integers(SEED_LIMIT)), max(races, FEWEST_RACES)
        for each in candidates:
            each.begin(conditions, seed, most)
        racing = [each for each in candidates if each.batches]
        for entrants, share in heats:
            racing = racing[: math.ceil(entrants * len(candidates))]
            race(pool, racing, max(round(share * most), FEWEST_RACES), advance)
            for each in racing:
                each.judge(self._originals)
            racing = sorted((each for each in racing if not each.rejection), key=_score)
        for each in candidates:
            each.races_run += each.races * len(each.batches)
        return sorted(candidates, key=_rank)


def _cost(heats: Sequence[tuple[float, float]]) -> float:
    """The mean share of a round's races that a candidate runs."""
    entrants, shares = np.transpose(heats)
    return float(entrants @ np.diff(shares, prepend=0))


def _score(candidate: Candidate) -> tuple[bool, float]:
    return bool(candidate.rejection), candidate.score.value if candidate.score else math.inf


def _rank(candidate: Candidate) -> tuple[bool, int, float]:
    """Those that went furthest come first, since a short batch flatters by luck."""
    rejected, score = _score(candidate)
    return rejected, -candidate.races * (not rejected), score
