"""A draw or a season between its races: what has been decided, and what comes next."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame

from whirly.errors import WhirlyError
from whirly.events import trust
from whirly.events.draw import Draw
from whirly.events.heat import Heat
from whirly.events.kept import keep
from whirly.events.records import AnyEvent
from whirly.formats.records import Record
from whirly.racing.build import engine_at
from whirly.racing.record import origin_of
from whirly.store.kept import KeptFile
from whirly.view import sound
from whirly.view.events import exports
from whirly.view.events.draw_board import HEAT_ROW, draw_heats, draw_winners
from whirly.view.events.parts import (
    SEAL_HEIGHT,
    draw_seal,
    event_looks,
    event_title,
    heat_labelling,
    stakes,
)
from whirly.view.events.runner import Runner
from whirly.view.events.season_board import draw_season
from whirly.view.kit import Box, Dialog, Screen, Ui, page, theme, window_text
from whirly.view.kit.listing import cells, draw_name, section
from whirly.view.kit.search import NameSearch, in_order
from whirly.view.race.favourite import season_news
from whirly.view.race.picture.confetti import draw_confetti
from whirly.view.race.screen import RaceScreen

_SIDE = 270
_LONG_WAIT = 4.0
_CELEBRATION_SECONDS = 6.5


class EventScreen(Screen):
    """The event is run ahead in the background. `shown` of its races have been revealed.

    `record` is what it was restored from, if anything, and `again` draws again without the winners.
    """

    def __init__(
        self,
        event: AnyEvent,
        *,
        again: Callable[[Screen, Draw], None],
        record: Record | None = None,
        path: Path | None = None,
        streaming: bool = False,
    ) -> None:
        self.event, self.caption = event, event_title(event.plan)
        self._file, self._source = KeptFile(path), path
        self.shown = len(event.raced)
        self._again, self._record, self._streaming = again, record, streaming
        self._is_replay = event.is_over
        self._saved = self.shown if record else -1
        self._looks = event_looks(event.plan)
        self._search = NameSearch(list(self._looks))
        self._wanted: float = 0  # races to reveal as soon as they have been run
        # A long draw's heats are seldom all watched, so it opens on their list.
        self._watch_next = not record and not (isinstance(event, Draw) and len(event.heats) > 1)
        self._age = math.inf if record else 0.0
        self._waited = 0.0  # for the first result

    @property
    def has_ended(self) -> bool:
        return self.event.is_over and self.shown == len(self.event.raced)

    def opened(self) -> None:
        self.runner = Runner(self.event)

    def closed(self) -> None:
        with suppress(WhirlyError):
            self.runner.poll()
            self._save()
        self.runner.close()

    def ask_to_leave(self, leave: Callable[[], None]) -> None:
        self.runner.poll()
        if isinstance(self.event, Draw) and not self.event.is_over:
            why = "It has no winner yet, so it will not be among the past draws."
            self.app.push(Dialog("Leave this draw?", why, {"Stay": None, "Leave": leave}))
        else:
            leave()

    def rewind(self) -> None:
        self.shown = self._wanted = 0
        self._age = 0.0

    def update(self, dt: float) -> None:
        self._age += dt
        is_starting = (self._is_waiting or self._watch_next) and not self.event.raced
        self._waited = self._waited + dt if is_starting else 0.0
        self.runner.poll()
        while self._is_waiting and self.shown < len(self.event.raced):
            self.shown, self._age = self.shown + 1, 0.0
            self.controls.memory["scroll", "Heats"] = (self.shown - 5) * HEAT_ROW
            if not self._is_waiting:
                self._wanted = 0
                self._tell_of_pick()
            if self.has_ended and not self.event.is_changed:
                sound.play("fanfare")
        try:
            self._save()
        except WhirlyError as error:
            self.app.toast(f"This {self.event.kind} was not kept: {window_text(error)}")
        if self._watch_next and not self._next.open_ended:
            self._watch_next = False
            self._watch(self.shown, partial(self._reveal, self.shown + 1))
        self.keys = () if self.has_ended else (("Enter", "Watch"), ("S", "Skip"))
        self.resting = self._age > _CELEBRATION_SECONDS and not self._is_waiting

    def draw(self, ui: Ui) -> None:
        event, doubted = self.event, self.event.is_changed
        seal, space = page(ui, self, self.caption).cut_top(SEAL_HEIGHT, 12)
        side, board = space.cut_right(_SIDE, 14)
        if not isinstance(event, Draw):
            draw_season(ui, board, event, self.shown, self._looks, self._age, doubted=doubted)
        elif self.has_ended:
            draw_winners(ui, board, event, self._looks, min(self._age, 60), doubted=doubted)
        else:
            draw_heats(ui, board, event, self.shown, self._search.found)
            self._search.draw(ui, board.inset(16, 12).place(220, 32, "topright"))
        if self.has_ended:
            self._draw_afterwards(ui, side)
            if not doubted:
                draw_confetti(ui, self._age)
        else:
            self._draw_next(ui, side)
        draw_seal(ui, seal, event, self._marks)

    @property
    def _next(self) -> Heat:
        return self.event.heats[self.shown]

    @property
    def _is_waiting(self) -> bool:
        """Skipping many heats stops at a draw's final."""
        if self.has_ended or self.shown >= self._wanted:
            return False
        return self._wanted < math.inf or not self._next.prizes

    @property
    def _marks(self) -> list[str]:
        return [trust.REPLAY] * self._is_replay

    def _save(self) -> None:
        """A draw is kept once it is decided, seen or not, so leaving early hides no result."""
        races = len(self.event.raced) if isinstance(self.event, Draw) else self.shown
        if races > self._saved and (self.event.is_over or not isinstance(self.event, Draw)):
            self._saved = races
            keep(self.event, self._file, races=races)

    def _tell_of_pick(self) -> None:
        if isinstance(self.event, Draw) or self.event.is_changed:
            return
        if news := season_news(self.event, self.shown):
            self.app.toast(news)

    def _reveal(self, races: float) -> None:
        self._wanted = races

    def _watch(self, number: int, then: Callable[[], None]) -> None:
        heat, raced = self.event.heats[number], self.event.raced
        marks = [trust.REPLAY] * (self._is_replay or number < self.shown)
        recorded = raced[number].result if self._record and number < len(raced) else None
        race = RaceScreen(
            heat.track,
            heat.field,
            heat.seed,
            places=heat.places,
            recorded=recorded,
            origin=origin_of(engine_at(self.event.earlier_engines, number)),
            labelling=heat_labelling(self.event, heat, self._looks, marks),
            then=then,
            streaming=self._streaming,
        )
        self.app.push(race)

    def _draw_next(self, ui: Ui, panel: Box) -> None:
        heat, busy = self._next, self._is_waiting or self._watch_next
        box = section(ui, panel, heat.title)
        detail, box = box.moved(0, -6).cut_top(2 * theme.SMALL.line, 4)
        ui.paragraph(f"{heat.track.name}\n{stakes(heat)}", detail, theme.SMALL, theme.INK_SOFT)
        skips, box = box.cut_bottom(theme.CONTROL_HEIGHT - 6, 8)
        watch, box = box.cut_bottom(52, 10)
        names = in_order(heat.field.teams)
        for number, row in cells(ui, box, "Line-up", len(names), 26):
            draw_name(ui, row, names[number], self._looks[names[number]], among=names)
        if busy:
            self._draw_wait(ui, watch)
            if ui.button(skips._replace(h=theme.CONTROL_HEIGHT), "Stop here", "quiet"):
                self._wanted, self._watch_next = 0, False
            return
        if ui.button(watch, "Watch", "primary", icon="play", key=pygame.K_RETURN):
            self._watch_next = True
        one, many = skips._replace(h=theme.CONTROL_HEIGHT).cut_left(80, 8)
        if ui.button(one, "Skip", key=pygame.K_s):
            self._reveal(self.shown + 1)
        label = "Skip to the final" if isinstance(self.event, Draw) else "Skip to the end"
        if ui.button(many, label, enabled=not heat.prizes):
            self._reveal(math.inf)

    def _draw_wait(self, ui: Ui, box: Box) -> None:
        ui.rect(box, theme.PAPER_SHADE, 10)
        spinner, words = box.inset(12, 0).cut_left(26, 10)
        turn = pygame.time.get_ticks() / 140
        ui.circle(spinner.centre, 12, theme.EDGE, width=2)
        ui.circle(spinner.moved(8 * math.cos(turn), -8 * math.sin(turn)).centre, 4, theme.TOMATO)
        if self._waited > _LONG_WAIT:  # a fresh install is compiling its engine
            words, note = words.place(words.w, 36).cut_top(19)
            ui.text("The very first can take a minute", note, theme.SMALL, theme.INK_SOFT)
        ui.text("Racing…", words, theme.STRONG)

    def _draw_afterwards(self, ui: Ui, panel: Box) -> None:
        event, box = self.event, section(ui, panel, "Watch again")
        if isinstance(event, Draw):
            button, box = box.cut_bottom(44, 8)
            others = len(event.plan.holders) > len(event.winners)
            label = f"Draw again without {'them' if len(event.winners) > 1 else 'the winner'}"
            if ui.button(button, label, "primary", enabled=others and not event.is_changed):
                self._again(self, event)
        row, box = box.cut_bottom(theme.CONTROL_HEIGHT, 8)
        copy, export = row.columns(2, 8)
        if ui.button(copy, "Copy", icon="copy", enabled=not event.is_changed):
            self.app.copy(exports.results_text(event, self._marks))
        if ui.button(export, "Export", icon="save"):
            path = self._source or self._file.path
            self.app.push(exports.export_dialog(self, event, self._marks, self._record, path))
        if self._record:
            status, box = box.cut_bottom(58, 8)
            self._draw_check(ui, status)
        for number, cell in cells(ui, box, "Races", len(event.heats), 38):
            latest = len(event.heats) - 1 - number
            if ui.button(cell.inset(0, 2), event.heats[latest].title, "quiet", icon="play"):
                self._watch(latest, lambda: None)

    def _draw_check(self, ui: Ui, box: Box) -> None:
        found = self.event.verification
        title, icon, colour = {
            "holds": ("The record holds", "check", theme.GOOD),
            "changed": ("The record was changed", "alert", theme.BAD),
            "unknown": ("It cannot be checked here", "help", theme.WARNING),
        }[found.outcome]
        reason = found.reason or "racing it again gives the same result"
        reason = f"{reason[0].upper()}{reason[1:]}."
        touch = ui.touch(box, title)
        ui.rect(box, theme.lighten(colour, 0.8 if touch.hovered else 0.86), 10)
        mark, words = box.inset(10, 4).cut_left(20, 8)
        ui.icon(icon, mark.centre, 18, colour)
        upper, lower = words.cut_top(18)
        ui.text(title, upper, theme.STRONG, colour)
        ui.paragraph(reason, lower._replace(h=2 * theme.SMALL.line), theme.SMALL)
        ui.focus_ring(touch, box)
        if touch.clicked:
            self.app.push(Dialog(title, reason))
