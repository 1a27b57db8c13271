"""Where everything goes: seats clockwise round the rink, and the turn's tray beneath."""

from collections.abc import Sequence
from typing import NamedTuple

from whirly.games.polar.state import Bear, Position
from whirly.view.games.polar.bear import ASPECT
from whirly.view.games.polar.scatter import ICE_HEIGHT, ICE_WIDTH, scatter
from whirly.view.kit import Box, theme

BOARDS = 14
SEAT_HEADER = 30
MATCH_FOOTER = 14
PULLED_HEADER = 26
_TALLEST_IN_PILE, _TALLEST_PULLED = 66, 76


class Layout(NamedTuple):
    rink: Box
    seats: Sequence[Box]
    dice: Box
    pulled: Box
    colors: Box
    prompt: Box
    tray: Box  # all of the last four


def lay_out(box: Box, seats: int) -> Layout:
    tray, table = box.cut_bottom(max(118, box.h * 0.2), theme.GAP)
    side = max(178, (table.w - table.h * 1.55) / 2 - theme.GAP)
    left, table = table.cut_left(side, theme.GAP)
    right, rink = table.cut_right(side, theme.GAP)
    first, *last = left.rows(seats // 2, 8)
    dice, rest = tray.cut_left(168, theme.GAP)
    prompt, rest = rest.cut_right(304, theme.GAP)
    colors, pulled = rest.cut_right(176, theme.GAP)
    around = [first, *right.rows(seats - seats // 2, 8), *reversed(last)]
    return Layout(rink, around, dice, pulled, colors, prompt, tray)


def bear_boxes(layout: Layout, position: Position, seed: int) -> dict[Bear, Box]:
    boxes = _on_rink(layout.rink.inset(BOARDS + 2), position, seed)
    pulled = [pull.bear for pull in position.pulled]
    boxes |= _in_rows(pulled, layout.pulled.cut_top(PULLED_HEADER)[1].inset(8, 4), _TALLEST_PULLED)
    for pile, seat in zip(position.piles, layout.seats, strict=True):
        room = seat.cut_top(SEAT_HEADER)[1].cut_bottom(MATCH_FOOTER * position.rules.match)[1]
        boxes |= _in_rows(pile, room.inset(5, 4), _TALLEST_IN_PILE)
    return boxes


def _on_rink(ice: Box, position: Position, seed: int) -> dict[Bear, Box]:
    centres, height = scatter(len(position.rules.bears), seed, len(position.earlier))
    across, down = ice.w / ICE_WIDTH, ice.h / ICE_HEIGHT
    height *= min(across, down)
    x, y = ice.centre
    return {
        bear: Box.at((x + dx * across, y + dy * down), height * ASPECT, height)
        for bear in position.middle
        for dx, dy in [centres[bear.id]]
    }


def _in_rows(bears: Sequence[Bear], box: Box, tallest: float) -> dict[Bear, Box]:
    """As large as they will fit, in reading order."""
    if not bears:
        return {}
    height, columns = max(
        (min(box.w / columns / ASPECT, box.h / -(-len(bears) // columns), tallest), columns)
        for columns in range(1, len(bears) + 1)
    )
    width = height * ASPECT
    left = box.centre[0] - columns * width / 2
    return {
        bear: Box(left + n % columns * width, box.y + n // columns * height, width, height)
        for n, bear in enumerate(bears)
    }
