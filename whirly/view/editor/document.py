"""The track being edited: its history, its file, and changes made to that file from outside."""

import os
import re
from collections.abc import Hashable
from pathlib import Path

from whirly.errors import WhirlyError
from whirly.formats.atomic import free_path, write_file
from whirly.formats.faults import FaultsError
from whirly.formats.text import TextFile, read_text_file
from whirly.store.folders import user_folder
from whirly.track.catalog import list_tracks, shipped_tracks
from whirly.track.model import Track
from whirly.view.editor.edits import Edit, setting
from whirly.view.editor.merge import merged
from whirly.view.editor.version import Version, read_version

_STEPS_KEPT = 500
_NEW_NAME = "new-track"
_NEW_TRACK = """\
# Millimetres, grams, seconds and degrees.
format: 2
surface:
  radius: 180
  slope: 0.2
  rolling_resistance: 0.015
hole:
  radius: 14
launcher:
  radius: 168
  speed: 480
"""


class Document:
    """The state is the file's text, so what is saved is exactly what is shown.

    `clash` is the file's new content, when it changed under unsaved work and the user has yet to
    choose. `trouble` says why the file cannot be read just now. A track that `is_new` has no file
    until it is saved. Without a `path` it is new, and will be saved among the user's tracks.
    """

    def __init__(self, path: Path | None = None, *, is_new: bool = False) -> None:
        self.is_new, self._is_unnamed = is_new or path is None, path is None
        path = path or user_folder("tracks") / f"{_NEW_NAME}.yaml"
        if is_new and os.path.lexists(path):
            raise WhirlyError(f"{path} is there already; give the new track another name")
        if path.exists() and not (path.is_file() or path.is_dir()):
            raise WhirlyError(f"cannot edit {path}: it is a pipe or a device; name a file")
        self.path = path
        shipped = (entry.path.resolve() for entry in shipped_tracks())
        self.is_shipped = path.resolve() in shipped
        self._file = TextFile(_NEW_TRACK) if self.is_new else read_text_file(path)
        self._glimpsed: TextFile | str = self._file
        self.saved = self.now = read_version(self._file.text, str(path))
        if self.now.sketch is None:
            raise FaultsError(self.now.faults)
        self.clash: TextFile | None = None
        self.trouble = ""
        self._past: list[str] = []
        self._future: list[str] = []
        self._gesture: Hashable = None
        self._gesture_began: tuple[str, list[str], list[str]] = "", [], []

    @property
    def is_unsaved(self) -> bool:
        return self.now.text != self.saved.text or bool(self.trouble)

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def edit(self, edit: Edit, gesture: Hashable = None) -> None:
        """One step. Edits of one `gesture`, such as a drag, each replace the one before."""
        if gesture is None or gesture != self._gesture:
            self._gesture_began = self.now.text, self._past, self._future
        before, past, future = self._gesture_began
        version = self._read(edit(before))
        if version.sketch is None and version.text != before:
            raise FaultsError(version.faults)
        # Adding a peg and deleting it again must not leave `pegs: []` behind.
        if _are_alike(version.track, self.saved.track) and not self._has_own_comments(version):
            version = self.saved
        elif version.track and version.typed(("format",)) not in (None, str(version.track.format)):
            # An older Whirly should say that the file is too new, not that it has unknown keys.
            version = self._read(setting({("format",): version.track.format})(version.text))
        self.now, self._gesture = version, gesture
        changed = version.text != before
        self._past = [*past[1 - _STEPS_KEPT :], before] if changed else past
        self._future = [] if changed else future

    def abandon(self, gesture: Hashable) -> None:
        if gesture == self._gesture:
            text, self._past, self._future = self._gesture_began
            self.now, self._gesture = self._read(text), None

    def undo(self) -> None:
        if self._past:
            self._future = [*self._future, self.now.text]
            self.now, self._past, self._gesture = self._read(self._past[-1]), self._past[:-1], None

    def redo(self) -> None:
        if self._future:
            self._step_to(self._future[-1], future=self._future[:-1])

    def save(self) -> bool:
        """False, with nothing written, if the file has changed and the user must choose first."""
        if self.is_shipped:
            self.save_copy()
            return True
        if self._is_unnamed:
            title = self.now.typed(("name",)) or ""
            self._save_among_tracks("-".join(re.findall(r"\w+", title.lower()))[:40] or _NEW_NAME)
            return True
        if not self.is_new or os.path.lexists(self.path):
            self._notice(self._look())
        if self.clash is None and (self.is_unsaved or self.is_new):
            self._write(self.path)
        return self.clash is None

    def save_copy(self) -> None:
        """Among the user's tracks, under a name not yet taken. Later saves go to the copy."""
        self._save_among_tracks(f"{self.path.stem}-copy")

    def write_recovery(self, path: Path | None) -> Path:
        """Write the present text at `path`, or as a new track. It does not count as saving."""
        path = path or _free_track_path(f"{self.path.stem}-recovered")
        return write_file(path, self._file.encode(self.now.text))

    def watch(self) -> bool:
        """Call a few times a second. Returns whether the file's new text was taken up.

        A change counts once it has been seen twice, since editors write in more than one step.
        """
        if self.is_new:
            return False
        file, before = self._look(), self.now
        steady, self._glimpsed = file == self._glimpsed, file
        if steady:
            self._notice(file)
        return self.now.text != before.text

    def combined(self) -> str | None:
        """The unsaved work and the clashing file in one text, if they fit together."""
        text = self.clash and merged(self.saved.text, self.now.text, self.clash.text)
        return text if text and self._read(text).sketch else None

    def settle(self, text: str) -> None:
        """End a clash by going on with `text`. Undo brings the unsaved work back."""
        if self.clash:
            self._accept(self.clash)
        if text != self.now.text:
            self._step_to(text, future=[])

    def _save_among_tracks(self, stem: str) -> None:
        self._write(_free_track_path(stem))
        self.is_shipped = self._is_unnamed = False

    def _look(self) -> TextFile | str:
        try:
            return read_text_file(self.path)
        except WhirlyError as error:
            return str(error)

    def _notice(self, file: TextFile | str) -> None:
        self.trouble = file if isinstance(file, str) else ""
        if isinstance(file, str):
            return
        if file.text in (self.saved.text, self.now.text):
            self._accept(file)
        elif self.is_unsaved or self.is_new:
            self.clash = file
        else:
            self._accept(file)
            self._step_to(file.text, future=[])

    def _accept(self, file: TextFile) -> None:
        self._file, self.saved, self.clash = file, self._read(file.text), None
        self.is_new = False

    def _step_to(self, text: str, *, future: list[str]) -> None:
        self._past, self._future = [*self._past[1 - _STEPS_KEPT :], self.now.text], future
        self.now, self._gesture = self._read(text), None

    def _write(self, path: Path) -> None:
        path = write_file(path, self._file.encode(self.now.text))
        self.is_new = False
        self.path, self.saved, self.trouble, self.clash = path, self.now, "", None

    def _read(self, text: str) -> Version:
        known = (version for version in (self.now, self.saved) if version.text == text)
        return next(known, None) or read_version(text, str(self.path), self.now.sketch)

    def _has_own_comments(self, version: Version) -> bool:
        """Whether it has comments that the saved text lacks, as it may after a clash."""
        comments = (line.partition("#")[2] for line in version.text.splitlines())
        return any(comment not in self.saved.text for comment in comments if comment)


def _free_track_path(stem: str) -> Path:
    return free_path(user_folder("tracks"), stem, ".yaml", [entry.name for entry in list_tracks()])


def _are_alike(one: Track | None, other: Track | None) -> bool:
    """But for the format, which stays raised once a newer key has been used."""
    return bool(one and other and one.model_copy(update={"format": other.format}) == other)
