"""A race that plays itself in any rectangle of another screen."""

import math
from collections.abc import Mapping

import pygame

from whirly.racing.race import Race
from whirly.view.kit.teams import Look
from whirly.view.race.camera import Camera
from whirly.view.race.miniature import fit_course
from whirly.view.race.playback import PAINTING_BUDGET, Playback
from whirly.view.race.programme import Programme
from whirly.view.race.scene import Stage
from whirly.view.race.speedway import Speedway


class RacePlayer(Playback):
    """The pour, the countdown, and the race with its director and its sound."""

    def __init__(
        self,
        race: Race,
        styles: Mapping[str, Look] | None = None,
        speedway: Speedway | None = None,
    ) -> None:
        self.race = race
        self.stage = Stage(race, styles, speedway)
        super().__init__(Programme(race, self.stage.motion))

    @property
    def over(self) -> bool:
        return self.programme.act(self.time) == "podium"

    def skip(self) -> None:
        """Hurry to the end. A large field may take some frames to get there."""
        self.seek(math.inf)

    def draw(self, surface: pygame.Surface, view: pygame.Rect | Camera) -> None:
        """In a rectangle the director frames the picture. A camera is obeyed as it is."""
        if not isinstance(view, Camera):
            view = self.programme.camera(fit_course(self.race.track, view), self.time)
        self.stage.draw(surface, view, self.programme.race_time(self.time), PAINTING_BUDGET)
