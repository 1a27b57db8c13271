"""Faults and `check`'s warnings, each with the place in the plan where it applies."""

from dataclasses import dataclass

from whirly.files.faults import Fault, KeyPath, key_path
from whirly.lab.batches import Batch, background_pool
from whirly.track.model import Point, Track
from whirly.track.warnings import TrackWarning, track_warnings
from whirly.view.editor.outlines import outline
from whirly.view.editor.state import EditorState, part_of
from whirly.view.editor.version import Version


@dataclass(frozen=True)
class Notice:
    """It applies at `position`, or all round the circle of `radius`, or to no place at all."""

    text: str
    is_fault: bool
    part: KeyPath = ()
    position: Point | None = None
    radius: float | None = None


@dataclass(frozen=True)
class _Inspection:
    track: Track

    def __call__(self, _: int) -> tuple[TrackWarning, ...]:
        return track_warnings(self.track)


class Notices:
    """Warnings are found in another process, and the last ones stand until the next arrive."""

    def __init__(self, state: EditorState) -> None:
        self.listed: list[Notice] = []
        self.index = 0
        self._state = state
        self._pool = background_pool(1)
        self._inspected: Track | None = None
        self._inspection: Batch[tuple[TrackWarning, ...]] | None = None
        self._warnings: list[Notice] = []
        self._listed_from: object = None

    @property
    def is_current(self) -> bool:
        return self._inspection is None and self._state.now.track in (None, self._inspected)

    @property
    def chosen(self) -> Notice | None:
        return self.listed[self.index % len(self.listed)] if self.listed else None

    def poll(self) -> None:
        document, track = self._state.document, self._state.now.track
        self._collect()
        if self._inspection is None and track and track is not self._inspected:
            self._inspected = track
            self._inspection = self._pool.start(_Inspection(track), range(1))
        source = document.now, document.trouble, bool(document.clash), self._warnings
        if source != self._listed_from:
            self._listed_from, self.index = source, 0
            faults = [_fault_notice(fault, document.now) for fault in document.now.faults]
            self.listed = [*self._file_notices(), *(faults or self._warnings)]

    def close(self) -> None:
        self._pool.close()

    def _collect(self) -> None:
        if self._inspection is None:
            return
        try:
            for warnings in self._inspection.poll():
                self._warnings, self._inspection = [*map(_warning_notice, warnings)], None
        except Exception as error:  # nothing in a worker may cost the user their unsaved work
            self._warnings = [Notice(f"The track could not be checked: {error}", is_fault=False)]
            self._inspection = None

    def _file_notices(self) -> list[Notice]:
        document = self._state.document
        if document.trouble:
            text = (
                f"The file is gone or unreadable, and Save will write it anew: {document.trouble}"
            )
            return [Notice(text, is_fault=False)]
        if document.clash:
            text = "The file has changed on disk. Press Save to choose which version to keep."
            return [Notice(text, is_fault=False)]
        return []


def _fault_notice(fault: Fault, version: Version) -> Notice:
    part, position = part_of(fault.path), fault.position
    if position is None and (line := outline(version, part)) is not None:
        position = tuple(line[len(line) // 4])
    *_, line_number, _ = ["", "", *fault.where.split(":")]
    text = ": ".join(filter(None, (fault.key, fault.message)))
    return Notice(f"Line {line_number}, {text}" if line_number else text, True, part, position)


def _warning_notice(warning: TrackWarning) -> Notice:
    part = part_of(key_path(warning.key))
    return Notice(str(warning), False, part, warning.position, warning.radius)
