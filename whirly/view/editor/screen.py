"""The track editor's screen: its layout, its keys, and the order of things in a frame."""

import time
from collections.abc import Callable

import pygame

from whirly.files.text import Source
from whirly.track.catalog import DEFAULT_TRACK, find_track
from whirly.view.editor import prompts
from whirly.view.editor.boxes import Boxes
from whirly.view.editor.document import Document
from whirly.view.editor.figures_panel import FiguresPanel
from whirly.view.editor.inspector import Inspector
from whirly.view.editor.keys import KEYS, key_action
from whirly.view.editor.live import LiveFigures
from whirly.view.editor.notices import Notices
from whirly.view.editor.plan_panel import PlanPanel
from whirly.view.editor.plan_view import PlanView
from whirly.view.editor.side_view import SideView
from whirly.view.editor.state import EditorState
from whirly.view.editor.tools import Tool
from whirly.view.kit import CORNER_WIDTH, Box, Screen, Ui, corner_buttons, theme

_WATCH_SECONDS = 0.15
# In the middle of a drag, races start once the track has been still for this long.
_STILL_SECONDS = 0.15


def editor_screen(source: Source = DEFAULT_TRACK) -> "EditorScreen":
    """Raises WhirlyError if the file cannot be read as a track at all. Other faults are shown."""
    return EditorScreen(Document(find_track(source)))


