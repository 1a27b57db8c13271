"""The podium, which rises out of the table when the race is over."""

import math

import numpy as np

from whirly.racing.result import MarbleResult, RaceResult
from whirly.view.kit import ease, theme
from whirly.view.kit.box import Box, Point
from whirly.view.kit.canvas import Canvas
from whirly.view.race.confetti import draw_confetti
from whirly.view.race.scene import Stage
from whirly.view.race.story import Story, fate, verdict

_HEIGHTS = (0.36, 0.27, 0.21)


def draw_podium(
    canvas: Canvas, box: Box, stage: Stage, story: Story, result: RaceResult, age: float
) -> None:
    """`age` is in seconds since the podium began."""
    best = [marble for marble in result.marbles[:3] if marble.place]
    box = box.place(min(box.w, 600), min(box.h, 480))
    if best:
        draw_confetti(canvas, age)
    heading, steps = box.cut_top(86)
    shown = ease.out(age / 0.5)
    words = f"{best[0].name} wins!" if best else "Nobody got out"
    title, detail = heading.cut_top(50)
    canvas.text(words, title, theme.TITLE, theme.faded(theme.GOLD, shown), "centre", shadow=True)
    canvas.paragraph(verdict(result), detail, theme.STRONG, theme.faded(theme.PAPER, shown), "top")
    # Two steps stand astride the middle, and one or three on it.
    second, first, third = steps.inset(12, 0).moved(steps.w / 6 * (len(best) == 2), 0).columns(3, 6)
    for rank, (marble, column) in enumerate(zip(best, (first, second, third), strict=False)):
        delay = 0.25 * (len(best) - 1 - rank)
        _draw_step(canvas, column, stage, story.ball_of(marble), marble, age - delay)
    if not best and stage.race.field.thunderball and result.ending == "blocked":
        _draw_ball(canvas, stage, story.marbles, steps.centre, 70 * ease.pop(age / 0.5), age)


def _draw_step(
    canvas: Canvas, column: Box, stage: Stage, ball: int, marble: MarbleResult, age: float
) -> None:
    if age <= 0:
        return
    rank = (marble.place or 1) - 1
    metal, full = theme.MEDALS[rank], max(column.h * _HEIGHTS[rank], 72)
    step = column.place(column.w, full * ease.out(age / 0.45), "bottom")
    canvas.panel(step, theme.darken(metal, 0.12), 10)
    with canvas.clipped(step):
        canvas.rect(step._replace(h=18), theme.lighten(metal, 0.35), 9)
        face = Box(step.x, step.y + 18, step.w, full - 18)
        x, y = face.centre
        canvas.text(str(rank + 1), (x, y - 10), theme.TITLE, theme.INK, "centre")
        canvas.text(fate(marble), (x, y + 15), theme.STRONG, theme.INK, "centre")
    landed = (age - 0.3) / 0.6
    if landed > 0:
        radius = min(column.w * 0.36, column.h * 0.16) * (1 if rank == 0 else 0.8)
        bounce = abs(math.cos(1.5 * math.pi * min(landed, 1))) * (1 - min(landed, 1)) ** 2
        canvas.shadow(Box.at((x, step.y + 7), 1.3 * radius, 6), 3, blur=5, opacity=0.5)
        centre = x, step.y + 11 - radius - 70 * bounce
        _draw_ball(canvas, stage, ball, centre, radius * ease.out(3 * landed), age + rank)
        name = Box.at((x, step.y - 2 * radius + 2), column.w, 28, "bottom")
        ink = theme.faded(theme.PAPER, ease.out(2 * landed - 1))
        canvas.text(marble.name, name, theme.HEADING, ink, "centre", shadow=True)


def _draw_ball(
    canvas: Canvas, stage: Stage, ball: int, centre: Point, radius: float, age: float
) -> None:
    """It rocks, to show off its swirl without turning its symbol away."""
    sway, nod = 0.55 * math.sin(1.3 * age), 0.25
    across = math.cos(sway), 0, math.sin(sway)
    up = -math.sin(sway) * math.sin(nod), math.cos(nod), math.cos(sway) * math.sin(nod)
    pictures = stage.glass.sprites(
        np.array([ball]),
        np.array([centre]) * canvas.scale,
        np.array([radius * canvas.scale]),
        np.array([[across, up]], dtype=np.float32),
        np.ones(1),
    )
    canvas.surface.blits(pictures, doreturn=False)
