"""The charts that only a fairness report has."""

import math

import numpy as np
from markupsafe import Markup

from whirly.lab.intervals import Estimate
from whirly.lab.report import charts

_MOST_NUMBERED_CELLS = 16
# Added to each cell and its share, so that a place seldom reached is not painted in noise.
_CALMING_COUNT = 5


def trend_chart(places: list[Estimate]) -> Markup:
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
        charts.whole_ticks(axes.xaxis)
        return drawn.svg()


def places_chart(places: list[list[int]], decided: int) -> Markup:
    from matplotlib.colors import LinearSegmentedColormap, TwoSlopeNorm

    counts = np.array(places, dtype=float).T
    size = len(counts)
    shares = counts.mean(axis=1, keepdims=True)
    ratios = (counts + _CALMING_COUNT) / (shares + _CALMING_COUNT)
    top = max(math.ceil(np.percentile(ratios, 99.5)), 2)
    with charts.chart(height=min(1.4 + 0.3 * size, 5.6)) as drawn:
        axes = drawn.axes
        image = axes.imshow(
            ratios,
            cmap=LinearSegmentedColormap.from_list("heat", [charts.BLUE, "#f7f5f0", charts.ORANGE]),
            norm=TwoSlopeNorm(1, 0, top),
            aspect="auto",
            interpolation="none",
            extent=(0.5, size + 0.5, size + 0.5, 0.5),
        )
        axes.grid(False)
        axes.set(xlabel="slot", ylabel="place")
        for axis in (axes.xaxis, axes.yaxis):
            charts.whole_ticks(axis)
        if size <= _MOST_NUMBERED_CELLS:
            for (place, slot), count in np.ndenumerate(counts):
                ink = "white" if ratios[place, slot] < 0.25 else charts.INK
                label = f"{count / decided:.1%}"
                axes.text(slot + 1, place + 1, label, ha="center", va="center", color=ink)
        key = drawn.figure.colorbar(image, pad=0.02, ticks=[0, 1, top], format="%g×")
        key.outline.set_visible(False)
        return drawn.svg()
