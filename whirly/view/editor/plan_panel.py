"""The card that holds the plan: stages above, tools beside, and notices below."""

from whirly.track.model import stage_keys
from whirly.view.editor import stage_list
from whirly.view.editor.commands import Commands
from whirly.view.editor.glyphs import Glyph, draw_glyph, line
from whirly.view.editor.notice_bar import draw_notice_bar
from whirly.view.editor.notices import Notices
from whirly.view.editor.panels import NOTICES
from whirly.view.editor.plan_marks import PlanMarks
from whirly.view.editor.race_stats import RaceStats
from whirly.view.editor.stages import stage_editor
from whirly.view.editor.tabs import tab, tab_face
from whirly.view.editor.tools import TOOLS
from whirly.view.kit import Box, Ui, theme
from whirly.view.kit.box import Anchor

_ARROW = [
    (-0.45, 0.8),
    (0.6, -0.1),
    (0.08, -0.18),
    (0.34, -0.72),
    (0.14, -0.8),
    (-0.1, -0.28),
    (-0.45, -0.6),
]
_SELECT: Glyph = (line(_ARROW, 0.08, filled=True),)
_IMPORT: Glyph = (
    line([(-0.6, -0.8), (-0.6, 0.8), (0.2, 0.8), (0.6, 0.4), (0.6, -0.8), (-0.6, -0.8)], 0.16),
    line([(-0.3, -0.42), (-0.1, 0.15), (0.1, -0.3), (0.3, 0.05)], 0.16),
)
_TOOL_HEIGHT = 46
# A stage's tab: with its kind's name, and with its glyph in place of that.
_NAMED, _PICTURED = 62, 38


