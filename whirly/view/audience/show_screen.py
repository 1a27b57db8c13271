"""A show between its races: entries and the countdown, the podium, and the leaderboard."""

import math
from typing import NamedTuple

import pygame

from whirly.audience.doors import Ways
from whirly.audience.running_show import USUAL_TITLE, RunningShow
from whirly.events.show import Show
from whirly.events.standings import Standing
from whirly.history.opening import Opened
from whirly.racing.race import Race
from whirly.racing.result import RaceResult
from whirly.view import sound
from whirly.view.audience import join_card
from whirly.view.audience.following import RaceFollower
from whirly.view.audience.guest_panel import GuestPanel, looks_by_team
from whirly.view.background import Job, Steps
from whirly.view.events.parts import draw_pills, pills_width
from whirly.view.events.season_board import draw_table
from whirly.view.kit import Box, Canvas, Colour, Screen, Ui, page, theme
from whirly.view.kit.listing import section
from whirly.view.race.picture.podium import draw_podium
from whirly.view.race.presentation import Presentation
from whirly.view.race.screen import RaceScreen
from whirly.view.race.story.labelling import Labelling
from whirly.words import plural

# Seconds after a race: until the podium has been seen, and then until the table has too.
_PODIUM_END, _TABLE_END = 6.0, 10.0
_HURRY_SECONDS = 0.04


class Staging(NamedTuple):
    """`key_colour` takes the table's place. Monitors count from 1."""

    key_colour: Colour | None = None
    monitor: int | None = None
    streaming: bool = False


