"""Is this track fair? A batch of races in other processes, with its verdict as it forms."""

import math
from collections.abc import Sequence

from whirly.lab.fairness.batch import FairnessBatch
from whirly.lab.fairness.findings import Findings
from whirly.lab.fairness.plan import make_plan
from whirly.lab.fairness.summary import figures
from whirly.lab.fairness.verdict import Contender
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
    "inconclusive": ("Too close to call", "help", theme.WARNING),
}


class CheckScreen(Screen):
    def __init__(self, card: TrackCard, field: Field) -> None:
        self.caption, self._card = f"Is {card.title} fair?", card
        by = "slot" if len(field.entrants) <= _MOST_SINGLE_SLOTS else "quarter"
        self.batch = FairnessBatch(make_plan(card.track, field, seed=None, by=by))
        self.findings: Findings | None = None
        self._warnings = [window_text(str(warning)) for warning in track_warnings(card.track)]
        self._stale, self._judged = math.inf, 0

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
            self.findings, self._stale = Findings(self.batch), 0.0
            self._judged = self.batch.tally.races
        self.resting = not self.running

    def draw(self, ui: Ui) -> None:
        side, space = page(ui, self, self.caption).cut_right(260, 14)
        verdict, chart = space.cut_top(168, 14)
        self._draw_verdict(ui, verdict)
        by, field = self.batch.plan.by, self.batch.plan.field
        marbles = plural(len(field.entrants), "marble") + " and the Thunderball" * field.thunderball
        box = section(ui, chart, f"Wins by {by} of the launcher", marbles)
        note, box = box.cut_bottom(theme.SMALL.line, 4)
        tolerance = self.batch.plan.tolerance
        key = (
            f"The band is fair: within {tolerance:.0%} of an equal share. Whiskers show the doubt."
        )
        ui.text(key, note, theme.SMALL, theme.INK_SOFT, "centre")
        if self.findings and self.findings.tally.decided:
            _draw_chart(ui, box, self.findings.asked[0].contenders, tolerance)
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
        reason = _reason(findings)
        height = len(ui.wrap(reason, box.w - 12)) * theme.BODY.line
        with ui.scroll(box, "Verdict", height) as content:
            ui.paragraph(reason, content._replace(w=box.w - 12))

    def _draw_side(self, ui: Ui, box: Box) -> None:
        tune, box = box.cut_bottom(44, 8)
        if ui.button(tune, "Tune this track", "chosen", icon="pencil"):
            self.app.replace(self, modes.editor(self._card.source))
        row, box = box.cut_bottom(34, 8)
        if not self._warnings:
            ui.text("Its shape gives no warning.", row, theme.BODY, theme.GOOD, "centre")
        elif ui.button(row, plural(len(self._warnings), "warning"), icon="alert"):
            self.app.push(Dialog("Warnings about its shape", "\n".join(self._warnings)))
        for figure in figures(self.findings) if self.findings else ():
            row, box = box.cut_top(40, 8)
            upper, lower = row.rows(2)
            value = ui.text(figure.value, row, theme.HEADING, theme.INK, "right")
            ui.text(figure.label, upper, theme.STRONG, room=row.w - value.w - 6)
            ui.text(figure.note, lower, theme.SMALL, theme.INK_SOFT, room=row.w - value.w - 6)


def _progress_words(races: int, expected: int) -> str:
    if not races:
        return "Getting ready. The very first check takes up to a minute to start."
    return f"{races:,} of about {expected:,} races. It stops as soon as the answer is known."


def _reason(findings: Findings) -> str:
    ruling = next((r for r in findings.asked if r.verdict == findings.standing), findings.asked[0])
    reason = f"{ruling.reason[0].upper()}{ruling.reason[1:]} {findings.cause(ruling)}"
    if findings.standing == "biased":
        reason += " Marbles are shuffled into the slots, so every name still has the same chance."
    return window_text(" ".join(f"{findings.unsoundness} {reason}".split()))


def _draw_chart(ui: Ui, box: Box, contenders: Sequence[Contender], tolerance: float) -> None:
    """Each bar is a win rate as a multiple of its fair share, front of the launcher first."""
    labels, box = box.cut_bottom(16, 2)
    axis, box = box.inset(0, 4).cut_left(34, 6)
    step = 0.5 if max(each.ratio for each in contenders) < 3 else 2
    top = max(step * math.ceil(max(each.ratio for each in contenders) / step + 0.2), 1.5)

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
        bar = span(column.place(min(0.66 * column.w, 60), column.h), 0, each.ratio)
        fill(bar, theme.TOMATO if each.outside else theme.TEAL)
        whisker = column.place(1.5, column.h)
        fill(span(whisker, each.rate.low / each.share, each.rate.high / each.share), theme.INK)
        ui.text(
            str(number), (column.centre[0], labels.centre[1]), theme.TAG, theme.INK_SOFT, "centre"
        )
        if column.contains(ui.mouse):
            ui.tip = (f"{each.label.capitalize()}: {each.ratio:.2f} times its share", bar)