class PlanPanel:
    def __init__(self, commands: Commands, notices: Notices) -> None:
        self._commands, self._notices = commands, notices
        self._plan, self._state, self._pointer = commands.plan, commands.state, commands.pointer
        self._marks = PlanMarks(self._plan, self._pointer, notices)

    def draw(self, ui: Ui, box: Box, stats: RaceStats | None) -> None:
        plan, trial = self._plan, self._commands.trial
        ui.panel(box)
        top, rest = box.cut_top(40)
        has_notices = NOTICES not in self._commands.panels.folded or self._state.is_locked
        notices, rest = rest.cut_bottom(60 if has_notices else 8)
        tools, view = rest.cut_left(54)
        switch, stages = top.inset(8, 7).cut_right(84, 10)
        plan.place(ui, view, hold=bool(self._pointer.drag))
        with ui.clipped(view):
            if trial:
                trial.draw(ui.surface, plan.table_camera)
            else:
                self._commands.picture.draw(ui, stats)
                if not self._state.is_locked:
                    self._marks.draw(ui)
            self._draw_captions(ui, view.inset(6))
        self._draw_view_buttons(ui, view.inset(6).place(3 * 26 + 2 * 3, 28, "bottomright"))
        self._draw_stages(ui, stages)
        self._state.snap = ui.toggle(switch, "Snap", self._state.snap)
        self._draw_tools(ui, tools.inset(3, 0))
        if has_notices:
            draw_notice_bar(ui, notices, self._state, self._notices)

    def _draw_stages(self, ui: Ui, row: Box) -> None:
        """Their tabs lose their names, and then their glyphs, as more are added."""
        state, commands = self._state, self._commands
        stages = [keys for _, keys in stage_keys(state.sketch)]
        if len(stages) > 1:
            cell, row = row.cut_left(32, 3)
            if tab(ui, cell, "All", chosen=state.overview, label="Whole course"):
                commands.show_course()
        width = min((row.w - 26 * stage_list.has_room(state)) / len(stages) - 2, _NAMED)
        faulty = {notice.stage for notice in self._notices.listed if notice.is_fault}
        for index, keys in enumerate(stages):
            cell, row = row.cut_left(width, 2)
            editor, chosen = stage_editor(keys), index == state.stage and not state.overview
            clicked, ink = tab_face(
                ui,
                cell,
                f"Stage {index + 1}",
                chosen=chosen,
                faulty=index in faulty and len(stages) > 1,
            )
            if width >= _NAMED - 8:
                ui.text(f"{index + 1} {editor.title}", cell, theme.TAG, ink, "centre")
            elif width >= _PICTURED:
                ui.text(str(index + 1), cell.moved(-9, 0), theme.TAG, ink, "centre")
                draw_glyph(ui, editor.glyph, cell.moved(7, 0).centre, 15, ink)
            else:
                ui.text(str(index + 1), cell, theme.TAG, ink, "centre")
            if clicked:
                commands.show_stage(index)
        if stage_list.has_room(state):
            is_named = row.w >= 84
            cell = row.cut_left(84 if is_named else 26)[0]
            clicked, ink = tab_face(ui, cell, "Add a stage", chosen=False, flat=True)
            ui.icon("plus", (cell.x + 13, cell.centre[1]), 13, theme.TEAL)
            if is_named:
                ui.text("Add stage", cell.cut_left(23)[1], theme.TAG, theme.TEAL)
            elif cell.contains(ui.mouse):
                ui.tip = "Add a stage", cell
            if clicked:
                commands.ask_for_stage()

    def _draw_tools(self, ui: Ui, box: Box) -> None:
        commands, chosen = self._commands, self._pointer.tool
        count = len(TOOLS) + 2
        first, *cells, last = box._replace(h=min(box.h, count * _TOOL_HEIGHT)).rows(count, 1)
        if _tool_button(ui, first, "Select", "V", _SELECT, chosen=chosen is None):
            commands.choose_tool(None)
        for tool, cell in zip(TOOLS, cells, strict=True):
            if _tool_button(ui, cell, tool.name, tool.key, tool.glyph, chosen=tool is chosen):
                commands.choose_tool(tool)
        if _tool_button(ui, last, "Import", "I", _IMPORT, chosen=False):
            commands.ask_for_drawing()

    def _draw_view_buttons(self, ui: Ui, box: Box) -> None:
        out, closer, fit = box.columns(3, 3)
        steps = -ui.button(out, "Zoom out", "dark", icon="minus")
        if steps := steps + ui.button(closer, "Zoom in", "dark", icon="plus"):
            self._plan.zoom(steps)
        if ui.button(fit, "Fit the view", "dark", icon="expand"):
            self._plan.fit()

    def _draw_captions(self, ui: Ui, box: Box) -> None:
        plan, state, tool, trial = self._plan, self._state, self._pointer.tool, self._commands.trial
        advice = "Click a stage to edit it" if state.overview else tool.advice if tool else ""
        _caption(ui, box, trial.caption if trial else advice, "topleft")
        if plan.box.contains(ui.mouse) and not (trial or state.overview):
            x, y = plan.grid.point(plan.to_world(ui.mouse))
            grid = f"   {plan.grid.step:g} mm grid" if state.snap else ""
            _caption(ui, box, f"x {x:g}   y {y:g}{grid}", "bottomleft")


def _tool_button(ui: Ui, box: Box, name: str, key: str, glyph: Glyph, *, chosen: bool) -> bool:
    clicked, ink = tab_face(ui, box, name, chosen=chosen, flat=True)
    words, picture = box.inset(0, 2).cut_bottom(15)
    draw_glyph(ui, glyph, picture.moved(0, 1).centre, min(picture.h - 2, 22), ink)
    ui.text(name, words, theme.TAG, ink, "centre")
    if box.contains(ui.mouse):
        ui.tip = f"{name} ({key})", Box(box.right + 44, box.centre[1] + 18, 0, 0)
    return clicked


def _caption(ui: Ui, box: Box, text: str, anchor: Anchor) -> None:
    if text:
        pane = box.place(min(ui.measure(text, theme.SMALL) + 18, box.w), 22, anchor)
        ui.rect(pane, theme.SMOKE, 7)
        ui.text(text, pane.inset(6, 0), theme.SMALL, theme.PAPER, "centre")
