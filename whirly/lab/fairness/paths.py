"""Where the best and the worst slots' marbles go, drawn from a few of a batch's own races."""

from functools import cache
from typing import Any

import numpy as np
from markupsafe import Markup

from whirly.lab.fairness.run import FairnessBatch
from whirly.lab.report import charts
from whirly.lab.report.blocks import Block, Chart, Columns
from whirly.racing.race import Race
from whirly.racing.timeline import FRAME_RATE, TO_GO, Frames, X, Y
from whirly.track.course import Course, Stage, compile_course
from whirly.track.figures import Area, Body, starting_figures
from whirly.track.pace import step_rate
from whirly.words import plural

# Recorded races are slow, so the picture gets at most this many steps of one marble.
_MOST_MOVES = 700_000
_MOST_RACES = 20
_MOST_PATHS = 8
_OPENING_SECONDS = 1.5
_FLOOR, _SOLID, _COATING = "#f3f1ea", "#8a94a0", "#e3ddc8"
_WIDE_COURSE = 1.8


def path_blocks(batch: FairnessBatch) -> list[Block]:
    """The races are run again only if the blocks are drawn."""
    tally, plan = batch.tally, batch.plan
    seconds = _MOST_MOVES / step_rate(plan.track) / tally.marbles
    races = min(max(int(seconds / max(tally.duration.median, 1)), 1), _MOST_RACES, tally.races)
    *_, best = order = sorted(range(1, tally.marbles + 1), key=lambda n: tally.slot_wins[n - 1])
    slots = {f"Slot {best}, the best": best, f"Slot {order[0]}, the worst": order[0]}

    @cache
    def runs() -> dict[str, list[Frames]]:
        found: dict[str, list[Frames]] = {name: [] for name in slots}
        for index in range(races):
            race = Race(plan.track, plan.field, plan.races_job.race_seed(index))
            race.advance(min(tally.duration.median * 1.2, seconds))
            balls = [ball.slot for ball in race.timeline.balls]
            for name, slot in slots.items():
                found[name].append(race.timeline.frames[:, balls.index(slot)].copy())
        return found

    course = compile_course(plan.track)
    left, bottom, right, top = course.bounds
    side_by_side = right - left < _WIDE_COURSE * (top - bottom)

    def path_map(name: str, colour: str) -> Chart:
        width = charts.HALF if side_by_side else charts.WIDE
        key = f"{name}, in {plural(min(races, _MOST_PATHS), 'race')}. Its first moments are bold."
        return Chart(lambda: _map(course, runs()[name][:_MOST_PATHS], colour, width), key)

    maps: list[Block] = list(map(path_map, slots, (charts.ORANGE, charts.BLUE)))
    key = f"Their progress in {plural(races, 'race')}. A lower line is nearer to the finish."
    return [*([Columns(maps)] if side_by_side else maps), Chart(lambda: _progress(runs()), key)]


def _map(course: Course, runs: list[Frames], colour: str, width: float) -> Markup:
    from matplotlib.collections import LineCollection

    left, bottom, right, top = course.bounds
    margin = 0.03 * max(right - left, top - bottom)
    with charts.chart(width, width * min((top - bottom) / (right - left), 1.5)) as drawn:
        axes = drawn.axes
        axes.set(xlim=(left - margin, right + margin), ylim=(bottom - margin, top + margin))
        axes.set_aspect("equal")
        axes.axis("off")
        for stage in course.stages:
            _draw_stage(axes, stage, course.size)
        for chute in course.chutes:
            axes.plot(*chute.points.T, color=charts.RULE, linewidth=4, zorder=1.5)
        paths = [path for run in runs if len(path := run[~np.isnan(run[:, X])][:, [X, Y]])]
        openings = [path[: int(_OPENING_SECONDS * FRAME_RATE)] for path in paths]
        for lines, alpha, thickness in ((paths, 0.25, 0.6), (openings, 0.9, 1.2)):
            axes.add_collection(
                LineCollection(lines, colors=colour, alpha=alpha, linewidths=thickness, zorder=3)
            )
        for path in paths:
            axes.plot(*path[0], "o", color=colour, markeredgecolor="white", markersize=8, zorder=4)
        return drawn.svg()


def _draw_stage(axes: Any, stage: Stage, size: float) -> None:
    from matplotlib.patches import Circle, Polygon

    floor, origin = stage.floor, np.array(stage.origin)
    axes.add_patch(Polygon(floor.outline + origin, facecolor=_FLOOR, edgecolor=_SOLID, lw=1.5))
    if (hole := -float(floor.way_to_go(*floor.exit))) > 0:
        axes.add_patch(Circle(origin + floor.exit, hole, color=charts.INK, zorder=3.5))
    for figure in starting_figures(stage, size):
        points = figure.points + origin
        colour, layer = (_SOLID, 3.5) if isinstance(figure, Body) else (_COATING, 1)
        if len(points) == 1:
            axes.add_patch(Circle(points[0], figure.reach, color=colour, zorder=layer))
        elif isinstance(figure, Area):
            axes.add_patch(Polygon(points, color=colour, linewidth=0))
        else:
            dashes, width = "--" if figure.paint == "gate" else "-", 1.8 if layer > 1 else 0.5
            axes.plot(*points.T, dashes, color=_SOLID, linewidth=width)


def _progress(runs: dict[str, list[Frames]]) -> Markup:
    with charts.chart(height=2.8) as drawn:
        styles = (charts.ORANGE, "-"), (charts.BLUE, "--")
        for (name, each), (colour, dashes) in zip(runs.items(), styles, strict=True):
            for number, run in enumerate(each):
                drawn.axes.plot(
                    np.arange(len(run))[::3] / FRAME_RATE,
                    run[::3, TO_GO],
                    dashes,
                    color=colour,
                    alpha=0.65,
                    linewidth=1,
                    label=None if number else name,
                )
        drawn.axes.set(xlabel="seconds", ylabel="still to go", yticks=[], xlim=(0, None))
        return drawn.svg()
