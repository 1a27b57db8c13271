"""The tuning report."""

from typing import Any

import numpy as np
from markupsafe import Markup
from matplotlib.ticker import MaxNLocator, PercentFormatter

from whirly.lab.comparison import summary as comparison
from whirly.lab.fields import field_words
from whirly.lab.intervals import Estimate
from whirly.lab.report import charts
from whirly.lab.report.compare import size_chart, slot_chart
from whirly.lab.report.page import render_page
from whirly.lab.tuning import summary
from whirly.lab.tuning.candidate import Candidate
from whirly.lab.tuning.goals import Goal, score
from whirly.lab.tuning.knobs import Knob
from whirly.lab.tuning.outcome import Tuning

_TONES = {
    "better": "good",
    "mixed": "unsure",
    "no_better": "bad",
    "none_found": "bad",
    "unconfirmed": "unsure",
}


def tune_report(tuning: Tuning, command: str) -> str:
    plan = tuning.plan
    contests = [each.contest for each in tuning.raced]
    one_key = len(plan.knobs) == 1
    return render_page(
        "tune.html",
        command=command,
        tuning=tuning,
        summary=summary,
        tone=_TONES[tuning.verdict],
        legend=comparison.LEGEND,
        confirmations=[
            (
                contest.field,
                summary.contest_basis(contest),
                comparison.grid(contest.rows(), summary.SIDES),
                slot_chart(contest, summary.SIDES),
            )
            for contest in contests
        ],
        size_chart=len(contests) > 1 and size_chart(contests, summary.SIDES),
        field_words=field_words,
        sweeps=[_sweep(tuning, goal) for goal in plan.goals if one_key],
        scatters=[_scatter(tuning, knob) for knob in plan.knobs if not one_key],
    )


def _sweep(tuning: Tuning, goal: Goal) -> Markup:
    """The goal's own figure along the one key that was varied."""
    knob, measure = tuning.plan.knobs[0], goal.measure
    raced = tuning.search.ranking()
    with charts.chart() as drawn:
        axes = drawn.axes
        for i, field in enumerate(tuning.plan.fields):
            figures = [(c.values[knob.key], _figure(goal, c, i)) for c in raced]
            points = [(value, figure) for value, figure in figures if figure]
            _draw_figures(axes, points, field_words(field), f"C{i}")
        band = max(goal.target - goal.tolerance, 0), goal.target + goal.tolerance
        axes.axhspan(*band, color=charts.GREEN, alpha=0.18, linewidth=0, label=f"goal: {goal}")
        axes.set_ylabel(measure.label.lower())
        if measure.spec.endswith("%"):
            axes.yaxis.set_major_formatter(PercentFormatter(1))
        _mark_candidates(axes, tuning, knob)
        return drawn.svg()


def _figure(goal: Goal, candidate: Candidate, field: int) -> Estimate | None:
    """Slot bias is drawn as the search judged it, with most of the noise taken out."""
    races = candidate.fields[field]
    if goal.name != "fair":
        return goal.measure.estimate(races.tally, 1)
    miss = score([goal], [races])
    return miss and miss.scaled(goal.tolerance)


def _draw_figures(axes: Any, points: list[tuple[float, Estimate]], label: str, colour: str) -> None:
    if points:
        x, values, lows, highs = np.array(sorted((x, e.value, e.low, e.high) for x, e in points)).T
        axes.vlines(x, lows, highs, color=colour, alpha=0.3, linewidth=1.5)
        axes.plot(x, values, "o-", color=colour, markersize=4, linewidth=1, label=label)


def _scatter(tuning: Tuning, knob: Knob) -> Markup:
    """Every candidate's score against one key, while the others vary too."""
    raced = tuning.search.ranking()
    with charts.chart(charts.HALF, 2.8) as drawn:
        drawn.axes.scatter(
            [c.values[knob.key] for c in raced],
            [c.score.value for c in raced if c.score],
            s=[8 + 40 * c.races / tuning.plan.races for c in raced],
            alpha=0.65,
            linewidths=0,
        )
        drawn.axes.set_ylabel("score")
        drawn.axes.set_ylim(bottom=0)
        _mark_candidates(drawn.axes, tuning, knob)
        return drawn.svg()


def _mark_candidates(axes: Any, tuning: Tuning, knob: Knob) -> None:
    if rejected := [c.values[knob.key] for c in tuning.search.candidates if c.rejection]:
        along_the_top = axes.get_xaxis_transform()
        style = {"color": charts.RED, "markersize": 5, "transform": along_the_top, "clip_on": False}
        axes.plot(rejected, [1] * len(rejected), "x", label="rejected", **style)
    if winner := tuning.winner:
        at = winner.values[knob.key]
        axes.axvline(at, color=charts.INK, linestyle="--", linewidth=1, label="best")
    margin = (knob.high - knob.low) * 0.04
    axes.set(xlabel=knob.key, xlim=(knob.low - margin, knob.high + margin))
    if knob.whole:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
