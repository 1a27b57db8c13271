"""Drawing in layout units on any surface, with or without a window."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise

import pygame

from whirly.view.kit import fonts, icons, sprites, teams, theme
from whirly.view.kit.box import Anchor, Box, Point, anchor_shares
from whirly.view.kit.theme import Colour, Style

LANDSCAPE = (960, 600)
UPRIGHT = (540, 960)


class Canvas:
    """Scaled so that `least` layout units just fit; the other side has room to spare."""

    def __init__(self, surface: pygame.Surface, least: tuple[int, int] = LANDSCAPE) -> None:
        w, h = surface.get_size()
        self.surface = surface
        self.scale = max(min(w / least[0], h / least[1]), 0.05)
        self.box = Box(0, 0, max(w / self.scale, least[0]), max(h / self.scale, least[1]))
        self.visible = self.box

    def px(self, length: float) -> int:
        return round(length * self.scale)

    def pixels(self, box: Box) -> pygame.Rect:
        """The size is rounded apart from the place, so that a moving box keeps its sprite."""
        return pygame.Rect(*map(self.px, (box.x, box.y, max(box.w, 0), max(box.h, 0))))

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        visible, clip = self.visible, self.surface.get_clip()
        self.visible = visible.overlap(box)
        self.surface.set_clip(self.pixels(self.visible))
        try:
            yield
        finally:
            self.visible = visible
            self.surface.set_clip(clip)

    def image(
        self, image: pygame.Surface, at: Point, anchor: Anchor = "centre", *, opacity: float = 1
    ) -> Box:
        """Place a picture that is already at its size in pixels."""
        box = Box.at(at, image.get_width() / self.scale, image.get_height() / self.scale, anchor)
        if opacity < 1:
            image = image.copy()
            image.set_alpha(round(255 * max(opacity, 0)))
        self.surface.blit(image, (self.px(box.x), self.px(box.y)))
        return box

    def table(self) -> None:
        """The background of every screen."""
        self.surface.blit(sprites.table(self.surface.get_size()), (0, 0))

    def dim(self, amount: float = 0.55) -> None:
        veil = sprites.rounded(self.surface.get_size(), 0, (24, 12, 8))
        veil.set_alpha(round(255 * amount))
        self.surface.blit(veil, (0, 0))
        veil.set_alpha(255)

    def rect(self, box: Box, colour: Colour, radius: float = 0, *, width: float = 0) -> None:
        """Filled, or an outline `width` thick."""
        place = self.pixels(box)
        if place.w and place.h:
            shape = sprites.rounded(place.size, self.px(radius), colour, width * self.scale)
            self.surface.blit(shape, place)

    def shadow(
        self, box: Box, radius: float = theme.RADIUS, *, blur: float = 10, opacity: float = 0.4
    ) -> None:
        place, spread = self.pixels(box.moved(0, blur * 0.45)), max(self.px(blur), 1)
        shape = sprites.shadow(place.size, self.px(radius), spread, round(255 * opacity))
        self.surface.blit(shape, place.move(-spread, -spread))

    def panel(self, box: Box, colour: Colour = theme.PAPER, radius: float = theme.RADIUS) -> None:
        """A piece of card lying on the table."""
        self.shadow(box, radius)
        self.rect(box, colour, radius)

    def circle(self, centre: Point, radius: float, colour: Colour, *, width: float = 0) -> None:
        self.rect(Box.at(centre, 2 * radius, 2 * radius), colour, radius + 1, width=width)

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        """Filled with an opaque colour."""
        corners = [(x * self.scale, y * self.scale) for x, y in points]
        pygame.draw.aalines(self.surface, colour, True, corners)
        pygame.draw.polygon(self.surface, colour, [(round(x), round(y)) for x, y in corners])

    def line(self, points: Sequence[Point], colour: Colour, width: float = 2) -> None:
        """Through all of `points`, with round ends, in an opaque colour."""
        for (x0, y0), (x1, y1) in pairwise(points):
            length = math.hypot(x1 - x0, y1 - y0)
            if length:
                half = max(width - 1 / self.scale, 0) / 2 / length
                dx, dy = (y0 - y1) * half, (x1 - x0) * half
                sides = [(x0 + dx, y0 + dy), (x1 + dx, y1 + dy), (x1 - dx, y1 - dy)]
                self.polygon([*sides, (x0 - dx, y0 - dy)], colour)
        if width * self.scale > 3:
            for point in points:
                self.circle(point, width / 2, colour)

    def icon(self, name: str, centre: Point, size: float, colour: Colour = theme.INK) -> None:
        self.image(icons.icon(name, self.px(size), colour), centre)

    def badge(self, look: teams.Look, centre: Point, radius: float) -> None:
        self.image(teams.badge(look, self.px(2 * radius)), centre)

    def measure(self, text: str, style: Style = theme.BODY) -> float:
        return fonts.width(text, style.face, self.px(style.size)) / self.scale

    def text(
        self,
        text: str,
        at: Point | Box,
        style: Style = theme.BODY,
        colour: Colour = theme.INK,
        anchor: Anchor = "left",
        *,
        room: float | None = None,
        shadow: bool = False,
    ) -> Box:
        """One line, at a point or in a box, cut with an ellipsis to the box's width or `room`."""
        size = self.px(style.size)
        if isinstance(at, Box):
            room = at.w if room is None else room
            at = at.point(anchor)
        if room is not None:
            text = fonts.shorten(text, style.face, size, self.px(room) + 1)
        box = Box.at(at, self.measure(text, style), style.line, anchor)
        opacity = colour[3] / 255 if len(colour) == 4 else 1
        if shadow:
            under = box.moved(0, max(style.size / 16, 1)).point("left")
            dark = fonts.render(text, style.face, size, (30, 14, 8))
            self.image(dark, under, "left", opacity=0.55 * opacity)
        line = fonts.render(text, style.face, size, colour[:3])
        self.image(line, box.point("left"), "left", opacity=opacity)
        return box

    def wrap(self, text: str, room: float, style: Style = theme.BODY) -> tuple[str, ...]:
        return fonts.wrap(text, style.face, self.px(style.size), self.px(room))

    def paragraph(
        self,
        text: str,
        box: Box,
        style: Style = theme.BODY,
        colour: Colour = theme.INK,
        anchor: Anchor = "topleft",
    ) -> float:
        """Wrapped text, ending in an ellipsis if it overflows. Returns the height used."""
        lines = list(self.wrap(text, box.w, style))
        most = max(int(box.h / style.line + 0.01), 1)
        if len(lines) > most:
            lines[most - 1 :] = [f"{lines[most - 1]} {lines[most]}…"]
        across, down = anchor_shares(anchor)
        side: Anchor = "left" if across == 0 else "right" if across == 1 else "centre"
        height = len(lines) * style.line
        block = Box(box.x, box.y + (box.h - height) * down, box.w, height)
        for line, row in zip(lines, block.rows(len(lines)), strict=True):
            if row.overlap(self.visible).h:
                self.text(line, row, style, colour, side)
        return height

    def keycap(self, key: str, at: Point, anchor: Anchor = "left") -> Box:
        box = Box.at(at, max(self.measure(key, theme.TAG) + 10, 19), 18, anchor)
        self.rect(box.moved(0, 2), theme.darken(theme.EDGE, 0.25), 5)
        self.rect(box, theme.PAPER_SHADE, 5)
        self.text(key, box, theme.TAG, theme.INK, "centre")
        return box

    def hints(
        self, keys: Sequence[tuple[str, str]], box: Box, colour: Colour = theme.CREAM_SOFT
    ) -> None:
        """A row of keys and what they do: as many as fit, so list the chief ones first."""
        x, y = box.point("left")
        for key, action in keys:
            if (
                x + self.measure(key, theme.TAG) + self.measure(action, theme.SMALL) + 20
                > box.right
            ):
                return
            x = self.keycap(key, (x, y - 1)).right + 6
            x = self.text(action, (x, y), theme.SMALL, colour).right + 16
