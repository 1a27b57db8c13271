"""The cards round the rink: seats, the pulled bears, closed colours and the chance of a bust."""

import math
from collections.abc import Sequence

import pygame

from whirly.games.polar.state import Phase, Position, points
from whirly.games.polar.takes import bust_chance
from whirly.store import settings
from whirly.view.games.polar.layout import MATCH_FOOTER, PULLED_HEADER, SEAT_HEADER
from whirly.view.games.polar.looks import ICE_LINE, NIGHT, face_looks
from whirly.view.games.shared.naming import draw_name, fit_sentence
from whirly.view.kit import Box, Canvas, Look, Ui, theme

_ODDS_SETTING = "polar_bust_chance"


def draw_seat(
    canvas: Canvas,
    box: Box,
    position: Position,
    seat: int,
    names: Sequence[str],
    look: Look,
    *,
    active: bool,
) -> None:
    if active:
        canvas.rect(box.inset(-3), theme.GOLD, theme.RADIUS + 3)
    canvas.panel(box)
    header, pile = box.cut_top(SEAT_HEADER)
    with canvas.clipped(header):
        canvas.rect(box, theme.GOLD if active else theme.PAPER_SHADE, theme.RADIUS)
    badge, header = header.inset(8, 0).cut_left(18, 5)
    canvas.badge(look, badge.centre, 9)
    score = canvas.text(str(points(position.piles[seat])), header, theme.HEADING, anchor="right")
    draw_name(canvas, names, seat, header.cut_right(score.w, 6)[1])
    if position.rules.match:
        footer, pile = pile.cut_bottom(MATCH_FOOTER + 4)
        total = f"Match total: {position.totals[seat]}"
        canvas.text(total, footer, theme.TAG, theme.INK_SOFT, "centre")
    if not position.piles[seat]:
        canvas.text(
            "No bears yet" if position.middle else "No bears",
            pile,
            theme.SMALL,
            theme.INK_SOFT,
            "centre",
        )


def draw_pulled(canvas: Canvas, box: Box, position: Position, names: Sequence[str]) -> None:
    canvas.panel(box, theme.ICE)
    canvas.rect(box, ICE_LINE, theme.RADIUS, width=2)
    header, ice = box.inset(12, 0).cut_top(PULLED_HEADER + 4)
    if position.pulled:
        at_risk = points(pull.bear for pull in position.pulled)
        figure = canvas.text(f"{at_risk} at risk", header, theme.TAG, theme.BAD, "right")
        header = header.cut_right(figure.w, 6)[1]
    else:
        note = "Pulled bears wait here."
        if position.rules.no_risk:
            note = "No risk! Bears go straight to the pile."
        canvas.paragraph(
            note, ice.inset(0, 8), theme.SMALL, theme.mix(NIGHT, theme.ICE, 0.3), "centre"
        )
    styles = theme.LABEL, theme.TAG
    text, style = fit_sentence(canvas, "Pulled by {}", names, position.seat, header.w, *styles)
    canvas.text(text, header, style, NIGHT)


def draw_closing_words(canvas: Canvas, box: Box, text: str) -> None:
    """In place of the turn's tray, with room beneath for the final count's buttons."""
    canvas.panel(box)
    canvas.paragraph(text, box.inset(20, 8).cut_bottom(50)[1], theme.HEADING, NIGHT, "centre")


def draw_colors(ui: Ui, box: Box, position: Position) -> None:
    ui.panel(box)
    header, rest = box.inset(12, 4).cut_top(22)
    odds, chips = rest.cut_bottom(46, 2)
    closed = len(position.closed)
    ui.text(f"Closed colours: {closed}" if closed else "All colours open", header, theme.LABEL)
    colors = position.rules.colors
    per_row = len(colors) if len(colors) <= 7 else math.ceil(len(colors) / 2)
    cells = [
        c for row in chips.rows(math.ceil(len(colors) / per_row)) for c in row.columns(per_row)
    ]
    for color, cell in zip(colors, cells, strict=False):
        _draw_chip(ui, cell, face_looks(colors)[color], closed=color in position.closed)
    _draw_odds(ui, odds, position)


def _draw_chip(canvas: Canvas, cell: Box, look: Look, *, closed: bool) -> None:
    radius = min(cell.w, cell.h, 32) / 2 - 1
    x, y = cell.centre
    fade = 0.6 * closed
    canvas.circle((x, y), radius, theme.mix(look.colour, theme.PAPER, fade))
    canvas.circle((x, y), radius, theme.faded(NIGHT, 0.3), width=1)
    canvas.icon(look.symbol, (x, y), radius * 1.15, theme.mix(look.ink, theme.PAPER, fade))
    if closed:
        reach = radius * 0.62
        canvas.circle((x, y), radius, theme.BAD, width=radius / 5)
        canvas.line([(x - reach, y + reach), (x + reach, y - reach)], theme.BAD, radius / 4.5)


def _draw_odds(ui: Ui, box: Box, position: Position) -> None:
    switch, figure = box.cut_top(26)
    wanted = settings.recall(_ODDS_SETTING, False)
    if (ui.toggle(switch, "Bust chance", wanted) != wanted) or ui.shortcut(pygame.K_b):
        settings.remember(_ODDS_SETTING, not wanted)
    if wanted and position.phase in (Phase.READY, Phase.DECIDING):
        chance, ways = bust_chance(position), math.prod(map(len, position.rules.dice))
        colour = theme.BAD if chance >= 0.5 else theme.WARNING if chance >= 0.25 else theme.GOOD
        ui.text(f"{chance * ways} in {ways}  ({float(chance):.0%})", figure, theme.LABEL, colour)
