"""Charts as inline SVG. Their labels stay text, set by the browser in any script.

matplotlib takes a second to import, so it is imported only when a chart is drawn.
"""

import io
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from markupsafe import Markup

from whirly.lab.intervals import Estimate, Sample

INK, MUTED, RULE = "#22303f", "#66727f", "#e3e0d8"
BLUE, ORANGE, GREEN, RED = "#2a6fb5", "#d9822b", "#2e8b62", "#c23b3b"
SERIES = (BLUE, ORANGE, GREEN, RED)
# Inches, to suit the page's whole column, one of a pair or one of three.
WIDE, HALF = 9.6, 4.6

_MOST_LABELS = 30
_LONGEST_LABEL = 22
_TILTED = 0.05  # inches of height for each letter of a tilted label
_MOST_BARS = 50
_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "whirly",
    "text.parse_math": False,
    "text.color": INK,
    "font.size": 10,
    "axes.edgecolor": MUTED,
    "axes.labelcolor": MUTED,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "axes.titleweight": "bold",
    "axes.axisbelow": True,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.formatter.useoffset": False,
    "axes.prop_cycle": f"cycler(color={list(SERIES)})",
    "grid.color": RULE,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "ytick.left": False,
    "legend.frameon": False,
}


class Drawing:
    """Draw on `axes` inside `chart()`, and take `svg()` before leaving it."""

    def __init__(self, width: float, height: float) -> None:
        from matplotlib.figure import Figure

        self.figure = Figure(figsize=(width, height), layout="constrained")
        self.axes = self.figure.add_subplot()

    def svg(self, columns: int = 4) -> Markup:
        """Whatever was drawn with a `label` gets a legend above the chart."""
        if self.axes.get_legend_handles_labels()[0]:
            self.figure.legend(loc="outside upper right", ncols=columns)
        drawing = io.StringIO()
        no_metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        self.figure.savefig(drawing, format="svg", transparent=True, metadata=no_metadata)
        text = drawing.getvalue()
        return Markup(text[text.index("<svg") :])


@contextmanager
def chart(width: float = WIDE, height: float = 3.2) -> Iterator[Drawing]:
    import matplotlib

    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_STYLE)
        warnings.filterwarnings("ignore", message="Glyph .* missing|.* does not support")
        yield Drawing(width, height)


def percent_ticks(axis: Any) -> None:
    from matplotlib.ticker import PercentFormatter

    axis.set_major_formatter(PercentFormatter(1))


def whole_ticks(axis: Any, most: int = 16) -> None:
    axis.get_major_locator().set_params(nbins=most, integer=True, min_n_ticks=1)


def interval_chart(
    labels: Sequence[str],
    series: Mapping[str, Sequence[Estimate]],
    *,
    shares: Sequence[float] | None = None,
    tolerance: float = 0,
    x_label: str = "",
    y_label: str = "win rate",
    as_percent: bool = True,
    width: float = WIDE,
    height: float = 3.2,
    title: str = "",
) -> Markup:
    """A dot with its interval for each label in each series, against each label's fair share."""
    places = np.arange(len(labels))
    crowded = len(labels) * len(series) > 2 * _MOST_LABELS
    with chart(width, height) as drawn:
        axes = drawn.axes
        if shares is not None:
            _draw_shares(axes, np.array(shares), tolerance)
        for number, (name, estimates) in enumerate(series.items()):
            values, lows, highs = np.array([(e.value, e.low, e.high) for e in estimates]).T
            axes.errorbar(
                places + (number - (len(series) - 1) / 2) * 0.5 / len(series),
                values,
                np.maximum([values - lows, highs - values], 0),
                fmt="osD^"[number % 4],
                markersize=2 if crowded else 5.5,
                elinewidth=0.7 if crowded else 1.6,
                capsize=0 if crowded else 3,
                label=name,
            )
        _label_places(axes, labels, width)
        drawn.figure.text(0.005, 0.97, title, va="top", size=12, weight="bold")
        axes.set(xlabel=x_label, ylabel=y_label, xlim=(-0.6, len(labels) - 0.4))
        if all(estimate.low >= 0 for estimates in series.values() for estimate in estimates):
            axes.set_ylim(0, axes.get_ylim()[1] * 1.05)
        if as_percent:
            percent_ticks(axes.yaxis)
        return drawn.svg()


