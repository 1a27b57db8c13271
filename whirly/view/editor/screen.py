"""The track editor's screen: its layout, its keys, and the order of things in a frame."""

import time
from collections.abc import Callable
from functools import partial

import pygame

from whirly.files.text import Source
from whirly.track.library import DEFAULT_TRACK, find_track
from whirly.view.editor import prompts
from whirly.view.editor.bench import Bench
from whirly.view.editor.boxes import Boxes
from whirly.view.editor.document import Document
from whirly.view.editor.figures_panel import FiguresPanel
from whirly.view.editor.inspector import Inspector
from whirly.view.editor.live import LiveFigures
from whirly.view.editor.marks import LAYERS
from whirly.view.editor.notices import Notices
from whirly.view.editor.plan import Plan
from whirly.view.editor.plan_panel import PlanPanel
from whirly.view.editor.side_view import SideView
from whirly.view.editor.tools import Tool
from whirly.view.kit import CORNER_WIDTH, Box, Screen, Ui, corner_buttons, theme
from whirly.view.kit.controls import COMMAND, ENTER_KEYS

_WATCH_SECONDS = 0.15
# In the middle of a drag, races start once the track has been still for this long.
_STILL_SECONDS = 0.15
_TOOL_KEYS: dict[int, Tool] = {
    pygame.K_v: "Select", pygame.K_p: "Peg", pygame.K_w: "Wall", pygame.K_s: "Spiral",
}  # fmt: skip
_ARROWS = {
    pygame.K_LEFT: (-1, 0),
    pygame.K_RIGHT: (1, 0),
    pygame.K_UP: (0, 1),
    pygame.K_DOWN: (0, -1),
}
_ZOOM_KEYS = {
    pygame.K_EQUALS: 1, pygame.K_PLUS: 1, pygame.K_KP_PLUS: 1,
    pygame.K_MINUS: -1, pygame.K_KP_MINUS: -1,
}  # fmt: skip


def editor_screen(source: Source = DEFAULT_TRACK) -> "EditorScreen":
    """Raises WhirlyError if the file cannot be read as a track at all. Other faults are shown."""
    return EditorScreen(Document(find_track(source)))


