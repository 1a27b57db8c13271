"""Bears on the table: standing, lit up, dozing or skating from one place to another."""

import math
from typing import NamedTuple

import numpy as np
import pygame

from whirly.games.polar.state import Bear, Rules
from whirly.view.games.polar.bear import Mood, bear_picture
from whirly.view.games.polar.looks import ICE_LINE, face_looks
from whirly.view.kit import Box, Canvas, Colour, ease, sprites, theme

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
DOZING = Pose("asleep", faint=True)


class Glide(NamedTuple):
    """A bear that is `progress` of the way along a curve from one box to another."""

    bear: Bear
    start: Box
    end: Box
    progress: float

    @property
    def way(self) -> pygame.Vector2:
        return pygame.Vector2(self.end.centre) - self.start.centre

    @property
    def effort(self) -> float:
        return math.sin(math.pi * self.progress)

    def box_at(self, progress: float) -> Box:
        along = ease.in_out(progress)
        bend = self.way.rotate(90) * (0.12 if self.bear.id % 2 else -0.12)
        return between(self.start, self.end, along).moved(*bend * math.sin(math.pi * along))


def between(start: Box, end: Box, amount: float) -> Box:
    return Box(*(ease.lerp(a, b, amount) for a, b in zip(start, end, strict=True)))


def draw_trail(canvas: Canvas, glide: Glide) -> None:
    times = np.linspace(glide.progress - _TRAIL_LENGTH * glide.effort, glide.progress, _TRAIL_STEPS)
    boxes = [glide.box_at(time) for time in times.tolist()]
    for side in (-0.2, 0.2):
        trail = [(box.centre[0] + side * box.w, box.bottom - 2) for box in boxes]
        canvas.line(trail, theme.lighten(ICE_LINE, 0.3), 1.6)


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

    def skate(self, canvas: Canvas, glide: Glide, mood: Mood) -> None:
        """Leaning the way it goes, and swaying from one skate to the other."""
        sway = 7 * math.sin(14 * glide.progress)
        lean = glide.effort * (sway - ease.clamp(glide.way.x / 20, -12, 12))
        box = glide.box_at(glide.progress)
        # One picture, scaled as it goes, spares the cache a picture for every size on the way.
        largest = max(glide.start.h, glide.end.h)
        picture = self._picture(canvas, glide.bear, largest, mood)
        canvas.image(pygame.transform.rotozoom(picture, lean, box.h / largest), box.centre)

    def _picture(self, canvas: Canvas, bear: Bear, height: float, mood: Mood) -> pygame.Surface:
        number = bear.value if self._numbered else None
        return bear_picture(self._looks[bear.color], number, mood, canvas.px(height))


@sprites.cached
def _glow(colour: Colour, size: int) -> pygame.Surface:
    axis = np.linspace(-1, 1, max(size, 2))
    distance = np.hypot(axis[:, None] * 1.08, axis[None, :])
    return sprites.stencil(np.clip((1 - distance) / 0.38, 0, 1) ** 1.4 * 0.9, colour)
