"""The card for what is selected: tabs to choose it by, what can be done to it, and its keys."""

from collections import Counter
from collections.abc import Callable
from functools import partial

import pygame

from whirly.formats.faults import KeyPath
from whirly.track.parts import PART_KINDS
from whirly.view.editor import selection, stage_list
from whirly.view.editor.addresses import (
    PARTS,
    TRACK_TABS,
    block_of,
    floor_tab,
    is_part,
    kind_of,
    stage_count,
    stage_of,
    stage_tabs,
)
from whirly.view.editor.boxes import Boxes
from whirly.view.editor.commands import Commands
from whirly.view.editor.glyphs import draw_glyph
from whirly.view.editor.key_rows import KeyRows
from whirly.view.editor.parts import PART_EDITORS
from whirly.view.editor.proposals import Proposal
from whirly.view.editor.tabs import action_button, by_width, tab, tab_face
from whirly.view.kit import Box, Ui, theme

_LINE = 22
_NO_PARTS = "No parts on this stage yet. Choose a tool beside the plan, and click in it."
_SELECTING = "Click a part, or drag a box round several. Shift adds to the selection."


class Inspector:
    def __init__(self, commands: Commands, boxes: Boxes) -> None:
        self._commands, self._state, self._boxes = commands, commands.state, boxes
        self._rows = KeyRows(self._state, boxes)

    def draw(self, ui: Ui, box: Box) -> None:
        state = self._state
        ui.panel(box)
        ui.cover(box)
        box = box.inset(10)
        if proposal := self._commands.proposal:
            self._draw_proposal(ui, box, proposal)
            return
        tabs, box = box.cut_top(2 * _LINE + 2, 6)
        self._draw_tabs(ui, tabs)
        selected = state.selection
        if state.parts:
            header, box = box.cut_top(2 * _LINE + 3, 5)
            self._draw_part_header(ui, header)
        elif state.stage and state.block == floor_tab(state.sketch, state.stage):
            header, box = box.cut_top(2 * _LINE + 3, 5)
            self._draw_stage_header(ui, header)
        if state.selection != selected:
            return
        if state.block[-1:] == (PARTS,):
            self._draw_kinds(ui, box)
        else:
            self._rows.draw(ui, box)

    def _draw_tabs(self, ui: Ui, box: Box) -> None:
        """The whole track's above, and the open stage's below."""
        state = self._state
        parts = (*state.stage_path, PARTS)
        own = {**stage_tabs(state.sketch, state.stage), "Parts": parts}

        def tab_of(key: KeyPath) -> KeyPath:
            block = block_of(state.sketch, key)
            return (
                parts if is_part(block) and stage_of(state.sketch, block) == state.stage else block
            )

        faulty, chosen = {tab_of(fault.path) for fault in state.now.faults}, tab_of(state.block)
        for tabs, row in zip((TRACK_TABS, own), box.rows(2, 2), strict=True):
            for (title, block), cell in zip(
                tabs.items(), by_width(ui, row, list(tabs)), strict=True
            ):
                is_chosen, is_faulty = block == chosen, block in faulty
                if tab(ui, cell, title, chosen=is_chosen, faulty=is_faulty, label=f"{title} keys"):
                    state.select(block)

    def _draw_part_header(self, ui: Ui, box: Box) -> None:
        state, commands = self._state, self._commands
        top, actions = box.rows(2, 3)
        parts, first = state.parts, state.block
        delete, top = top.cut_right(50, 6)
        if len(parts) == 1:
            title = f"{PART_KINDS[kind_of(first)].noun.capitalize()} {int(first[-1]) + 1}"
            every = self._all_parts()
            back, on = top.place(2 * 26 + 3, top.h, "right").columns(2, 3)
            step = -ui.button(back, "Previous part", "quiet", icon="left", enabled=len(every) > 1)
            step += ui.button(on, "Next part", "quiet", icon="right", enabled=len(every) > 1)
            if step:
                state.select(every[(every.index(first) + step) % len(every)])
        else:
            kinds = set(map(kind_of, parts))
            title = f"{len(parts):,} {kinds.pop() if len(kinds) == 1 else 'parts'}"
        ui.text(title, top, theme.LABEL)
        steps: dict[str, Callable[[], None]] = {
            "Duplicate": partial(selection.duplicate, state),
            "Mirror": commands.mirror,
            "Turn": commands.turn,
            "Repeat": commands.repeat,
        }
        for (name, action), cell in zip(
            steps.items(), by_width(ui, actions, list(steps)), strict=True
        ):
            if action_button(ui, cell, name):
                action()
        if action_button(ui, delete, "Delete"):
            selection.delete_parts(state)

    def _draw_stage_header(self, ui: Ui, box: Box) -> None:
        state = self._state
        top, actions = box.rows(2, 3)
        ui.text(f"Stage {state.stage + 1} of {stage_count(state.sketch)}", top, theme.LABEL)
        steps = {
            "Earlier": (partial(stage_list.move, state, -1), stage_list.can_move(state, -1)),
            "Later": (partial(stage_list.move, state, 1), stage_list.can_move(state, 1)),
            "Duplicate": (partial(stage_list.duplicate, state), stage_list.has_room(state)),
            "Delete": (partial(stage_list.remove, state), True),
        }
        for name, cell in zip(steps, by_width(ui, actions, list(steps)), strict=True):
            action, enabled = steps[name]
            if action_button(ui, cell, name, enabled=enabled):
                action()

    def _draw_kinds(self, ui: Ui, box: Box) -> None:
        """How many of each the stage has. A click selects them all."""
        every = self._all_parts()
        counts = Counter(map(kind_of, every))
        if not counts:
            ui.paragraph(_NO_PARTS, box.inset(12), theme.SMALL, theme.INK_SOFT, "centre")
            return
        note, box = box.cut_bottom(3 * theme.SMALL.line, 2)
        kinds = [kind for kind in PART_EDITORS if counts[kind]]
        for number, row in ui.rows(box, "Kinds", len(kinds), 30):
            kind, row = kinds[number], row.inset(0, 1)
            clicked, ink = tab_face(ui, row, f"All {kind}", chosen=False, flat=True)
            draw_glyph(ui, PART_EDITORS[kind].tools[0].glyph, (row.x + 16, row.centre[1]), 19, ink)
            ui.text(kind.capitalize(), row.cut_left(36)[1], theme.STRONG)
            ui.text(f"{counts[kind]:,}", row.inset(8, 0), theme.BODY, theme.INK_SOFT, "right")
            if clicked:
                self._state.overview = False
                self._state.select_parts(part for part in every if kind_of(part) == kind)
        ui.paragraph(_SELECTING, note, theme.SMALL, theme.INK_SOFT, "bottomleft")

    def _draw_proposal(self, ui: Ui, box: Box, proposal: Proposal) -> None:
        title, box = box.inset(2).cut_top(26, 8)
        options, box = box.cut_top(72, 8)
        buttons, note = box.cut_bottom(34, 8)
        ui.text(proposal.title, title, theme.HEADING)
        proposal.draw_options(ui, options, self._boxes)
        ui.paragraph(proposal.note, note, theme.SMALL, theme.INK_SOFT)
        cancel, done = buttons.columns(2, 6)
        if ui.button(cancel, "Cancel"):
            proposal.cancel()
        if ui.button(done, "Done", "chosen", key=pygame.K_RETURN):
            proposal.keep()

    def _all_parts(self) -> list[KeyPath]:
        """Those that cannot be drawn too."""
        state = self._state
        return [
            path
            for path, _ in state.stage_keys.parts(state.stage_path)
            if kind_of(path) in PART_EDITORS
        ]
