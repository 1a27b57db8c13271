"""Where the editor's panels stand, and the switches that fold them away to enlarge the plan."""

from typing import NamedTuple

from whirly.store import settings
from whirly.view.editor.markers import draw_marker
from whirly.view.editor.notices import Notices
from whirly.view.kit import Box, Ui, theme

NOTICES, SETTINGS, FIGURES = PANELS = "Notices", "Settings", "Figures"
_COLUMN, _GAP = 236, 8
_SWITCH, _SWITCH_GAP = 84, 4


class Places(NamedTuple):
    """A panel that is folded away has no place."""

    plan: Box
    profile: Box | None
    inspector: Box | None
    figures: Box | None


class Panels:
    """Which panels are folded away. The choice is remembered between runs."""

    def __init__(self) -> None:
        self.folded = set(settings.recall("folded panels", "").split()) & set(PANELS)

    def toggle_all(self) -> None:
        self._fold(set() if self.folded == set(PANELS) else set(PANELS))

    def places(self, box: Box, *, needs_settings: bool) -> Places:
        profile = inspector = figures = None
        if FIGURES not in self.folded:
            figures, box = box.cut_right(_COLUMN, _GAP)
        if needs_settings or SETTINGS not in self.folded:
            column, box = box.cut_right(_COLUMN, _GAP)
            profile, inspector = column.cut_top(128 + (column.h - 510) / 3, _GAP)
        return Places(box, profile, inspector, figures)

    def draw_switches(self, ui: Ui, row: Box, notices: Notices) -> Box:
        """The switches stand at the right of `row`. Returns what is left of it."""
        for name in reversed(PANELS):
            cell, row = row.cut_right(_SWITCH, _SWITCH_GAP)
            cell, is_open = cell.place(cell.w, 22), name not in self.folded
            touch = ui.touch(cell, label := f"{'Hide' if is_open else 'Show'} {name.lower()}")
            face = theme.PAPER_SHADE if is_open else theme.INK
            ink = theme.ink_on(face)
            ui.rect(cell, theme.mix(face, theme.GOLD, 0.25 * touch.hovered), 7)
            mark, words = cell.inset(6, 0).cut_left(14, 3)
            if name == NOTICES and not is_open and notices.listed:
                is_fault = any(notice.is_fault for notice in notices.listed)
                draw_marker(ui, mark.centre, is_fault=is_fault, radius=6)
            else:
                ui.icon("check" if is_open else "plus", mark.centre, 11, ink)
            ui.text(name, words, theme.TAG, ink, "centre")
            ui.focus_ring(touch, cell, 7)
            if touch.hovered:
                ui.tip = label, cell
            if touch.clicked:
                self._fold(self.folded ^ {name})
        return row

    def _fold(self, names: set[str]) -> None:
        self.folded = names
        settings.remember("folded panels", " ".join(sorted(names)))
