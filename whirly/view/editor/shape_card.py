"""The Shape button's card: a search for a fairer track, with the best so far beside the old one."""

from collections.abc import Callable
from functools import partial

import pygame

from whirly.lab.batches import Pool
from whirly.lab.tuning.plan import TuningPlan, make_plan
from whirly.lab.tuning.result import TuneResult
from whirly.lab.tuning.run import Tuning
from whirly.lab.tuning.shape import MOVED_PEGS, change_rows
from whirly.racing.field import Field
from whirly.track.course import compile_course
from whirly.track.model import Track, stage_keys
from whirly.track.rewrite import rewritten
from whirly.view.background import Job, Progress, Report, with_workers
from whirly.view.editor.edits import Edit
from whirly.view.kit import Box, Screen, Ui, theme, window_text
from whirly.view.kit.dialogs import card
from whirly.view.race.picture.miniature import course_picture, fit_course

_WIDTH, _PICTURE, _CHANGES, _LINES = 680, 240, 3, 5


def shape_plan(track: Track, field: Field) -> TuningPlan:
    marbles = [len(field.entrants)]
    return make_plan(
        track, goals=["fair"], marbles=marbles, thunderball=field.thunderball, shape=True
    )


class ShapeCard(Screen):
    """The track changes only when a shape is used, and then in one step that can be undone."""

    overlay = True

    def __init__(self, plan: TuningPlan, apply: Callable[[Edit], object]) -> None:
        self._plan, self._apply = plan, apply
        self.job = Job(with_workers(partial(_search, plan)))

    def closed(self) -> None:
        self.job.cancel()

    def update(self, dt: float) -> None:
        self.job.poll()

    def draw(self, ui: Ui) -> None:
        job, words_height = self.job, _LINES * theme.BODY.line
        result = None if job.running or job.error else job.result
        track, keys = (result.track, result.best) if result else job.progress.best or (None, {})
        title = f"A fairer shape for {self._plan.conditions[0]}"
        foot, box = card(ui, title, _WIDTH, _PICTURE + words_height + 100).cut_bottom(40, 12)
        words, box = box.cut_bottom(words_height, 12)
        rows = change_rows(self._plan.track, track)[:_CHANGES] if track else []
        now, best = box.columns(2, 16)
        _draw_track(ui, now, "Now", self._plan.track, [f"{name}: {was}" for name, was, _ in rows])
        caption = "The best found" if result else "The best so far"
        _draw_track(ui, best, caption, track, [f"{name}: {new}" for name, _, new in rows])
        headline, details = self._words(result)
        first, words = words.cut_top(theme.BODY.line, 2)
        ui.text(headline, first, theme.STRONG)
        ui.paragraph(details, words, theme.SMALL, theme.INK_SOFT)
        use, foot = foot.cut_right(160, theme.GAP)
        cancel, foot = foot.cut_right(96, 16)
        if job.running:
            ui.progress_bar(foot.place(foot.w, 10), job.progress.share or 0)
        if ui.button(cancel, "Cancel"):
            self.back()
        if ui.button(use, "Use this shape", "primary", key=pygame.K_RETURN, enabled=bool(track)):
            assert track
            self.app.remove(self)
            self._apply(lambda text: rewritten(text, track, keys))
            self.app.toast("The track has its new shape. Undo brings the old one back.")

    def _words(self, result: TuneResult | None) -> tuple[str, str]:
        if error := self.job.error:
            return "No shape was found.", window_text(error)
        if result:
            return result.headline, window_text(" ".join(result.findings[:2]))
        patience = "This takes a few minutes. A shape that you use sooner is not yet confirmed."
        return self.job.progress.note or "Starting the search.", patience


def _search(plan: TuningPlan, pool: Pool, report: Report) -> TuneResult:
    tuning = Tuning(plan)

    def advance(_: int) -> None:
        best, search = tuning.search.best, tuning.search
        tried = f"Searching. {search.trials} of {plan.trials} shapes have raced."
        note = "Confirming the best shape on fresh races." if search.finished else tried
        share = min(tuning.races / tuning.expected_races, 1)
        report(Progress(share, note, best and (best.track, best.values)))

    tuning.run(pool, advance)
    return tuning.result()


def _draw_track(ui: Ui, box: Box, caption: str, track: Track | None, facts: list[str]) -> None:
    """Pegs are too small to see at this size, so each has a ring round it."""
    label, box = box.cut_top(theme.BODY.line, 2)
    lines, box = box.cut_bottom(_CHANGES * theme.SMALL.line, 6)
    ui.text(caption, label, theme.TAG, theme.INK_SOFT, "centre")
    for fact, line in zip(facts, lines.rows(_CHANGES), strict=False):
        ui.text(fact, line, theme.SMALL, theme.INK, "centre")
    if not track:
        ui.text("None yet", box, theme.BODY, theme.INK_SOFT, "centre")
        return
    ui.image(course_picture(track, ui.pixels(box).size), box.centre)
    camera = fit_course(track, pygame.Rect(*box))
    for (_, keys), stage in zip(stage_keys(track), compile_course(track).stages, strict=True):
        for peg in keys.pegs[:MOVED_PEGS]:
            at = camera.to_screen((stage.origin[0] + peg.at[0], stage.origin[1] + peg.at[1]))
            ui.circle(at, peg.radius * camera.scale + 4, theme.GOLD, width=2)
