"""Cards over the screen for choosing with the mouse: one of some options, or a file."""

import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

import platformdirs
import pygame

from whirly.store import settings
from whirly.view.kit import Box, Screen, Ui, theme
from whirly.view.kit.dialogs import card

_Option = TypeVar("_Option")
_ROW = 34


class OptionChooser(Screen, Generic[_Option]):
    """`options` maps each to its label."""

    overlay = resting = True

    def __init__(
        self,
        title: str,
        options: Mapping[_Option, str],
        present: _Option | None,
        chosen: Callable[[_Option], object],
    ) -> None:
        self._title, self._options = title, list(options.items())
        self._present, self._chosen = present, chosen

    def draw(self, ui: Ui) -> None:
        box = card(ui, self._title, 440, _ROW * min(len(self._options), 10.5) + 55)
        foot, box = box.cut_bottom(40, 14)
        for number, row in ui.rows(box, "Options", len(self._options), _ROW):
            option, label = self._options[number]
            if _draw_row(ui, row, label, "check" if option == self._present else None):
                self.app.remove(self)
                self._chosen(option)
        if ui.button(foot.place(110, 40, "right"), "Cancel"):
            self.back()


class FileChooser(Screen):
    """Shows the files that end in one of `suffixes`, starting where the last was chosen."""

    overlay = resting = True

    def __init__(
        self, title: str, suffixes: tuple[str, ...], chosen: Callable[[Path], object]
    ) -> None:
        self._title, self._suffixes, self._chosen = title, suffixes, chosen
        self._places = _places()
        self._enter(Path(settings.recall("folder", "") or next(iter(self._places.values()))))

    def draw(self, ui: Ui) -> None:
        foot, box = card(ui, self._title, 680, 440).cut_bottom(40, 12)
        places, box = box.cut_left(124, 14)
        for label, folder in self._places.items():
            button, places = places.cut_top(32, 5)
            if ui.button(button, label, "chosen" if folder == self._folder else "quiet"):
                self._enter(folder)
        bar, box = box.cut_top(32, 8)
        up, where = bar.cut_left(36, 10)
        if ui.button(up, "Up one folder", icon="up", enabled=self._folder.parent != self._folder):
            self._enter(self._folder.parent)
        ui.text(" / ".join(self._folder.parts[-3:]).replace("/ /", "/"), where, theme.STRONG)
        self._draw_contents(ui, box)
        ui.text("Or drop the file on the window.", foot, theme.SMALL, theme.INK_SOFT)
        if ui.button(foot.place(110, 40, "right"), "Cancel"):
            self.back()

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.DROPFILE:
            self._choose(Path(event.file))

    def _draw_contents(self, ui: Ui, box: Box) -> None:
        ui.rect(box, theme.WHITE, 10)
        contents = self._contents
        if not contents:
            ui.paragraph(self._why_empty, box.inset(20), theme.BODY, theme.INK_SOFT, "centre")
        for number, row in ui.rows(box.inset(4), str(self._folder), len(contents), _ROW):
            is_file, path = contents[number]
            if _draw_row(ui, row, _shown(path.name), "copy" if is_file else "folder"):
                (self._choose if is_file else self._enter)(path)

    def _enter(self, folder: Path) -> None:
        self._folder = folder
        self._contents: list[tuple[bool, Path]] = []
        self._why_empty = f"No file here ends in {', '.join(self._suffixes)}."
        try:
            paths = sorted(folder.iterdir(), key=lambda path: path.name.casefold())
        except (OSError, ValueError) as error:
            self._why_empty = f"This folder cannot be opened: {getattr(error, 'strerror', error)}."
            return
        for path in paths:
            with suppress(OSError):
                listed = path.is_dir() or (path.suffix.lower() in self._suffixes and path.is_file())
                if listed and not path.name.startswith((".", "~$")):
                    self._contents.append((not path.is_dir(), path))
        self._contents.sort(key=lambda item: item[0])

    def _choose(self, path: Path) -> None:
        settings.remember("folder", str(path.parent))
        self.app.remove(self)
        self._chosen(path)


def _places() -> dict[str, Path]:
    usual = {
        "Documents": platformdirs.user_documents_path(),
        "Downloads": platformdirs.user_downloads_path(),
        "Desktop": platformdirs.user_desktop_path(),
        "Home": Path.home(),
    }
    with suppress(OSError):
        usual["Started in"] = Path.cwd()
    drives = {f"Drive {letter}:": Path(f"{letter}:/") for letter in "CDEFG"}
    usual |= {label: drive for label, drive in drives.items() if drive.is_absolute()}
    # Unlike Path.is_dir, this says no to a folder that cannot be looked up.
    found = {label: path for label, path in usual.items() if os.path.isdir(path)}  # noqa: PTH112
    return found or {"Top": Path("/")}


def _shown(name: str) -> str:
    """A file's name need not be text at all."""
    return name.encode(errors="replace").decode()


def _draw_row(ui: Ui, row: Box, label: str, icon: str | None) -> bool:
    touch = ui.touch(row, label)
    face = theme.mix(theme.PAPER, theme.PAPER_SHADE, 1 if touch.hovered else 0.45)
    ui.rect(row.inset(0, 1), face, 8)
    mark, words = row.inset(8, 0).cut_left(20, 8)
    if icon:
        ui.icon(icon, mark.centre, 17, theme.WARNING if icon == "folder" else theme.TEAL)
    ui.text(label, words)
    ui.focus_ring(touch, row.inset(4), 5)
    return touch.clicked
