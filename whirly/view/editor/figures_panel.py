"""The live figures beside the saved version's, and the choice of field and overlays."""

from collections.abc import Sequence
from contextlib import suppress

from whirly.lab.intervals import Estimate
from whirly.lab.questions import QUESTIONS, Question
from whirly.lab.wording import NO_VALUE, bias_words, interval, percent_up
from whirly.racing.field import MAX_MARBLES
from whirly.view.editor.boxes import Boxes
from whirly.view.editor.heatmaps import LAYERS
from whirly.view.editor.live import Column, LiveFigures
from whirly.view.editor.overlays import COLOURS
from whirly.view.editor.race_stats import Figures, LiveFigure, RaceStats
from whirly.view.editor.slot_chart import SERIES_COLOURS, draw_slot_chart
from whirly.view.editor.state import EditorState
from whirly.view.kit import Box, Ui, theme, window_text
from whirly.words import plural

_REFRESH_SECONDS = 0.25
_VERDICT_HEIGHT, _FIGURE_HEIGHT = 20, 32
# An open verdict shows how far off the worst slot can be, once that is less than this.
_WIDEST_BOUND = 0.5
_RACING = "Racing…"
_LEGEND = "Slot 1 starts in front. Lines: 95% intervals. Dashes: a fair share."
_WARMING = "Races come slowly until the fast engine has started…"
_VERDICTS = {
    "fair": ("Fair", theme.GOOD),
    "biased": ("Biased", theme.BAD),
    "inconclusive": ("Unclear", theme.INK_SOFT),
}
# The title, the figure, its format, its unit and its tip.
_ROWS = (
    (
        "Story",
        "story",
        ".2f",
        "",
        "How well the halfway standings foretell the finish: 0 is a lottery, and 1 a procession",
    ),
    ("Duration", "duration", ".1f", " s", "The median time until the race ends"),
    ("Taps", "taps", ".2f", "", "Taps that free a jam, in the mean race"),
    (
        "Stopped",
        "stops",
        ".1f",
        "",
        "Marbles that the Thunderball stops, in the mean race with it",
    ),
)