class EditorScreen(Screen):
    keys = (
        ("Space", "Test race"),
        ("T", "With the Thunderball"),
        ("P W S", "Peg, wall, spiral"),
        ("V", "Select"),
        ("Del", "Delete"),
        ("G", "Snap"),
        ("Ctrl+Z", "Undo"),
        ("Ctrl+S", "Save"),
        ("1 2 3", "Travel, collide and stall overlays"),
        ("Ctrl+Y", "Redo"),
        ("Ctrl+D", "Duplicate"),
        ("Arrows", "Nudge; further with Shift"),
        ("Wheel + -", "Zoom"),
        ("Right drag", "Pan"),
        ("0", "Fit the track"),
        ("Enter", "End a wall, or set a value"),
        ("[ ]", "Slower or faster test race"),
        ("Esc", "Cancel, then go back"),
    )

    def __init__(self, document: Document) -> None:
        self.document = document
        self.bench = Bench(document)
        self.boxes = Boxes()
        self.live = LiveFigures()
        self.notices = Notices(self.bench)
        self.plan = Plan(self.bench)
        self.plan_panel = PlanPanel(self.plan, self.notices)
        self.side_view = SideView(self.bench, self.notices)
        self._inspector = Inspector(self.bench, self.boxes)
        self._figures = FiguresPanel(self.bench, self.boxes, self.live)
        self._watched = self._changed = time.monotonic()
        self._seen = document.now
        self._raced: object = None

    def resumed(self) -> None:
        self._let_go()

    def closed(self) -> None:
        self.live.close()
        self.notices.close()

    def update(self, dt: float) -> None:
        document, now = self.document, time.monotonic()
        if drag := self.plan.drag or self.side_view.drag:
            drag.update()
        elif now - self._watched > _WATCH_SECONDS:
            self._watched = now
            self._watch()
        if document.now is not self._seen:
            self._seen, self._changed = document.now, now
            self.bench.select(self.bench.part, self.bench.point)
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
        self.plan_panel.draw(ui, plan, self.live.edited and self.live.edited.main)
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
        self._finish_input()
        if self.document.is_unsaved:
            prompts.ask_before_leaving(self.app, self.document, leave)
        else:
            leave()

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
            self._travel(document.undo)
        if ui.button(redo, "Redo", "dark", icon="redo", enabled=document.can_redo):
            self._travel(document.redo)
        if ui.button(save, "Save a copy" if document.is_shipped else "Save", icon="save"):
            prompts.save(self.app, document)
        label, icon = ("Stop", "square") if self.plan_panel.trial else ("Test race", "play")
        if ui.button(race, label, "primary", icon=icon):
            self._toggle_trial()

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
        action = self._command(key, mod) if mod & COMMAND else self._plain_key(key, mod)
        if action:
            self._finish_input()
            action()

    def _command(self, key: int, mod: int) -> Callable[[], object] | None:
        undo, redo = (
            partial(self._travel, step) for step in (self.document.undo, self.document.redo)
        )
        return {
            pygame.K_s: partial(prompts.save, self.app, self.document),
            pygame.K_z: redo if mod & pygame.KMOD_SHIFT else undo,
            pygame.K_y: redo,
            pygame.K_d: self.bench.duplicate,
        }.get(key)

    def _plain_key(self, key: int, mod: int) -> Callable[[], object] | None:
        bench, plan, trial = self.bench, self.plan, self.plan_panel.trial
        if key in _TOOL_KEYS or (key in ENTER_KEYS and plan.new_wall):
            return partial(self._choose, _TOOL_KEYS.get(key, "Select"))
        if key in _ZOOM_KEYS:
            return partial(plan.zoom, _ZOOM_KEYS[key])
        if key in _ARROWS:
            step = (plan.grid.step if bench.snap else 1) * (10 if mod & pygame.KMOD_SHIFT else 1)
            return partial(bench.nudge, *(step * way for way in _ARROWS[key]))
        if pygame.K_1 <= key <= pygame.K_3:
            return partial(bench.layers.symmetric_difference_update, {LAYERS[key - pygame.K_1]})
        if trial and key in (pygame.K_LEFTBRACKET, pygame.K_RIGHTBRACKET):
            return partial(trial.change_speed, 1 if key == pygame.K_RIGHTBRACKET else -1)
        return {
            pygame.K_SPACE: self._toggle_trial,
            pygame.K_t: partial(self._start_trial, thunderball=True),
            pygame.K_g: lambda: setattr(bench, "snap", not bench.snap),
            pygame.K_0: plan.fit,
            pygame.K_DELETE: partial(self._travel, bench.delete),
            pygame.K_BACKSPACE: partial(self._travel, bench.delete),
        }.get(key)

    def _choose(self, tool: Tool) -> None:
        self.plan_panel.trial = None
        self.plan.choose(tool)

    def _travel(self, step: Callable[[], None]) -> None:
        """A wall that is being drawn ends before the history moves."""
        self.plan.new_wall = None
        step()
        self.bench.select(self.bench.part, self.bench.point)

    def _toggle_trial(self) -> None:
        if self.plan_panel.trial:
            self.plan_panel.trial = None
        else:
            self._start_trial(thunderball=self.bench.thunderball)

    def _start_trial(self, *, thunderball: bool) -> None:
        if self.document.now.track:
            self.plan_panel.start_trial(thunderball=thunderball)
        else:
            self.app.toast("Mend the track's faults before racing it")

    def _race(self) -> None:
        document, bench = self.document, self.bench
        wanted = document.now, document.saved, bench.marbles, bench.thunderball
        if wanted != self._raced:
            self._raced = wanted
            self.live.show(document.now.track, document.saved.track, bench.field)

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
