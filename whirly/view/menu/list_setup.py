"""What the set-up screens share: a list as it is typed, the same as it was read, and options."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pygame

from whirly.formats.names.entries import Entry, ListError
from whirly.formats.names.read import ENCODINGS, LIST_LIMIT
from whirly.view.kit import (
    Box,
    Dialog,
    Look,
    Screen,
    TextEntry,
    Ui,
    clipboard,
    entrant_looks,
    page,
    theme,
)
from whirly.view.kit.choosers import FileChooser, OptionChooser
from whirly.view.kit.controls import COMMAND, ENTER_KEYS
from whirly.view.kit.listing import cells, draw_name, section
from whirly.view.menu.roster import Roster
from whirly.words import plural

_SUFFIXES = (".txt", ".csv", ".tsv", ".xlsx", ".ods", ".xls")
_PLACEHOLDER = "Ann\nBoris\nChen*3\n\nOne name a line, or a table from a spreadsheet. Chen*3 {}."
_ADVICE = "Type, paste or open a list, or drop its file here. Its order gives nobody an edge."


class ListSetup(Screen, ABC):
    """`thrice` finishes a sentence about what Chen*3 does."""

    heading: str  # of the panel of options
    onward = "Next", "right"  # the main button, and its icon
    resting = True

    def __init__(self, roster: Roster, thrice: str) -> None:
        self.roster = roster
        self.keys = (("Ctrl+Enter", self.onward[0]), ("Ctrl+V", "Paste names"))
        self.entry = TextEntry(
            roster.text, placeholder=_PLACEHOLDER.format(thrice), multiline=True, limit=LIST_LIMIT
        )
        self._looked_at: tuple[Sequence[Entry], list[Look]] = (), []

    @property
    def unnamed(self) -> int:
        """The numbered marbles that race if there is no list."""
        return 0

    def looks_of(self, entries: Sequence[Entry]) -> list[Look]:
        """Each row's marble, as it will race."""
        return entrant_looks(entries)

    @abstractmethod
    def draw_options(self, ui: Ui, box: Box) -> None: ...

    @abstractmethod
    def remember(self) -> None: ...

    @abstractmethod
    def next_screen(self) -> Screen: ...

    def closed(self) -> None:
        self.remember()

    def draw(self, ui: Ui) -> None:
        left, middle, right = page(ui, self, self.caption).columns(3, 14)
        self._draw_text(ui, section(ui, left, "Names"))
        self._draw_reading(ui, middle)
        button, options = section(ui, right, self.heading).cut_bottom(54, theme.GAP)
        self.draw_options(ui, options)
        label, icon = self.onward
        if ui.button(button, label, "primary", icon=icon, key=pygame.K_RETURN):
            self._go_on()
        elif self.controls.escaped:  # what was typed is remembered, so one press is enough
            self.back()

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.DROPFILE:
            self.load(Path(event.file))
        elif event.type == pygame.KEYDOWN and event.mod & COMMAND:
            if event.key == pygame.K_v:
                self._paste()
            elif event.key in ENTER_KEYS:
                self._go_on()

    def load(self, path: Path, encoding: str | None = None) -> None:
        try:
            self.roster.load(path, encoding)
        except ListError as error:
            if error.option != "encoding":
                raise
            answers = {"Pick the encoding": partial(self._pick_encoding, path), "Cancel": None}
            self.app.push(Dialog("That list cannot be read yet", error.in_window, answers))
        else:
            self._put(self.roster.text)

    def _go_on(self) -> None:
        self.remember()
        self.app.push(self.next_screen())

    def _paste(self) -> None:
        if pasted := clipboard.paste().strip("\r\n"):
            self._put("\n".join(filter(None, (self.entry.text.rstrip("\r\n "), pasted))))
        else:
            self.app.toast("There is no text on the clipboard")

    def _put(self, text: str) -> None:
        """Through the entry's own editing, so that Ctrl+Z brings the old list back."""
        self.entry.select_all()
        self.entry.insert(text)
        self.roster.text = self.entry.text

    def _pick_encoding(self, path: Path) -> None:
        title, chosen = "Which alphabet is it in?", partial(self.load, path)
        self.app.push(OptionChooser(title, ENCODINGS, self.roster.encoding, chosen))

    def _draw_text(self, ui: Ui, box: Box) -> None:
        buttons, box = box.cut_bottom(theme.CONTROL_HEIGHT, 8)
        advice, box = box.cut_bottom(2 * theme.SMALL.line, 6)
        ui.entry(box, "Names", self.entry, invalid=bool(self.roster.reading.fault))
        self.roster.text = self.entry.text
        ui.paragraph(_ADVICE, advice, theme.SMALL, theme.INK_SOFT)
        clear, buttons = buttons.cut_right(40, 8)
        browse, paste = buttons.columns(2, 8)
        if ui.button(browse, "Open", icon="folder"):
            self.app.push(FileChooser("Open a list of names", _SUFFIXES, self.load))
        if ui.button(paste, "Paste", icon="copy"):
            self._paste()
        if ui.button(clear, "Clear", icon="trash", enabled=bool(self.entry.text)):
            self.roster.clear()
            self._put("")

    def _draw_reading(self, ui: Ui, panel: Box) -> None:
        (names, fault, _), unnamed = self.roster.reading, self.unnamed
        if self.roster.is_empty and unnamed:
            entries = [Entry(f"marble {number + 1}") for number in range(unnamed)]
            self._draw_entries(ui, section(ui, panel, plural(unnamed, "marble")), entries)
            return
        box = self._draw_choices(ui, section(ui, panel, "What was read"))
        if names:
            summary, box = box.cut_top(20, 4)
            ui.text(names.summary, summary, theme.STRONG, theme.TEAL)
            self._draw_entries(ui, self._draw_notes(ui, box), names.entries)
        elif fault:
            ui.paragraph(fault, box, theme.BODY, theme.BAD)
        else:
            ui.paragraph("No names yet.", box, theme.BODY, theme.INK_SOFT, "centre")

    def _draw_choices(self, ui: Ui, box: Box) -> Box:
        roster = self.roster
        names, _, columns = roster.reading
        if columns:
            row, box = _choice_row(ui, box, "Column")
            labels: dict[str | None, str] = {each.key: each.label for each in columns}
            present = names.column if names else None
            label = labels.get(present, "Automatic" if names else "Pick one")
            if ui.button(row, label, "plain" if names else "primary", icon="down"):
                chosen = partial(setattr, roster, "column")
                title = "Which column holds the names?"
                options = {None: "Let Whirly choose", **labels} if roster.column else labels
                self.app.push(OptionChooser(title, options, present, chosen))
        if roster.file:
            row, box = _choice_row(ui, box, "Alphabet")
            if ui.button(row, ENCODINGS.get(roster.encoding or "", "Pick one"), icon="down"):
                self._pick_encoding(roster.file)
        return box

    def _draw_notes(self, ui: Ui, box: Box) -> Box:
        if not (notes := self.roster.notes):
            return box
        lines = min(len(ui.wrap(notes[0], box.w - 16, theme.SMALL)), 4) + (len(notes) > 1)
        slip, box = box.cut_top(lines * theme.SMALL.line + 10, 6)
        touch = ui.touch(slip, "Read the notes")
        ui.rect(slip, theme.lighten(theme.GOLD, 0.55 if touch.hovered else 0.68), 8)
        words = slip.inset(8, 5)
        if len(notes) > 1:
            more, words = words.cut_bottom(theme.SMALL.line)
            ui.text(f"Click for {plural(len(notes) - 1, 'more note')}", more, theme.TAG)
        ui.paragraph(notes[0], words, theme.SMALL)
        ui.focus_ring(touch, slip, 8)
        if touch.clicked:
            self.app.push(Dialog("About this list", "\n\n".join(notes)))
        return box

    def _draw_entries(self, ui: Ui, box: Box, entries: Sequence[Entry]) -> None:
        if self._looked_at[0] is not entries and self._looked_at[0] != entries:
            self._looked_at = entries, self.looks_of(entries)
        for number, row in cells(ui, box, "Marbles", len(entries), 28):
            entry = entries[number]
            details = [entry.team or "", f"×{entry.tickets:,}" * (entry.tickets > 1)]
            detail = " ".join(filter(None, details))
            used = ui.text(detail, row, theme.SMALL, theme.INK_SOFT, "right", room=row.w * 0.4)
            near = [each.name for each in entries[max(number - 8, 0) : number + 8]]
            label = row.cut_right(used.w, 6)[1]
            draw_name(ui, label, entry.name, self._looked_at[1][number], among=near)


def _choice_row(ui: Ui, box: Box, label: str) -> tuple[Box, Box]:
    row, box = box.cut_top(34, 8)
    heading, row = row.cut_left(68)
    ui.text(label, heading, theme.STRONG)
    return row, box
