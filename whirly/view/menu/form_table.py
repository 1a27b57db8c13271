"""History's table of the casts' marbles, the most successful first."""

from statistics import fmean

from whirly.history.form import Form, podiums, recent_form
from whirly.racing.casts import MOST_IN_CASTS, member_called
from whirly.view.kit import Box, Ui, entrant_looks, theme
from whirly.view.kit.listing import draw_name, draw_places

_ROW, _FIGURE, _PLACES = 36, 76, 250
_HEADINGS = "Races", "Wins", "Podiums"


class FormTable:
    def __init__(self) -> None:
        self.rows = [
            (name, entrant_looks([member.entrant])[0], form)
            for name, form in sorted(recent_form().items(), key=lambda each: _rank(each[1]))
            if (member := member_called(name))
        ]

    def draw(self, ui: Ui, box: Box) -> None:
        heading, box = box.cut_top(24, 2)
        _, figures, places = _columns(heading)
        for words, cell in zip((*_HEADINGS, "Latest places"), (*figures, places), strict=True):
            ui.text(words, cell, theme.SMALL, theme.INK_SOFT, "centre")
        for number, row in ui.rows(box, "Form", len(self.rows), _ROW):
            name, look, form = self.rows[number]
            label, figures, places = _columns(row._replace(w=heading.w))
            draw_name(ui, label, name, look, theme.Style("bold", 18))
            for count, cell in zip((len(form), form.count(1), podiums(form)), figures, strict=True):
                ui.text(str(count), cell, theme.STRONG, theme.INK, "centre")
            draw_places(ui, places.inset(14, 7), form)


def _rank(form: Form) -> tuple[int, int, float]:
    return -form.count(1), -podiums(form), fmean(place or MOST_IN_CASTS for place in form)


def _columns(row: Box) -> tuple[Box, list[Box], Box]:
    places, rest = row.cut_right(_PLACES)
    figures, label = rest.cut_right(_FIGURE * len(_HEADINGS))
    return label.inset(8, 0), figures.columns(len(_HEADINGS)), places
