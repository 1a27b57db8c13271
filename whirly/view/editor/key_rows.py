"""A row for every key of the selection, to be read and set exactly. They come from the schema."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from pydantic import BaseModel

from whirly.formats.faults import KeyPath, dotted, overlap
from whirly.formats.yaml.scalars import read_number
from whirly.formats.yaml.schema import Shape, field_at, shape_at
from whirly.formats.yaml.splice.emit import flow_text
from whirly.track.stages.bowl import Surface
from whirly.view.editor import edits, selection, stage_list
from whirly.view.editor.addresses import TRACK_TABS, as_on_screen, kind_of, stage_of, stage_tabs
from whirly.view.editor.boxes import Boxes
from whirly.view.editor.parts import PART_EDITORS
from whirly.view.editor.stages.bowl import as_cone, as_curve
from whirly.view.editor.stages.starts import inlet_defaults
from whirly.view.editor.state import EditorState
from whirly.view.kit import Box, Ui, theme

_ROW = 25
_NOTE_LINES = 3
_LAST = ("restitution", "friction")
_UNLISTED = ("format",)
_NOT_ON_A_GRID = ("surface",), ("hole",), ("launcher", "radius"), ("launcher", "angle")
# Not a key: the row that switches a bowl between a slope and a profile.
_SHAPE = "shape"
_VARIOUS = "various"


class KeyRows:
    """A row's key is its path within the selected block. With several parts, it sets them all."""

    def __init__(self, state: EditorState, boxes: Boxes) -> None:
        self._state, self._boxes = state, boxes
        self._explained: KeyPath = ()
        self._blocks: tuple[KeyPath, ...] = ()
        self._model: type[BaseModel] = BaseModel

    def draw(self, ui: Ui, box: Box) -> None:
        state = self._state
        self._blocks, self._explained = state.selection, ()
        self._model = type(state.value(state.block))
        listing, keys = box.cut_bottom(_NOTE_LINES * theme.SMALL.line, 2)[1], self._keys()
        for number, row in ui.rows(listing, f"Keys of {self._model.__name__}", len(keys), _ROW):
            if self._blocks == state.selection:
                self._draw_row(ui, row.inset(0, 1), keys[number])
        self._draw_note(ui, box)

    def _keys(self) -> list[KeyPath]:
        state, block = self._state, self._state.block
        if len(self._blocks) == 1:
            return sorted(
                self._keys_in(()), key=lambda key: (isinstance(key[-1], int), key[-1] in _LAST)
            )
        kinds = {kind_of(part): type(state.value(part)) for part in self._blocks}
        shared = set.intersection(*(set(model.model_fields) for model in kinds.values()))
        shared -= set(PART_EDITORS[kind_of(block)].place_keys)
        return sorted(
            (key for key in self._keys_in(()) if key[0] in shared), key=lambda key: key[-1] in _LAST
        )

    def _keys_in(self, inner: KeyPath) -> Iterator[KeyPath]:
        """Each value, each point of a list of them, and the keys of blocks that have no tab."""
        state, block = self._state, self._state.block
        holder = state.value((*block, *inner))
        tabs = (
            *TRACK_TABS.values(),
            *stage_tabs(state.sketch, stage_of(state.sketch, block)).values(),
        )
        for name in type(holder).model_fields:
            key, path = (*inner, name), (*block, *inner, name)
            shape = shape_at(self._model, key)
            if shape is None or path in tabs or name in _UNLISTED:
                continue
            if state.sketch.on_grid and path in _NOT_ON_A_GRID:
                continue
            if shape.kind == "model":
                yield from self._keys_in(key)
            elif shape.kind == "list":
                item = shape.inside(0)
                count = state.shown.count(path) if item and item.kind == "row" else 0
                yield from ((*key, index) for index in range(count))
            elif isinstance(holder, Surface) and name == "slope":
                yield (_SHAPE,)
                if state.shown.typed(path) or not state.shown.count((*block, "profile")):
                    yield key
            elif shape.kind != "choice" or len(shape.parts) > 1:
                yield key

    def _draw_row(self, ui: Ui, row: Box, key: KeyPath) -> None:
        shape, last = shape_at(self._model, key), key[-1]
        words = f"Point {last + 1}" if isinstance(last, int) else " ".join(map(str, key))
        is_wide = shape is None or shape.kind in ("row", "text", "choice")
        name, rest = row.cut_left(50 if is_wide else 102, 2)
        is_chosen = (*self._blocks[0], *key) == self._state.point
        style, ink = (theme.TAG, theme.TEAL) if is_chosen else (theme.SMALL, theme.INK)
        ui.text(words.replace("_", " ").capitalize(), name, style, ink)
        if row.overlap(ui.visible).contains(ui.mouse):
            self._explained = self._explained or key
        if shape is None:
            self._draw_shape(ui, rest)
        elif shape.kind == "choice":
            self._draw_choice(ui, rest, key, shape.parts)
        elif shape.kind == "truth":
            self._draw_switch(ui, rest, key)
        elif shape.kind == "row":
            self._draw_point(ui, rest, key)
        else:
            if not is_wide:
                unit, rest = rest.cut_right(32, 3)
                ui.text(self._unit(key), unit, theme.SMALL, theme.INK_SOFT, room=42)
            self._draw_value(ui, rest, key)

    def _draw_shape(self, ui: Ui, box: Box) -> None:
        state, block = self._state, self._blocks[0]
        shape = "Curved" if state.shown.count((*block, "profile")) else "Cone"
        if ui.choice(box, ("Cone", "Curved"), shape) == shape:
            return
        surface, is_sound = state.value(block), not state.shown.is_faulty(block)
        state.edit(
            as_curve(block, surface)
            if shape == "Cone"
            else as_cone(block, surface, is_sound=is_sound)
        )

    def _draw_choice(self, ui: Ui, box: Box, key: KeyPath, options: tuple[str, ...]) -> None:
        """Side by side if they fit, and otherwise one at a time."""
        value = picked = self._value(key)
        if len(options) <= 3:
            picked = ui.choice(box, options, value, [option.capitalize() for option in options])
        else:
            ui.rect(box, theme.PAPER_SHADE, 10)
            ui.text(str(value or "?").capitalize(), box, theme.STRONG, anchor="centre")
            back, on = box.place(28, box.h, "left"), box.place(28, box.h, "right")
            step = -ui.button(back, f"Previous {key[-1]}", "quiet", icon="left")
            if step := step + ui.button(on, f"Next {key[-1]}", "quiet", icon="right"):
                picked = options[(options.index(value) + step) % len(options) if value else 0]
        if picked != value and (*self._blocks[0], *key) == ("launcher", "kind"):
            stage_list.change_launcher(self._state, picked)
        elif picked != value:
            self._set(key, picked)

    def _draw_switch(self, ui: Ui, box: Box, key: KeyPath) -> None:
        value = bool(self._value(key))
        if ui.choice(box.cut_right(32, 3)[1], (False, True), value, ("No", "Yes")) != value:
            self._set(key, not value)

    def _draw_point(self, ui: Ui, box: Box, key: KeyPath) -> None:
        state, path = self._state, (*self._blocks[0], *key)
        if isinstance(key[-1], int):
            button, box = box.cut_right(20, 3)
            label, enabled = f"Delete point {key[-1] + 1}", selection.can_spare(state, path)
            if ui.button(button, label, "quiet", icon="close", enabled=enabled):
                state.select(state.block, path)
                selection.delete(state)
        for axis, cell in enumerate(box.columns(2, 3)):
            self._draw_value(ui, cell, (*key, axis))

    def _draw_value(self, ui: Ui, box: Box, key: KeyPath) -> None:
        state, blocks = self._state, self._blocks
        path = (*blocks[0], *key)
        typed, value = state.shown.typed(path), self._value(key)
        if value is None:
            is_mixed = any(state.value((*block, *key)) != state.value(path) for block in blocks)
            typed, value = (None, _VARIOUS) if is_mixed else (typed, self._derived().get(path, ""))
        text = typed if typed is not None else value if isinstance(value, str) else flow_text(value)
        accept = partial(self._accept, blocks, key, shape_at(self._model, key))
        touch = self._boxes.draw(
            ui, box, dotted(path), text, accept,
            invalid=bool(self._fault_at(path)), quiet=typed is None, enabled=not state.is_locked,
        )  # fmt: skip
        if touch.focused:
            self._explained = key

    def _value(self, key: KeyPath) -> Any:
        """None if it cannot be read, or if the selected parts differ in it."""
        state, paths = self._state, [(*block, *key) for block in self._blocks]
        first = state.value(paths[0])
        is_same = all(state.value(path) == first for path in paths)
        return first if is_same and not state.shown.is_guessed(paths[0]) else None

    def _derived(self) -> dict[KeyPath, float]:
        state = self._state
        arrival = state.course.stages[state.stage].arrival
        return inlet_defaults(state.stage_path, arrival) if arrival and state.stage_path else {}

    def _set(self, key: KeyPath, value: object) -> None:
        self._state.edit(edits.setting({(*block, *key): value for block in self._blocks}))

    def _accept(
        self, blocks: tuple[KeyPath, ...], key: KeyPath, shape: Shape | None, text: str
    ) -> None:
        """Whatever was typed goes into the track, where the loader finds any fault with it."""
        state, paths = self._state, [(*block, *key) for block in blocks]
        value: float | str = text
        with suppress(ValueError):
            value = text if shape and shape.kind == "text" else read_number(text)
        if isinstance(axis := key[-1], int):
            self._accept_coordinate(paths[0][:-1], axis, value)
        elif text:
            state.edit(edits.setting(dict.fromkeys(paths, value)))
        else:
            state.edit(edits.deleting_keys(paths))

    def _accept_coordinate(self, point: KeyPath, axis: int, value: float | str) -> None:
        """A point that has a default goes back to it when either half is emptied."""
        state, derived = self._state, self._derived()
        if value == "":
            if (*point, axis) in derived or (point[-1] == "swing" and state.shown.count(point)):
                state.edit(edits.deleting(point))
        elif state.shown.count(point) == 2:
            state.edit(edits.setting({(*point, axis): value}))
        else:
            pair = [value if each == axis else derived.get((*point, each), 0) for each in (0, 1)]
            state.edit(edits.setting({point: pair}))

    def _draw_note(self, ui: Ui, box: Box) -> None:
        """The fault with a key, or else what the key or the block means.

        A long note lies over the rows, at whichever end of `box` the pointer is not.
        """
        key = self._explained
        fault = self._fault_at((*self._blocks[0], *key))
        while key and isinstance(key[-1], int):
            key = key[:-1]
        field = field_at(self._model, key)
        text = (field and field.description) or "Enter sets a value. Clear it for the default."
        text, ink = (fault, theme.BAD) if fault else (text.replace("`", ""), theme.INK_SOFT)
        lines = len(ui.wrap(text, box.w, theme.SMALL))
        note = box.place(box.w, min(lines * theme.SMALL.line, box.h), "bottom")
        if lines > _NOTE_LINES:
            if key and note.inset(0, -_ROW).contains(ui.mouse):
                note = box.place(*note[2:], "top")
            ui.rect(note.inset(-4), theme.PAPER_SHADE, 8)
        ui.paragraph(text, note, theme.SMALL, ink)

    def _fault_at(self, path: KeyPath) -> str:
        for fault in self._state.now.faults if path else ():
            is_own = len(fault.path) > 1 or fault.path == path
            if (is_own and overlap(fault.path, path)) or path in fault.involves[:1]:
                return as_on_screen(self._state.sketch, fault.message)
        return ""

    def _unit(self, key: KeyPath) -> str:
        field = field_at(self._model, key)
        extra = field.json_schema_extra if field else None
        unit = str(extra.get("unit", "")) if isinstance(extra, dict) else ""
        return "" if unit == "mm/mm" else unit
