"""A shaped line in pixels: outlines in the text's colour, and emoji in their own."""

import io
import math

import numpy as np
import pygame
import uharfbuzz as hb

from whirly.view.kit.shaping import Glyph, Line
from whirly.view.kit.sprites import blank, cached, stencil
from whirly.view.kit.theme import Colour


def paint(
    line: Line, size: int, colour: Colour, area: tuple[int, int], baseline: int
) -> pygame.Surface:
    """At `size` pixels to the em, with the baseline that far from the top of `area`."""
    outlines, coloured = hb.RasterDraw(), []
    outlines.extents = hb.RasterExtents(0, baseline - area[1], area[0], area[1], 0)
    for glyph in line.glyphs:
        if _is_coloured(glyph):
            coloured.append(glyph)
        else:
            scale = size / glyph.font.face.upem
            outlines.transform = (scale, 0, 0, scale, glyph.x * size, glyph.y * size)
            outlines.draw_glyph(glyph.font, glyph.number)
    surface = stencil(_rows(outlines.render())[:, : area[0]].T / 255, colour[:3])
    for glyph in coloured:
        if extents := glyph.font.get_glyph_extents(glyph.number):
            em = glyph.font.face.upem
            x, y = glyph.x + extents.x_bearing / em, glyph.y + extents.y_bearing / em
            picture = _picture(glyph.font, glyph.number, size)
            surface.blit(picture, (round(x * size), baseline - round(y * size)))
    return surface


def _is_coloured(glyph: Glyph) -> bool:
    face = glyph.font.face
    if face.has_color_png:
        return True
    if face.has_color_paint and face.glyph_has_color_paint(glyph.number):
        return True
    return bool(face.has_color_layers and face.get_glyph_color_layers(glyph.number))


@cached
def _picture(font: hb.Font, index: int, size: int) -> pygame.Surface:
    """Linux and macOS keep each emoji as a PNG, and Windows as layers of outlines."""
    extents, scale = font.get_glyph_extents(index), size / font.face.upem
    w, h = math.ceil(extents.width * scale), math.ceil(-extents.height * scale)
    if w <= 0 or h <= 0:
        return blank((1, 1))
    if font.face.has_color_png:
        from PIL import Image

        if not (png := font.get_glyph_color_png(index).data):
            return blank((1, 1))
        image = Image.open(io.BytesIO(png)).convert("RGBA").resize((w, h), Image.Resampling.LANCZOS)
        return pygame.image.frombytes(image.tobytes(), (w, h), "RGBA")
    painter = hb.RasterPaint()
    painter.transform = (
        scale,
        0,
        0,
        scale,
        -extents.x_bearing * scale,
        h - extents.y_bearing * scale,
    )
    painter.extents = hb.RasterExtents(0, 0, w, h, 0)
    painter.paint_glyph(font, index)
    pixels = _rows(painter.render())[:, : 4 * w].reshape(h, w, 4).astype(np.float32)
    pixels[..., :3] *= 255 / np.maximum(pixels[..., 3:], 1)  # HarfBuzz multiplies by the opacity
    rgba = np.minimum(pixels[..., [2, 1, 0, 3]], 255).astype(np.uint8)
    return pygame.image.frombytes(rgba.tobytes(), (w, h), "RGBA")


def _rows(image: hb.RasterImage) -> np.ndarray:
    """From the top down."""
    extents = image.extents
    return np.frombuffer(image.buffer, np.uint8).reshape(extents.height, extents.stride)[::-1]
