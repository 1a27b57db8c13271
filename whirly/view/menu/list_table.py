"""A list's text shown as a table, with no e-mail addresses, and a question about it."""

import csv
import re
from collections.abc import Callable
from functools import lru_cache

from whirly.formats.names.entries import ListError, Option
from whirly.formats.names.headings import MAYBE_NAMES, says
from whirly.formats.names.identity import without_addresses
from whirly.formats.names.rows import SEPARATORS, Row, cleaned, rows_of
from whirly.view.kit import Box, Ui, theme
from whirly.words import plural

QUESTIONS: dict[Option, str] = {
    "column": "Where are the names?",
    "tickets": "Are these tickets?",
    "repeats": "What do the repeats mean?",
    "where": "Who is in?",
    "encoding": "Which spelling is right?",
}
_ROW, _WIDEST_COLUMN, _NUMBERS = 24, 170, 34


def draw_table(ui: Ui, box: Box, text: str, question: ListError | None) -> None:
    """The rows that raise the question are marked, and the columns that it is about come first."""
    rows, lines = _rows(text), set(question.lines if question else ())
    ui.rect(box, theme.WHITE, 9)
    box = box.inset(5)
    widths = _widths(ui, rows, question, box.w - _NUMBERS - 10)
    if hidden := max((len(row.cells) for row in rows[:40]), default=0) - len(widths):
        foot, box = box.cut_bottom(20)
        more = f"and {plural(hidden, 'more column')}"
        ui.text(more, foot.inset(6, 0), theme.SMALL, theme.INK_SOFT, "right")
    if ui.controls.memory.get("question") is not question:
        first = next((i for i, row in enumerate(rows) if row.number in lines), 0)
        ui.controls.memory["question"] = question
        ui.controls.memory["scroll", "Table"] = max((first + 3) * _ROW - box.h, 0)
    for i, place in ui.rows(box, "Table", len(rows), _ROW):
        row = rows[i]
        if row.number in lines or i % 2:
            marked = theme.lighten(theme.GOLD, 0.55)
            ui.rect(place.inset(0, 1), marked if row.number in lines else theme.PAPER, 5)
        number, place = place.cut_left(_NUMBERS - 8, 8)
        ui.text(str(row.number), number, theme.TAG, theme.INK_SOFT, "right", room=_NUMBERS)
        if len(row.filled) == 1 and row.cells[0]:
            ui.text(row.cells[0][:120], place, theme.SMALL)
            continue
        for column, width in widths.items():
            cell, place = place.cut_left(width - 12, 12)
            ui.text(row.cell(column)[:60], cell, theme.SMALL)


def draw_question(
    ui: Ui, box: Box, question: ListError, answer: Callable[[Option, tuple[str, ...]], object]
) -> None:
    cause = question.in_window[:1].upper() + question.in_window[1:] + "."
    box = box.cut_top(ui.paragraph(cause, box._replace(h=6 * theme.BODY.line)), 12)[1]
    choices = [*question.choices.items()]
    for number, row in ui.rows(box, "Answers", len(choices), 46):
        values, label = choices[number]
        if ui.button(row.inset(4), label_of(question.option, values, label)):
            answer(question.option, values)


def label_of(option: Option, values: tuple[str, ...], label: str) -> str:
    """A column is known by its heading, and then by its first cells."""
    if option in ("column", "tickets") and label.endswith("…"):
        heading = without_addresses(values[0])
        return f"{'Column ' * bool(re.fullmatch(r'[0-9+]+', heading))}{heading}: {label}"
    return label[:1].upper() + label[1:]


@lru_cache(maxsize=2)
def _rows(text: str) -> list[Row]:
    text = without_addresses(cleaned(text))
    separator = "\t" if "\t" in text else max(SEPARATORS, key=text.count)
    try:
        return rows_of(text, separator)
    except csv.Error:
        return [Row(number, [line], [line]) for number, line in enumerate(text.split("\n"), 1)]


def _widths(ui: Ui, rows: list[Row], question: ListError | None, room: float) -> dict[int, float]:
    """The width of each column that fits."""
    top = [row for row in rows[:40] if len(row.filled) > 1]
    asked = {re.split("!?=", values[0])[0] for values in (question.choices if question else ())}

    def importance(column: int) -> tuple[bool, bool]:
        cells = [row.cell(column) for row in top[:8]]
        return not any(says(cell, MAYBE_NAMES) for cell in cells), asked.isdisjoint(cells)

    columns = range(max((len(row.cells) for row in rows[:40]), default=0))
    ordered = sorted(columns, key=importance)
    widths = {}
    for column in [*ordered[:2], *sorted(ordered[2:], key=lambda each: importance(each)[1])]:
        widest = max((ui.measure(row.cell(column)[:40], theme.SMALL) for row in top), default=0)
        width = min(widest + 16, _WIDEST_COLUMN, room)
        if width >= min(widest + 16, 70):
            widths[column], room = width, room - width
    return dict(sorted(widths.items()))