class FiguresPanel:
    def __init__(self, state: EditorState, boxes: Boxes, live: LiveFigures) -> None:
        self._state, self._boxes, self._live = state, boxes, live
        self._age = 0.0
        self._question: Question = "win"

    def draw(self, ui: Ui, box: Box) -> None:
        self._age = 0 if self._age >= _REFRESH_SECONDS else self._age + ui.dt
        ui.panel(box)
        ui.cover(box)
        field, rest = box.inset(12, 10).cut_top(56, 6)
        overlays, rest = rest.cut_bottom(46, 4)
        columns = self._live.edited, self._live.saved
        questions = self._questions(columns)
        self._question = self._question if self._question in questions else "win"
        height = _VERDICT_HEIGHT * len(questions) + _FIGURE_HEIGHT * len(self._figure_rows(columns))
        table, chart = rest.cut_bottom(36 + height, 4)
        self._draw_field(ui, field)
        self._draw_chart(ui, chart, [self._answering(column, self._question) for column in columns])
        self._draw_table(ui, table, columns)
        self._draw_overlay_switches(ui, overlays)

    def _figures(self, stats: RaceStats | None) -> Figures | None:
        return stats.figures(refresh=not self._age) if stats else None

    def _answering(self, column: Column | None, question: Question) -> Figures | None:
        if column is None:
            return None
        return self._figures(column.stops if question == "stopped" else column.main)

    def _questions(self, columns: Sequence[Column | None]) -> list[Question]:
        asked = {"win"} | {
            q for c in columns if c for q in (*c.main.jury.tests, *c.stops.jury.tests)
        }
        return [question for question in QUESTIONS if question in asked]

    def _figure_rows(self, columns: Sequence[Column | None]) -> list[tuple[str, ...]]:
        """Taps get a row only once there has been one."""
        tapped = any(column and max(column.main.tally.taps.counts, default=0) for column in columns)
        return [row for row in _ROWS if tapped or row[1] != "taps"]

    def _draw_field(self, ui: Ui, box: Box) -> None:
        state = self._state
        count, switch = box.rows(2, 4)
        ui.text("Marbles", count, theme.STRONG)
        less, rest = count.place(112, count.h, "right").cut_left(26, 3)
        more, entry = rest.cut_right(26, 3)
        state.marbles -= ui.button(
            less, "Fewer marbles", "quiet", icon="minus", enabled=state.marbles > 1
        )
        self._boxes.draw(ui, entry, "Marbles", str(state.marbles), self._set_marbles)
        has_room = state.marbles < MAX_MARBLES
        state.marbles += ui.button(more, "More marbles", "quiet", icon="plus", enabled=has_room)
        state.thunderball = ui.toggle(switch, "Thunderball", state.thunderball)

    def _set_marbles(self, text: str) -> None:
        with suppress(ValueError):
            self._state.marbles = min(max(int(text), 1), MAX_MARBLES)

    def _draw_chart(self, ui: Ui, box: Box, both: Sequence[Figures | None]) -> None:
        title, rest = box.cut_top(20, 6)
        caption, rest = rest.cut_bottom(2 * theme.SMALL.line, 0)
        ui.text(f"{QUESTIONS[self._question].noun.capitalize()} by slot", title, theme.LABEL)
        series = [_rates(figures, self._question) for figures in both]
        problem = self._problem(both[0])
        ink = theme.INK_SOFT if problem == _RACING else theme.BAD
        if not any(series):
            ui.paragraph(problem, rest._replace(h=rest.h + caption.h), theme.SMALL, ink, "centre")
            return
        slot = draw_slot_chart(ui, Box(rest.x + 28, rest.y, rest.w - 28, rest.h - 16), series)
        if slot is not None:
            lines = (interval(rates[slot] if rates else None) for rates in series)
            text = "Slot {}: {}\nSaved: {}".format(slot + 1, *lines)
            ui.paragraph(text, caption, theme.SMALL)
        elif problem:
            ui.paragraph(problem, caption, theme.SMALL, ink)
        else:
            text = _LEGEND if self._live.is_up_to_speed else _WARMING
            ui.paragraph(text, caption, theme.SMALL, theme.INK_SOFT)

    def _problem(self, figures: Figures | None) -> str:
        edited = self._live.edited
        if edited is None:
            return "No races until the faults are mended."
        if edited.main.error:
            return f"No races: {window_text(edited.main.error)}"
        if figures is None:
            return _RACING
        if figures.timed_out:
            return f"{figures.timed_out:,} of {plural(figures.races, 'race')} hit the time limit."
        none_yet = f"There have been no {QUESTIONS[self._question].noun} yet."
        return "" if _rates(figures, self._question) else none_yet

    def _draw_table(self, ui: Ui, box: Box, columns: Sequence[Column | None]) -> None:
        header, body = box.cut_top(34, 2)
        cells = header.cut_left(72)[1].columns(2)
        for title, colour, column, cell in zip(
            ("Now", "Saved"), SERIES_COLOURS, columns, cells, strict=True
        ):
            top, bottom = cell.rows(2)
            words = ui.text(title, top.moved(6, 0), theme.STRONG, anchor="centre")
            ui.rect(Box.at((words.x - 9, words.centre[1]), 9, 9), colour, 2)
            figures = self._figures(column.main if column else None)
            races = plural(figures.races, "race") if figures else NO_VALUE
            ui.text(races, bottom, theme.SMALL, theme.INK_SOFT, "centre")
        for question in self._questions(columns):
            row, body = body.cut_top(_VERDICT_HEIGHT)
            terms = QUESTIONS[question]
            if question == self._question:
                ui.rect(row, theme.PAPER_SHADE)
            if ui.touch(row, terms.title).clicked:
                self._question = question
            tip = (
                f"Fair: every slot is within 10% of its share of {terms.noun}. Click to chart them"
            )
            for column, cell in zip(columns, _draw_row(ui, row, terms.title, tip), strict=True):
                _draw_verdict(ui, cell, self._answering(column, question), question)
        for title, name, spec, unit, tip in self._figure_rows(columns):
            row, body = body.cut_top(_FIGURE_HEIGHT)
            for column, cell in zip(columns, _draw_row(ui, row, title, tip), strict=True):
                stats = (column.stops if name == "stops" else column.main) if column else None
                figures = self._figures(stats)
                _draw_figure(ui, cell, getattr(figures, name, None), spec, unit)
                if stats and stats.error and cell.contains(ui.mouse):
                    ui.tip = window_text(stats.error), row

    def _draw_overlay_switches(self, ui: Ui, box: Box) -> None:
        title, row = box.cut_top(18, 3)
        ui.text("Show where marbles", title, theme.SMALL, theme.INK_SOFT)
        for layer, cell in zip(LAYERS, row.columns(len(LAYERS), 4), strict=True):
            touch, is_on = ui.touch(cell, layer.capitalize()), layer in self._state.layers
            face = COLOURS[layer] if is_on else theme.EDGE if touch.hovered else theme.PAPER_SHADE
            ui.rect(cell, face, 7)
            mark, words = cell.inset(6, 0).cut_left(12, 3)
            ui.icon(
                "check" if is_on else "dot",
                mark.centre,
                13,
                theme.WHITE if is_on else COLOURS[layer],
            )
            ui.text(layer.capitalize(), words, theme.TAG, theme.WHITE if is_on else theme.INK)
            ui.focus_ring(touch, cell, 7)
            if touch.clicked:
                self._state.layers ^= {layer}