class EditorScreen(Screen):
    keys = KEYS

    def __init__(self, document: Document) -> None:
        self.document = document
        self.state = EditorState(document)
        self.boxes = Boxes()
        self.live = LiveFigures()
        self.notices = Notices(self.state)
        self.plan = PlanView(self.state)
        self.plan_panel = PlanPanel(self.plan, self.notices)
        self.side_view = SideView(self.state, self.notices)
        self._inspector = Inspector(self.state, self.boxes)
        self._figures = FiguresPanel(self.state, self.boxes, self.live)
        self._watched = self._changed = time.monotonic()
        self._seen = document.now
        self._raced: object = None
        self._left_by_choice = False

    def resumed(self) -> None:
        self._let_go()

    def closed(self) -> None:
        self.live.close()
        self.notices.close()
        if self.document.is_unsaved and not self._left_by_choice:
            prompts.rescue(self.document)

    def update(self, dt: float) -> None:
        document, now = self.document, time.monotonic()
        if drag := self.plan.drag or self.side_view.drag:
            drag.update()
        elif now - self._watched > _WATCH_SECONDS:
            self._watched = now
            self._watch()
        if document.now is not self._seen:
            self._seen, self._changed = document.now, now
            self.state.select(self.state.part, self.state.point)
        if not drag or now - self._changed > _STILL_SECONDS:
            self._race()
        self.live.poll()
        self.notices.poll()
        self.plan_panel.update(dt)
        self.caption = f"{'*' * document.is_unsaved}{document.path.name}"

    def draw(self, ui: Ui) -> None:
        self.boxes.settle(ui.controls)
        ui.table()
        bar, rest = ui.box.inset(12, 10).cut_top(36, 8)
        hints, rest = rest.cut_bottom(18, 8)
        figures, rest = rest.cut_right(244, 8)
        middle, plan = rest.cut_right(236, 8)
        profile, inspector = middle.cut_top(150 + (middle.h - 510) / 3, 8)
        self._draw_bar(ui, bar)
        self.plan_panel.draw(ui, plan, self.live.edited.main if self.live.edited else None)
        self.side_view.draw(ui, profile)
        self._inspector.draw(ui, inspector)
        self._figures.draw(ui, figures)
        more, hints = hints.cut_right(78)
        ui.hints(self.keys, hints)
        ui.hints([("F1", "All keys")], more)

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.KEYDOWN:
            self._key(event.key, event.mod)
        elif event.type == pygame.MOUSEBUTTONDOWN:
            self._press(event.pos, event.button)
        elif event.type == pygame.MOUSEMOTION:
            self.plan.move(event.pos)
            if self.side_view.drag:
                self.side_view.drag.move(event.pos)
        elif event.type == pygame.MOUSEBUTTONUP:
            self.plan.release(event.pos)
            self.side_view.let_go()
        elif event.type == pygame.MOUSEWHEEL and self.plan.box.contains(self.controls.mouse):
            self.plan.zoom(event.y, self.controls.mouse)

    def back(self) -> None:
        """Escape ends whatever is under way before it leaves."""
        if drag := self.plan.drag or self.side_view.drag:
            drag.abandon()
            self.plan.drag = self.side_view.drag = None
        elif self.plan_panel.trial:
            self.plan_panel.trial = None
        elif self.plan.tool != "Select":
            self.plan.choose("Select")
        else:
            super().back()

    def ask_to_leave(self, leave: Callable[[], None]) -> None:
        def leave_by_choice() -> None:
            self._left_by_choice = True
            leave()

        self._finish_input()
        if self.document.is_unsaved:
            prompts.ask_before_leaving(self.app, self.document, leave_by_choice)
        else:
            leave()

    def choose_tool(self, tool: Tool) -> None:
        self.plan_panel.trial = None
        self.plan.choose(tool)

    def restructure(self, step: Callable[[], None]) -> None:
        """Undo, redo or delete: parts may go, so a wall that is being drawn ends first."""
        self.plan.new_wall = None
        step()
        self.state.select(self.state.part, self.state.point)

    def toggle_trial(self) -> None:
        if self.plan_panel.trial:
            self.plan_panel.trial = None
        else:
            self.start_trial(thunderball=self.state.thunderball)

    def start_trial(self, *, thunderball: bool) -> None:
        if self.document.now.track:
            self.plan_panel.start_trial(thunderball=thunderball)
        else:
            self.app.toast("Mend the track's faults before racing it")

    def _draw_bar(self, ui: Ui, bar: Box) -> None:
        document = self.document
        corner_buttons(ui, self, bar)
        back, bar = bar._replace(w=bar.w - CORNER_WIDTH - 16).cut_left(84, 14)
        race, bar = bar.cut_right(116, 6)
        save, bar = bar.cut_right(134 if document.is_shipped else 84, 16)
        history, title = bar.cut_right(2 * 38 + 4, 10)
        undo, redo = history.columns(2, 4)
        if ui.button(back, "Back", "dark", icon="left"):
            super().back()
        name = ui.text(
            document.path.name, title, theme.HEADING, theme.PAPER, room=title.w - 70, shadow=True
        )
        if document.is_unsaved:
            ui.text("Unsaved", (name.right + 10, title.centre[1] + 1), theme.STRONG, theme.GOLD)
        if ui.button(undo, "Undo", "dark", icon="undo", enabled=document.can_undo):
            self.restructure(document.undo)
        if ui.button(redo, "Redo", "dark", icon="redo", enabled=document.can_redo):
            self.restructure(document.redo)
        if ui.button(save, "Save a copy" if document.is_shipped else "Save", icon="save"):
            prompts.save(self.app, document)
        label, icon = ("Stop", "square") if self.plan_panel.trial else ("Test race", "play")
        if ui.button(race, label, "primary", icon=icon):
            self.toggle_trial()

    def _press(self, mouse: tuple[float, float], button: int) -> None:
        self._let_go()
        trial = self.plan_panel.trial
        if self.plan.box.contains(mouse):
            if trial and button == pygame.BUTTON_LEFT and self.plan.target(mouse):
                trial = self.plan_panel.trial = None
            self.plan.press(mouse, button, editing=trial is None)
        elif self.side_view.box.contains(mouse) and button == pygame.BUTTON_LEFT:
            self.side_view.press(mouse)

    def _key(self, key: int, mod: int) -> None:
        if action := key_action(self, key, mod):
            self._finish_input()
            action()

    def _race(self) -> None:
        document, state = self.document, self.state
        wanted = document.now, document.saved, state.marbles, state.thunderball
        if wanted != self._raced:
            self._raced = wanted
            self.live.show(document.now.track, document.saved.track, state.field)

    def _watch(self) -> None:
        clash = self.document.clash
        if self.document.watch():
            self.plan.new_wall = None
            self.app.toast(f"{self.document.path.name} changed on disk, and was loaded again")
        elif self.document.clash and self.document.clash != clash:
            self.plan.new_wall = None
            prompts.ask_about_clash(self.app, self.document)

    def _finish_input(self) -> None:
        self._let_go()
        if self.controls.typing:
            self.controls.focus = None
        self.boxes.accept()

    def _let_go(self) -> None:
        self.plan.let_go()
        self.side_view.let_go()
