"""The card below the speedway, which says what is wanted now and how the race ended."""

from collections.abc import Sequence

from whirly.games.derby.state import State
from whirly.view.games.derby.layout import Layout
from whirly.view.games.shared.naming import fit_sentence
from whirly.view.kit import Look, Ui, theme
from whirly.view.kit.ui import ButtonKind
from whirly.words import ordinal


class Panel:
    """Made afresh for each frame. Buttons take their room from the right of `body`."""

    def __init__(self, ui: Ui, layout: Layout, names: Sequence[str], looks: Sequence[Look]) -> None:
        self.ui, self._layout, self.names, self.looks = ui, layout, names, looks
        ui.panel(layout.prompt)
        self._head, self.body = layout.prompt.inset(14, 8).cut_top(26, 3)

    def heading(self, text: str) -> None:
        fits = self.ui.measure(text, theme.HEADING) <= self._head.w
        self.ui.text(text, self._head, theme.HEADING if fits else theme.LABEL)

    def address(self, seat: int, sentence: str) -> None:
        """A heading with this seat's badge, and its name at the `{}`."""
        mark, row = self._head.cut_left(22, 7)
        self.ui.badge(self.looks[seat], mark.centre, 11)
        styles = theme.HEADING, theme.LABEL
        text, style = fit_sentence(self.ui, sentence, self.names, seat, row.w, *styles)
        self.ui.text(text, row, style)

    def say(self, text: str) -> None:
        fits = len(self.ui.wrap(text, self.body.w)) <= 2
        style = theme.BODY if fits else theme.SMALL
        self.ui.paragraph(text, self.body, style, theme.INK_SOFT, "left")

    def button(
        self, label: str, hint: str, key: int, kind: ButtonKind = "primary", *, enabled: bool = True
    ) -> bool:
        """`hint` names the key, under the button."""
        width = max(self.ui.measure(label, theme.LABEL) + 28, 96)
        column, self.body = self.body.cut_right(width, 10)
        face, under = column.cut_top(40, 2)
        self.ui.text(hint, under, theme.TAG, theme.INK_SOFT, "centre")
        return self.ui.button(face, label, kind, key=key, enabled=enabled)

    def finishers(self, state: State, out: Sequence[int], stopped: Sequence[int]) -> None:
        """Every place in the race."""
        ui, count = self.ui, sum(state.heat.entries)
        paid = 1 if state.leaders else len(state.prizes)
        places = self._layout.finishers(count, paid)
        for place, (x, y) in reversed(list(enumerate(places))):
            placed = place < paid and not (stopped and place >= len(out))
            medal = theme.MEDALS[place] if placed and place < len(theme.MEDALS) else theme.EDGE
            ui.circle((x, y), 15 if placed else 12, medal)
            ui.circle((x, y), 11.5, theme.PAPER_SHADE)
            if place < len(out) + len(stopped):
                ui.badge(self.looks[[*out, *stopped][place]], (x, y), 12)
            if len(out) <= place < len(out) + len(stopped):
                ui.circle((x, y), 12.5, theme.faded(theme.PAPER, 0.55))
            if placed:
                ui.text(ordinal(place + 1), (x, y + 24), theme.TAG, theme.INK, "centre")
        if stopped:
            x, y = places[len(out)]
            ui.text(f"{len(stopped)} stopped", (x - 12, y + 24), theme.TAG, theme.BAD)
        elif count > paid and state.heat.thunderball is None and not state.leaders:
            x, y = places[-1]
            ui.text("Last", (x, y + 24), theme.TAG, theme.INK_SOFT, "centre")
