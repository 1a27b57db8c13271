"""Drawing in layout units on any surface, with or without a window."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import pairwise, product
from typing import ClassVar

import pygame

from whirly.view.kit import fonts, icons, shortening, sprites, teams, theme
from whirly.view.kit.box import Anchor, Box, Point, anchor_shares
from whirly.view.kit.theme import Colour, Style

LANDSCAPE = (960, 600)
UPRIGHT = (540, 960)
# Blending is slow, so a shape's solid middle is filled instead if it is this many pixels across.
_WORTH_FILLING = 48
_HINT_GAP, _VEIL_ROWS, _SHADOW_STEP = 16, 16, 128
_BLUR, _SHADOW, _SHADOW_DROP = 10, 0.4, 0.45


class Canvas:
    """Scaled so that `least` layout units just fit; the other side has room to spare."""

    # While this is set, it takes the table's place everywhere, for a streaming program to cut out.
    key_colour: ClassVar[Colour | None] = None

    def __init__(self, surface: pygame.Surface, least: tuple[float, float] = LANDSCAPE) -> None:
        w, h = surface.get_size()
        self.surface = surface
        self.scale = max(min(w / least[0], h / least[1]), 0.05)
        self.box = Box(0, 0, max(w / self.scale, least[0]), max(h / self.scale, least[1]))
        self.visible = self.box

    def px(self, length: float) -> int:
        return round(length * self.scale)

    def pixels(self, box: Box) -> pygame.Rect:
        """The size is rounded apart from the place, so that a moving box keeps its sprite."""
        (x, y, w, h), scale = box, self.scale
        width, height = max(round(w * scale), 0), max(round(h * scale), 0)
        return pygame.Rect(round(x * scale), round(y * scale), width, height)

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

    def stamp(self, box: Box, paint: Callable[..., None], *details: Hashable) -> None:
        """Show what `paint(canvas, *details)` draws on a canvas the size of `box`, painted once."""
        place = self.pixels(box)
        if place.w and place.h:
            self.surface.blit(_stamp(paint, place.size, self.scale, details), place)

    def table(self) -> None:
        """The background of every screen."""
        if self.key_colour:
            self.surface.fill(self.key_colour)
        else:
            self.surface.blit(sprites.table(self.surface.get_size()), (0, 0))

    def panel_on_table(self, box: Box, area: Box) -> None:
        """`table` and `panel`, within `area` only. As one picture they take a third of the time."""
        size, place = self.surface.get_size(), self.pixels(area).clip(self.surface.get_rect())
        picture = _panel_on_table(size, self.scale, box, tuple(place), self.key_colour)
        self.surface.blit(picture, place)

    def dim(self, amount: float = 0.55) -> None:
        width, height = self.surface.get_size()
        veil = pygame.Surface((width, _VEIL_ROWS), 0, 32)
        veil.fill(theme.mix(theme.WHITE, (44, 24, 16), amount))
        for top in range(0, height, _VEIL_ROWS):
            self.surface.blit(veil, (0, top), None, pygame.BLEND_RGB_MULT)

    def rect(self, box: Box, colour: Colour, radius: float = 0, *, width: float = 0) -> None:
        """Filled, or an outline `width` thick."""
        place = self.pixels(box)
        if place.w and place.h:
            corner = self.px(radius)
            if width or len(colour) == 4 or min(place.size) - 2 * corner < _WORTH_FILLING:
                shape = sprites.rounded(place.size, corner, colour, width * self.scale)
                self.surface.blit(shape, place)
            else:
                self._fill_rounded(place, corner, colour)

    def shadow(
        self,
        box: Box,
        radius: float = theme.RADIUS,
        *,
        blur: float = _BLUR,
        opacity: float = _SHADOW,
    ) -> None:
        if self.key_colour:
            return
        place, spread = self.pixels(box.moved(0, blur * _SHADOW_DROP)), max(self.px(blur), 1)
        corner, outer = self.px(radius), place.inflate(2 * spread, 2 * spread)
        # A card that widens would need a new picture in each frame, so a wider one's halves serve.
        spare = -place.w % _SHADOW_STEP if place.w > 2 * (corner + spread) + _SHADOW_STEP else 0
        shape = sprites.shadow((place.w + spare, place.h), corner, spread, round(255 * opacity))
        half = outer.w // 2
        self.surface.blit(shape, outer, (0, 0, half, outer.h))
        self.surface.blit(shape, outer.move(half, 0), (half + spare, 0, outer.w - half, outer.h))

    def panel(self, box: Box, colour: Colour = theme.PAPER, radius: float = theme.RADIUS) -> None:
        """A piece of card lying on the table."""
        place, corner, spread = self.pixels(box), self.px(radius), max(self.px(_BLUR), 1)
        if len(colour) == 4 or self.key_colour or not (place.w and place.h):
            self.shadow(box, radius)
            self.rect(box, colour, radius)
            return
        under = self.pixels(box.moved(0, _BLUR * _SHADOW_DROP)).move(-spread, -spread)
        drop = under.y + spread - place.y
        self.surface.blit(_hollow_shadow(place.size, corner, spread, drop), under)
        self.surface.blit(_card(place.size, corner, colour), place)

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
            dark = fonts.silhouette(text, style.face, size, (30, 14, 8))
            self.image(dark, under, "left", opacity=0.55 * opacity)
        line = fonts.render(text, style.face, size, colour[:3])
        self.image(line, box.point("left"), "left", opacity=opacity)
        return box

    def shorten_names(
        self, names: Iterable[str], room: float, style: Style = theme.BODY
    ) -> Mapping[str, str]:
        """Each name whole if it fits in `room`, or else cut so that it differs from the others."""
        size = self.px(style.size)
        return shortening.shorten_names(tuple(names), style.face, size, self.px(room))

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
        self.stamp(box.place(box.w, 24), _paint_hints, tuple(keys), colour)

    def _fill_rounded(self, place: pygame.Rect, radius: int, colour: Colour) -> None:
        """Only the corners are a picture, so a box of any size adds nothing to the cache."""
        disc = sprites.rounded((2 * radius, 2 * radius), radius, colour)
        for right, down in product((0, radius), repeat=2):
            x = place.right - radius if right else place.x
            y = place.bottom - radius if down else place.y
            self.surface.blit(disc, (x, y), (right, down, radius, radius))
        middle = place.inflate(-2 * radius, 0)
        side = pygame.Rect(place.x, place.y + radius, radius, place.h - 2 * radius)
        for part in (side, middle, side.move(place.w - radius, 0)):
            self.surface.fill(colour, part.clip(self.surface.get_clip()))


@sprites.cached
def _panel_on_table(
    size: tuple[int, int], scale: float, box: Box, area: tuple[int, ...], _key_colour: object
) -> pygame.Surface:
    canvas = Canvas(pygame.Surface(size, 0, 32), (size[0] / scale, size[1] / scale))
    canvas.table()
    canvas.panel(box)
    return canvas.surface.subsurface(area).copy()


@sprites.cached
def _stamp(
    paint: Callable[..., None], size: tuple[int, int], scale: float, details: tuple[Hashable, ...]
) -> pygame.Surface:
    canvas = Canvas(sprites.blank(size), (size[0] / scale, size[1] / scale))
    paint(canvas, *details)
    return sprites.packed(canvas.surface)


@sprites.cached
def _card(size: tuple[int, int], radius: int, colour: Colour) -> pygame.Surface:
    return sprites.packed(sprites.rounded(size, radius, colour).copy())


@sprites.cached
def _hollow_shadow(size: tuple[int, int], radius: int, spread: int, drop: int) -> pygame.Surface:
    """Without the middle, which the card hides. The card lies `drop` pixels above its shadow."""
    shadow = sprites.shadow(size, radius, spread, round(255 * _SHADOW)).copy()
    if min(size) > 2 * (radius + spread):
        card, corners = pygame.Rect((spread, spread - drop), size), -2 * (radius + 1)
        shadow.fill((0, 0, 0, 0), card.inflate(corners, -2))
        shadow.fill((0, 0, 0, 0), card.inflate(-2, corners))
    return sprites.packed(shadow)


def _paint_hints(canvas: Canvas, keys: Sequence[tuple[str, str]], colour: Colour) -> None:
    def width(key: str, action: str) -> float:
        cap = max(canvas.measure(key, theme.TAG) + 10, 19)
        return cap + 6 + canvas.measure(action, theme.SMALL) + _HINT_GAP

    shown, (x, y) = list(keys), canvas.box.point("left")
    while shown and sum(width(*hint) for hint in shown) - _HINT_GAP > canvas.box.w:
        # F1 lists those that are left out, so it is the last to go.
        del shown[-2 if shown[-1][0] == "F1" and len(shown) > 1 else -1]
    for key, action in shown:
        x = canvas.keycap(key, (x, y - 1)).right + 6
        x = canvas.text(action, (x, y), theme.SMALL, colour).right + _HINT_GAP
