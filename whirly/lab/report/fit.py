"""The fit's report: each measured path over the fitted one."""

import numpy as np
from markupsafe import Markup
from matplotlib.patches import Circle

from whirly.lab.fitting import summary
from whirly.lab.fitting.result import Findings, FitResult, Retraced
from whirly.lab.report import charts
from whirly.lab.report.page import render_page
from whirly.track.model import Track


def fit_report(track: Track, result: FitResult, found: Findings, command: str) -> str:
    return render_page(
        "fit.html",
        command=command,
        track=result.track,
        description=summary.description(found),
        headline=summary.headline(found),
        tone="bad" if found.poor else "unsure" if found.warnings else "good",
        result=result,
        grid=summary.grid(track, result),
        paths=[
            (path, _from_above(track, path), _radii(path), _misses(path)) for path in found.paths
        ],
    )


def _from_above(track: Track, path: Retraced) -> Markup:
    with charts.chart(charts.HALF, charts.HALF + 0.3) as chart:
        axes = chart.axes
        axes.add_patch(Circle((0, 0), track.surface.radius, fc="#f6f4ee", ec=charts.MUTED))
        axes.add_patch(Circle((0, 0), track.hole.radius, fc=charts.INK))
        axes.plot(*path.curve.T, color=charts.BLUE, linewidth=0.9, label="fitted")
        axes.plot(*path.measured.T, ".", color=charts.ORANGE, markersize=3.5, label="measured")
        if len(path.left_out):
            axes.plot(*path.left_out.T, "x", color=charts.MUTED, markersize=3, label="left out")
        edge = 1.04 * max(track.surface.radius, np.abs(path.measured).max())
        axes.set(aspect="equal", xlim=(-edge, edge), ylim=(-edge, edge), xlabel="mm")
        axes.grid(visible=False)
        return chart.svg()


def _radii(path: Retraced) -> Markup:
    with charts.chart(charts.HALF, 2.6) as chart:
        chart.axes.plot(path.times, np.hypot(*path.fitted.T), color=charts.BLUE, linewidth=0.9)
        measured = np.hypot(*path.measured.T)
        chart.axes.plot(path.times, measured, ".", color=charts.ORANGE, markersize=3)
        chart.axes.set(ylabel="from the axis, mm", ylim=(0, None))
        return chart.svg()


def _misses(path: Retraced) -> Markup:
    with charts.chart(charts.HALF, 2.1) as chart:
        misses = np.hypot(*(path.measured - path.fitted).T)
        chart.axes.plot(path.times, misses, ".", color=charts.ORANGE, markersize=3)
        # 95% of a round Gaussian lies within 2.45 standard deviations.
        chart.axes.axhspan(0, 2.45 * path.noise, color=charts.BLUE, alpha=0.12, linewidth=0)
        chart.axes.set(xlabel="seconds", ylabel="miss, mm", ylim=(0, None))
        return chart.svg()
