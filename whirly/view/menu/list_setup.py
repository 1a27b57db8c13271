"""What the set-up screens share: a list as it is typed, the same as it was read, and options."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pygame

from whirly.formats.names.entries import Answers, Entry, ListError
from whirly.formats.names.read import LIST_LIMIT
from whirly.racing.casts import MOST_IN_CASTS
from whirly.store.lists import KeptList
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
from whirly.view.menu.cast_picker import CastPicker, cast_title, chosen_cast, field_of, looks_in
from whirly.view.menu.kept_lists import KeptLists
from whirly.view.menu.list_table import QUESTIONS, draw_question, draw_table, label_of
from whirly.view.menu.roster import Roster
from whirly.words import plural

_SUFFIXES = (".txt", ".csv", ".tsv", ".xlsx", ".ods", ".xls")
_PLACEHOLDER = "Heron\nLynx\nOtter*3\n\nOne name a line, or a table from a spreadsheet. Otter*3 {}."
_MOST_TYPED = 8  # characters in one frame
_ADVICE = "Type, paste or open a list, or drop its file here. Its order gives nobody an edge."


class ListSetup(Screen, ABC):
    """`thrice` finishes a sentence about what Otter*3 does."""

    heading: str  # of the panel of options
    onward = "Next", "right"  # the main button, and its icon
    offers_proof = False  # a second button, which sets `proving`
    proving = False
    resting = True

    def __init__(self, roster: Roster, thrice: str) -> None:
        self.roster = roster
        self.keys = (("Ctrl+Enter", self.onward[0]), ("Ctrl+V", "Paste names"))
        self.entry = TextEntry(
            roster.text, placeholder=_PLACEHOLDER.format(thrice), multiline=True, limit=LIST_LIMIT
        )
        self._looked_at: tuple[Sequence[Entry], list[Look]] = (), []
        self._typing = False  # the text is shown as it is, even if it holds addresses

    @property
    def unnamed(self) -> int:
        """How many marbles race if there is no list."""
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
        question = self.roster.reading.question
        if question and not self._typing:
            self._draw_source(ui, left._replace(w=middle.right - left.x))
            box = section(ui, right, QUESTIONS[question.option])
            draw_question(ui, self._draw_choices(ui, box), question, self.roster.answer)
            if self.controls.escaped:
                self.back()
            return
        self._draw_source(ui, left)
        self._draw_reading(ui, middle)
        button, options = section(ui, right, self.heading).cut_bottom(54, theme.GAP)
        self.draw_options(ui, options)
        label, icon = self.onward
        if self.offers_proof:
            proof, button = button.cut_left(button.w * 0.42, 8)
            if ui.button(proof, "With proof…"):
                self._go_on(proving=True)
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
            spellings = {values[0]: label for values, label in error.choices.items()}
            chosen = partial(self.load, path)
            self.app.push(OptionChooser(QUESTIONS["encoding"], spellings, None, chosen))
        else:
            self._put(self.roster.text)

    def _take(self, kept: KeptList) -> None:
        self.roster.take(kept)
        self._put(kept.text)

    def _go_on(self, *, proving: bool = False) -> None:
        self.proving = proving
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
        self.roster.edit(self.entry.text)
        self._typing = False

    def _draw_source(self, ui: Ui, panel: Box) -> None:
        roster = self.roster
        buttons, box = section(ui, panel, "Names").cut_bottom(theme.CONTROL_HEIGHT, 8)
        lists = panel.inset(16, 14).place(150, 28, "topright")
        if ui.button(lists, roster.name or "Your lists", "quiet", icon="save"):
            self.app.push(KeptLists(roster, self._take))
        advice, box = box.cut_bottom(2 * theme.SMALL.line, 6)
        _, fault, question, private = roster.reading
        if (question or private) and not self._typing:
            draw_table(ui, box, roster.text, question)
            edit, advice = advice.cut_right(84, 8)
            hidden = "E-mail addresses are hidden. Editing shows them." * private
            ui.paragraph(hidden, advice, theme.SMALL, theme.INK_SOFT, "left")
            self._typing = ui.button(edit.inset(0, 2), "Edit", "quiet", icon="pencil")
        else:
            self._draw_entry(ui, box, invalid=bool(fault))
            ui.paragraph(_ADVICE, advice, theme.SMALL, theme.INK_SOFT)
        clear, buttons = buttons.cut_right(40, 8)
        browse, paste = buttons.columns(2, 8)
        if ui.button(browse, "Open", icon="folder"):
            self.app.push(FileChooser("Open a list of names", _SUFFIXES, self.load))
        if ui.button(paste, "Paste", icon="copy"):
            self._paste()
        if ui.button(clear, "Clear", icon="trash", enabled=bool(self.entry.text)):
            self._take(KeptList("", ""))

    def _draw_entry(self, ui: Ui, box: Box, *, invalid: bool) -> None:
        had_addresses = self.roster.reading.has_addresses
        if ui.entry(box, "Names", self.entry, invalid=invalid):
            is_pasted = abs(len(self.entry.text) - len(self.roster.text)) > _MOST_TYPED
            self.roster.edit(self.entry.text)
            self._typing = had_addresses or not is_pasted
            if not self._typing and self.roster.reading.has_addresses:
                ui.rect(box, theme.WHITE, 9)  # or this one frame would show them

    def _draw_reading(self, ui: Ui, panel: Box) -> None:
        (names, fault, question, _), unnamed = self.roster.reading, self.unnamed
        if self.roster.is_empty and unnamed:
            self._draw_cast(ui, panel, unnamed)
            return
        title = QUESTIONS[question.option] if question else "Who is in"
        box = self._draw_choices(ui, section(ui, panel, title))
        if names:
            present = self.roster.present
            summary, box = box.cut_top(20)
            ui.text(present.summary, summary, theme.STRONG, theme.TEAL)
            hint, box = box.cut_top(20, 4)
            out = len(
                {each.name for each in names.entries} & self.roster.out if self.roster.out else ()
            )
            words = (
                f"{out:,} left out. Click to bring back." if out else "Untick anyone who is absent."
            )
            ui.text(words, hint, theme.SMALL, theme.INK_SOFT)
            self._draw_entries(ui, self._draw_notes(ui, box), names.entries)
        elif question:
            draw_question(ui, box, question, self.roster.answer)
        elif fault:
            ui.paragraph(fault, box, theme.BODY, theme.BAD)
        else:
            ui.paragraph("No names yet.", box, theme.BODY, theme.INK_SOFT, "centre")

    def _draw_cast(self, ui: Ui, panel: Box, count: int) -> None:
        cast, box = chosen_cast(count), section(ui, panel, plural(count, "marble"))
        button = panel.inset(16, 14).place(130, 28, "topright")
        if ui.button(button, cast_title(cast), icon="down", enabled=count <= MOST_IN_CASTS):
            self.app.push(CastPicker())
        entrants, looks = field_of(cast, count).entrants, looks_in(cast, count)
        for number, row in cells(ui, box, "Marbles", count, 34):
            draw_name(ui, row, entrants[number].name, looks[number], theme.Style("bold", 17))

    def _draw_choices(self, ui: Ui, box: Box) -> Box:
        """Buttons that change how the list is read. Returns the space left."""
        roster = self.roster
        columns = roster.reading.names.columns if roster.reading.names else {}
        is_answered = roster.answers != Answers()
        if len(columns) < 2 and not is_answered:
            return box
        row, box = box.cut_bottom(32, 8)
        other, again = row.columns(2, 8)
        if ui.button(other, "Other column", "quiet", enabled=len(columns) > 1):
            labels = {key: label_of("column", key, label) for key, label in columns.items()}
            chosen = partial(roster.answer, "column")
            self.app.push(OptionChooser(QUESTIONS["column"], labels, None, chosen))
        if ui.button(again, "Ask again", "quiet", enabled=is_answered):
            roster.answers = Answers()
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
            row = self._draw_tick(ui, row, entry.name)
            details = [entry.team or "", f"×{entry.tickets:,}" * (entry.tickets > 1)]
            detail = " ".join(filter(None, details))
            used = ui.text(detail, row, theme.SMALL, theme.INK_SOFT, "right", room=row.w * 0.4)
            near = [each.name for each in entries[max(number - 8, 0) : number + 8]]
            label = row.cut_right(used.w, 6)[1]
            draw_name(ui, label, entry.name, self._looked_at[1][number], among=near)
            if entry.name in self.roster.out:
                ui.rect(row, theme.faded(theme.PAPER, 0.65))

    def _draw_tick(self, ui: Ui, row: Box, name: str) -> Box:
        """A click anywhere on the row leaves the name out, or brings it back."""
        touch = ui.touch(row, name)
        if touch.clicked:
            self.roster.out ^= {name}
        tick, rest = row.cut_left(20, 6)
        tick = tick.place(17, 17)
        if name in self.roster.out:
            ui.rect(tick, theme.INK_SOFT, 4, width=1.5)
        else:
            ui.rect(tick, theme.lighten(theme.TEAL, 0.25 * touch.hovered), 4)
            ui.icon("check", tick.centre, 12, theme.WHITE)
        ui.focus_ring(touch, row.inset(4), 5)
        return rest
