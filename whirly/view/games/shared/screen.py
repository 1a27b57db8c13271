"""The screen of either game: its table, under a bar with the last news and the controls."""

from collections.abc import Callable

import pygame

from whirly.games.records import AnySession, engine_note
from whirly.games.saves import SaveFile
from whirly.games.session import Session
from whirly.view.games.catalog import GAME_VIEWS
from whirly.view.games.shared.flow import AnyFlow, Flow
from whirly.view.games.shared.reader import Reader, Section
from whirly.view.games.shared.standings import Standings
from whirly.view.kit import Box, Dialog, Screen, Ui, corner_buttons, ease, theme
from whirly.view.kit.chrome import CORNER_WIDTH
from whirly.view.kit.controls import COMMAND

SPEEDS = (0.5, 1, 2, 4, 8)
_KEYS = (
    ("H", "How to play"),
    ("U", "Undo"),
    ("P", "Pause"),
    ("+ −", "Speed"),
    ("S", "Skip ahead"),
    ("L", "What has happened"),
)
_FADE_SECONDS = 0.35
_FASTER = (pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS)
_SLOWER = (pygame.K_MINUS, pygame.K_KP_MINUS)


def _parts(window: Box) -> tuple[Box, Box, Box]:
    """The bar, the table and the foot."""
    bar, rest = window.inset(theme.MARGIN, 10).cut_top(42, 8)
    foot, table = rest.cut_bottom(18, 8)
    return bar, table, foot


