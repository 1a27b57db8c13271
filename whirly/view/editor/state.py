"""What the editor's panels share: the document, the selection and the choices made."""

from collections.abc import Hashable
from typing import Any

from whirly.files.faults import KeyPath
from whirly.racing.field import Field, make_field
from whirly.track.model import Track
from whirly.view.editor.document import Document
from whirly.view.editor.edits import BARRIERS, Edit, adding, deleting, setting
from whirly.view.editor.heatmaps import Layer
from whirly.view.editor.version import Version

_TITLES = {"surface": "Bowl", "pegs": "Peg", "walls": "Wall", "spirals": "Spiral"}
_FEWEST_POINTS = 2


class EditorState:
    """`part` is the selection: `()` for the track itself, `("hole",)`, `("pegs", 3)`, or
    `("pegs",)` when there are none. `point` is the chosen point of a wall or of the profile.
    """

    def __init__(self, document: Document) -> None:
        self.document = document
        self.part: KeyPath = ("launcher",)
        self.point: KeyPath = ()
        self.snap = False
        self.marbles = 12
        self.thunderball = False
        self.layers: set[Layer] = set()
        self._legible = document.now

    @property
    def now(self) -> Version:
        return self.document.now

    @property
    def shown(self) -> Version:
        """The present version or, while the file cannot be read as a track, the last that could."""
        if self.now.sketch:
            self._legible = self.now
        return self._legible

    @property
    def sketch(self) -> Track:
        assert self.shown.sketch
        return self.shown.sketch

    @property
    def is_locked(self) -> bool:
        return self.now.sketch is None

    @property
    def field(self) -> Field:
        return make_field(self.marbles, thunderball=self.thunderball)

    @property
    def barrier(self) -> Any:
        """The selected peg, wall or spiral, or None."""
        return self.value(self.part) if len(self.part) == 2 else None

    def value(self, path: KeyPath) -> Any:
        """What the sketch has at a key, or None."""
        found: Any = self.sketch
        try:
            for part in path:
                found = found[part] if isinstance(part, int) else getattr(found, part)
        except (IndexError, TypeError):
            return None
        return found

    def select(self, part: KeyPath, point: KeyPath = ()) -> None:
        """The nearest thing to `part` that there is."""
        if part and part[0] in BARRIERS:
            count = len(getattr(self.sketch, str(part[0])))
            index = min(int(part[1]), count - 1) if len(part) > 1 else 0
            part = (part[0], index) if count else part[:1]
        self.part = part
        self.point = point if point and int(point[-1]) < self.shown.count(point[:-1]) else ()

    def edit(self, edit: Edit, gesture: Hashable = None) -> None:
        if not self.is_locked:
            self.document.edit(edit, gesture)

    def can_delete(self, point: KeyPath) -> bool:
        return bool(point) and self.shown.count(point[:-1]) > _FEWEST_POINTS

    def delete(self) -> None:
        """The chosen point if it can be spared, and otherwise the selected barrier."""
        if self.can_delete(self.point):
            self.edit(deleting(self.point))
            self.point = ()
        elif self.barrier:
            self.edit(deleting(self.part))
            self.select(())

    def duplicate(self) -> None:
        """The copy stands a little apart, so that it can be seen."""
        if not (barrier := self.barrier):
            return
        copy = barrier.model_dump(mode="json", exclude_unset=True)
        apart = 4 * self.sketch.marble.radius
        copy |= _moved(barrier, 0, -apart) or {"start_angle": (barrier.start_angle + 180) % 360}
        kind = self.part[:1]
        self.edit(adding(kind, copy))
        self.select((*kind, self.shown.count(kind) - 1))

    def nudge(self, across: float, up: float) -> None:
        """Move the chosen point, peg or wall by so many millimetres."""
        if self.point and not self.shown.is_guessed(self.point[:-1]):
            self.edit(setting({self.point: _shifted(self.value(self.point), across, up)}))
        elif self.barrier and not self.shown.is_guessed(self.part):
            moved = _moved(self.barrier, across, up)
            self.edit(setting({(*self.part, name): value for name, value in moved.items()}))


def part_of(path: KeyPath) -> KeyPath:
    """The part that a key belongs to."""
    if path and path[0] in BARRIERS:
        return path[:2]
    is_section = path and path[0] in ("surface", "hole", "launcher", "marble", "thunderball")
    return path[:1] if is_section else ()


def part_title(part: KeyPath) -> str:
    name = str(part[0]) if part else "track"
    return _TITLES.get(name, name.capitalize())


def _moved(barrier: Any, across: float, up: float) -> dict[str, Any]:
    """Nothing for a spiral, which is bound to the hole."""
    if hasattr(barrier, "at"):
        return {"at": _shifted(barrier.at, across, up)}
    if hasattr(barrier, "points"):
        return {"points": [_shifted(point, across, up) for point in barrier.points]}
    return {}


def _shifted(point: Any, across: float, up: float) -> list[float]:
    return [round(point[0] + across, 9), round(point[1] + up, 9)]
