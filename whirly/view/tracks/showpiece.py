"""A speedway as the menu shows it: the bowl alone, with a real race running on it."""

import pygame

from whirly.errors import WhirlyError
from whirly.racing.field import make_field
from whirly.racing.race import Race
from whirly.track.model import Track
from whirly.view.kit import Box, Canvas, sprites, theme
from whirly.view.race.camera import outer_radius, whole_track
from whirly.view.race.scene import Stage
from whirly.view.race.speedway import Speedway

_MARBLES = 10
_POUR_SECONDS = 0.6
_PAINT_SECONDS = 0.006


class Showpiece:
    def __init__(self, track: Track) -> None:
        self.track = track
        self._speedway = Speedway(track)
        self._seed = 0
        self._time = 0.0
        self._stage = self._next_stage()

    def update(self, dt: float) -> None:
        if self._stage is None:
            return
        race = self._stage.race
        self._time += dt
        race.advance(self._time + 0.05)
        if race.result and self._time > race.result.duration + 1:
            self._time, self._stage = -_POUR_SECONDS, self._next_stage()

    def draw(self, canvas: Canvas, box: Box) -> None:
        bowl = self.picture(canvas.px(min(box.w, box.h)), _PAINT_SECONDS)
        across = bowl.get_width() / canvas.scale
        canvas.shadow(box.place(across, across).moved(5, 2), across, blur=16, opacity=0.7)
        canvas.image(bowl, box.centre)

    def picture(self, side: int, budget: float | None = None) -> pygame.Surface:
        """The bowl on a clear background, a little less than `side` pixels across."""
        square = pygame.Surface((max(side, 8), max(side, 8)), depth=32)
        camera = whole_track(self.track, square.get_rect())
        if self._stage:
            self._stage.draw(square, camera, self._time, budget)
        else:
            self._speedway.draw(square, camera, budget)
        across = 2 * int(outer_radius(self.track) * camera.scale)
        bowl = sprites.rounded((across, across), across, theme.WHITE).copy()
        corner = square.get_rect(center=bowl.get_rect().center)
        bowl.blit(square, corner, special_flags=pygame.BLEND_RGB_MULT)
        return bowl

    def _next_stage(self) -> Stage | None:
        """None if the launcher is too small for the marbles, and the bowl stays empty."""
        self._seed += 1
        try:
            race = Race(self.track, make_field(_MARBLES), self._seed)
        except WhirlyError:
            return None
        return Stage(race, speedway=self._speedway)
