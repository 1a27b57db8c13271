"""Charts of a measured path beside the fitted one."""

import numpy as np

from whirly.lab.fitting.findings import Retraced
from whirly.lab.report import charts
from whirly.track.model import Track


def from_above(track: Track, path: Retraced) -> str:
    from matplotlib.patches import Circle

    with charts.chart(charts.HALF, charts.HALF + 0.3) as chart:
        axes = chart.axes
        axes.add_patch(Circle((0, 0), track.bowl.surface.radius, fc="#f6f4ee", ec=charts.MUTED))
        axes.add_patch(Circle((0, 0), track.bowl.hole.radius, fc=charts.INK))
        axes.plot(*path.curve.T, color=charts.BLUE, linewidth=0.9, label="fitted")
        axes.plot(*path.measured.T, ".", color=charts.ORANGE, markersize=3.5, label="measured")
        if len(path.left_out):
            axes.plot(*path.left_out.T, "x", color=charts.MUTED, markersize=3, label="left out")
        edge = 1.04 * max(track.bowl.surface.radius, np.abs(path.measured).max())
        axes.set(aspect="equal", xlim=(-edge, edge), ylim=(-edge, edge), xlabel="mm")
        axes.grid(visible=False)
        return chart.svg()


def over_time(path: Retraced) -> str:
    """The distance from the axis, and beneath it how far the fit misses."""
    with charts.chart(charts.HALF, charts.HALF + 0.3) as chart:
        chart.axes.remove()
        radii, misses = chart.figure.subplots(2, sharex=True, height_ratios=(3, 2))
        dots = {"color": charts.ORANGE, "markersize": 3}
        radii.plot(path.times, np.hypot(*path.fitted.T), color=charts.BLUE, linewidth=0.9)
        radii.plot(path.times, np.hypot(*path.measured.T), ".", **dots)
        radii.set(ylabel="from the axis, mm", ylim=(0, None))
        misses.plot(path.times, np.hypot(*(path.measured - path.fitted).T), ".", **dots)
        # 95% of a round Gaussian lies within 2.45 standard deviations.
        misses.axhspan(0, 2.45 * path.noise, color=charts.BLUE, alpha=0.12, linewidth=0)
        misses.set(xlabel="seconds", ylabel="miss, mm", ylim=(0, None))
        return chart.svg()
