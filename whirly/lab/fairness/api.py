"""A fairness batch for Python programs."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from whirly.lab.batches import open_pool
from whirly.lab.fairness import summary
from whirly.lab.fairness.batch import FairnessBatch, worst
from whirly.lab.fairness.findings import Findings
from whirly.lab.fairness.groups import Grain
from whirly.lab.fairness.plan import Trial, make_plans
from whirly.lab.fairness.survey import FieldFindings, Retrial, Standing, Survey
from whirly.lab.fields import Fields, make_fields, several
from whirly.lab.intervals import Estimate
from whirly.lab.win_tests import DEFAULT_TOLERANCE, Verdict
from whirly.racing.field import Load
from whirly.racing.result import Ending, Outcome
from whirly.track.load import TrackSource, load_track


@dataclass(frozen=True)
class Verdicts:
    slot: Verdict
    team: Verdict


@dataclass(frozen=True)
class SlotRate:
    slot: int
    wins: int
    rate: float
    low: float
    high: float


@dataclass(frozen=True)
class TeamRate:
    team: str
    share: float
    wins: int
    rate: float
    low: float
    high: float


@dataclass(frozen=True)
class GroupRate:
    """The slots from `first` to `last`. `verdict` is on all the groups of that `grain`."""

    grain: Grain
    verdict: Verdict
    first: int
    last: int
    share: float
    wins: int
    rate: float
    low: float
    high: float


@dataclass(frozen=True)
class DepartureVerdict:
    departure: str
    races: int
    verdict: Verdict
    sound: bool
    standing: Standing


class MarbleRow(NamedTuple):
    """One marble in one race, as in the CSV table."""

    race: int
    seed: int
    name: str
    team: str
    slot: int
    outcome: Outcome
    place: int | None
    time: float | None
    mass: float
    radius: float
    ending: Ending
    taps: int


@dataclass(frozen=True)
class FairnessResult:
    """Rates are over the races that had a winner. All the intervals hold together at 95%.

    `durations` has one entry for each whole race, and `timed_out` counts among those. With several
    fields, `fields` holds a result for each, `verdicts` are the worst of them, `summary` covers
    them all, and the rest describes the last.
    """

    seed: int
    races: int
    no_winner: int
    verdicts: Verdicts
    slots: tuple[SlotRate, ...]
    teams: tuple[TeamRate, ...]
    summary: str
    sound: bool = True
    timed_out: int = 0
    bias: Estimate | None = None
    trend: Estimate | None = None
    groups: tuple[GroupRate, ...] = ()
    real_table: tuple[DepartureVerdict, ...] = ()
    durations: tuple[float, ...] = field(default=(), repr=False)
    rows: tuple[MarbleRow, ...] = field(default=(), repr=False)
    fields: tuple["FairnessResult", ...] = field(default=(), repr=False)


def fairness(
    track: TrackSource,
    *,
    marbles: Fields = 12,
    thunderball: bool = False,
    load: Load = "shuffled",
    races: int | None = None,
    max_races: int | None = None,
    tolerance: float = DEFAULT_TOLERANCE,
    by: Grain = "slot",
    real_table: bool = False,
    rows: bool = False,
    seed: int | None = None,
    workers: int | None = None,
) -> FairnessResult:
    """Run a batch of races, and judge whether any slot or team wins more or less than its share.

    Without `races`, it stops when the verdicts are known. `marbles` may be several fields, as
    `range(4, 21)` or `[6, 12]`. With `rows`, every race runs to its end and every marble's result
    is kept. The result does not depend on `workers`, which is one per core by default.
    """
    fields = make_fields(several(marbles), thunderball=thunderball, load=load)
    plans = make_plans(
        load_track(track),
        fields,
        seed=seed,
        races=races,
        max_races=max_races,
        tolerance=tolerance,
        by=by,
        every_row=bool(rows),
    )
    survey = Survey(plans, real_table=real_table)
    kept = [_Kept(batch) for batch in survey.batches]
    with open_pool(workers) as pool:
        for each in kept:
            each.batch.run(pool, keep=each.add)
        for _, batch in survey.retrials():
            batch.run(pool)
    found = survey.findings()
    results = tuple(map(_result, found, kept))
    if len(results) == 1:
        return results[0]
    slot, team = (worst(getattr(r.verdicts, by) for r in results) for by in ("slot", "team"))
    text = summary.fields_sentence(found)
    return replace(results[-1], verdicts=Verdicts(slot, team), summary=text, fields=results)


class _Kept:
    """What a batch would otherwise count and forget."""

    def __init__(self, batch: FairnessBatch) -> None:
        self.batch = batch
        self.durations: list[float] = []
        self.rows: list[MarbleRow] = []

    def add(self, trials: Sequence[Trial]) -> None:
        for race, _ in trials[: self.batch.tally.whole - len(self.durations)]:
            self.durations.append(race.duration)
            if self.batch.plan.every_row:
                row = partial(
                    MarbleRow, len(self.durations), race.seed, ending=race.ending, taps=race.taps
                )
                self.rows += (
                    row(m.name, m.team, m.slot, m.outcome, m.place, m.time, m.mass, m.radius)
                    for m in race.marbles
                )


def _result(found: FieldFindings, kept: _Kept) -> FairnessResult:
    findings, tally = found.findings, found.findings.tally
    lines = [each.sentence for each in (*findings.rulings, *findings.groups.values())]
    if found.retrials is not None:
        lines.append(summary.real_table_sentence(found.retrials))
    return FairnessResult(
        seed=findings.plan.seed,
        races=tally.races,
        no_winner=tally.races - tally.decided,
        verdicts=Verdicts(findings.slot.verdict, findings.team.verdict),
        slots=tuple(
            SlotRate(slot, each.wins, *_bounds(each.rate))
            for slot, each in enumerate(findings.slot.contenders, 1)
        ),
        teams=tuple(
            TeamRate(each.label, each.share, each.wins, *_bounds(each.rate))
            for each in findings.team.contenders
        ),
        summary=findings.caveated("\n".join(lines)),
        sound=tally.sound,
        timed_out=tally.timed_out,
        bias=findings.bias,
        trend=tally.trend.rise(),
        groups=_groups(findings),
        real_table=tuple(map(_departure, found.retrials or ())),
        durations=tuple(kept.durations),
        rows=tuple(kept.rows),
    )


def _groups(findings: Findings) -> tuple[GroupRate, ...]:
    return tuple(
        GroupRate(grain, ruling.verdict, span[0] + 1, span.stop, g.share, g.wins, *_bounds(g.rate))
        for grain, ruling in findings.groups.items()
        for span, g in zip(findings.batch.groupings[grain].spans, ruling.contenders, strict=True)
    )


def _departure(retrial: Retrial) -> DepartureVerdict:
    batch = retrial.findings.batch
    return DepartureVerdict(
        retrial.departure.name,
        batch.tally.races,
        batch.overall,
        batch.tally.sound,
        retrial.standing,
    )


def _bounds(rate: Estimate) -> tuple[float, float, float]:
    return rate.value, rate.low, rate.high
