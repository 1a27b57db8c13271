"""The card on the results screen that charts every marble's chance, and the deciding moment."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from whirly.track.geometry import Floats
from whirly.view.kit import theme
from whirly.view.kit.box import Box, Point
from whirly.view.kit.canvas import Canvas
from whirly.view.kit.teams import Look
from whirly.view.race.story.deciding import Decider
from whirly.view.race.story.race_story import Story
from whirly.words import percent

SHARE = 0.35  # of the height that it has with the podium
_WIDEST = 640
# Besides the winner, this many marbles that reached this chance get a colour and a badge.
_RIVALS, _CONTENDER = 3, 0.2
_BADGE = 9
_ALSO_RAN = theme.mix(theme.EDGE, theme.INK_SOFT, 0.15)
_BAND = theme.mix(theme.PAPER, theme.GOLD, 0.4)


class _Chart(NamedTuple):
    times: tuple[float, ...]
    chances: tuple[tuple[float, ...], ...]
    moment: Decider
    names: tuple[str, ...]
    looks: tuple[Look, ...]


class OddsChart:
    def __init__(self, story: Story, looks: Sequence[Look]) -> None:
        self._story, self._looks = story, tuple(looks)
        self._chart: _Chart | None = None

    def draw(self, canvas: Canvas, box: Box) -> None:
        story, card = self._story, box.place(min(box.w - 24, _WIDEST), box.h)
        canvas.panel(card)
        if not self._chart and (moment := story.decider()) and (known := story.chances_through()):
            times, chances = tuple(known[0].tolist()), tuple(map(tuple, known[1].tolist()))
            self._chart = _Chart(times, chances, moment, tuple(story.names), self._looks)
        if self._chart:
            canvas.stamp(card.inset(14, 8), _paint, self._chart)
        else:
            canvas.text("Working out the odds…", card, theme.BODY, theme.INK_SOFT, "centre")


def _paint(canvas: Canvas, chart: _Chart) -> None:
    times, chances, moment = np.array(chart.times), np.array(chart.chances), chart.moment
    canvas.rect(canvas.box, theme.PAPER)  # smooth lines need a ground to blend with
    words, plot = canvas.box.cut_top(42, _BADGE + 2)
    _paint_words(canvas, words, chart, int(chances[-1].argmax()))
    plot = plot.cut_bottom(18)[1].cut_left(38)[1].cut_right(_BADGE + 4)[1]
    xs, ys = plot.x + plot.w * times / times[-1], plot.bottom - plot.h * chances
    left, right = np.interp([moment.start, moment.end], times, xs).tolist()
    canvas.rect(Box(left, plot.y, max(right - left, 3), plot.h), _BAND)
    _paint_axes(canvas, plot, float(times[-1]))
    _paint_lines(canvas, xs, ys, chances, chart.looks)


def _paint_words(canvas: Canvas, box: Box, chart: _Chart, winner: int) -> None:
    moment, (above, below) = chart.moment, box.cut_top(22)
    used = canvas.text(f"The deciding moment: {moment.time:.1f} s", above, theme.LABEL)
    key = above.cut_left(used.w + 12)[1]
    canvas.text("Each marble's chance", key, theme.SMALL, theme.INK_SOFT, "right")
    named = moment.balls if moment.balls[0] == winner else (*moment.balls, winner)
    reached = "victory" if moment.after == 1 else percent(moment.after)
    who = "{} " * (len(named) > len(moment.balls))
    words = f"{moment.words}, and {who}goes from {percent(moment.before)} to {reached}."
    room = (box.w - canvas.measure(words.replace("{}", ""))) / len(named)
    short = canvas.shorten_names(chart.names, max(room, 50))
    canvas.text(words.format(*(short[chart.names[ball]] for ball in named)), below)


def _paint_lines(
    canvas: Canvas, xs: Floats, ys: Floats, chances: Floats, looks: Sequence[Look]
) -> None:
    peaks = chances.max(axis=0)
    order = np.argsort(-peaks - chances[-1], kind="stable").tolist()
    chief = [ball for ball in order[: 1 + _RIVALS] if peaks[ball] >= _CONTENDER]
    for ball in reversed(order):
        line = list(zip(xs.tolist(), ys[:, ball].tolist(), strict=True))
        width = 3.2 if ball == order[0] else 2 if ball in chief else 1.2
        canvas.line(line, _ink(looks[ball]) if ball in chief else _ALSO_RAN, width)
    placed: list[Point] = []
    for ball in chief:
        # A badge stands at its marble's highest point that no other badge covers.
        spots = ((float(xs[i]), float(ys[i, ball])) for i in np.lexsort((-xs, ys[:, ball])) if i)
        free = (spot for spot in spots if all(math.dist(spot, p) > 2 * _BADGE for p in placed))
        if spot := next(free, None):
            placed.append(spot)
            canvas.circle(spot, _BADGE + 1.5, theme.PAPER)
            canvas.badge(looks[ball], spot, _BADGE)


def _paint_axes(canvas: Canvas, plot: Box, seconds: float) -> None:
    for share in (0, 0.5, 1):
        y = plot.bottom - plot.h * share
        canvas.rect(Box(plot.x, y - 0.5, plot.w, 1), theme.EDGE)
        canvas.text(f"{share:.0%}", (plot.x - 6, y), theme.TAG, theme.INK_SOFT, "right")
    step = next((step for step in (1, 2, 5, 10, 30, 60) if seconds / step <= 10), 300)
    for second in range(0, int(seconds) + 1, step):
        at = plot.x + plot.w * second / seconds, plot.bottom + 11
        canvas.text(f"{second} s", at, theme.TAG, theme.INK_SOFT, "centre")


def _ink(look: Look) -> theme.Colour:
    """A pale marble's line is darkened, or it would be lost on the paper."""
    return theme.darken(look.colour, 0.3 * (theme.ink_on(look.colour) == theme.INK))
