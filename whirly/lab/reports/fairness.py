"""The fairness report."""

from collections.abc import Callable

import numpy as np
from markupsafe import Markup
from matplotlib.colors import LinearSegmentedColormap, Normalize, TwoSlopeNorm
from matplotlib.ticker import MaxNLocator

from whirly.lab.fairness import digest
from whirly.lab.fairness.findings import Findings
from whirly.lab.fairness.judge import Ruling
from whirly.lab.reports import charts
from whirly.lab.reports.page import render_page

_TONES = {"fair": "good", "biased": "bad", "inconclusive": "unsure"}
_HEAT = LinearSegmentedColormap.from_list("heat", [charts.BLUE, "#f7f5f0", charts.ORANGE])
_MOST_NUMBERED_CELLS = 16


def fairness_report(findings: Findings, command: str, watch: Callable[[int], str]) -> str:
    """`watch` gives the command that shows the race with that seed."""
    plan, tally = findings.plan, findings.tally
    width = charts.HALF if plan.field.thunderball else charts.WIDE
    slots = [str(slot) for slot in range(1, tally.marbles + 1)]
    return render_page(
        "fairness.html",
        command=command,
        findings=findings,
        digest=digest,
        tones=_TONES,
        slot_chart=tally.decided and _rates(findings.slot, slots, plan.tolerance),
        team_chart=tally.decided and _rates(findings.team, list(plan.field.teams), plan.tolerance),
        heat_map=tally.decided and _heat_map(tally.places),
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


def _heat_map(places: list[list[int]]) -> Markup:
    """Of the races in which a place was taken, the percentage in which each slot took it."""
    counts = np.array(places, dtype=float).T
    size, taken = len(counts), counts.sum(axis=1, keepdims=True)
    percentages = np.divide(100 * counts, taken, out=np.full_like(counts, np.nan), where=taken > 0)
    share = 100 / size
    top = min(max(float(np.nanpercentile(percentages, 99.5)), 2 * share), 100)
    norm = TwoSlopeNorm(share, 0, top) if size > 1 else Normalize(0, 200)
    with charts.chart(height=min(1.4 + 0.3 * size, 5.6)) as drawn:
        axes, edges = drawn.axes, (0.5, size + 0.5)
        image = axes.imshow(
            percentages,
            cmap=_HEAT,
            norm=norm,
            aspect="auto",
            interpolation="none",
            extent=(*edges, *reversed(edges)),
        )
        axes.grid(False)
        axes.set(xlabel="slot", ylabel="place")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(_MOST_NUMBERED_CELLS, integer=True, min_n_ticks=1))
        if size <= _MOST_NUMBERED_CELLS:
            for (place, slot), value in np.ndenumerate(percentages):
                if not np.isnan(value):
                    ink = "white" if value < 0.25 * share else charts.INK
                    label = f"{value:.1f}"
                    axes.text(slot + 1, place + 1, label, ha="center", va="center", color=ink)
        if size > 1:
            key = drawn.figure.colorbar(image, pad=0.02, ticks=[0, share, top], format="%.3g%%")
            key.outline.set_visible(False)
        return drawn.svg()
