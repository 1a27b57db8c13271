"""The track being edited: its history, its file, and changes made to that file from outside."""

from collections.abc import Hashable
from itertools import count
from pathlib import Path

from whirly.errors import WhirlyError
from whirly.files.atomic import write_file
from whirly.files.faults import FaultsError
from whirly.files.folders import user_folder
from whirly.files.text import TextFile, read_text_file
from whirly.track.catalog import shipped_tracks
from whirly.view.editor.edits import Edit
from whirly.view.editor.merge import merged
from whirly.view.editor.version import Version, read_version

_STEPS_KEPT = 500


class Document:
    """The state is the file's text, so what is saved is exactly what is shown.

    `clash` is the file's new content, when it changed under unsaved work and the user has yet to
    choose. `trouble` says why the file cannot be read just now.
    """

    def __init__(self, path: Path) -> None:
        if path.exists() and not (path.is_file() or path.is_dir()):
            raise WhirlyError(f"cannot edit {path}: it is a pipe or a device; name a file")
        self.path = path
        shipped = (entry.path.resolve() for entry in shipped_tracks())
        self.is_shipped = path.resolve() in shipped
        self._file = read_text_file(path)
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
        if (
            version.track
            and version.track == self.saved.track
            and not self._has_own_comments(version)
        ):
            version = self.saved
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
        self._notice(self._look())
        if self.clash is None and self.is_unsaved:
            self._write(self.path)
        return self.clash is None

    def save_copy(self, word: str = "copy") -> None:
        """Among the user's tracks, under a name not yet taken. Later saves go to the copy."""
        folder = user_folder("tracks")
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise WhirlyError(f"cannot make {folder}: {error.strerror or error}") from None
        endings = (word if number == 1 else f"{word}-{number}" for number in count(1))
        paths = (folder / f"{self.path.stem}-{ending}.yaml" for ending in endings)
        self._write(next(path for path in paths if not path.exists() and not path.is_symlink()))
        self.is_shipped = False

    def watch(self) -> bool:
        """Call a few times a second. Returns whether the file's new text was taken up.

        A change counts once it has been seen twice, since editors write in more than one step.
        """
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
        elif self.is_unsaved:
            self.clash = file
        else:
            self._accept(file)
            self._step_to(file.text, future=[])

    def _accept(self, file: TextFile) -> None:
        self._file, self.saved, self.clash = file, self._read(file.text), None

    def _step_to(self, text: str, *, future: list[str]) -> None:
        self._past, self._future = [*self._past[1 - _STEPS_KEPT :], self.now.text], future
        self.now, self._gesture = self._read(text), None

    def _write(self, path: Path) -> None:
        write_file(path, self._file.encode(self.now.text))
        self.path, self.saved, self.trouble, self.clash = path, self.now, "", None

    def _read(self, text: str) -> Version:
        known = (version for version in (self.now, self.saved) if version.text == text)
        return next(known, None) or read_version(text, str(self.path), self.now.sketch)

    def _has_own_comments(self, version: Version) -> bool:
        """Whether it has comments that the saved text lacks, as it may after a clash."""
        comments = (line.partition("#")[2] for line in version.text.splitlines())
        return any(comment not in self.saved.text for comment in comments if comment)
