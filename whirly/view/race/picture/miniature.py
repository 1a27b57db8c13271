"""A whole course in a small space, for a map or a card."""

import numpy as np
import pygame

from whirly.track.course import compile_course
from whirly.track.model import Track
from whirly.view.kit import sprites, theme
from whirly.view.race.picture.camera import Camera
from whirly.view.race.picture.course_tiles import Speedway
from whirly.view.race.picture.painting.extent import course_extent
from whirly.view.race.picture.painting.fixed_parts import FixedParts
from whirly.view.race.picture.painting.lines import BLOCK
from whirly.view.race.picture.shading import pixel_grid


def fit_course(track: Track, rect: pygame.Rect) -> Camera:
    """The camera that just takes in the whole course."""
    left, bottom, right, top = course_extent(compile_course(track))
    scale = min(max(rect.w - 4, 1) / (right - left), max(rect.h - 4, 1) / (top - bottom))
    return Camera(pygame.Rect(rect), ((left + right) / 2, (bottom + top) / 2), scale)


@sprites.cached
def course_picture(track: Track, size: tuple[int, int]) -> pygame.Surface:
    """As it stands at the start, on a clear background, seen through `fit_course`."""
    picture = course_mask(track, size).copy()
    table = pygame.Surface(picture.get_size(), depth=32)
    Speedway(track).draw(table, fit_course(track, table.get_rect()))
    picture.blit(table, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    return picture


@sprites.cached
def course_mask(track: Track, size: tuple[int, int]) -> pygame.Surface:
    """White where `course_picture` has the course, and clear elsewhere."""
    width, height = max(size[0], 1), max(size[1], 1)
    camera = fit_course(track, pygame.Rect(0, 0, width, height))
    padded = width + -width % BLOCK, height + -height % BLOCK
    x, y = pixel_grid(np.negative(camera.origin).tolist(), padded, camera.scale)
    still = FixedParts(compile_course(track), track.marble.largest_radius)
    return sprites.stencil(still.silhouette(x, y, camera.scale)[:height, :width].T, theme.WHITE)
