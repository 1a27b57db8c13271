"""Rectangles in layout units, and ways to divide them."""

from functools import cache
from typing import Literal, NamedTuple

Point = tuple[float, float]
Anchor = Literal[
    "topleft", "top", "topright", "left", "centre", "right", "bottomleft", "bottom", "bottomright"
]


@cache
def anchor_shares(anchor: Anchor) -> Point:
    """How far across and down a rectangle its anchor lies."""
    across = 0.0 if anchor.endswith("left") else 1.0 if anchor.endswith("right") else 0.5
    down = 0.0 if anchor.startswith("top") else 1.0 if anchor.startswith("bottom") else 0.5
    return across, down


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @staticmethod
    def at(point: Point, w: float, h: float, anchor: Anchor = "centre") -> "Box":
        across, down = anchor_shares(anchor)
        return Box(point[0] - w * across, point[1] - h * down, w, h)

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def centre(self) -> Point:
        return self.x + self.w / 2, self.y + self.h / 2

    def point(self, anchor: Anchor) -> Point:
        across, down = anchor_shares(anchor)
        return self.x + self.w * across, self.y + self.h * down

    def place(self, w: float, h: float, anchor: Anchor = "centre") -> "Box":
        """A box of this size inside this one."""
        return Box.at(self.point(anchor), w, h, anchor)

    def contains(self, point: Point) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def overlap(self, other: "Box") -> "Box":
        (x, y, w, h), (left, top, width, height) = self, other
        right, bottom = min(x + w, left + width), min(y + h, top + height)
        x, y = max(x, left), max(y, top)
        return Box(x, y, max(right - x, 0), max(bottom - y, 0))

    def inset(self, across: float, down: float | None = None) -> "Box":
        down = across if down is None else down
        w, h = max(self.w - 2 * across, 0), max(self.h - 2 * down, 0)
        return Box(self.x + across, self.y + down, w, h)

    def moved(self, across: float, down: float) -> "Box":
        return Box(self.x + across, self.y + down, self.w, self.h)

    def cut_top(self, h: float, gap: float = 0) -> tuple["Box", "Box"]:
        """The piece cut off, and the rest."""
        return self._replace(h=h), Box(self.x, self.y + h + gap, self.w, self.h - h - gap)

    def cut_bottom(self, h: float, gap: float = 0) -> tuple["Box", "Box"]:
        return self._replace(y=self.bottom - h, h=h), self._replace(h=self.h - h - gap)

    def cut_left(self, w: float, gap: float = 0) -> tuple["Box", "Box"]:
        return self._replace(w=w), Box(self.x + w + gap, self.y, self.w - w - gap, self.h)

    def cut_right(self, w: float, gap: float = 0) -> tuple["Box", "Box"]:
        return self._replace(x=self.right - w, w=w), self._replace(w=self.w - w - gap)

    def columns(self, count: int, gap: float = 0) -> list["Box"]:
        w = (self.w - gap * (count - 1)) / max(count, 1)
        return [Box(self.x + i * (w + gap), self.y, w, self.h) for i in range(count)]

    def rows(self, count: int, gap: float = 0) -> list["Box"]:
        h = (self.h - gap * (count - 1)) / max(count, 1)
        return [Box(self.x, self.y + i * (h + gap), self.w, h) for i in range(count)]
