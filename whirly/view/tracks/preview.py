"""A track as the menu shows it: the whole course, with a real race running on it."""

import pygame

from whirly.errors import WhirlyError
from whirly.racing.casts import cast_field
from whirly.racing.field import Field
from whirly.racing.race import Race
from whirly.track.model import Track
from whirly.view.kit import Box, Canvas, sprites, theme
from whirly.view.race.picture.course_tiles import Speedway
from whirly.view.race.picture.miniature import course_mask, fit_course
from whirly.view.race.picture.scene import Scene

_POUR_SECONDS = 0.6
_PAINT_SECONDS = 0.006


class TrackPreview:
    def __init__(self, track: Track, field: Field | None = None) -> None:
        self.track, self.field = track, field or cast_field(count=10)
        self._speedway = Speedway(track)
        self._seed = 0
        self._time = 0.0
        self._scene = self._next_scene()

    def update(self, dt: float) -> None:
        if self._scene is None:
            return
        race = self._scene.race
        self._time += dt
        race.advance(self._time + 0.05)
        if race.result and self._time > race.result.duration + 1:
            self._time, self._scene = -_POUR_SECONDS, self._next_scene()

    def draw(self, canvas: Canvas, box: Box) -> None:
        size = canvas.pixels(box).size
        canvas.image(course_shadow(self.track, size, canvas.px(12)), box.moved(5, 8).centre)
        canvas.image(self.picture(size, _PAINT_SECONDS), box.centre)

    def picture(self, size: int | tuple[int, int], budget: float | None = None) -> pygame.Surface:
        """The course on a clear background, fitted in a square or a rectangle."""
        cut_out = course_mask(self.track, (size, size) if isinstance(size, int) else size).copy()
        table = pygame.Surface(cut_out.get_size(), depth=32)
        camera = fit_course(self.track, table.get_rect())
        if self._scene:
            self._scene.draw(table, camera, self._time, budget)
        else:
            self._speedway.draw(table, camera, budget)
        cut_out.blit(table, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
        return cut_out

    def _next_scene(self) -> Scene | None:
        """None if the launcher is too small for the marbles, and the course stays empty."""
        self._seed += 1
        try:
            race = Race(self.track, self.field, self._seed)
        except WhirlyError:
            return None
        return Scene(race, speedway=self._speedway)


@sprites.cached
def course_shadow(track: Track, size: tuple[int, int], blur: int) -> pygame.Surface:
    """`blur` larger on every side. Shrinking and stretching it again is what softens it."""
    mask, blur = course_mask(track, size), max(blur, 1)
    whole = mask.get_width() + 2 * blur, mask.get_height() + 2 * blur
    shadow = sprites.blank(whole, theme.WHITE)
    shadow.blit(mask, (blur, blur))
    for shrink in (0.5 * blur, 0.8 * blur):
        small = [max(round(side / max(shrink, 1)), 1) for side in whole]
        shadow = pygame.transform.smoothscale(pygame.transform.smoothscale(shadow, small), whole)
    shadow.fill((20, 8, 4, 150), special_flags=pygame.BLEND_RGBA_MULT)
    return shadow
