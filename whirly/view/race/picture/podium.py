"""The podium, which rises out of the table when the race is over."""

import math
from collections.abc import Sequence

import numpy as np
import pygame

from whirly.racing.result import MarbleResult, RaceResult
from whirly.view.kit import ease, theme
from whirly.view.kit.box import Box, Point
from whirly.view.kit.canvas import Canvas
from whirly.view.kit.glass.painter import showing_off
from whirly.view.race.picture.confetti import draw_confetti
from whirly.view.race.picture.scene import Scene
from whirly.view.race.story.race_story import Story
from whirly.view.race.story.wording import fate, verdict

# Of each step: its share of the room, and the least that holds its words and tells it apart.
_HEIGHTS = ((0.36, 92), (0.27, 82), (0.21, 72))
_MOST_CHANGES = 5


def draw_podium(
    canvas: Canvas, box: Box, scene: Scene, story: Story, result: RaceResult, age: float
) -> None:
    """`age` is in seconds since the podium began."""
    best = [marble for marble in result.marbles[:3] if marble.place]
    box = box.place(min(box.w, 600), min(box.h, 480))
    if best:
        draw_confetti(canvas, age)
    heading, steps = box.cut_top(86)
    shown = ease.out(age / 0.5)
    titles = canvas.shorten_names(story.names, box.w - 250, theme.TITLE)
    words = f"{titles[best[0].name]} wins!" if best else "Nobody finished"
    title, detail = heading.cut_top(50)
    canvas.text(words, title, theme.TITLE, theme.faded(theme.GOLD, shown), "centre", shadow=True)
    canvas.paragraph(verdict(result), detail, theme.STRONG, theme.faded(theme.PAPER, shown), "top")
    # Two steps stand astride the middle, and one or three on it.
    second, first, third = steps.inset(12, 0).moved(steps.w / 6 * (len(best) == 2), 0).columns(3, 6)
    names = _step_names(canvas, story.names, [marble.name for marble in best], first.w)
    for rank, (marble, column) in enumerate(zip(best, (first, second, third), strict=False)):
        delay = 0.25 * (len(best) - 1 - rank)
        _draw_step(canvas, column, scene, story.ball_of(marble), marble, names[rank], age - delay)
    if not best and scene.race.field.thunderball and result.ending == "blocked":
        _draw_ball(canvas, scene, story.marbles, steps.centre, 70, ease.pop(age / 0.5), age)


def draw_changes(canvas: Canvas, box: Box, recorded: RaceResult, raced: RaceResult) -> None:
    """In place of a podium: where a changed record and its race part ways."""
    pairs = list(zip(recorded.marbles, raced.marbles, strict=True))
    told = [pair for pair in pairs if len({(m.name, m.place, fate(m)) for m in pair}) > 1]
    rows = told[:_MOST_CHANGES]
    card = box.place(min(box.w - 32, 560), 112 + (38 + 28 * len(rows)) * bool(rows))
    canvas.panel(card)
    heading, rest = card.inset(22, 16).cut_top(40)
    canvas.text("This record was changed", heading, theme.TITLE, theme.BAD)
    why, rest = rest.cut_top(42, 8)
    more = "" if rows else " The places and times agree, but other details do not."
    canvas.paragraph(f"It is not as Whirly wrote it, so its results count for nothing.{more}", why)
    for side, column in enumerate(rest.columns(2, 20) if rows else ()):
        top, *lines = column.rows(len(rows) + 1)
        canvas.text(("The record says", "Raced again")[side], top, theme.LABEL, theme.INK_SOFT)
        names = canvas.shorten_names([m.name for m in raced.marbles], column.w - 90, theme.STRONG)
        for marble, line in zip((pair[side] for pair in rows), lines, strict=True):
            canvas.text(str(marble.place or "–"), line, theme.TAG, theme.INK_SOFT)
            canvas.text(names[marble.name], line.moved(26, 0), theme.STRONG)
            canvas.text(fate(marble), line, theme.SMALL, theme.INK, "right")


def _step_names(
    canvas: Canvas, everybody: Sequence[str], names: Sequence[str], room: float
) -> list[Sequence[str]]:
    """Each whole, on up to three lines, or else on one that is cut to tell it from the others."""
    cut = canvas.shorten_names(everybody, room, theme.HEADING)
    wrapped = [canvas.wrap(name, room, theme.HEADING) for name in names]
    return [
        lines if len(lines) <= 3 else [cut[name]]
        for name, lines in zip(names, wrapped, strict=True)
    ]


def _draw_step(
    canvas: Canvas,
    column: Box,
    scene: Scene,
    ball: int,
    marble: MarbleResult,
    name: Sequence[str],
    age: float,
) -> None:
    if age <= 0:
        return
    rank = (marble.place or 1) - 1
    metal, (share, least) = theme.MEDALS[rank], _HEIGHTS[rank]
    full = max(column.h * share, least)
    step = column.place(column.w, full * ease.out(age / 0.45), "bottom")
    canvas.panel(step, theme.darken(metal, 0.12), 10)
    with canvas.clipped(step):
        canvas.rect(step._replace(h=18), theme.lighten(metal, 0.35), 9)
        face = Box(step.x, step.y + 18, step.w, full - 18)
        x, y = face.centre
        canvas.text(str(rank + 1), (x, y - 12), theme.TITLE, theme.INK, "centre")
        canvas.text(fate(marble), (x, y + 13), theme.STRONG, theme.INK, "centre")
    landed = (age - 0.3) / 0.6
    if landed > 0:
        radius = min(column.w * 0.36, column.h * 0.16) * (1 if rank == 0 else 0.8)
        bounce = abs(math.cos(1.5 * math.pi * min(landed, 1))) * (1 - min(landed, 1)) ** 2
        canvas.shadow(Box.at((x, step.y + 7), 1.3 * radius, 6), 3, blur=5, opacity=0.5)
        centre = x, step.y + 11 - radius - 70 * bounce
        _draw_ball(canvas, scene, ball, centre, radius, ease.out(3 * landed), age + rank)
        words = Box.at((x, step.y - 2 * radius), column.w, 24 * len(name), "bottom")
        ink = theme.faded(theme.PAPER, ease.out(2 * landed - 1))
        for line, row in zip(name, words.rows(len(name)), strict=True):
            canvas.text(line, row, theme.HEADING, ink, "centre", shadow=True)


def _draw_ball(
    canvas: Canvas, scene: Scene, ball: int, centre: Point, radius: float, grown: float, age: float
) -> None:
    """A marble of a cast spins. Any other rocks, so that it does not turn its symbol away."""
    sway, nod = 0.55 * math.sin(1.3 * age), 0.25
    across = math.cos(sway), 0, math.sin(sway)
    up = -math.sin(sway) * math.sin(nod), math.cos(nod), math.cos(sway) * math.sin(nod)
    axes = showing_off(age - 1) if scene.looks[ball].design else np.array([across, up], np.float32)
    ((picture, corner),) = scene.glass.sprites(
        np.array([ball]),
        np.array([centre]) * canvas.scale,
        np.array([radius * canvas.scale]),
        axes[None],
        np.ones(1),
    )
    if grown == 1:
        canvas.surface.blit(picture, corner)
    else:  # lighting it afresh at each size would be slow
        side = max(round(picture.get_width() * grown), 1)
        canvas.image(pygame.transform.smoothscale(picture, (side, side)), centre)
