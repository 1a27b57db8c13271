"""What the editor's panels share: the document, the selection and the choices made."""

from collections.abc import Hashable, Iterable
from typing import Any

from whirly.formats.faults import KeyPath
from whirly.racing.field import Field, make_field
from whirly.track.course import Course, compile_course
from whirly.track.model import StageKeys, Track
from whirly.view.editor.addresses import (
    PARTS,
    TRACK_TABS,
    block_of,
    floor_tab,
    is_part,
    keys_of,
    stage_count,
    stage_of,
    stage_path,
)
from whirly.view.editor.document import Document
from whirly.view.editor.edits import Edit
from whirly.view.editor.heatmaps import Layer
from whirly.view.editor.outlines import Outlines, drawable, outlines
from whirly.view.editor.stages import stage_editor
from whirly.view.editor.stages.stage import StageEditor
from whirly.view.editor.version import Version, value_at


class EditorState:
    """One stage is open, counted from 0, though the plan may show an `overview` of them all.

    `selection` is one of the inspector's tabs, such as `("hole",)`, or any number of the open
    stage's parts, such as `("stages", 0, "pegs", 3)`. `point` is a chosen point of a line.
    """

    def __init__(self, document: Document) -> None:
        self.document = document
        self.overview = False
        self.snap = False
        self.marbles = 12
        self.thunderball = False
        self.layers: set[Layer] = set()
        self._stage = 0
        self._selection: tuple[KeyPath, ...] = (("launcher",),)
        self._point: KeyPath = ()
        self._legible = document.now

    @property
    def now(self) -> Version:
        return self.document.now

    @property
    def shown(self) -> Version:
        """The present version or, while the file cannot be read as a track, the last that could."""
        self._catch_up()
        return self._legible

    @property
    def sketch(self) -> Track:
        assert self.shown.sketch
        return self.shown.sketch

    @property
    def course(self) -> Course:
        return compile_course(drawable(self.shown))

    @property
    def is_locked(self) -> bool:
        return self.now.sketch is None

    @property
    def field(self) -> Field:
        return make_field(self.marbles, thunderball=self.thunderball)

    @property
    def stage(self) -> int:
        self._catch_up()
        return self._stage

    @property
    def last_stage(self) -> int:
        return stage_count(self.sketch) - 1

    @property
    def stage_path(self) -> KeyPath:
        return stage_path(self.sketch, self.stage)

    @property
    def stage_keys(self) -> StageKeys:
        return keys_of(self.sketch, self.stage)

    @property
    def stage_editor(self) -> StageEditor[Any]:
        return stage_editor(self.stage_keys)

    @property
    def outlines(self) -> Outlines:
        return outlines(self.shown, self.stage)

    @property
    def selection(self) -> tuple[KeyPath, ...]:
        self._catch_up()
        return self._selection

    @property
    def block(self) -> KeyPath:
        """The first thing selected."""
        return self.selection[0]

    @property
    def parts(self) -> tuple[KeyPath, ...]:
        """The selection, if it is of parts."""
        return self.selection if is_part(self.block) else ()

    @property
    def point(self) -> KeyPath:
        self._catch_up()
        return self._point

    def value(self, path: KeyPath) -> Any:
        """What the sketch has at a key, or None."""
        return value_at(self.sketch, path)

    def select(self, path: KeyPath, point: KeyPath = ()) -> None:
        """Whatever `path` belongs to, on whichever stage that is."""
        block = block_of(self.sketch, path)
        if block not in TRACK_TABS.values():
            self._stage = stage_of(self.sketch, block)
        self._selection = (block,)
        self._point = point if point and int(point[-1]) < self.shown.count(point[:-1]) else ()

    def select_parts(self, parts: Iterable[KeyPath]) -> None:
        """Of the open stage. With none, the inspector lists those that it has."""
        found = (
            part for part in parts if stage_of(self.sketch, part) == self.stage and self.value(part)
        )
        self._selection = tuple(dict.fromkeys(found)) or ((*self.stage_path, PARTS),)
        self._point = ()

    def open_stage(self, index: int) -> None:
        self.overview = False
        self.select(floor_tab(self.sketch, index))

    def edit(self, edit: Edit, gesture: Hashable = None) -> None:
        if not self.is_locked:
            self.document.edit(edit, gesture)

    def _catch_up(self) -> None:
        """An edit, an undo or a change on disk may have taken away what was selected."""
        now = self.document.now
        if now is self._legible or now.sketch is None:
            return
        self._legible, self._stage = now, min(self._stage, stage_count(now.sketch) - 1)
        self.overview &= stage_count(now.sketch) > 1
        first = self._selection[0]
        if len(self._selection) > 1:
            self.select_parts(self._selection)
        elif first not in TRACK_TABS.values() and stage_of(now.sketch, first) != self._stage:
            self.select(floor_tab(now.sketch, self._stage))
        else:
            self.select(first, self._point)
