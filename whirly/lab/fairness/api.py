"""A fairness batch for Python programs."""

import os
from dataclasses import dataclass

from whirly.lab.batches import open_pool
from whirly.lab.fairness.counts import FairnessTally
from whirly.lab.fairness.findings import Findings
from whirly.lab.fairness.plan import DEFAULT_TOLERANCE, make_plan
from whirly.lab.fairness.verdict import Verdict
from whirly.racing.field import Load, Marbles, make_field
from whirly.track.load import as_track
from whirly.track.model import Track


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
class FairnessResult:
    """Rates are over the races that had a winner. All the intervals hold together at 95%."""

    seed: int
    races: int
    no_winner: int
    verdicts: Verdicts
    slots: tuple[SlotRate, ...]
    teams: tuple[TeamRate, ...]
    summary: str


def fairness(
    track: Track | str | os.PathLike[str],
    *,
    marbles: Marbles = 12,
    thunderball: bool = False,
    load: Load = "shuffled",
    races: int | None = None,
    tolerance: float = DEFAULT_TOLERANCE,
    seed: int | None = None,
    workers: int | None = None,
) -> FairnessResult:
    """Run a batch of races, and judge whether any slot or team wins more or less than its share.

    Without `races`, enough are run to clear a fair track at that `tolerance`. The result does not
    depend on `workers`, which is one per core by default.
    """
    field = make_field(marbles, thunderball=thunderball, load=load)
    loaded = as_track(track)
    plan = make_plan(loaded, field, seed=seed, races=races, tolerance=tolerance)
    tally = FairnessTally(plan)
    with open_pool(workers) as pool:
        for race in pool.map(plan.job, range(plan.races)):
            tally.add(race)
    return _result(Findings(plan, tally))


def _result(findings: Findings) -> FairnessResult:
    tally = findings.tally
    return FairnessResult(
        seed=findings.plan.seed,
        races=tally.races,
        no_winner=tally.races - tally.decided,
        verdicts=Verdicts(findings.slot.verdict, findings.team.verdict),
        slots=tuple(
            SlotRate(slot, each.wins, each.rate.value, each.rate.low, each.rate.high)
            for slot, each in enumerate(findings.slot.contenders, 1)
        ),
        teams=tuple(
            TeamRate(
                each.label, each.share, each.wins, each.rate.value, each.rate.low, each.rate.high
            )
            for each in findings.team.contenders
        ),
        summary="\n".join(ruling.sentence for ruling in findings.rulings),
    )
