"""The speedway in the middle of the table, and the race that is running in it."""

import math
from collections.abc import Sequence

import pygame

from whirly.games.derby.actions import Finish, Stall
from whirly.games.derby.chance import heat_field, race_outcome, team_of
from whirly.games.derby.state import State
from whirly.racing.race import Race
from whirly.track.model import Track
from whirly.view.kit import Box, Canvas, Look, ease, sprites, theme
from whirly.view.race.camera import outer_radius, whole_track
from whirly.view.race.playback import PAINTING_BUDGET
from whirly.view.race.player import RacePlayer
from whirly.view.race.speedway import Speedway


class Bowl:
    def __init__(self, track: Track, looks: Sequence[Look]) -> None:
        self._track = track
        self._looks = {team_of(seat): look for seat, look in enumerate(looks)}
        self._speedway = Speedway(track)
        self._player: RacePlayer | None = None
        self._seats: list[int] = []

    @property
    def racing(self) -> bool:
        return self._player is not None and not self._player.over

    @property
    def outcome(self) -> Finish | Stall | None:
        result = self._player and self._player.race.result
        return race_outcome(result) if result else None

    @property
    def out_so_far(self) -> list[int]:
        """The seats of the marbles that have been seen to drop."""
        if self._player is None:
            return []
        return [
            self._seats[event.ball]
            for event in self._player.race.timeline.events
            if event.kind == "drop" and event.time <= self._player.time
            if event.ball is not None and event.ball < len(self._seats)
        ]

    def start(self, state: State) -> None:
        assert state.seed is not None
        race = Race(self._track, heat_field(state.heat), state.seed)
        self._player = RacePlayer(race, self._looks, self._speedway)
        self._seats = [seat for seat, count in enumerate(state.heat.entries) for _ in range(count)]

    def clear(self) -> None:
        self._player = None

    def skip(self) -> None:
        if self._player:
            self._player.skip()

    def update(self, dt: float) -> None:
        if self._player:
            self._player.update(dt)

    def draw(self, canvas: Canvas, box: Box) -> None:
        """The race's picture is square and has a table of its own, so only a disc of it is kept."""
        frame = pygame.Surface(canvas.pixels(box).size, 0, 32)
        whole = whole_track(self._track, frame.get_rect())
        if self._player:
            self._player.draw(frame, frame.get_rect())
        else:
            self._speedway.draw(frame, whole, 4 * PAINTING_BUDGET)
        across = 2 * int(outer_radius(self._track) * whole.scale)
        disc = sprites.rounded((across, across), across, theme.WHITE).copy()
        disc.blit(frame, frame.get_rect(center=disc.get_rect().center), None, pygame.BLEND_RGB_MULT)
        rim = box.place(across / canvas.scale, across / canvas.scale)
        canvas.shadow(rim, rim.w)
        canvas.image(disc, box.centre)
        if self._player:
            _draw_lens(canvas, rim, self._player.programme.shot(self._player.time))
            _draw_countdown(canvas, rim, -self._player.time)


def _draw_lens(canvas: Canvas, rim: Box, zoom: float) -> None:
    """A close shot loses the bowl's own rim, so it is framed as a magnifying glass is."""
    if strength := round(ease.clamp(4 * zoom), 1):
        canvas.rect(rim.inset(-2), theme.faded(theme.INK, strength), rim.w, width=8)
        canvas.rect(rim, theme.faded(theme.GOLD, strength), rim.w, width=3.5)


def _draw_countdown(canvas: Canvas, rim: Box, left: float) -> None:
    if 0 < left <= 3:
        canvas.circle(rim.centre, 42, theme.SMOKE)
        canvas.text(str(math.ceil(left)), rim.centre, theme.HUGE, theme.PAPER, "centre")