class GameScreen(Screen):
    """Play `session` from where it is or, if it is over, show it again from the start."""

    def __init__(self, session: AnySession, save: SaveFile | None = None) -> None:
        game = session.game
        table = GAME_VIEWS[game.kind].table
        self.flow: AnyFlow
        if session.is_over:
            script = [step.action for step in session.steps]
            self.flow = Flow(session.from_the_start(), table, None, script)
        else:
            self.flow = Flow(session, table, save or SaveFile())
        self.caption = game.title
        self.speed = 1.0
        self._is_show = self.flow.replaying or not any(seat.is_person for seat in session.seats)
        shared = [pair for pair in _KEYS if not (self._is_show and pair[0] == "U")]
        self.keys = shared if self._is_show else [*self.flow.table.keys, *shared]
        self._alone, self._since_cut = self.flow.table.takes_the_screen, _FADE_SECONDS
        self._engine_note = engine_note(session)
        self._told_of_end = False
        self._told_of_fault: str | None = None

    def opened(self) -> None:
        if self._engine_note:
            self.app.toast(self._engine_note)

    def update(self, dt: float) -> None:
        flow = self.flow
        flow.update(dt * self.speed)
        self._since_cut += dt
        if flow.table.takes_the_screen != self._alone:
            self._alone, self._since_cut = not self._alone, 0
        if flow.save_fault != self._told_of_fault:
            self._told_of_fault = flow.save_fault
            self.app.toast(f"Not saved: {flow.save_fault}" if flow.save_fault else "Saved again")
        if (flow.finished or flow.stall) and not self._told_of_end:
            self._told_of_end, flow.paused, self._since_cut = True, False, _FADE_SECONDS
            self._show_end()

    def draw(self, ui: Ui) -> None:
        if self._alone:
            self._draw_alone(ui)
        else:
            ui.table()
            bar, box, foot = _parts(ui.box)
            self.flow.table.draw(ui, box)
            self._draw_bar(ui, bar)
            self._draw_foot(ui, foot)
        if self._since_cut < _FADE_SECONDS:
            ui.dim(1 - ease.out(self._since_cut / _FADE_SECONDS))

    def handle(self, event: pygame.event.Event) -> None:
        if self.flow.table.handle(event) or event.type != pygame.KEYDOWN or self._told_of_end:
            return
        if event.key == pygame.K_z and event.mod & COMMAND:
            self._undo()
        elif event.key == pygame.K_SPACE and (self._is_show or self._alone or self.flow.paused):
            self.flow.paused = not self.flow.paused
        elif event.key in _FASTER + _SLOWER:
            place = SPEEDS.index(self.speed) + (1 if event.key in _FASTER else -1)
            self.speed = SPEEDS[min(max(place, 0), len(SPEEDS) - 1)]

    def back(self) -> None:
        if not self.flow.table.cancel():
            self._leave()

    def ask_to_leave(self, leave: Callable[[], None]) -> None:
        if self.flow.save_fault:
            self.flow.write_save()
        if self.flow.save_fault:
            message = f"If you leave now, its latest moves are lost: {self.flow.save_fault}"
            answers = {"Stay": None, "Leave anyway": leave}
            self.app.push(Dialog("This game could not be saved", message, answers))
        else:
            leave()

    def _leave(self) -> None:
        def leave() -> None:
            self.app.remove(self)
            save = self.flow.save
            if save and save.path and not (self.flow.save_fault or self.flow.session.is_over):
                self.app.toast("The game is saved, and can be continued from the menu")

        self.ask_to_leave(leave)

    def _undo(self) -> None:
        if not self.flow.table.cancel() and self.flow.can_undo:
            self.flow.undo()
            self.app.toast("Move taken back")

    def _draw_alone(self, ui: Ui) -> None:
        foot, box = ui.box.cut_bottom(62)
        ui.rect(foot, theme.WOOD_DARK)
        back, rest = foot.inset(12, 5).cut_left(38, 12)
        tools, strip = rest.cut_right(260, 8)
        self.flow.table.draw_alone(ui, box, strip)
        if ui.button(back.place(38, 34), "Leave (Esc)", "dark", icon="left"):
            self._leave()
        pause, rest = tools.place(tools.w, 34).cut_left(44, 5)
        speed, skip = rest.cut_left(44, 5)
        self._draw_pace(ui, pause, speed, skip)

    def _draw_bar(self, ui: Ui, bar: Box) -> None:
        corner_buttons(ui, self, bar)
        back, rest = bar.cut_left(38, 8)
        if ui.button(back.place(38, 34), "Leave (Esc)", "dark", icon="left"):
            self._leave()
        tools, news = rest._replace(w=rest.w - CORNER_WIDTH - 6).cut_right(230, 8)
        rules, tools = tools.place(tools.w, 34).cut_right(58, 6)
        self._draw_news(ui, news)
        ending = "Why it stopped" if self.flow.stall else "Final count"
        if not self._told_of_end:
            self._draw_tools(ui, tools)
        elif ui.button(tools, ending, "primary", key=pygame.K_RETURN):
            self._show_end()
        if ui.button(rules, "Rules", "dark", key=pygame.K_h):
            self.app.push(Reader(f"How to play {self.caption}", self.flow.table.help()))

    def _draw_tools(self, ui: Ui, box: Box) -> None:
        flow = self.flow
        undo, pause, speed, skip = box.columns(4, 5)
        if ui.button(undo, "Undo (U)", "dark", icon="undo", key=pygame.K_u, enabled=flow.can_undo):
            self._undo()
        self._draw_pace(ui, pause, speed, skip)

    def _draw_pace(self, ui: Ui, pause: Box, speed: Box, skip: Box) -> None:
        flow = self.flow
        label, icon = ("Carry on (P)", "play") if flow.paused else ("Pause (P)", "pause")
        if ui.button(pause, label, "primary" if flow.paused else "dark", icon=icon, key=pygame.K_p):
            flow.paused = not flow.paused
        if ui.button(speed, f"{self.speed:g}×".replace("0.5", "½"), "dark"):
            self.speed = SPEEDS[(SPEEDS.index(self.speed) + 1) % len(SPEEDS)]
        if ui.button(skip, "Skip ahead (S)", "dark", icon="step", key=pygame.K_s):
            flow.skip()

    def _draw_news(self, ui: Ui, box: Box) -> None:
        history = self.flow.history
        line = history[-1] if history else f"{self.caption}. Press H to see how to play."
        touch = ui.touch(box, "What has happened")
        ui.rect(box, theme.SMOKE, 10)
        room = box.inset(12, 1)
        style = theme.STRONG if len(ui.wrap(line, room.w, theme.STRONG)) <= 2 else theme.TAG
        ui.paragraph(line, room, style, theme.GOLD if touch.hovered else theme.PAPER, "left")
        ui.focus_ring(touch, box)
        if touch.clicked or ui.shortcut(pygame.K_l):
            lines = [Section("", line) for line in history[::-1] or ["Nothing yet."]]
            self.app.push(Reader("What has happened, latest first", lines))

    def _draw_foot(self, ui: Ui, foot: Box) -> None:
        status = f"{'Replay, seed' if self.flow.replaying else 'Seed'} {self.flow.session.seed}"
        colour = theme.CREAM_SOFT
        for mark in self.flow.session.verification.marks:
            status, colour = f"{mark}. {status}", theme.GOLD
        if self.flow.save_fault:
            status, colour = f"Not saved! {status}", theme.GOLD
        taken = ui.text(status, foot, theme.SMALL, colour, "right")
        foot = foot._replace(w=foot.w - taken.w - 12)
        if self.flow.paused:
            tab, foot = foot.cut_left(210, 14)
            ui.rect(tab.inset(0, -3), theme.GOLD, 12)
            ui.text("Paused. Press P to carry on", tab, theme.STRONG, anchor="centre")
        ui.hints(self.keys, foot)

    def _show_end(self) -> None:
        flow, session = self.flow, self.flow.session
        if flow.stall:
            kept = "" if flow.save_fault else "\n\nThe game is saved."
            message = f"{flow.stall[0].upper()}{flow.stall[1:]}.{kept}"
            self.app.push(Dialog("The game has stopped", message, {"Leave": self._leave}))
            return
        answers: dict[str, Callable[[], None]] = {
            "Play again": lambda: self._follow_with(Session(session.game, session.seats)),
            "Watch the replay": lambda: self._follow_with(session),
            "Leave": self._leave,
        }
        self.app.push(Standings(flow, answers, self._draw_beneath_count))

    def _draw_beneath_count(self, ui: Ui) -> tuple[Box, Box] | None:
        self.draw(Ui(ui.surface))
        return self.flow.table.count_places(_parts(ui.box)[1])

    def _follow_with(self, session: AnySession) -> None:
        screen = GameScreen(session)
        screen.speed = self.speed
        self.ask_to_leave(lambda: self.app.replace(self, screen))
