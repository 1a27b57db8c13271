"""Is this track fair? A batch of races in other processes, with its verdict as it forms."""

import math
from collections.abc import Sequence

from whirly.lab.fairness import summary
from whirly.lab.fairness.figures import race_figures
from whirly.lab.fairness.plan import make_plan
from whirly.lab.fairness.run import FairnessBatch
from whirly.lab.fairness.verdict import Contender
from whirly.lab.fields import field_words
from whirly.lab.questions import QUESTIONS, Question
from whirly.lab.wording import sentence_case
from whirly.racing.field import Field
from whirly.track.warnings import track_warnings
from whirly.view.background import Job, in_batch
from whirly.view.kit import Box, Colour, Dialog, Screen, Ui, ease, page, theme, window_text
from whirly.view.kit.listing import section
from whirly.view.menu import modes
from whirly.view.tracks.cards import TrackCard
from whirly.words import plural

_REFRESH_SECONDS = 0.5
# Judging more slots than this one by one would take hours.
_MOST_SINGLE_SLOTS = 24
_VERDICTS = {
    "fair": ("Fair", "check", theme.GOOD),
    "biased": ("Not fair", "close", theme.BAD),
    "not sound": ("Marbles get stuck", "alert", theme.BAD),
    "inconclusive": ("Unclear", "help", theme.WARNING),
}
_SHORT_VERDICTS = {"fair": "fair", "biased": "not fair", "inconclusive": "unclear"}


class Findings:
    """What the screen shows of a batch, worked out once and not in every frame."""

    def __init__(self, batch: FairnessBatch) -> None:
        self.standing, self.rulings = batch.standing, batch.jury.rulings()
        self.figures = [figure for figure in race_figures(batch) if figure.text]
        words = [
            summary.answer(batch).partition(": ")[2],
            summary.advice(batch),
            *summary.causes(batch),
        ]
        if self.standing == "biased":
            words.append("Marbles are shuffled into the slots, so every name has the same chance.")
        self.reason = window_text(sentence_case(" ".join(filter(None, words))))


class CheckScreen(Screen):
    def __init__(self, card: TrackCard, field: Field) -> None:
        self.caption, self._card = f"Is {card.title} fair?", card
        by = "slot" if len(field.entrants) <= _MOST_SINGLE_SLOTS else "quarter"
        self.batch = FairnessBatch(make_plan(card.track, field, seed=None, by=by))
        self.findings: Findings | None = None
        self.chosen: Question | None = None
        self._warnings = [window_text(str(warning)) for warning in track_warnings(card.track)]
        self._stale, self._judged, self._figures_height = math.inf, 0, 0.0

    @property
    def running(self) -> bool:
        return self._races.running

    def opened(self) -> None:
        self._races = Job(in_batch(self.batch.job, range(self.batch.plan.races), self.batch.take))

    def closed(self) -> None:
        self._races.cancel()

    def update(self, dt: float) -> None:
        self._stale += dt
        if self._races.poll() and self._races.error:
            self.app.replace(self, Dialog("The check failed", window_text(self._races.error)))
            return
        if self.batch.finished:
            self._races.cancel()
        is_due = self._stale > _REFRESH_SECONDS or not self.running
        if self.batch.tally.races > self._judged and is_due:
            self.findings, self._stale = Findings(self.batch.as_it_stands()), 0.0
            self._judged = self.batch.tally.races
        self.resting = not self.running

    def draw(self, ui: Ui) -> None:
        side, space = page(ui, self, self.caption).cut_right(260, 14)
        verdict, chart = space.cut_top(168, 14)
        self._draw_verdict(ui, verdict)
        self._draw_questions(ui, chart)
        self._draw_side(ui, section(ui, side, "The races"))

    def _draw_verdict(self, ui: Ui, panel: Box) -> None:
        ui.panel(panel)
        heading, box = panel.inset(18, 14).cut_top(40, 8)
        races, findings = self.batch.tally.races, self.findings
        if self.running or findings is None:
            ui.text("Racing…" if self.running else "Stopped", heading, theme.TITLE)
            if self.running and ui.button(heading.place(96, 36, "right"), "Stop"):
                self._races.cancel()
            bar, box = box.cut_top(10, 10)
            expected = self.batch.expected_races
            ui.progress_bar(bar, races / expected)
            ui.paragraph(_progress_words(races, expected), box, theme.BODY, theme.INK_SOFT)
            return
        title, icon, colour = _VERDICTS[findings.standing]
        mark, words = heading.cut_left(36, 10)
        ui.circle(mark.centre, 18, colour)
        ui.icon(icon, mark.centre, 20, theme.WHITE)
        ui.text(title, words, theme.TITLE, colour)
        ui.text(f"after {plural(races, 'race')}", words, theme.BODY, theme.INK_SOFT, "right")
        reason = findings.reason
        height = len(ui.wrap(reason, box.w - 12)) * theme.BODY.line
        with ui.scroll(box, "Verdict", height) as content:
            ui.paragraph(reason, content._replace(w=box.w - 12))

    def _draw_questions(self, ui: Ui, panel: Box) -> None:
        """A button for each question gives its verdict, and chooses the chart."""
        plan = self.batch.plan
        box = section(ui, panel, f"By {plan.by} of the launcher", field_words(plan.field))
        buttons, box = box.cut_top(34, 8)
        note, box = box.cut_bottom(theme.SMALL.line, 4)
        key = f"The band is fair: within {plan.tolerance:.0%} of a share. Whiskers show the doubt."
        ui.text(key, note, theme.SMALL, theme.INK_SOFT, "centre")
        if not self.findings:
            return
        rulings = self.findings.rulings
        surest = max(rulings.values(), key=lambda ruling: ruling.least_bias)
        shown = self.chosen if self.chosen in rulings else surest.question
        for (question, ruling), cell in zip(
            rulings.items(), buttons.columns(len(rulings), 8), strict=True
        ):
            label = f"{QUESTIONS[question].title}: {_SHORT_VERDICTS[ruling.verdict]}"
            icon = _VERDICTS[ruling.verdict][1]
            if ui.button(cell, label, "chosen" if question == shown else "quiet", icon=icon):
                self.chosen = question
        if rulings[shown].bias:
            _draw_chart(ui, box, rulings[shown].contenders, plan.tolerance)

    def _draw_side(self, ui: Ui, box: Box) -> None:
        tune, box = box.cut_bottom(44, 8)
        if ui.button(tune, "Tune this track", "chosen", icon="pencil"):
            self.app.replace(self, modes.editor(self._card.source))
        row, box = box.cut_bottom(34, 8)
        if not self._warnings:
            ui.text("Its shape gives no warning.", row, theme.BODY, theme.GOOD, "centre")
        elif ui.button(row, plural(len(self._warnings), "warning"), icon="alert"):
            self.app.push(Dialog("Warnings about its shape", "\n".join(self._warnings)))
        with ui.scroll(box, "Figures", self._figures_height) as content:
            top = content.y
            for figure in self.findings.figures if self.findings else ():
                row, content = content._replace(h=10 * box.h).cut_top(20)
                ui.text(figure.label, row, theme.STRONG)
                ui.text(figure.text, row, theme.STRONG, theme.TEAL, "right")
                lines = len(ui.wrap(figure.note, row.w, theme.SMALL))
                note, content = content.cut_top(lines * theme.SMALL.line, 10)
                ui.paragraph(figure.note, note, theme.SMALL, theme.INK_SOFT)
            self._figures_height = content.y - top


