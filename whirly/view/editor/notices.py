"""Faults and `check`'s warnings, each with the place in the plan where it applies."""

import re
from dataclasses import dataclass, replace
from functools import partial

from whirly.formats.faults import Fault, KeyPath, key_path
from whirly.lab.batches import background_pool
from whirly.track.geometry import Point
from whirly.track.model import Track
from whirly.track.warnings import TrackWarning, track_warnings
from whirly.view.background import Job, in_process
from whirly.view.editor.addresses import as_on_screen, block_of, stage_count, stage_of
from whirly.view.editor.outlines import outlines
from whirly.view.editor.state import EditorState
from whirly.view.editor.version import Version
from whirly.view.kit import window_text


@dataclass(frozen=True)
class Notice:
    """It applies at `position`, or all round the circle of `radius`, or to no place at all.

    Those are in the coordinates of its `stage`.
    """

    text: str
    is_fault: bool
    key: KeyPath = ()
    stage: int = 0
    position: Point | None = None
    radius: float | None = None


class Notices:
    """Warnings are found in another process, and the last ones stand until the next arrive."""

    def __init__(self, state: EditorState) -> None:
        self.listed: list[Notice] = []
        self.index = 0
        self._state = state
        self._pool = background_pool(1)
        self._inspected: Track | None = None
        self._inspection: Job[tuple[TrackWarning, ...]] | None = None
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
            self._inspection = Job(in_process(partial(track_warnings, track), self._pool))
        source = document.now, document.trouble, bool(document.clash), self._warnings
        if source != self._listed_from:
            self._listed_from, self.index = source, 0
            faults = [_fault_notice(fault, document.now) for fault in document.now.faults]
            found = (_worded(each, self._state.sketch) for each in faults or self._warnings)
            self.listed = [*self._file_notices(), *found]

    def close(self) -> None:
        self._pool.close()

    def _collect(self) -> None:
        if self._inspection and self._inspection.poll():
            job, self._inspection = self._inspection, None
            if job.error:
                text = f"The track could not be checked: {job.error}"
                self._warnings = [Notice(text, is_fault=False)]
            else:
                self._warnings = [*map(_warning_notice, job.result)]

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
    # A marble that is too wide for a later hole is marked at that hole.
    keys = fault.path, *(fault.involves if fault.position else ())
    sketch, position = version.sketch, fault.position
    stage = max(stage_of(sketch, key) for key in keys) if sketch else 0
    if position is None and sketch and stage < stage_count(sketch):
        lines = outlines(version, stage).lines(block_of(sketch, fault.path))
        position = tuple(lines[0][len(lines[0]) // 4]) if lines else None
    place = re.search(r":(\d+):\d+$", fault.where)
    text = ": ".join(filter(None, (fault.key, fault.message)))
    where = f" (line {place[1]})" if place else ""
    return Notice(text + where, True, fault.path, stage, position)


def _warning_notice(warning: TrackWarning) -> Notice:
    place = warning.stage, warning.position, warning.radius
    return Notice(str(warning), False, key_path(warning.key), *place)


def _worded(notice: Notice, track: Track) -> Notice:
    """With parts and stages named as the editor names them. A key keeps its spelling."""
    text = as_on_screen(track, window_text(notice.text))
    is_renamed = text.split()[:1] != notice.text.split()[:1]
    if stage_count(track) > 1 and is_renamed and not text.startswith("stage"):
        text = f"stage {notice.stage + 1}, {text}"
    return replace(notice, text=text[0].upper() + text[1:] if is_renamed else text)
