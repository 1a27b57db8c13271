"""The race screen: a presentation, and what the viewer can do to it."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

import pygame

from whirly.errors import WhirlyError
from whirly.events.trust import REPLAY
from whirly.racing.casts import is_cast
from whirly.racing.field import Field
from whirly.racing.race import Race
from whirly.racing.record import Origin, RaceRecord
from whirly.racing.result import RaceResult
from whirly.racing.start import forget_earlier_tracks
from whirly.seeds import settle_seed
from whirly.store import settings
from whirly.track.model import Track
from whirly.view.kit import Box, Canvas, Screen, Ui, corner_buttons, memory, theme, window_text
from whirly.view.race import keeping
from whirly.view.race.favourite import Favourite
from whirly.view.race.hud import buttons
from whirly.view.race.hud.layout import Layout, canvas_on
from whirly.view.race.hud.search import Search
from whirly.view.race.line_up import LineUp
from whirly.view.race.picture.cup import POUR_END
from whirly.view.race.playback import PAINTING_BUDGET, Playback
from whirly.view.race.presentation import Presentation, present
from whirly.view.race.story.labelling import PLAIN, Labelling
from whirly.view.race.story.live_odds import HIDE_ODDS
from whirly.view.race.story.wording import results_text
from whirly.view.race.video.saving import SaveScreen

_RACE_KEYS = (
    ("Space", "Pause"),
    ("↑ ↓", "Speed"),
    ("← →", "Scrub"),
    ("Click", "Follow"),
    ("F", "Find a name"),
    ("W", "Whole track"),
    ("A", "Auto camera"),
    ("O", "Odds"),
    ("H", "Hide buttons"),
    ("End", "Results"),
)
_MORE_KEYS = ((", .", "Step"), ("N", "Names"), ("Wheel", "Zoom"), ("Drag", "Move the camera"))
_RESULT_KEYS = (("R", "Race again"), ("Home", "Watch again"), ("S", "Save"), ("C", "Copy results"))
_PREPARING_ROWS = 0.0005
_JUMP_SECONDS = 1.0
_DRAG_DISTANCE = 5
_FASTER_KEYS = pygame.K_UP, pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS
_SLOWER_KEYS = pygame.K_DOWN, pygame.K_MINUS, pygame.K_KP_MINUS


class RaceScreen(Screen):
    """With a `record`, or just a `recorded` result and its `origin`, it is a replay.

    With `then` it is one race of an event: it is not kept and has no podium, and when it is over
    or skipped the screen closes and calls `then`. Going back closes it without.
    """

    keys: Sequence[tuple[str, str]] = (*_RACE_KEYS, *_MORE_KEYS, *_RESULT_KEYS)

    def __init__(
        self,
        track: Track,
        field: Field,
        seed: int,
        *,
        wait_for_key: bool = False,
        record: RaceRecord | None = None,
        recorded: RaceResult | None = None,
        origin: Origin = "elsewhere",
        labelling: Labelling = PLAIN,
        places: int | None = None,
        then: Callable[[], None] | None = None,
        streaming: bool = False,
    ) -> None:
        if then:
            labelling, self.keys = replace(labelling, podium=False), (*_RACE_KEYS, *_MORE_KEYS)
        if record:
            show = present(record, labelling)
        else:
            race = Race(track, field, seed, places=places)
            show = Presentation(race, labelling=labelling, recorded=recorded, origin=origin)
        self.caption = show.race.track.name
        self._wait_for_key, self._then, self.streaming = wait_for_key, then, streaming
        self._dt, self._scale = 0.0, 1.0
        self._pressed_at: tuple[float, float] | None = None
        self._dragging = False
        self._search = Search()
        self._unkept = self._begun = False
        self._load(show)

    def opened(self) -> None:
        if self._unkept:
            keeping.get_ready(self.show.race)
        forget_earlier_tracks()
        memory.settle()
        if self.show.trouble:
            self.app.toast(self.show.trouble)
        elif self.streaming and self.waiting:
            self.app.toast("Press any key to start, or H for the buttons")
        self._line_up()

    def update(self, dt: float) -> None:
        playback, self._dt = self.playback, dt
        self.show.running_order.hurries = not self.show.viewpoint.is_following
        playback.update(dt)
        if self.waiting:
            playback.time = min(playback.time, POUR_END)
        self._favourite.update(playback.time, dt)
        if self._then and self.show.is_over(playback.time):
            self._move_on()
        self._begun |= playback.time >= 0
        if self._unkept and self._begun and self.show.race.done:
            self._keep()

    def closed(self) -> None:
        self._keep_unfinished()
        self.show.scene.forget()
        memory.stir()

    def _keep_unfinished(self) -> None:
        if self._unkept and self._begun:
            self._unkept = False
            keeping.keep_in_background(self.show.race, self.show.labelling.marks)

    def back(self) -> None:
        """Escape first undoes a search, and brings back the buttons."""
        if self.streaming:
            self.streaming = False
        elif self._search.is_open:
            self._search.is_open = False
        else:
            super().back()

    def draw(self, ui: Ui) -> None:
        show, time = self.show, self.playback.time
        self._scale, dt, self._dt = ui.scale, self._dt, 0.0
        if self.streaming:
            show.board.search, canvas = "", canvas_on(ui.surface)
            show.draw_in(canvas, canvas.box, time, dt, PAINTING_BUDGET)
            layout = show.layout(canvas, canvas.box, time, controls=False)
            self._favourite.draw(canvas, layout.captions, time)
        else:
            self._draw_with_controls(ui, time, dt)
            show.board.prepare(ui, _PREPARING_ROWS)
        self.playback.get_ahead(show.prepare)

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

    def _load(self, show: Presentation) -> None:
        self.show, self.playback = show, Playback(show.running_order, show.mood)
        show.story.hides_odds = settings.recall(HIDE_ODDS, False)
        self.waiting = self._wait_for_key
        self._unkept = show.story.recorded is None and self._then is None
        self._begun = False  # a race left before the green light was never watched
        self._action = math.nan
        self._favourite = Favourite(show)

    def _line_up(self) -> None:
        """A cast is introduced before a race whose result is not yet known."""
        field, is_new = self.show.race.field, REPLAY not in self.show.labelling.marks
        if is_new and len(field.entrants) > 1 and is_cast(field):
            self.app.push(LineUp(field, self, self._wait, streaming=self.streaming))

    def _wait(self, dt: float) -> None:
        """Behind the line-up, the sound goes on and the opening shots are painted."""
        show, time, surface = self.show, self.playback.time, self.app.window.surface
        canvas = canvas_on(surface) if self.streaming else Canvas(surface)
        show.frame_course(
            canvas, show.layout(canvas, canvas.box, time, controls=not self.streaming)
        )
        show.prepare(time, PAINTING_BUDGET)
        self.playback.sound(dt)

    def _keep(self) -> None:
        self._unkept = False
        try:
            keeping.keep_finished(self.show.race, self.show.labelling.marks)
        except WhirlyError as error:
            self.app.toast(f"This race was not kept: {window_text(error)}")

    def _move_on(self) -> None:
        assert self._then
        self.app.remove(self)
        self._then()

    def _race_again(self) -> None:
        show, speed = self.show, self.playback.speed
        race = Race(show.race.track, show.race.field, settle_seed(None))
        self._keep_unfinished()
        labelling = show.labelling.with_fresh_seed(race.track)
        self._load(Presentation(race, labelling=labelling, speedway=show.scene.speedway))
        self.playback.speed = speed
        memory.settle()
        self._line_up()

    def _toggle_odds(self) -> None:
        if self.show.running_order.odds.exist:
            self.show.story.toggle_odds()
        else:
            self.app.toast("This race has no odds")

    def _watch_from(self, time: float) -> None:
        self.playback.seek(time)
        self.playback.paused = False

    def _copy_results(self) -> None:
        story = self.show.story
        if story.is_changed:
            self.app.toast("A changed record has no results to copy")
        elif result := story.final(self.playback.time):
            self.app.copy(
                results_text(self.show.race.track.name, result, self.show.labelling.marks)
            )
        else:
            self.app.toast("The results can be copied when the race is over")

    def _save(self) -> None:
        if self.show.at_podium(self.playback.time):
            self.app.push(SaveScreen(self.show))
        else:
            self.app.toast("The race can be saved when it is over")

    def _follow(self, ball: int | None) -> None:
        if ball is not None:
            self.show.viewpoint.follow(ball)
            # The marble is already moving away, and the hand may go with it.
            self._pressed_at = None

    def _handle_key(self, event: pygame.event.Event) -> None:
        show, playback = self.show, self.playback
        actions: dict[int, Callable[[], None]] = {
            **dict.fromkeys(_FASTER_KEYS, lambda: playback.change_speed(1)),
            **dict.fromkeys(_SLOWER_KEYS, lambda: playback.change_speed(-1)),
            pygame.K_SPACE: playback.toggle_pause,
            pygame.K_COMMA: lambda: playback.step(-1),
            pygame.K_PERIOD: lambda: playback.step(1),
            pygame.K_LEFT: lambda: playback.jump(-_JUMP_SECONDS),
            pygame.K_RIGHT: lambda: playback.jump(_JUMP_SECONDS),
            pygame.K_HOME: lambda: self._watch_from(show.start),
            pygame.K_END: self._move_on if self._then else playback.skip,
            pygame.K_a: show.viewpoint.direct,
            pygame.K_w: show.viewpoint.show_whole_track,
            pygame.K_n: show.change_naming,
            pygame.K_c: self._copy_results,
        }
        if not self._then:
            actions |= {pygame.K_r: self._race_again, pygame.K_s: self._save}
        if event.key == pygame.K_h:
            self.streaming = not self.streaming
        elif event.key == pygame.K_o and not self.controls.was_typing:
            self._toggle_odds()
        elif self.waiting:
            # A key that is only held to make another, as in Alt+Tab, starts nothing.
            self.waiting = pygame.K_LCTRL <= event.key <= pygame.K_RGUI
        elif event.key in actions and not self.controls.was_typing:
            actions[event.key]()

    def _pixel(self, point: tuple[float, float]) -> tuple[float, float]:
        return point[0] * self._scale, point[1] * self._scale

    def _draw_with_controls(self, ui: Ui, time: float, dt: float) -> None:
        show = self.show
        layout = show.layout(ui, ui.box, time, controls=True)
        ui.cover(layout.panel)

        @contextmanager
        def scroll(box: Box, height: float, action: float) -> Iterator[Box]:
            if action != self._action and not box.contains(ui.mouse):
                self._action = ui.controls.memory["scroll", "Standings"] = action
            with ui.scroll(box, "Standings", height) as content:
                yield content
                self._touch_rows(ui)

        show.paint(ui, layout, time, dt, PAINTING_BUDGET, scroll)
        self._favourite.draw(ui, layout.captions, time)
        self._search.draw(ui, layout, show)
        self._draw_chrome(ui, layout)
        if self.waiting:
            self._draw_start(ui, layout)
        elif show.at_podium(time) and not self._then:
            self._draw_afterwards(ui, layout.transport)
        else:
            buttons.draw(ui, layout.transport, self.playback, show)

    def _touch_rows(self, ui: Ui) -> None:
        for ball, row in reversed(self.show.board.shown.items()):
            touch = ui.touch(row, f"Follow {self.show.story.names[ball]}", kind="cover")
            if touch.hovered:
                ui.rect(row.inset(0, 1), theme.TEAL, 7, width=1.5)
            if touch.pressed:
                self._follow(ball)

    def _draw_chrome(self, ui: Ui, layout: Layout) -> None:
        if ui.button(layout.back, "Back", "dark", icon="left"):
            super().back()
        skip = layout.back.moved(layout.back.w + 6, 0)
        if self._then and ui.button(skip, "Skip", "dark", icon="faster"):
            self._move_on()
        corner_buttons(ui, self, layout.corner)
        running_order = self.show.running_order
        if (
            self.show.at_podium(self.playback.time)
            and running_order.podium > running_order.race_end
        ):
            photo = layout.corner.moved(-layout.corner.w - 6, 0)
            if ui.button(photo, "Photo finish", "dark"):
                self._watch_from(running_order.race_end)
        ui.rect(layout.hints, theme.SMOKE)
        keys: Sequence[tuple[str, str]] = _RACE_KEYS
        if self.show.at_podium(self.playback.time):
            keys = _RESULT_KEYS
        if self.waiting:
            keys = (("Any key", "Start"), ("F", "Find a name"), ("H", "Hide buttons"))
        ui.hints([*keys, ("F1", "All keys")], layout.hints.inset(14, 0))

    def _draw_start(self, ui: Ui, layout: Layout) -> None:
        note, button = layout.transport.inset(4).cut_top(36, 4)
        ui.text("Press any key when you are ready", note, theme.BODY, theme.INK_SOFT, "centre")
        if ui.button(button, "Start", "primary", icon="flag"):
            self.waiting = False

    def _draw_afterwards(self, ui: Ui, box: Box) -> None:
        scrubber, again, others = box.rows(3, 4)
        buttons.draw_scrubber(ui, scrubber, self.playback)
        again, save = again.inset(0, -1).moved(0, -3).columns(2, 4)
        if ui.button(again, "Race again", "primary", key=pygame.K_RETURN):
            self._race_again()
        if ui.button(save, "Save…", icon="save"):
            self._save()
        watch, copy = others.columns(2, 4)
        if ui.button(watch, "Watch again"):
            self._watch_from(self.show.start)
        if ui.button(copy, "Copy results", enabled=self.show.has_podium):
            self._copy_results()


def record_screen(record: RaceRecord, *, streaming: bool = False) -> RaceScreen:
    race = record.track, record.field, record.result.seed
    return RaceScreen(*race, record=record, streaming=streaming)
