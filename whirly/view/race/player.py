"""A race and its sound with no words over it, seen through another screen's camera."""

import pygame

from whirly.racing.race import Race
from whirly.view.race.camera import Camera
from whirly.view.race.playback import PAINTING_BUDGET, Playback
from whirly.view.race.programme import Programme
from whirly.view.race.scene import Scene
from whirly.view.race.speedway import Speedway


class RacePlayer(Playback):
    def __init__(self, race: Race, speedway: Speedway | None = None) -> None:
        self.race = race
        self._scene = Scene(race, speedway=speedway)
        super().__init__(Programme(race, self._scene.motion))

    def draw(self, surface: pygame.Surface, camera: Camera) -> None:
        self._scene.draw(surface, camera, self.programme.race_time(self.time), PAINTING_BUDGET)
