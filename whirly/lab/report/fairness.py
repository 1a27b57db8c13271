"""The fairness report."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from markupsafe import Markup
from matplotlib.colors import LinearSegmentedColormap, TwoSlopeNorm
from matplotlib.ticker import MaxNLocator

from whirly.lab.fairness import summary
from whirly.lab.fairness.batch import worst
from whirly.lab.fairness.findings import Findings
from whirly.lab.fairness.survey import FieldFindings, Retrial, Survey
from whirly.lab.fairness.verdict import Ruling
from whirly.lab.fields import field_words
from whirly.lab.intervals import Estimate
from whirly.lab.report import charts
from whirly.lab.report.page import render_page
from whirly.lab.report.paths import Paths, draw_paths
from whirly.racing.field import Field

_TONES = {"fair": "good", "biased": "bad", "inconclusive": "unsure", "not sound": "bad"}
_HEADLINES = {
    "fair": "Fair with every field",
    "biased": "Biased with at least one field",
    "inconclusive": "Not settled for every field",
    "not sound": "Not sound: races time out",
}
_HEAT = LinearSegmentedColormap.from_list("heat", [charts.BLUE, "#f7f5f0", charts.ORANGE])
_MOST_NUMBERED_CELLS = 16
# Added to each cell and its share, so that a place seldom reached is not painted in noise.
_CALMING_COUNT = 5
# Of more fields than this, only the most biased get charts, or the page would take minutes.
_MOST_CHARTED_FIELDS = 4


@dataclass(frozen=True)
class _FieldPage:
    findings: Findings
    retrials: Sequence[Retrial] | None
    charts: defaultdict[str, Markup]
    paths: Paths | None
    watch: list[tuple[str, int, str]]


def fairness_report(
    survey: Survey,
    found: Sequence[FieldFindings],
    command: str,
    watch: Callable[[Field, int], str],
) -> str:
    """`watch` gives the command that shows the race with that field and seed."""
    every, several = [each.findings for each in found], len(survey.batches) > 1
    worst_first = sorted(every, key=lambda each: -each.bias.low if each.bias else 0)
    pages = [
        _FieldPage(
            each,
            whole.retrials,
            _charts(each, in_full=each in worst_first[:_MOST_CHARTED_FIELDS]),
            draw_paths(each) if survey.can_race and each is worst_first[0] else None,
            [
                (what, race.race, watch(each.plan.field, race.seed))
                for what, race in each.races_to_watch()
                if survey.can_race
            ],
        )
        for each, whole in zip(every, found, strict=True)
    ]
    sound = all(each.tally.sound for each in every)
    standing = worst(each.batch.overall for each in every) if sound else "not sound"
    return render_page(
        "fairness.html",
        command=command,
        engine=survey.engine,
        survey=survey,
        found=found,
        pages=pages,
        summary=summary,
        field_words=field_words,
        description=summary.survey_description(survey)
        if several
        else summary.description(every[0]),
        tones=_TONES,
        tone=_TONES[standing],
        headline=_HEADLINES[standing],
        size_chart=several and _by_size(every),
    )


def _by_size(every: Sequence[Findings]) -> Markup:
    plan = every[0].plan
    points = [(each.tally.marbles, bias) for each in every if (bias := each.bias)]
    return charts.bias_by_size({"bias and its interval": points}, plan.tolerance, plan.by)


def _charts(findings: Findings, *, in_full: bool) -> defaultdict[str, Markup]:
    """One that cannot be drawn is empty."""
    plan, tally = findings.plan, findings.tally
    drawn: defaultdict[str, Markup] = defaultdict(Markup)
    if not in_full:
        return drawn
    slots = [str(slot) for slot in range(1, tally.marbles + 1)]
    if tally.decided:
        drawn["slots"] = _rates(findings.slot, slots, plan.tolerance)
        if findings.shows_teams:
            drawn["teams"] = _rates(findings.team, list(plan.field.teams), plan.tolerance)
        for grain, grouping in list(findings.batch.groupings.items())[:1]:
            drawn["groups"] = _rates(findings.groups[grain], grouping.names, plan.tolerance)
    if tally.whole_decided:
        drawn["places"] = _heat_map(tally.places, tally.whole_decided)
    if places := tally.trend.mean_places():
        drawn["trend"] = _trend(places)
    width = charts.HALF if plan.field.thunderball else charts.WIDE
    drawn["durations"] = charts.histogram({"": tally.duration}, x_label="seconds", width=width)
    if plan.field.thunderball:
        drawn["stops"] = charts.histogram(
            {"": tally.stopped}, x_label="marbles stopped", width=width
        )
    return drawn


def _rates(ruling: Ruling, labels: list[str], tolerance: float) -> Markup:
    return charts.interval_chart(
        labels,
        {"win rate and its interval": [each.rate for each in ruling.contenders]},
        shares=[each.share for each in ruling.contenders],
        tolerance=tolerance,
        x_label=ruling.subject if ruling.subject in ("slot", "team") else "slots",
    )


def _trend(places: list[Estimate]) -> Markup:
    slots = np.arange(1, len(places) + 1)
    means, lows, highs = np.array([(each.value, each.low, each.high) for each in places]).T
    with charts.chart(height=2.8) as drawn:
        axes = drawn.axes
        axes.fill_between(slots, lows, highs, alpha=0.18, linewidth=0)
        axes.plot(slots, means, "o", markersize=5.5 if len(slots) <= 60 else 2, label="mean place")
        line = np.polynomial.Polynomial.fit(slots, means, 1)
        axes.plot(slots, line(slots), "--", color=charts.ORANGE, label="trend")
        axes.axhline(slots.mean(), color=charts.GREEN, linewidth=1, label="fair")
        axes.invert_yaxis()
        axes.set(xlabel="slot", ylabel="place")
        axes.xaxis.set_major_locator(MaxNLocator(_MOST_NUMBERED_CELLS, integer=True))
        return drawn.svg()


def _heat_map(places: list[list[int]], decided: int) -> Markup:
    counts = np.array(places, dtype=float).T
    size = len(counts)
    shares = counts.mean(axis=1, keepdims=True)
    ratios = (counts + _CALMING_COUNT) / (shares + _CALMING_COUNT)
    top = max(math.ceil(np.percentile(ratios, 99.5)), 2)
    with charts.chart(height=min(1.4 + 0.3 * size, 5.6)) as drawn:
        axes = drawn.axes
        image = axes.imshow(
            ratios,
            cmap=_HEAT,
            norm=TwoSlopeNorm(1, 0, top),
            aspect="auto",
            interpolation="none",
            extent=(0.5, size + 0.5, size + 0.5, 0.5),
        )
        axes.grid(False)
        axes.set(xlabel="slot", ylabel="place")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(_MOST_NUMBERED_CELLS, integer=True, min_n_ticks=1))
        if size <= _MOST_NUMBERED_CELLS:
            for (place, slot), count in np.ndenumerate(counts):
                ink = "white" if ratios[place, slot] < 0.25 else charts.INK
                label = f"{count / decided:.1%}"
                axes.text(slot + 1, place + 1, label, ha="center", va="center", color=ink)
        key = drawn.figure.colorbar(image, pad=0.02, ticks=[0, 1, top], format="%g×")
        key.outline.set_visible(False)
        return drawn.svg()
