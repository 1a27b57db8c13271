"""The track editor's screen: its layout, and the order of things in a frame."""

import time
from collections.abc import Callable
from pathlib import Path

import pygame

from whirly.formats.text import Source
from whirly.track.catalog import DEFAULT_TRACK, find_track
from whirly.view.editor import prompts
from whirly.view.editor.addresses import is_part
from whirly.view.editor.boxes import Boxes
from whirly.view.editor.commands import Commands
from whirly.view.editor.document import Document
from whirly.view.editor.figures_panel import FiguresPanel
from whirly.view.editor.inspector import Inspector
from whirly.view.editor.keys import KEYS, key_action
from whirly.view.editor.live import LiveFigures
from whirly.view.editor.notices import Notices
from whirly.view.editor.plan_panel import PlanPanel
from whirly.view.editor.recovery import Recovery
from whirly.view.editor.side_view import SideView
from whirly.view.editor.state import EditorState
from whirly.view.editor.top_bar import draw_top_bar
from whirly.view.kit import Box, Screen, Ui

_WATCH_SECONDS = 0.15
# In the middle of a drag, races and repainting wait until the track has been still for this long.
_STILL_SECONDS = 0.15


def editor_screen(source: Source = DEFAULT_TRACK) -> "EditorScreen":
    """Raises WhirlyError if the file cannot be read as a track at all. Other faults are shown."""
    return EditorScreen(Document(find_track(source)))


def new_track_screen(path: Path | None = None) -> "EditorScreen":
    """A bare bowl, to be saved at `path` or else among the user's tracks."""
    return EditorScreen(Document(path, is_new=path is not None))


class EditorScreen(Screen):
    keys = KEYS

    def __init__(self, document: Document) -> None:
        self.document = document
        self.state = EditorState(document)
        self.commands = Commands(self, self.state, EditorScreen)
        self.plan, self.pointer = self.commands.plan, self.commands.pointer
        self.boxes = Boxes()
        self.live = LiveFigures()
        self.notices = Notices(self.state)
        self.side_view = SideView(self.state, self.notices)
        self._plan_panel = PlanPanel(self.commands, self.notices)
        self._inspector = Inspector(self.commands, self.boxes)
        self._figures = FiguresPanel(self.state, self.boxes, self.live)
        self._recovery = Recovery(document)
        self._watched = self._changed = time.monotonic()
        self._seen = document.now
        self._raced: object = None
        self._left_by_choice = False

    def resumed(self) -> None:
        self._let_go()

    def closed(self) -> None:
        if self.document.is_unsaved and not self._left_by_choice:
            self._recovery.rescue()
        else:
            self._recovery.discard()
        self.live.close()
        self.notices.close()

    def covered(self) -> None:
        self._recovery.update(at_once=True)

    def update(self, dt: float) -> None:
        document, now = self.document, time.monotonic()
        if drag := self.pointer.drag or self.side_view.drag:
            drag.update()
        elif now - self._watched > _WATCH_SECONDS:
            self._watched = now
            self._watch()
            self._recovery.update()
        if document.now is not self._seen:
            self._seen, self._changed = document.now, now
        moving = drag.handle if drag and now - self._changed <= _STILL_SECONDS else None
        # A part is repainted where it stands, but a change of the floor repaints everything.
        self.commands.picture.is_held = moving is not None and not is_part(moving.part)
        if moving is None:
            self._race()
        self.live.poll()
        self.notices.poll()
        self.commands.update(dt)
        self.caption = f"{'*' * document.is_unsaved}{document.path.name}"

    def draw(self, ui: Ui) -> None:
        self.boxes.settle(ui.controls)
        ui.table()
        bar, rest = ui.box.inset(12, 10).cut_top(36, 8)
        hints, rest = rest.cut_bottom(18, 8)
        panels = self.commands.panels
        places = panels.places(rest, needs_settings=self.commands.proposal is not None)
        draw_top_bar(ui, bar, self, self.commands)
        self._plan_panel.draw(ui, places.plan, self.live.edited.main if self.live.edited else None)
        if places.profile and places.inspector:
            self.side_view.draw(ui, places.profile)
            self._inspector.draw(ui, places.inspector)
        else:
            self.side_view.box = Box(0, 0, 0, 0)
        if places.figures:
            self._figures.draw(ui, places.figures)
        hints = panels.draw_switches(ui, hints, self.notices)
        more, hints = hints.cut_right(86, 12)
        ui.hints(self.keys, hints)
        ui.hints([("F1", "All keys")], more)

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.KEYDOWN:
            if action := key_action(self.commands, event.key, event.mod):
                self._finish_input()
                action()
        elif event.type == pygame.MOUSEBUTTONDOWN:
            self._press(event.pos, event.button)
        elif event.type == pygame.MOUSEMOTION:
            self.pointer.move(event.pos)
            if self.side_view.drag:
                self.side_view.drag.move(event.pos)
        elif event.type == pygame.MOUSEBUTTONUP:
            self.pointer.release(event.pos)
            self.side_view.let_go()
        elif event.type == pygame.MOUSEWHEEL and self.plan.box.contains(self.controls.mouse):
            self.plan.zoom(event.y, self.controls.mouse)
        elif event.type == pygame.DROPFILE:
            self._finish_input()
            self.commands.take_dropped(Path(event.file))

    def back(self) -> None:
        """Escape ends whatever is under way before it leaves."""
        commands, pointer = self.commands, self.pointer
        if drag := pointer.drag or self.side_view.drag:
            drag.abandon()
            pointer.drag = self.side_view.drag = None
        elif pointer.band:
            pointer.band = None
        elif commands.trial or pointer.tool:
            commands.choose_tool(None)
        elif commands.proposal:
            commands.proposal.cancel()
        elif self.state.parts:
            self.state.select_parts(())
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

    def _press(self, mouse: tuple[float, float], button: int) -> None:
        self._let_go()
        is_left = button == pygame.BUTTON_LEFT
        if self.plan.box.contains(mouse):
            if self.commands.trial and is_left and self.pointer.target(mouse):
                self.commands.stop_trial()
            self.pointer.press(mouse, button, editing=self.commands.trial is None)
        elif self.side_view.box.contains(mouse) and is_left:
            self.side_view.press(mouse)

    def _race(self) -> None:
        document, state = self.document, self.state
        saved = None if document.is_new else document.saved.track
        wanted = document.now, saved, state.marbles, state.thunderball
        if wanted != self._raced:
            self._raced = wanted
            self.live.show(document.now.track, saved, state.field)

    def _watch(self) -> None:
        clash = self.document.clash
        if self.document.watch():
            self.app.toast(f"{self.document.path.name} changed on disk, and was loaded again")
        elif self.document.clash and self.document.clash != clash:
            prompts.ask_about_clash(self.app, self.document)

    def _finish_input(self) -> None:
        self._let_go()
        if self.controls.typing:
            self.controls.focus = None
        self.boxes.accept()

    def _let_go(self) -> None:
        self.pointer.let_go()
        self.side_view.let_go()
