"""The race screen: a presentation, and what the viewer can do to it."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from time import perf_counter

import pygame

from whirly.errors import WhirlyError
from whirly.racing.field import Field
from whirly.racing.race import Race
from whirly.racing.record import RaceRecord, read_race_record
from whirly.racing.result import RaceResult
from whirly.seeds import settle_seed
from whirly.track.model import Track
from whirly.view import sound
from whirly.view.kit import Box, Screen, Ui, corner_buttons, theme
from whirly.view.race import history, transport
from whirly.view.race.billing import PLAIN, REPLAY, Billing
from whirly.view.race.camera import ZOOM_STEP, whole_track
from whirly.view.race.cup import POUR_END
from whirly.view.race.layout import Layout
from whirly.view.race.playback import PAINTING_BUDGET, Playback
from whirly.view.race.presentation import Presentation
from whirly.view.race.speedway import Speedway
from whirly.view.race.story import results_text

_RACE_KEYS = (
    ("Space", "Pause"),
    (".", "Step"),
    ("↑ ↓", "Speed"),
    ("← →", "Scrub"),
    ("Click", "Follow"),
    ("Wheel", "Zoom"),
    ("W", "Whole track"),
    ("A", "Auto camera"),
    ("N", "Names"),
    ("End", "Results"),
)
_RESULT_KEYS = (("R", "Race again"), ("Home", "Watch again"), ("C", "Copy results"))
# What drawing leaves of this much of a frame goes to getting ahead.
_WORKING_TIME = 0.011
_JUMP_SECONDS = 1.0
_DRAG_DISTANCE = 5
_SPEED_KEYS = {
    **dict.fromkeys((pygame.K_UP, pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS), 1),
    **dict.fromkeys((pygame.K_DOWN, pygame.K_MINUS, pygame.K_KP_MINUS), -1),
}


class RaceScreen(Screen):
    """With `recorded` it is a replay: that result is the truth, and is not kept a second time.

    With `then` it is one race of an event: it is not kept and has no podium, and when it is over
    or skipped the screen closes and calls `then`. Going back closes it without.
    """

    keys = (*_RACE_KEYS, (",", "Step back"), ("Drag", "Move the camera"), *_RESULT_KEYS)

    def __init__(
        self,
        track: Track,
        field: Field,
        seed: int,
        *,
        wait_for_key: bool = False,
        recorded: RaceResult | None = None,
        billing: Billing = PLAIN,
        places: int | None = None,
        then: Callable[[], None] | None = None,
        streaming: bool = False,
    ) -> None:
        self._billing = replace(billing, podium=False) if then else billing
        self._then, self.streaming = then, streaming
        self.caption = track.name
        self._wait_for_key = wait_for_key
        self._speedway = Speedway(track)
        self._dt, self._scale = 0.0, 1.0
        self._pressed_at: tuple[float, float] | None = None
        self._dragging = False
        self._unkept, self._begun, self._action = False, False, math.nan
        self._load(Race(track, field, seed, places=places), recorded)

    def update(self, dt: float) -> None:
        playback, was_racing = self.playback, not self.show.at_podium(self.playback.time)
        self._dt = dt
        playback.update(dt)
        if self.waiting:
            playback.time = min(playback.time, POUR_END)
        if self._then and self.show.is_over(playback.time):
            self._move_on()
        elif was_racing and self.show.at_podium(playback.time):
            sound.play("win")
        self._begun |= playback.time >= 0
        if self._unkept and self._begun and self.show.race.done:
            self._keep()

    def closed(self) -> None:
        if self._unkept and self._begun:
            self._unkept = False
            history.keep_in_background(self.show.race)

    def draw(self, ui: Ui) -> None:
        show, time, started = self.show, self.playback.time, perf_counter()
        layout = show.layout(ui, ui.box, time, controls=True)
        self._scale, dt, self._dt = ui.scale, self._dt, 0.0
        ui.cover(layout.panel)

        @contextmanager
        def scroll(box: Box, height: float, action: float) -> Iterator[Box]:
            if action != self._action and not box.contains(ui.mouse):
                self._action = ui.controls.memory["scroll", "Standings"] = action
            with ui.scroll(box, "Standings", height) as content:
                yield content
                self._touch_rows(ui)

        show.paint(ui, layout, time, dt, scroll, PAINTING_BUDGET)
        self._draw_chrome(ui, layout)
        if self.waiting:
            self._draw_start(ui, layout)
        elif show.at_podium(time):
            self._draw_afterwards(ui, layout.transport)
        else:
            scrubber, clock, camera = layout.transport.rows(3, 4)
            transport.draw_scrubber(ui, scrubber, self.playback)
            transport.draw_clock_buttons(ui, clock.inset(0, -1).moved(0, -3), self.playback)
            transport.draw_camera_buttons(ui, camera, show)
        self._paint_ahead((_WORKING_TIME - (perf_counter() - started)) / 2)
        self.playback.spare = _WORKING_TIME - (perf_counter() - started)

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.KEYDOWN:
            self._handle_key(event)
        elif event.type == pygame.MOUSEWHEEL and event.y and not self.controls.hovered:
            about = self.show.camera.to_world(self._pixel(self.controls.mouse))
            self.show.viewpoint.zoom(1 if event.y > 0 else -1, about)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._pressed_at, self._dragging = event.pos, False
            if not self.show.at_podium(self.playback.time):
                self._follow(self.show.ball_at(self._pixel(event.pos), self.playback.time))
        elif event.type == pygame.MOUSEBUTTONUP:
            self._pressed_at = None
        elif event.type == pygame.MOUSEMOTION and self._pressed_at:
            self._dragging |= math.dist(event.pos, self._pressed_at) > _DRAG_DISTANCE
            if self._dragging:
                right, down = self._pixel(event.rel)
                self.show.viewpoint.pan(
                    -right / self.show.camera.scale, down / self.show.camera.scale
                )

    def _load(self, race: Race, recorded: RaceResult | None) -> None:
        self.show = Presentation(
            race, billing=self._billing, recorded=recorded, speedway=self._speedway
        )
        self.playback = Playback(self.show.programme)
        self.waiting = self._wait_for_key
        self._unkept = recorded is None and self._then is None
        self._begun = False  # a race left before the green light was never watched
        self._action = math.nan
        self._painted: tuple[tuple[int, int], int] = (0, 0), 0

    def _keep(self) -> None:
        self._unkept = False
        try:
            history.keep(self.show.race)
        except WhirlyError as error:
            self.app.toast(f"This race was not kept: {error}")

    def _move_on(self) -> None:
        assert self._then
        self.app.remove(self)
        self._then()

    def _race_again(self) -> None:
        self.closed()
        self._billing = self._billing.with_fresh_seed()
        race, speed = self.show.race, self.playback.speed
        self._load(Race(race.track, race.field, settle_seed(None)), None)
        self.playback.speed = speed

    def _watch_from(self, time: float) -> None:
        self.playback.seek(time)
        self.playback.paused = False

    def _copy_results(self) -> None:
        result = self.show.story.final(self.playback.time)
        if result:
            self.app.copy(results_text(self.show.race.track.name, result))
        else:
            self.app.toast("The results can be copied when the race is over")

    def _follow(self, ball: int | None) -> None:
        if ball is not None:
            self.show.viewpoint.follow(ball)
            # The marble is already moving away, and the hand may go with it.
            self._pressed_at = None

    def _handle_key(self, event: pygame.event.Event) -> None:
        if self.waiting:
            # A key that is only held to make another, as in Alt+Tab, starts nothing.
            self.waiting = pygame.K_LCTRL <= event.key <= pygame.K_RGUI
        elif event.key in _SPEED_KEYS:
            self.playback.change_speed(_SPEED_KEYS[event.key])
        elif event.key in (pygame.K_LEFT, pygame.K_RIGHT):
            self.playback.jump(_JUMP_SECONDS if event.key == pygame.K_RIGHT else -_JUMP_SECONDS)
        elif event.key == pygame.K_HOME:
            self._watch_from(self.show.start)
        elif event.key == pygame.K_r and not self._then:
            self._race_again()
        elif event.key == pygame.K_c:
            self._copy_results()

    def _pixel(self, point: tuple[float, float]) -> tuple[float, float]:
        return point[0] * self._scale, point[1] * self._scale

    def _paint_ahead(self, budget: float) -> None:
        """Get the director's closer shots ready, one after another, before they are called for."""
        camera, size = self.show.camera, self.show.camera.rect.size
        shot = self._painted[1] if self._painted[0] == size else 0
        if budget > 0 and shot < self.show.programme.director.closest_shot:
            whole = whole_track(self._speedway.track, camera.rect, camera.bleed)
            shot += self._speedway.prepare(whole.zoomed(ZOOM_STEP ** (shot + 0.71)), budget)
        self._painted = size, shot

    def _touch_rows(self, ui: Ui) -> None:
        for ball, row in reversed(self.show.board.shown.items()):
            touch = ui.touch(row, f"Follow {self.show.story.names[ball]}", kind="cover")
            if touch.hovered:
                ui.rect(row.inset(0, 1), theme.TEAL, 7, width=1.5)
            if touch.pressed:
                self._follow(ball)

    def _draw_chrome(self, ui: Ui, layout: Layout) -> None:
        if ui.button(layout.back, "Back", "dark", icon="left"):
            self.back()
        skip = layout.back.moved(layout.back.w + 6, 0)
        if self._then and ui.button(skip, "Skip", "dark", icon="faster", key=pygame.K_END):
            self._move_on()
        corner_buttons(ui, self, layout.corner)
        ui.rect(layout.hints, theme.SMOKE)
        keys = _RESULT_KEYS if self.show.at_podium(self.playback.time) else _RACE_KEYS
        if self.waiting:
            keys = (("Any key", "Start"), ("Click", "Follow"), ("Wheel", "Zoom"))
        ui.hints([*keys, ("F1", "All keys")], layout.hints.inset(14, 0))

    def _draw_start(self, ui: Ui, layout: Layout) -> None:
        note, button = layout.transport.inset(4).cut_top(36, 4)
        ui.text("Press any key when you are ready", note, theme.BODY, theme.INK_SOFT, "centre")
        if ui.button(button, "Start", "primary", icon="flag"):
            self.waiting = False

    def _draw_afterwards(self, ui: Ui, box: Box) -> None:
        scrubber, again, others = box.rows(3, 4)
        transport.draw_scrubber(ui, scrubber, self.playback)
        again, copy = again.inset(0, -1).moved(0, -3).columns(2, 4)
        if ui.button(again, "Race again", "primary", key=pygame.K_RETURN):
            self._race_again()
        if ui.button(copy, "Copy results"):
            self._copy_results()
        programme = self.show.programme
        watch, photo = others.columns(2, 4)
        if ui.button(watch, "Watch again"):
            self._watch_from(self.show.start)
        if ui.button(photo, "Photo finish", enabled=programme.podium > programme.race_end):
            self._watch_from(programme.race_end)


def record_screen(
    record: RaceRecord, *, billing: Billing = PLAIN, streaming: bool = False
) -> RaceScreen:
    return RaceScreen(
        record.track,
        record.field,
        record.result.seed,
        recorded=record.result,
        billing=billing.with_marks(REPLAY),
        streaming=streaming,
    )


def replay_screen(path: Path, *, billing: Billing = PLAIN) -> RaceScreen:
    return record_screen(read_race_record(path), billing=billing)