class ShowScreen(Screen):
    """It owns the running show, and closes it when it closes."""

    keys = (("Enter", "Race now"), ("P", "Hold"), ("H", "Hide buttons"))

    def __init__(self, running: RunningShow, staging: Staging) -> None:
        self.running, self._staging = running, staging
        self.caption = running.show.title or USUAL_TITLE
        self.is_held, self.streaming = False, staging.streaming
        self._panel = GuestPanel(self, running.guests)
        self._follower = RaceFollower(running.doors)
        self._watched: RaceScreen | None = None
        self._finishing: Job[RaceResult] | None = None
        self._podium: Presentation | None = None
        self._since_race = math.inf
        self._table_before: list[Standing] = []

    def opened(self) -> None:
        key_colour, monitor, _ = self._staging
        if monitor:
            self.app.window.move_to(monitor)
        Canvas.key_colour = key_colour

    def closed(self) -> None:
        Canvas.key_colour = None
        self.running.close()

    def back(self) -> None:
        if self.streaming:
            self.streaming = False
        else:
            super().back()

    def follow(self, top: Screen) -> None:
        self._follower.follow(top)

    def resumed(self) -> None:
        """A race counts even if the host skips or leaves it."""
        if self._watched and not self._finishing:
            self.streaming = self._watched.streaming
            self._finishing = Job(_finish(self._watched.show.race))

    def update(self, dt: float) -> None:
        running = self.running
        if running.doors.notices:
            self.app.toast(running.doors.notices.popleft())
        self._since_race += dt
        if self._finishing:
            if self._finishing.poll(_HURRY_SECONDS):
                self._celebrate(self._finishing.result)
            return
        if self._since_race > _PODIUM_END:
            self._podium = None
        if self.is_held or self._since_race < _TABLE_END:
            running.tell(self._status)
        elif running.tick(dt):
            self._start_race()

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_h:
            self.streaming ^= not self.controls.was_typing

    def draw(self, ui: Ui) -> None:
        running, controls = self.running, not self.streaming
        if controls:
            space = page(ui, self, self.caption)
        else:
            ui.table()
            title, space = ui.box.inset(theme.MARGIN).cut_top(38, 10)
            ui.text(self.caption, title, theme.TITLE, theme.PAPER, "centre", shadow=True)
        strip, space = space.cut_top(58, 12)
        self._draw_strip(ui, strip, controls)
        if not running.show.is_over and (controls or running.doors.phones or running.doors.chat):
            card, space = space.cut_left(join_card.WIDTH, 12)
            join_card.draw_join_card(ui, card, self, running.doors, controls=controls)
        if (shown := self._podium) and shown.race.result:
            with ui.clipped(space):
                room, result = space.inset(0, 12), shown.race.result
                draw_podium(ui, room, shown.scene, shown.story, result, self._since_race)
            return
        self._panel.refresh(running.show.marbles.values())
        if running.standings:
            is_alone = running.show.is_over or self._since_race < _TABLE_END
            board, space = space.cut_right(space.w if is_alone else space.w * 0.56, 12)
            self._draw_leaderboard(ui, board)
        if space.w > 0:
            self._panel.draw(ui, space, controls=controls)

    @property
    def _status(self) -> str:
        """A name comes last, so that a long one or one read from the right spoils nothing."""
        running, latest = self.running, self.running.show.latest
        if self._finishing:
            return "Finishing the race…"
        if running.show.is_over and not self._podium:
            return f"The champion is {running.standings[0].name}"
        if latest and self._since_race < _TABLE_END:
            first = latest.result.marbles[0]
            return f"{latest.heat.title} goes to {first.team}" if first.place else "No finishers"
        return "The next race is on hold" if self.is_held else running.status

    def _draw_strip(self, ui: Ui, strip: Box, controls: bool) -> None:
        running, show = self.running, self.running.show
        ui.panel(strip, theme.GOLD if show.is_over else theme.PAPER)
        box = strip.inset(16, 9)
        is_ready = bool(running.guests.entries) and not (show.is_over or self._finishing)
        if controls and not show.is_over:
            start, box = box.cut_right(130, 8)
            hold, box = box.cut_right(42, 14)
            label, icon = ("Carry on", "play") if self.is_held else ("Hold", "pause")
            self.is_held ^= ui.button(hold, label, icon=icon, key=pygame.K_p)
            if ui.button(
                start, "Race now", "primary", icon="flag", key=pygame.K_RETURN, enabled=is_ready
            ):
                self._start_race()
        pills, box = box.cut_right(pills_width(ui, show.shown_marks), 14)
        draw_pills(ui, pills, show.shown_marks)
        used = ui.text(self._status, box, theme.TITLE)
        rest = box.cut_left(max(used.w, 350), 16)[1]
        if is_ready and self._since_race >= _TABLE_END and running.wait and rest.w > 80:
            name, bar = rest.cut_top(22, 2)
            ui.text(f"Next: {running.next_track.name}", name, theme.STRONG, theme.INK_SOFT)
            ui.progress_bar(bar._replace(h=10), running.seconds_left / running.wait)

    def _draw_leaderboard(self, ui: Ui, panel: Box) -> None:
        show, table = self.running.show, self.running.standings
        box = section(ui, panel, "Leaderboard", f"After {plural(show.races, 'race')}")
        draw_table(ui, box, table, self._table_before, show.races, self._panel.looks)

    def _start_race(self) -> None:
        if not (heat := self.running.start_race()):
            return
        show, self.is_held, self._podium = self.running.show, False, None
        looks = looks_by_team([*show.marbles.values(), *heat.field.entrants])
        subtitle = " · ".join(filter(None, (show.title, heat.track.name)))
        self._watched = RaceScreen(
            heat.track,
            heat.field,
            heat.seed,
            labelling=Labelling(heat.title, subtitle, show.shown_marks, looks=looks),
            then=lambda: None,
            streaming=self.streaming,
        )
        self.app.push(self._watched)

    def _celebrate(self, result: RaceResult) -> None:
        assert self._watched
        self._podium, self._table_before = self._watched.show, self.running.standings
        self._watched, self._finishing, self._since_race = None, None, 0.0
        self.running.finish_race(result)
        sound.play("win")


def _finish(race: Race) -> Steps[RaceResult]:
    while race.result is None:
        race.advance(race.timeline.length + 0.1)
        yield None
    return race.result


def kept_show_screen(opened: Opened, *, streaming: bool = False) -> ShowScreen:
    """It opens on hold, with no way in until the host asks for one."""
    assert isinstance(opened.subject, Show)
    running = RunningShow(opened.subject, Ways(), saved=opened)
    screen = ShowScreen(running, Staging(streaming=streaming))
    screen.is_held = True
    return screen
