"""Charts of the scores that guided a search."""

from collections.abc import Sequence
from typing import Any

from whirly.lab.report import charts
from whirly.lab.tuning.candidate import Candidate
from whirly.lab.tuning.knobs import Knob
from whirly.lab.tuning.search import Search


def by_round(search: Search) -> str:
    """Each candidate's score, in the round that first tried it."""
    with charts.chart(height=2.8) as drawn:
        rounds = [(number, c) for number, ranked in enumerate(search.rounds, 1) for c in ranked]
        _draw_scores(drawn.axes, search, rounds)
        drawn.axes.set(xlabel="round", xlim=(0.5, len(search.rounds) + 0.5))
        charts.whole_ticks(drawn.axes.xaxis)
        return drawn.svg()


def by_key(search: Search, knob: Knob) -> str:
    """Each candidate's score against one key, while any others vary too."""
    width = charts.WIDE if len(search.plan.knobs) == 1 else charts.HALF
    with charts.chart(width, 2.8) as drawn:
        axes, margin = drawn.axes, 0.04 * (knob.high - knob.low)
        _draw_scores(axes, search, [(each.values[knob.key], each) for each in search.candidates])
        if rejected := [each.values[knob.key] for each in search.candidates if each.rejection]:
            top: dict[str, Any] = {"transform": axes.get_xaxis_transform(), "clip_on": False}
            axes.plot(rejected, [1] * len(rejected), "x", color=charts.RED, label="rejected", **top)
        if best := search.best:
            axes.axvline(best.values[knob.key], color=charts.INK, ls="--", lw=1, label="best")
        axes.set(xlabel=knob.key, xlim=(knob.low - margin, knob.high + margin))
        if knob.whole:
            charts.whole_ticks(axes.xaxis)
        return drawn.svg()


def _draw_scores(axes: Any, search: Search, placed: Sequence[tuple[float, Candidate]]) -> None:
    dots = [
        (x, each.score.value, 8 + 60 * each.races / search.plan.races)
        for x, each in placed
        if each.score and not each.rejection
    ]
    if dots:
        axes.scatter(*zip(*dots, strict=True), alpha=0.6, linewidths=0)
    axes.set(ylabel="score", ylim=(min([0, *(score for _, score, _ in dots)]), None))
