"""The fairness report."""

import math
from collections.abc import Callable

import numpy as np
from markupsafe import Markup
from matplotlib.colors import LinearSegmentedColormap, TwoSlopeNorm
from matplotlib.ticker import MaxNLocator

from whirly.lab.fairness import summary
from whirly.lab.fairness.findings import Findings
from whirly.lab.fairness.verdict import Ruling
from whirly.lab.reports import charts
from whirly.lab.reports.page import render_page

_TONES = {"fair": "good", "biased": "bad", "inconclusive": "unsure"}
_HEAT = LinearSegmentedColormap.from_list("heat", [charts.BLUE, "#f7f5f0", charts.ORANGE])
_MOST_NUMBERED_CELLS = 16
# Added to each cell and its share, so that a place seldom reached is not painted in noise.
_CALMING_COUNT = 5


def fairness_report(findings: Findings, command: str, watch: Callable[[int], str]) -> str:
    """`watch` gives the command that shows the race with that seed."""
    plan, tally = findings.plan, findings.tally
    width = charts.HALF if plan.field.thunderball else charts.WIDE
    slots = [str(slot) for slot in range(1, tally.marbles + 1)]
    return render_page(
        "fairness.html",
        command=command,
        findings=findings,
        summary=summary,
        tones=_TONES,
        slot_chart=tally.decided and _rates(findings.slot, slots, plan.tolerance),
        team_chart=tally.decided and _rates(findings.team, list(plan.field.teams), plan.tolerance),
        heat_map=tally.decided and _heat_map(tally.places, tally.decided),
        durations=charts.histogram({"": tally.duration}, x_label="seconds", width=width),
        stops=plan.field.thunderball
        and charts.histogram({"": tally.stopped}, x_label="marbles stopped", width=width),
        watch=[(what, race.race, watch(race.seed)) for what, race in findings.races_to_watch()],
    )


def _rates(ruling: Ruling, labels: list[str], tolerance: float) -> Markup:
    return charts.interval_chart(
        labels,
        {"win rate and its interval": [each.rate for each in ruling.contenders]},
        shares=[each.share for each in ruling.contenders],
        tolerance=tolerance,
        x_label=ruling.subject,
    )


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
