"""What can be done to the selected parts, of whatever kinds."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import product

import numpy as np

from whirly.formats.faults import KeyPath
from whirly.formats.yaml.schema import field_at
from whirly.track.geometry import Floats, Point
from whirly.track.parts.part import Part
from whirly.view.editor.addresses import kind_of
from whirly.view.editor.edits import Edit, Keys, appending, deleting, deleting_items, setting
from whirly.view.editor.grid import Grid
from whirly.view.editor.handles import Handle
from whirly.view.editor.motion import Motion
from whirly.view.editor.outlines import footprint
from whirly.view.editor.parts import PART_EDITORS
from whirly.view.editor.state import EditorState

# A part that is not in the track yet: its kind, and its keys.
NewPart = tuple[str, Keys]
Held = dict[KeyPath, Part]

# In marbles' radii: how far a duplicate stands from its original.
_APART = 4


def held(state: EditorState) -> Held:
    """The selected parts whose places are known."""
    known = state.outlines.parts
    return {path: known[path] for path in state.parts if path in known}


def bounds(state: EditorState) -> Floats:
    """The selection's bottom left and top right corners."""
    points = np.concatenate([line for path in held(state) for line in state.outlines.lines(path)])
    return np.array([points.min(axis=0), points.max(axis=0)])


def middle(state: EditorState) -> Point:
    x, y = bounds(state).mean(axis=0).tolist()
    return x, y


def moving(parts: Held, motion: Motion) -> Edit:
    changes = {path: _changes(path, part, motion) for path, part in parts.items()}
    return setting({(*path, name): new[name] for path, new in changes.items() for name in new})


def copies(parts: Held, motions: Iterable[Motion], taken: set[Hashable]) -> list[NewPart]:
    """But for any whose footprint is `taken`."""
    new = []
    for motion, (path, part) in product(motions, parts.items()):
        changes = _changes(path, part, motion)
        if footprint(part.model_copy(update=changes)) not in taken:
            new.append((kind_of(path), _keys(part) | changes))
    return new


def body_handle(state: EditorState, path: KeyPath, grabbed: Point) -> Handle:
    """A part held at some point of it. It takes the rest of the selection along."""
    part = state.outlines.parts[path]
    parts = held(state) if path in state.selection else {path: part}

    def move(to: Point, grid: Grid) -> Edit:
        return moving(parts, PART_EDITORS[kind_of(path)].dragged(part, grabbed, to, grid))

    return Handle(path, "", grabbed, move, "body")


def addition(state: EditorState, new: Sequence[NewPart]) -> tuple[Edit, list[KeyPath]]:
    """The edit that adds parts to the open stage, and the paths that they will have."""
    lists: dict[KeyPath, list[Keys]] = {}
    for kind, keys in new:
        lists.setdefault((*state.stage_path, kind), []).append(keys)
    first = {path: state.shown.count(path) for path in lists}
    paths = [(*path, first[path] + i) for path in lists for i in range(len(lists[path]))]
    return appending(lists), paths


def add(state: EditorState, new: Sequence[NewPart], gesture: Hashable = None) -> None:
    if new:
        edit, paths = addition(state, new)
        state.edit(edit, gesture)
        state.select_parts(paths)


def duplicate(state: EditorState) -> None:
    """The copies stand a little apart, so that they can be seen."""
    apart, new = _APART * state.sketch.marble.radius, []
    for path, part in held(state).items():
        new += copies({path: part}, [PART_EDITORS[kind_of(path)].aside(apart)], set())
    add(state, new)


def clipping(state: EditorState) -> list[NewPart]:
    return [(kind_of(path), _keys(part)) for path, part in held(state).items()]


def nudge(state: EditorState, across: float, up: float) -> None:
    """Move the chosen point, or else the selection, by so many millimetres."""
    motion, point = Motion((across, up)), state.point
    if point and not state.shown.is_guessed(point[:-1]):
        state.edit(setting({point: motion.point(state.value(point))}))
    elif parts := held(state):
        state.edit(moving(parts, motion))


def can_spare(state: EditorState, point: KeyPath) -> bool:
    """Whether its list has more points than the schema asks for."""
    field = field_at(type(state.sketch), point[:-1]) if point else None
    fewest = max(getattr(rule, "min_length", 0) for rule in (None, *field.metadata)) if field else 0
    return bool(field) and state.shown.count(point[:-1]) > fewest


def delete(state: EditorState) -> None:
    """The chosen point if it can be spared, and otherwise the selected parts."""
    if can_spare(state, state.point):
        state.edit(deleting(state.point))
        state.select(state.block)
    else:
        delete_parts(state)


def delete_parts(state: EditorState) -> None:
    if state.parts:
        state.edit(deleting_items(state.parts))
        state.select_parts(())


def _keys(part: Part) -> Keys:
    return part.model_dump(mode="json", exclude_unset=True)


def _changes(path: KeyPath, part: Part, motion: Motion) -> Keys:
    moved = PART_EDITORS[kind_of(path)].moved(part, motion)
    return {
        name: new for name, new in moved.items() if not np.array_equal(new, getattr(part, name))
    }
