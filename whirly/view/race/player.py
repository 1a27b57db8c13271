"""A race and its sound with no words over it, seen through another screen's camera."""

import pygame

from whirly.racing.race import Race
from whirly.view.race.picture.camera import Camera
from whirly.view.race.picture.course_tiles import Speedway
from whirly.view.race.picture.scene import Scene
from whirly.view.race.playback import PAINTING_BUDGET, Playback
from whirly.view.race.story.running_order import RunningOrder


class RacePlayer(Playback):
    def __init__(self, race: Race, speedway: Speedway | None = None) -> None:
        self.race = race
        self._scene = Scene(race, speedway=speedway)
        super().__init__(RunningOrder(race, self._scene.motion, odds=False))

    def draw(self, surface: pygame.Surface, camera: Camera) -> None:
        self._scene.draw(surface, camera, self.running_order.race_time(self.time), PAINTING_BUDGET)