def _progress_words(races: int, expected: int) -> str:
    if not races:
        return "Getting ready. The very first check takes up to a minute to start."
    return f"{races:,} of about {expected:,} races. It stops as soon as the answer is known."


def _draw_chart(ui: Ui, box: Box, contenders: Sequence[Contender], tolerance: float) -> None:
    """Each bar is a rate as a multiple of its fair share, front of the launcher first."""
    labels, box = box.cut_bottom(16, 2)
    axis, box = box.inset(0, 4).cut_left(34, 6)
    tallest = max(each.ratio.value for each in contenders)
    step = 0.5 if tallest < 3 else 2
    top = max(step * math.ceil(tallest / step + 0.2), 1.5)

    def span(column: Box, low: float, high: float) -> Box:
        upper, lower = (box.bottom - box.h * ease.clamp(ratio / top) for ratio in (high, low))
        return Box(column.x, upper, column.w, max(lower - upper, 1))

    def fill(area: Box, colour: Colour) -> None:
        ui.surface.fill(colour, ui.pixels(area))

    fill(span(box, 1 - tolerance, 1 + tolerance), theme.lighten(theme.GOOD, 0.72))
    for tick in (step * number for number in range(round(top / step) + 1)):
        fill(line := span(box, tick, tick), theme.EDGE)
        ui.text(f"{tick:g}×", (axis.right, line.y), theme.TAG, theme.INK_SOFT, "right")
    columns = box.columns(len(contenders))
    for number, (each, column) in enumerate(zip(contenders, columns, strict=True), 1):
        bar = span(column.place(min(0.66 * column.w, 60), column.h), 0, each.ratio.value)
        fill(bar, theme.TOMATO if each.outside else theme.TEAL)
        whisker = column.place(1.5, column.h)
        fill(span(whisker, each.ratio.low, each.ratio.high), theme.INK)
        ui.text(
            str(number), (column.centre[0], labels.centre[1]), theme.TAG, theme.INK_SOFT, "centre"
        )
        if column.contains(ui.mouse):
            ui.tip = (f"{each.label.capitalize()}: {each.ratio.value:.2f} times its share", bar)