def _draw_row(ui: Ui, row: Box, title: str, tip: str) -> list[Box]:
    """Returns its two cells."""
    ui.rect(row._replace(h=1), theme.EDGE)
    label, rest = row.cut_left(72)
    ui.paragraph(title, label, theme.SMALL, theme.INK, "left")
    if row.contains(ui.mouse):
        ui.tip = tip, row
    return rest.inset(0, 1).columns(2)


def _rates(figures: Figures | None, question: Question) -> list[Estimate]:
    ruling = figures.rulings.get(question) if figures else None
    return [each.rate for each in ruling.contenders] if ruling and ruling.bias else []


def _draw_verdict(ui: Ui, cell: Box, figures: Figures | None, question: Question) -> None:
    """The worst slot's own departure is left out: noise alone makes it large on a fair track."""
    if figures is None or (ruling := figures.rulings.get(question)) is None:
        ui.text(NO_VALUE, cell, theme.STRONG, anchor="centre")
        return
    word, ink = _VERDICTS[ruling.verdict] if figures.is_sound else ("Times out", theme.BAD)
    bounds = ruling.bounds
    if word == "Unclear" and bounds and bounds.high < _WIDEST_BOUND:
        word = f"< {percent_up(bounds.high)}"
    ui.text(word, cell, theme.STRONG, ink, "centre")
    if bounds and cell.contains(ui.mouse):
        ui.tip = f"The worst slot is off its share by {bias_words(bounds)}", cell


def _draw_figure(ui: Ui, cell: Box, figure: LiveFigure | None, spec: str, unit: str) -> None:
    if figure and figure.interval and figure.interval.low < figure.interval.high:
        cell, bottom = cell.cut_top(17)
        low, high = figure.interval.low, figure.interval.high
        digits = spec if high < 10 else ".1f" if high < 100 else ".0f"
        bounds = f"{low:z{digits}} to {high:{digits}}"
        ui.text(bounds, bottom, theme.SMALL, theme.INK_SOFT, "centre")
    value = f"{figure.value:z{spec}}{unit}" if figure else NO_VALUE
    ui.text(value, cell, theme.STRONG, anchor="centre")
