"""Bears on the table: standing, lit up, dozing or skating from one place to another."""

import math
from typing import NamedTuple

import numpy as np
import pygame

from whirly.games.polar.state import Bear, Rules
from whirly.view.kit import Box, Canvas, Colour, ease, sprites, theme
from whirly.view.polar.bear import Mood, bear_picture
from whirly.view.polar.looks import ICE_LINE, face_looks

_BLINK_EVERY, _BLINK_SECONDS = 7.0, 0.14
_TRAIL_STEPS, _TRAIL_LENGTH = 10, 0.3


class Pose(NamedTuple):
    mood: Mood = "calm"
    glow: Colour | None = None
    faint: bool = False
    ticked: bool = False


STANDING = Pose()
LIT = Pose("eager", theme.GOLD)
CHOSEN = Pose("eager", theme.TEAL, ticked=True)
CHEERING = Pose("eager")
STARTLED = Pose("startled")
DOZING = Pose("asleep", faint=True)


class Route(NamedTuple):
    """Skates leave a trail only within `ice`."""

    start: Box
    end: Box
    ice: Box


class Skaters:
    def __init__(self, rules: Rules) -> None:
        self.time = 0.0
        self._looks = face_looks(rules.colors)
        self._numbered = not rules.kids

    def stand(self, canvas: Canvas, bear: Bear, box: Box, pose: Pose) -> None:
        # The golden angle keeps any two bears out of step.
        beat = self.time + 2.4 * bear.id
        if pose.glow:
            canvas.image(_glow(pose.glow, canvas.px(box.h * 1.3)), box.centre)
        if not pose.faint:
            canvas.rect(
                Box.at(box.point("bottom"), box.w * 0.8, box.h * 0.07), (60, 96, 140, 40), 9
            )
        hop = abs(math.sin(4.5 * beat)) * box.h * 0.06 if pose.mood == "eager" else 0
        blinking = pose == STANDING and (beat + 1) % _BLINK_EVERY < _BLINK_SECONDS
        picture = self._picture(canvas, bear, box.h, "asleep" if blinking else pose.mood)
        canvas.image(picture, box.moved(0, -hop).centre, opacity=0.5 if pose.faint else 1)
        if pose.ticked:
            corner = (box.right - 6, box.y + 8)
            canvas.circle(corner, 11, theme.WHITE)
            canvas.circle(corner, 9.5, theme.TEAL)
            canvas.icon("check", corner, 13, theme.WHITE)

    def skate(self, canvas: Canvas, bear: Bear, route: Route, progress: float, mood: Mood) -> None:
        """Along a curve, leaning into it and swaying from one skate to the other."""
        start, end, ice = route
        way = pygame.Vector2(end.centre) - start.centre
        bend = way.rotate(90) * (0.12 if bear.id % 2 else -0.12)

        def box_at(time: float) -> Box:
            along = ease.in_out(time)
            x, y = start.centre + way * along + bend * math.sin(math.pi * along)
            return Box.at(
                (x, y), ease.lerp(start.w, end.w, along), ease.lerp(start.h, end.h, along)
            )

        effort = math.sin(math.pi * progress)
        times = np.linspace(progress - _TRAIL_LENGTH * effort, progress, _TRAIL_STEPS)
        for side in (-0.2, 0.2):
            trail = [(b.centre[0] + side * b.w, b.bottom - 2) for b in map(box_at, times)]
            with canvas.clipped(ice):
                canvas.line(trail, theme.lighten(ICE_LINE, 0.3), 1.6)
        lean = effort * (7 * math.sin(14 * progress) - ease.clamp(way.x / 20, -12, 12))
        box = box_at(progress)
        # One picture, scaled as it goes, spares the cache a picture for every size on the way.
        largest = max(start.h, end.h)
        picture = self._picture(canvas, bear, largest, mood)
        canvas.image(pygame.transform.rotozoom(picture, lean, box.h / largest), box.centre)

    def _picture(self, canvas: Canvas, bear: Bear, height: float, mood: Mood) -> pygame.Surface:
        number = bear.value if self._numbered else None
        return bear_picture(self._looks[bear.color], number, mood, canvas.px(height))


@sprites.cached
def _glow(colour: Colour, size: int) -> pygame.Surface:
    axis = np.linspace(-1, 1, max(size, 2))
    distance = np.hypot(axis[:, None] * 1.08, axis[None, :])
    return sprites.stencil(np.clip((1 - distance) / 0.38, 0, 1) ** 1.4 * 0.9, colour)