def bias_by_size(series: Mapping[str, Sequence[tuple[int, Estimate]]], tolerance: float) -> Markup:
    """Each series has a bias for each number of marbles, drawn as its interval alone."""
    sizes = sorted({size for points in series.values() for size, _ in points})
    with chart() as drawn:
        axes = drawn.axes
        label = f"fair, within {100 * tolerance:g}%"
        axes.axhspan(0, tolerance, color=GREEN, alpha=0.18, linewidth=0, label=label)
        apart = min(0.02 * max(np.ptp(sizes or [0]), 1), 0.8 / len(series))
        for number, (name, points) in enumerate(series.items()):
            at, lows, highs = np.reshape([(n, e.low, e.high) for n, e in points], (-1, 3)).T
            at = at + apart * (number - (len(series) - 1) / 2)
            style: dict[str, Any] = {
                "color": SERIES[number % 4],
                "hatch": ("", "///", "...", "xx")[number % 4],
            }
            axes.bar(at, highs - lows, apart, lows, edgecolor="white", label=name, **style)
        axes.set(xlabel="marbles", ylabel="worst slot is off its share by", ylim=(0, None))
        if len(sizes) <= _MOST_LABELS / 2:
            axes.set_xticks(sizes)
        else:
            whole_ticks(axes.xaxis)
        percent_ticks(axes.yaxis)
        return drawn.svg()


def ratio_chart(
    title: str,
    labels: Sequence[str],
    series: Mapping[str, Sequence[Estimate]],
    tolerance: float,
    x_label: str,
) -> Markup:
    """Each estimate is a multiple of a fair share."""
    return interval_chart(
        labels,
        series,
        shares=[1] * len(labels),
        tolerance=tolerance,
        x_label=x_label,
        y_label="times its share",
        as_percent=False,
        height=2.6,
        title=title,
    )


def histogram(
    series: Mapping[str, Sample], *, x_label: str, unit: str = "races", width: float = WIDE
) -> Markup:
    """The share of each sample in each bin. Whole numbers get a bar each, if they are few."""
    values = [value for sample in series.values() for value in sample.counts] or [0]
    low, high = min(values), max(values)
    whole = all(float(value).is_integer() for value in values)
    most_bins = _MOST_BARS // len(series)
    if whole:
        step = 1 + (high - low) // most_bins
        edges = np.arange(low - 0.5, high + step, step)
    else:
        size = max(map(len, series.values()))
        edges = np.histogram_bin_edges(values, min(max(int(size**0.5), 5), most_bins))
    with chart(width, 2.8) as drawn:
        drawn.axes.hist(
            [list(sample.counts) for sample in series.values()],
            list(edges),
            weights=[
                [count / len(sample) for count in sample.counts.values()]
                for sample in series.values()
            ],
            rwidth=0.88,
            alpha=0.9,
            label=list(series),
        )
        if whole:
            drawn.axes.set_xlim(edges[0] - 1, edges[-1] + 1)
            whole_ticks(drawn.axes.xaxis, round(2 * width))
            ticks = drawn.axes.get_xticks()
            drawn.axes.set_xticks([t for t in ticks if low <= t <= high] or [low])
        drawn.axes.set(xlabel=x_label, ylabel=f"share of {unit}")
        percent_ticks(drawn.axes.yaxis)
        return drawn.svg()


def _draw_shares(axes: Any, shares: Any, tolerance: float) -> None:
    edges = np.arange(len(shares) + 1) - 0.5
    if tolerance:
        axes.stairs(
            shares * (1 + tolerance),
            edges,
            baseline=shares * (1 - tolerance),
            fill=True,
            color=GREEN,
            alpha=0.18,
            linewidth=0,
            label=f"fair band, ±{100 * tolerance:g}%",
        )
    axes.hlines(shares, edges[:-1], edges[1:], color=GREEN, lw=1, zorder=3, label="fair share")


def _label_places(axes: Any, labels: Sequence[str], width: float) -> None:
    """Thin, shorten and tilt the labels until they cannot overlap."""
    room = _MOST_LABELS * width / WIDE
    step = next((step for step in (1, 2, 5, 10, 20) if len(labels) / step <= room), 50)
    shown = [
        label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 1] + "…"
        for label in labels[step - 1 :: step]
    ]
    fits = (max(map(len, shown)) + 1) * len(shown) <= 11 * width
    tilt = {} if fits else {"rotation": 40, "ha": "right", "rotation_mode": "anchor"}
    axes.set_xticks(range(step - 1, len(labels), step), shown, **tilt)
    if not fits:
        axes.figure.set_figheight(axes.figure.get_figheight() + _TILTED * max(map(len, shown)))
