"""The findings as tables and figures in words, for the terminal and the report alike."""

from collections.abc import Iterable
from typing import NamedTuple

from whirly.lab.fairness.findings import Findings, Placings
from whirly.lab.fairness.verdict import Ruling
from whirly.lab.intervals import Sample
from whirly.lab.wording import NO_VALUE, Grid, percent
from whirly.words import plural


class Headline(NamedTuple):
    label: str
    value: str
    note: str


def description(findings: Findings) -> str:
    plan, tally = findings.plan, findings.tally
    races = plural(plan.races, "race")
    if not findings.complete:
        races = f"interrupted after {tally.races:,} of {races}"
    field = plural(tally.marbles, "marble") + " and the Thunderball" * plan.field.thunderball
    return f"{races}, {field}, {plan.field.load} loading, seed {plan.seed}"


def basis(findings: Findings) -> str:
    return (
        f"Rates are over the {plural(findings.tally.decided, 'race')} with a winner. "
        "The slots' and teams' intervals hold all together at 95%."
    )


def slot_grid(findings: Findings) -> Grid:
    tally = findings.tally
    slots = range(1, tally.marbles + 1)
    grid = _grid(findings.slot, map(str, slots), findings.slot_placings, tally.decided)
    if findings.plan.field.thunderball:
        grid.headings.append("stopped")
        for slot, row in zip(slots, grid.rows, strict=True):
            row.append(percent(tally.slot_stopped[slot] / tally.races))
    return grid


def team_grid(findings: Findings) -> Grid:
    teams = findings.plan.field.teams
    return _grid(findings.team, teams, findings.team_placings, findings.tally.decided)


def figures(findings: Findings) -> list[Headline]:
    tally = findings.tally
    tapped = tally.races - tally.taps.counts[0]
    shortest, longest = min(tally.duration.counts), max(tally.duration.counts)
    shown = [
        Headline(
            "Duration",
            f"{tally.duration.median:.1f} s",
            f"median; from {shortest:.1f} to {longest:.1f}",
        ),
        _average("Lead changes", tally.lead_changes),
        Headline("Taps", f"{tally.taps.total:,.0f}", f"in {plural(tapped, 'race')}"),
        _count("Time-outs", tally.timed_out, tally.races),
        _count("No winner", tally.races - tally.decided, tally.races),
    ]
    if findings.plan.field.thunderball:
        shown.append(_average("Stopped by the Thunderball", tally.stopped))
    return shown


def _grid(ruling: Ruling, names: Iterable[str], placings: list[Placings], decided: int) -> Grid:
    headings = [ruling.subject, "wins", "rate", "interval", "times share", "top three", "last"]
    rows = []
    for name, each, placed in zip(names, ruling.contenders, placings, strict=True):
        rates = [
            percent(each.rate.value),
            f"{percent(each.rate.low)} to {percent(each.rate.high)}",
            f"{each.ratio:.2f}",
            percent(placed.top_three.value),
            percent(placed.last.value),
        ]
        rows.append([name, f"{each.wins:,}", *(rates if decided else [NO_VALUE] * len(rates))])
    return Grid(headings, rows)


def _average(label: str, sample: Sample) -> Headline:
    reach = f"from {min(sample.counts)} to {max(sample.counts)}"
    return Headline(label, f"{sample.mean:.1f}", f"mean; {reach}")


def _count(label: str, count: int, races: int) -> Headline:
    return Headline(label, f"{count:,}", f"{percent(count / races)} of races")
