"""The card that holds the plan: tools above, notices below, and the view's own buttons."""

from dataclasses import replace

from whirly.view.editor.notice_bar import draw_notice_bar
from whirly.view.editor.notices import Notices
from whirly.view.editor.plan_picture import PlanPicture
from whirly.view.editor.plan_view import PlanView
from whirly.view.editor.race_stats import RaceStats
from whirly.view.editor.tools import ADVICE, TOOLS
from whirly.view.editor.trial import start_trial, trial_caption
from whirly.view.kit import Box, Ui, theme
from whirly.view.kit.box import Anchor
from whirly.view.race.player import RacePlayer


class PlanPanel:
    def __init__(self, plan: PlanView, notices: Notices) -> None:
        self.trial: RacePlayer | None = None
        self._plan, self._state, self._notices = plan, plan.state, notices
        self._picture = PlanPicture(plan, notices)

    def start_trial(self, *, thunderball: bool) -> None:
        assert self._state.now.track
        self._plan.choose("Select")
        field = replace(self._state.field, thunderball=thunderball)
        self.trial = start_trial(self._state.now.track, field, self._picture.speedway)

    def update(self, dt: float) -> None:
        """Any change to the track ends a test race."""
        if self.trial and self.trial.race.track is not self._state.now.track:
            self.trial = None
        if self.trial:
            self.trial.update(dt)

    def draw(self, ui: Ui, box: Box, study: RaceStats | None) -> None:
        plan = self._plan
        ui.panel(box)
        tools, rest = box.cut_top(42)
        notices, view = rest.cut_bottom(60)
        plan.place(ui, view)
        with ui.clipped(view):
            if self.trial:
                self.trial.draw(ui.surface, plan.camera)
            else:
                self._picture.draw(ui, study)
            self._draw_captions(ui, view.inset(6))
        self._draw_tools(ui, tools.inset(8, 6))
        self._draw_view_buttons(ui, view.inset(6).place(3 * 26 + 2 * 3, 28, "bottomright"))
        draw_notice_bar(ui, notices, self._state, self._notices)

    def _draw_tools(self, ui: Ui, box: Box) -> None:
        plan, state = self._plan, self._state
        tool = ui.choice(box.place(248, box.h, "left"), TOOLS, plan.tool)
        if tool != plan.tool:
            self.trial = None
            plan.choose(tool)
        switch = box.place(90, box.h, "right")
        state.snap = ui.toggle(switch, "Snap", state.snap)
        if state.snap:
            step = f"{plan.grid.step:g} mm grid"
            ui.text(step, (switch.x - 8, box.centre[1]), theme.SMALL, theme.INK_SOFT, "right")

    def _draw_view_buttons(self, ui: Ui, box: Box) -> None:
        out, closer, fit = box.columns(3, 3)
        steps = -ui.button(out, "Zoom out", "dark", icon="minus")
        if steps := steps + ui.button(closer, "Zoom in", "dark", icon="plus"):
            self._plan.zoom(steps)
        if ui.button(fit, "Fit the track", "dark", icon="expand"):
            self._plan.fit()

    def _draw_captions(self, ui: Ui, box: Box) -> None:
        plan = self._plan
        _caption(ui, box, trial_caption(self.trial) if self.trial else ADVICE[plan.tool], "topleft")
        if plan.box.contains(ui.mouse) and not self.trial:
            x, y = plan.grid.point(plan.to_world(ui.mouse))
            _caption(ui, box, f"x {x:g}   y {y:g}", "bottomleft")


def _caption(ui: Ui, box: Box, text: str, anchor: Anchor) -> None:
    if text:
        pane = box.place(min(ui.measure(text, theme.SMALL) + 18, box.w), 22, anchor)
        ui.rect(pane, theme.SMOKE, 7)
        ui.text(text, pane.inset(6, 0), theme.SMALL, theme.PAPER, "centre")
