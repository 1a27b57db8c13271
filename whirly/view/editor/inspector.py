"""Every key of the selected part, to be read and set exactly. The rows come from the schema."""

from contextlib import suppress
from functools import partial

from whirly.files.faults import KeyPath, dotted, overlap
from whirly.files.scalars import read_number
from whirly.files.schema import field_at, shape_at
from whirly.files.splice.emit import flow_text
from whirly.track.model import Track
from whirly.view.editor import edits
from whirly.view.editor.boxes import Boxes
from whirly.view.editor.edits import BARRIERS, PROFILE
from whirly.view.editor.state import EditorState, part_title
from whirly.view.kit import Box, Ui, theme

_TABS: tuple[KeyPath, ...] = (
    (), ("surface",), ("hole",), ("launcher",), ("marble",), ("thunderball",),
    ("pegs",), ("walls",), ("spirals",),
)  # fmt: skip
_ROW = 25
_LAST = ("restitution", "friction")
# Not a key: the row that switches between a slope and a profile.
_SHAPE: KeyPath = ("surface", "shape")
_SLOPE: KeyPath = ("surface", "slope")


class Inspector:
    def __init__(self, state: EditorState, boxes: Boxes) -> None:
        self._state, self._boxes = state, boxes
        self._explained: KeyPath = ()

    def draw(self, ui: Ui, box: Box) -> None:
        ui.panel(box)
        ui.cover(box)
        tabs, rest = box.inset(10).cut_top(66, 6)
        note, rest = rest.cut_bottom(3 * theme.SMALL.line, 4)
        self._draw_tabs(ui, tabs)
        part = self._state.part
        if len(part) == 2:
            header, rest = rest.cut_top(24, 4)
            self._draw_header(ui, header)
        if part != self._state.part:
            return
        if part and part[0] in BARRIERS and not self._state.barrier:
            advice = f"None yet. Choose {part_title(part)} above the plan, and click in the bowl."
            ui.paragraph(advice, rest.inset(12), theme.SMALL, theme.INK_SOFT, "centre")
            return
        self._explained, paths = (), self._paths(part)
        for number, row in ui.rows(rest, f"Keys of {dotted(part[:1])}", len(paths), _ROW):
            self._draw_row(ui, row.inset(0, 1), paths[number])
        self._draw_note(ui, note)

    def _draw_tabs(self, ui: Ui, box: Box) -> None:
        state = self._state
        cells = [cell for row in box.rows(3, 2) for cell in _tab_cells(row)]
        for part, cell in zip(_TABS, cells, strict=True):
            is_list = bool(part) and part[0] in BARRIERS
            title, chosen = part_title(part) + "s" * is_list, state.part[:1] == part
            touch = ui.touch(cell, title if part != ("thunderball",) else "Thunderball keys")
            face = theme.TEAL if chosen else theme.EDGE if touch.hovered else theme.PAPER_SHADE
            ui.rect(cell, face, 6)
            is_faulty = any(map(state.now.is_faulty, [part] if part else self._paths(())))
            if is_faulty:
                ui.rect(cell, theme.BAD, 6, width=2)
            ui.text(title + " !" * is_faulty, cell, theme.TAG, theme.ink_on(face), "centre")
            ui.focus_ring(touch, cell, 6)
            if touch.clicked and not chosen:
                state.select(part)

    def _draw_header(self, ui: Ui, box: Box) -> None:
        state = self._state
        kind, index = str(state.part[0]), int(state.part[1])
        count, noun = len(getattr(state.sketch, kind)), part_title(state.part).lower()
        buttons, title = box.cut_right(4 * 24 + 3 * 3, 4)
        ui.text(dotted(state.part), title, theme.STRONG)
        back, on, copy, delete = buttons.columns(4, 3)
        step = -ui.button(back, f"Previous {noun}", "quiet", icon="left", enabled=count > 1)
        step += ui.button(on, f"Next {noun}", "quiet", icon="right", enabled=count > 1)
        if step:
            state.select((kind, (index + step) % count))
        if ui.button(copy, f"Duplicate this {noun}", "quiet", icon="copy"):
            state.duplicate()
        if ui.button(delete, f"Delete this {noun}", "quiet", icon="trash"):
            state.point = ()
            state.delete()

    def _paths(self, part: KeyPath) -> list[KeyPath]:
        """A row for each value, and for each point of a list of them."""
        shape, shown = shape_at(Track, part), self._state.shown
        paths: list[KeyPath] = []
        for name in sorted(shape.fields if shape else (), key=lambda name: name in _LAST):
            path = (*part, name)
            inner = shape_at(Track, path)
            if path == _SLOPE:
                paths.append(_SHAPE)
                paths += [path] if shown.typed(path) or not shown.count(PROFILE) else []
            elif path == PROFILE or name == "points":
                paths += [(*path, index) for index in range(shown.count(path))]
            elif inner and inner.kind not in ("model", "list") and name != "format":
                paths.append(path)
        return paths

    def _draw_row(self, ui: Ui, row: Box, path: KeyPath) -> None:
        shape = shape_at(Track, path)
        is_point = isinstance(path[-1], int)
        title = f"Point {int(path[-1]) + 1}" if is_point else str(path[-1]).replace("_", " ")
        is_wide = shape is None or shape.kind in ("row", "text", "choice")
        name, rest = row.cut_left(50 if is_wide else 98, 2)
        is_chosen = path == self._state.point
        ui.text(
            title.capitalize(),
            name,
            theme.TAG if is_chosen else theme.SMALL,
            theme.TEAL if is_chosen else theme.INK,
        )
        if row.overlap(ui.visible).contains(ui.mouse):
            self._explained = self._explained or path
        if shape is None:
            self._draw_shape(ui, rest)
        elif shape.kind == "choice":
            self._draw_choice(ui, rest, path, shape.parts)
        elif shape.kind == "row":
            self._draw_point(ui, rest, path)
        else:
            if not is_wide:
                unit, rest = rest.cut_right(34, 3)
                ui.text(_unit(path), unit, theme.SMALL, theme.INK_SOFT, room=40)
            self._draw_value(ui, rest, path)

    def _draw_shape(self, ui: Ui, box: Box) -> None:
        state, surface = self._state, self._state.sketch.surface
        shape = "Curve" if state.shown.count(PROFILE) else "Cone"
        if ui.choice(box, ("Cone", "Curve"), shape) == shape:
            return
        if shape == "Cone":
            state.edit(edits.shaping("profile", edits.as_points(surface)))
        else:
            is_sound = not state.shown.is_faulty(("surface",))
            state.edit(edits.shaping("slope", edits.mean_slope(surface) if is_sound else 0.2))

    def _draw_choice(self, ui: Ui, box: Box, path: KeyPath, options: tuple[str, ...]) -> None:
        value = None if self._state.shown.is_guessed(path) else self._state.value(path)
        picked = ui.choice(box, options, value, [option.capitalize() for option in options])
        if picked != value:
            self._state.edit(edits.setting({path: picked}))

    def _draw_point(self, ui: Ui, box: Box, path: KeyPath) -> None:
        state = self._state
        if isinstance(path[-1], int):
            button, box = box.cut_right(20, 3)
            label = f"Delete point {path[-1] + 1}"
            if ui.button(button, label, "quiet", icon="close", enabled=state.can_delete(path)):
                state.point = path
                state.delete()
        for axis, cell in enumerate(box.columns(2, 3)):
            self._draw_value(ui, cell, (*path, axis))

    def _draw_value(self, ui: Ui, box: Box, path: KeyPath) -> None:
        state = self._state
        typed, value = state.shown.typed(path), self._state.value(path)
        default = "" if value is None or state.shown.is_guessed(path) else value
        text = (
            typed
            if typed is not None
            else default
            if isinstance(default, str)
            else flow_text(default)
        )
        touch = self._boxes.draw(
            ui, box, dotted(path), text, partial(self._accept, path),
            invalid=bool(self._fault_at(path)), quiet=typed is None, enabled=not state.is_locked,
        )  # fmt: skip
        if touch.focused:
            self._explained = path

    def _accept(self, path: KeyPath, text: str) -> None:
        """Whatever was typed goes into the track, where the loader finds any fault with it."""
        state = self._state
        value: float | str = text
        if not text:
            if isinstance(path[-1], str):
                state.edit(edits.deleting(path))
            return
        with suppress(ValueError):
            value = text if path == ("name",) else read_number(text)
        if isinstance(path[-1], int) and state.shown.count(path[:-1]) != 2:
            state.edit(edits.setting({path[:-1]: [0, value] if path[-1] else [value, 0]}))
        else:
            state.edit(edits.setting({path: value}))

    def _draw_note(self, ui: Ui, box: Box) -> None:
        """The fault with a key, or else what the key means."""
        path = self._explained
        while path and isinstance(path[-1], int):
            path = path[:-1]
        field = field_at(Track, path)
        fault = self._fault_at(self._explained or self._state.part)
        text = (field and field.description) or "Enter sets a value. Clear it for the default."
        ink = theme.BAD if fault else theme.INK_SOFT
        ui.paragraph(fault or text.replace("`", ""), box, theme.SMALL, ink, "bottomleft")

    def _fault_at(self, path: KeyPath) -> str:
        for fault in self._state.now.faults if path else ():
            is_own = len(fault.path) > 1 or fault.path == path
            if (is_own and overlap(fault.path, path)) or path in fault.involves[:1]:
                return fault.message
        return ""


def _tab_cells(row: Box) -> list[Box]:
    """The last is the widest, for the Thunderball."""
    last, rest = row.cut_right(0.38 * row.w, 2)
    return [*rest.columns(2, 2), last]


def _unit(path: KeyPath) -> str:
    field = field_at(Track, path)
    extra = field.json_schema_extra if field else None
    return str(extra.get("unit", "")) if isinstance(extra, dict) else ""
