"""The card on which lists are kept by name, opened and deleted."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from whirly.formats.names.identity import clean_name
from whirly.store.kept import discard
from whirly.store.lists import KeptList, keep_list, kept_lists, path_of
from whirly.view.kit import Dialog, Screen, TextEntry, Ui, theme
from whirly.view.kit.dialogs import card
from whirly.view.menu.roster import Roster


class KeptLists(Screen):
    overlay = resting = True

    def __init__(self, roster: Roster, chosen: Callable[[KeptList], object]) -> None:
        self._roster, self._chosen = roster, chosen
        self._lists = [*kept_lists().items()]
        self._name = TextEntry(roster.name, placeholder="A name, such as Class 4B", limit=60)

    def draw(self, ui: Ui) -> None:
        foot, box = card(ui, "Your lists", 480, 340).cut_bottom(40, 12)
        row, box = box.cut_top(theme.CONTROL_HEIGHT, 14)
        button, row = row.cut_right(140, 8)
        ui.entry(row, "Name of the list", self._name)
        name = clean_name(self._name.text)
        ready = bool(name) and not self._roster.is_empty
        clicked = ui.button(button, "Keep this list", "primary", enabled=ready)
        if clicked or (ready and self._name.submitted):
            self._ask_to_keep(name)
        if not self._lists:
            ui.paragraph("No list is kept yet.", box, theme.BODY, theme.INK_SOFT, "centre")
        for number, row in ui.rows(box, "Lists", len(self._lists), 42):
            path, kept = self._lists[number]
            delete, label = row.inset(4, 3).cut_right(36, 6)
            if ui.button(label, kept.name):
                self.app.remove(self)
                self._chosen(kept)
            if ui.button(delete, "Delete", "quiet", icon="trash"):
                answers = {"Cancel": None, "Delete": partial(self._delete, path)}
                self.app.push(Dialog(f"Delete {kept.name}?", "This cannot be undone.", answers))
        if ui.button(foot.place(110, 40, "right"), "Close") or self.controls.escaped:
            self.back()

    def _ask_to_keep(self, name: str) -> None:
        if path_of(name):
            answers = {"Replace": partial(self._keep, name), "Cancel": None}
            self.app.push(Dialog(f"Replace {name}?", "A list of that name is kept.", answers))
        else:
            self._keep(name)

    def _keep(self, name: str) -> None:
        keep_list(self._roster.as_kept(name))
        self._roster.name = name
        self.app.remove(self)
        self.app.toast(f"Kept as {name}")

    def _delete(self, path: Path) -> None:
        discard(path)
        self._lists = [*kept_lists().items()]
