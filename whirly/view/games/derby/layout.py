"""Where everything lies: the speedway in the middle, and the players' mats down both sides."""

import math

from whirly.games.derby.cards import ICONS, Icon
from whirly.games.derby.rulebook import Rulebook
from whirly.view.games.derby.cards import ASPECT
from whirly.view.kit import Box, Point

KINDS: tuple[Icon | None, ...] = (*ICONS, None)
_LARGEST = (1180, 640)
_GAP = 8


class MatLayout:
    def __init__(self, box: Box, rules: Rulebook, *, advanced: bool) -> None:
        self.box = box
        self.head, rest = box.cut_top(30)
        tray, rest = rest.inset(6).cut_top(32, 5)
        bonuses, trophies = rest.cut_top(17, 3)
        cactus, bonuses = bonuses.cut_left(0.385 * bonuses.w, 3)
        self.meters = (cactus, *bonuses.cut_left(0.37 * bonuses.w, 3))
        stand, tray = tray.cut_right(30, 2) if advanced else (tray, tray)
        self.thunderball = stand.centre
        pouch, self.paddock = tray.cut_right(min(26 * rules.reloads, 62), 3)
        overlap = min((pouch.w - 26 * rules.reloads) / max(rules.reloads - 1, 1), 0)
        self.reloads = [cell.centre for cell in pouch.columns(rules.reloads, overlap)]
        self.marbles, self.marble_radius = pack(self.paddock.inset(5, 4), rules.marbles, 10.5)
        self.stacks = dict(zip(KINDS, trophies.columns(len(KINDS), 3), strict=True))

    def card(self, icon: Icon | None, depth: int, count: int) -> Box:
        """Card number `depth` in a stack of `count`, fanned so that each one's points show."""
        stack = self.stacks[icon]
        height = stack.w * ASPECT
        step = min(height * 0.36, (stack.h - height) / max(count - 1, 1))
        return Box(stack.x, stack.y + depth * step, stack.w, height)


class Layout:
    def __init__(self, box: Box, seats: int, rules: Rulebook, *, advanced: bool) -> None:
        box = box.place(min(box.w, _LARGEST[0]), min(box.h, _LARGEST[1]))
        side = min(204 + (box.w - 920) * 0.3, 260)
        left, rest = box.cut_left(side, _GAP + 2)
        right, middle = rest.cut_right(side, _GAP + 2)
        on_the_left = math.ceil(seats / 2)
        # The fewer the players, the more trophies each has to lay out.
        height = min(left.rows(on_the_left, _GAP)[0].h, 150 + 200 / seats)
        places = [*_column(left, on_the_left, height), *_column(right, seats // 2, height)]
        self.mats = [MatLayout(place, rules, advanced=advanced) for place in places]
        top, middle = middle.cut_top(38, 4)
        self.prompt, middle = middle.cut_bottom(100, _GAP)
        supply, middle = middle.cut_left(58, 4)
        shelf, middle = middle.cut_right(80, 6)
        self.bowl = middle.place(min(middle.w, middle.h), min(middle.w, middle.h))
        row = Box.at((middle.centre[0], top.centre[1]), min(44 * rules.races, top.w - 30), top.h)
        self.tokens = row.columns(rules.races)
        self.prizes = [_card_in(row) for row in _column(shelf, rules.prizes, 112)]
        self.deck = supply.place(56, 56 * ASPECT, "topleft")
        self.discards = self.deck.moved(0, self.deck.h + 22).place(40, 40 * ASPECT, "top")
        self.marble_box = supply.place(58, 104, "bottom").moved(0, -16)
        self.thunderball = supply.centre[0], (self.discards.bottom + 16 + self.marble_box.y) / 2
        self.boxed, self.boxed_radius = pack(self.marble_box.inset(7), seats * rules.marbles, 7)

    def finishers(self, count: int, prizes: int) -> list[Point]:
        """The row in which marbles line up as they drop. The prize places always have room."""
        row = self.prompt.inset(30, 0)
        placed = min(prizes, count - 1)
        step = min((row.w - 34 * placed) / max(count - 1 - placed, 1), 34)
        across = (34 * min(n, placed) + step * max(n - placed, 0) for n in range(count))
        return [(row.x + x, row.bottom - 43) for x in across]


def pack(box: Box, count: int, largest: float) -> tuple[list[Point], float]:
    """Places for `count` marbles in rows that fill `box`, and the radius that lets them fit."""

    def radius(across: int) -> float:
        return min(box.w / across / 2, box.h / math.ceil(count / across) / 2, largest)

    across = max(range(count, 0, -1), key=radius)
    cells = [cell for row in box.rows(math.ceil(count / across)) for cell in row.columns(across)]
    return [cell.centre for cell in cells[:count]], 0.95 * radius(across)


def _column(box: Box, count: int, height: float) -> list[Box]:
    return box.place(box.w, min(count * (height + _GAP) - _GAP, box.h)).rows(count, _GAP)


def _card_in(box: Box) -> Box:
    width = min(box.w, box.h / ASPECT)
    return box.place(width, width * ASPECT)
