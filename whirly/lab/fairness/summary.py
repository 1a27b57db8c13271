"""The findings as tables and figures in words, for the terminal and the report alike."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from whirly.lab.fairness.findings import Findings, Placings
from whirly.lab.fairness.openings import FEWEST_RACES, Influence
from whirly.lab.fairness.survey import FieldFindings, Retrial, Survey
from whirly.lab.fairness.verdict import Contender, Ruling
from whirly.lab.fields import field_label, field_words, fields_words
from whirly.lab.intervals import Sample
from whirly.lab.wording import NO_VALUE, Grid, interval, percent
from whirly.words import listed, plural

_RATE_HEADINGS = ["wins", "rate", "interval", "times share"]


class Headline(NamedTuple):
    label: str
    value: str
    note: str


def description(findings: Findings) -> str:
    plan, done = findings.plan, findings.tally.races
    races = plural(done, "race")
    if not findings.complete:
        races = f"interrupted after {done:,} of {'at most ' * plan.sequential}{plan.races:,} races"
    elif plan.sequential and done == plan.races:
        races += " (the cap)"
    return f"{races}, {field_words(plan.field)}, {plan.field.load} loading, seed {plan.seed}"


def survey_description(survey: Survey) -> str:
    plan, state = survey.plans[0], "" if survey.complete else "interrupted after "
    effort = f"{plural(survey.races, 'race')} with {len(survey.plans)} fields"
    thunderball = " and the Thunderball" * plan.field.thunderball
    return f"{state}{effort}{thunderball}, {plan.field.load} loading, seed {plan.seed}"


def basis(findings: Findings) -> str:
    tally = findings.tally
    text = f"Win rates are over the {plural(tally.decided, 'race')} with a winner"
    if tally.whole < tally.races:
        text += f", and places over the {tally.whole_decided:,} of them that ran to the end"
    text += ". The intervals hold all together at 95%"
    if findings.plan.sequential:
        text += ", whenever the batch stops; a verdict of fair need not wait for them to narrow"
    return text + "."


def figures_basis(findings: Findings) -> str:
    tally = findings.tally
    rest = "; the rest stopped at their winners" * (tally.whole < tally.races)
    return f"From {plural(tally.whole, 'whole race')}{rest}"


def slot_grid(findings: Findings) -> Grid:
    tally = findings.tally
    slots = range(1, tally.marbles + 1)
    grid = _grid(findings.slot, map(str, slots), findings.slot_placings)
    if places := tally.trend.mean_places():
        grid.headings.append("mean place")
        for place, row in zip(places, grid.rows, strict=True):
            row.append(f"{place.value:.1f}")
    if findings.plan.field.thunderball:
        grid.headings.append("stopped")
        for slot, row in zip(slots, grid.rows, strict=True):
            row.append(percent(tally.slot_stopped[slot] / tally.whole))
    return grid


def team_grid(findings: Findings) -> Grid:
    return _grid(findings.team, findings.plan.field.teams, findings.team_placings)


def group_grids(findings: Findings) -> list[Grid]:
    return [
        Grid(
            [f"{grain}s", *_RATE_HEADINGS],
            [
                [name, *_rate_cells(each)]
                for name, each in zip(
                    grouping.names, findings.groups[grain].contenders, strict=True
                )
            ],
        )
        for grain, grouping in findings.batch.groupings.items()
    ]


def figures(findings: Findings) -> list[Headline]:
    tally = findings.tally
    tapped = tally.whole - tally.taps.counts[0]
    shortest, longest = min(tally.duration.counts), max(tally.duration.counts)
    shown = [
        Headline(
            "Duration",
            f"{tally.duration.median:.1f} s",
            f"median; from {shortest:.1f} to {longest:.1f}",
        ),
        _average("Lead changes", tally.lead_changes),
        Headline("Taps", f"{tally.taps.total:,.0f}", f"in {plural(tapped, 'race')}"),
        _count("Time-outs", tally.timed_out, tally.whole),
        _count("No winner", tally.races - tally.decided, tally.races),
    ]
    if findings.plan.field.thunderball:
        shown.append(_average("Stopped by the Thunderball", tally.stopped))
    return shown


def trend(findings: Findings) -> str:
    """Empty with too few races or marbles."""
    places = findings.tally.trend
    if (rise := places.rise()) is None:
        return ""
    size = interval(rise.scaled(-1 if rise.value < 0 else 1), ".2f", " places")
    gap = f"the back slot finishes {size} {'ahead of' if rise.value < 0 else 'behind'} the front"
    finding = "Place follows slot" if rise.excludes(0) else "No trend of place with slot shows"
    return f"{finding}: over {plural(places.races, 'race')}, {gap}."


def explanation(findings: Findings) -> str:
    if findings.tally.marbles == 1:
        return ""
    if (found := findings.explanation) is None:
        if findings.tally.decided and not findings.batch.openings.races:
            return "The wins cannot be explained: the journal does not say how its races opened."
        return f"Explaining the wins takes {FEWEST_RACES} races with a winner."
    parts = "; ".join(map(_influence, found.influences))
    return (
        f"Over {plural(found.races, 'race')}, the opening explains {found.together:.0%} of the "
        f"winning: {parts}."
    )


def fields_grid(found: Sequence[FieldFindings]) -> Grid:
    """A line for each field."""
    every = [each.findings for each in found]
    grains = list(dict.fromkeys(grain for each in every for grain in each.groups))
    teams = any(each.shows_teams for each in every)
    retried = found[0].retrials is not None
    headings = ["marbles", "races", f"worst {every[0].plan.by} off by", "sound", "by slot"]
    headings += [f"by {subject}" for subject in [*grains, *["team"] * teams]]
    rows = [
        [
            field_label(each.plan.field),
            f"{each.tally.races:,}",
            interval(each.bias, ".0%"),
            "yes" if each.tally.sound else "no",
            each.slot.verdict,
            *(each.groups[g].verdict if g in each.groups else NO_VALUE for g in grains),
            *[each.team.verdict] * teams,
            *[_overturners(whole.retrials or ()) or "none"] * retried,
        ]
        for each, whole in zip(every, found, strict=True)
    ]
    return Grid([*headings, *["overturned by"] * retried], rows)


def fields_sentence(found: Sequence[FieldFindings]) -> str:
    return " ".join(
        f"{standing.capitalize()} with {fields_words(fields)}."
        for standing in ("not sound", "biased", "inconclusive", "fair")
        if (fields := [f.findings.plan.field for f in found if f.findings.standing == standing])
    )


def real_table_grid(retrials: Sequence[Retrial]) -> Grid:
    rows = [
        [
            each.departure.name,
            each.departure.change,
            f"{each.findings.tally.races:,}",
            interval(each.findings.bias, ".0%"),
            each.findings.standing,
            each.standing,
        ]
        for each in retrials
    ]
    return Grid(["departure", "that is", "races", "worst off by", "verdict", "standing"], rows)


def real_table_sentence(retrials: Sequence[Retrial]) -> str:
    if not retrials:
        return "No departure was tried."
    if retrials[0].original.batch.overall == "inconclusive" and not _overturners(retrials):
        return "There is no verdict yet for a real table to overturn."
    unsettled = [each.departure.name for each in retrials if each.standing == "unsettled"]
    doubt = f" These races cannot tell with {listed(unsettled)}." if unsettled else ""
    if overturners := _overturners(retrials):
        return (
            f"On a real table the verdict may not hold: it is overturned by {overturners}.{doubt}"
        )
    return f"None of {plural(len(retrials), 'departure')} overturns the verdict.{doubt}"


def _overturners(retrials: Sequence[Retrial]) -> str:
    names = [each.departure.name for each in retrials if each.standing == "overturned"]
    return listed(names) if names else ""


def _influence(influence: Influence) -> str:
    factor = influence.factor
    if influence.explained is None:
        return f"{factor.label} the same for all"
    helps = {
        "higher": f" ({factor.higher} helps)",
        "lower": f" ({factor.lower} helps)",
        "middle": " (the middling do best)",
        "extremes": " (both extremes do best)",
        None: "",
    }
    return f"{factor.label} alone {influence.explained:.0%}{helps[influence.favours]}"


def _rate_cells(each: Contender) -> list[str]:
    reach = f"{percent(each.rate.low)} to {percent(each.rate.high)}"
    return [f"{each.wins:,}", percent(each.rate.value), reach, f"{each.ratio:.2f}"]


def _grid(ruling: Ruling, names: Iterable[str], placings: list[Placings]) -> Grid:
    rows = [
        [name, *_rate_cells(each), percent(placed.top_three.value), percent(placed.last.value)]
        for name, each, placed in zip(names, ruling.contenders, placings, strict=True)
    ]
    return Grid([ruling.subject, *_RATE_HEADINGS, "top three", "last"], rows)


def _average(label: str, sample: Sample) -> Headline:
    reach = f"from {min(sample.counts)} to {max(sample.counts)}"
    return Headline(label, f"{sample.mean:.1f}", f"mean; {reach}")


def _count(label: str, count: int, races: int) -> Headline:
    return Headline(label, f"{count:,}", f"{percent(count / races)} of {plural(races, 'race')}")
