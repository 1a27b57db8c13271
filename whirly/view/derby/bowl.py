"""The speedway in the middle of the table, between races."""

import pygame

from whirly.track.model import Track
from whirly.view.kit import Box, Canvas, sprites
from whirly.view.race.miniature import course_mask, course_picture

_SHADOW = (20, 8, 4, 110)
_BLUR = 7


def draw_bowl(canvas: Canvas, box: Box, track: Track) -> None:
    size = canvas.pixels(box.inset(3)).size
    canvas.image(_shadow(track, size), box.moved(0, 4).centre)
    canvas.image(course_picture(track, size), box.centre)


@sprites.cached
def _shadow(track: Track, size: tuple[int, int]) -> pygame.Surface:
    """The course's outline, blurred by shrinking it and growing it back."""
    shape = sprites.blank((size[0] + 4 * _BLUR, size[1] + 4 * _BLUR))
    shape.blit(course_mask(track, size), (2 * _BLUR, 2 * _BLUR))
    shape.fill(_SHADOW, special_flags=pygame.BLEND_RGBA_MULT)
    small = pygame.transform.smoothscale(shape, [side // _BLUR for side in shape.get_size()])
    return pygame.transform.smoothscale(small, shape.get_size())
