"""The speedway in the middle of the table, between races."""

import pygame

from whirly.view.kit import Box, Canvas, sprites, theme
from whirly.view.race.camera import outer_radius, whole_track
from whirly.view.race.playback import PAINTING_BUDGET
from whirly.view.race.speedway import Speedway


def draw_bowl(canvas: Canvas, box: Box, speedway: Speedway) -> None:
    """Its picture is square and has a table of its own, so only a disc of it is kept."""
    frame = pygame.Surface(canvas.pixels(box).size, 0, 32)
    whole = whole_track(speedway.track, frame.get_rect())
    speedway.draw(frame, whole, 4 * PAINTING_BUDGET)
    across = 2 * int(outer_radius(speedway.track) * whole.scale)
    disc = sprites.rounded((across, across), across, theme.WHITE).copy()
    disc.blit(frame, frame.get_rect(center=disc.get_rect().center), None, pygame.BLEND_RGB_MULT)
    rim = box.place(across / canvas.scale, across / canvas.scale)
    canvas.shadow(rim, rim.w)
    canvas.image(disc, box.centre)
