"""A card over the window that writes a video, shows how far it has got, and can be cancelled."""

from collections.abc import Generator, Sequence
from contextlib import closing
from pathlib import Path
from time import perf_counter

import pygame

from whirly.errors import WhirlyError
from whirly.view.kit import Dialog, Screen, Ui, theme
from whirly.view.kit.dialogs import card
from whirly.view.race.video.encoder import Part, Size, check_video, filming

# Seconds of work between two frames of the window.
_SLICE = 0.08
_PREVIEW = 200


class VideoProgressCard(Screen):
    overlay = True

    def __init__(self, parts: Sequence[Part], path: Path, size: Size | None = None) -> None:
        check_video(path, size)
        self._path, self._work = path, self._steps(parts, size)
        self._picture: pygame.Surface | None = None
        self._done = 0.0

    def update(self, dt: float) -> None:
        deadline = perf_counter() + _SLICE
        try:
            for _ in self._work:
                if perf_counter() > deadline:
                    return
        except WhirlyError:
            self.app.remove(self)
            raise
        self.app.replace(self, saved_dialog(self, self._path))

    def closed(self) -> None:
        self._work.close()

    def draw(self, ui: Ui) -> None:
        preview, rest = card(ui, "Making the video", 440, _PREVIEW + 56).cut_top(_PREVIEW, 16)
        ui.rect(preview, theme.INK, 8)
        if self._picture:
            size = self._picture.get_rect().fit(ui.pixels(preview.inset(4))).size
            ui.image(pygame.transform.smoothscale(self._picture, size), preview.centre)
        cancel, rest = rest.cut_right(96, 12)
        percent, rest = rest.cut_right(44)
        bar = rest.place(rest.w, 10)
        ui.rect(bar, theme.EDGE, 5)
        ui.rect(bar._replace(w=max(bar.w * self._done, 10)), theme.TEAL, 5)
        ui.text(f"{self._done:.0%}", percent, theme.STRONG, theme.INK, "right")
        if ui.button(cancel, "Cancel"):
            self.back()

    def _steps(self, parts: Sequence[Part], size: Size | None) -> Generator[None, None, None]:
        total = 0
        for part in parts:
            total += part.frame_count()
            yield
        with closing(filming(parts, self._path, size)) as frames:
            for number, picture in enumerate(frames, start=1):
                self._picture, self._done = picture, number / total
                yield


def saved_dialog(screen: Screen, path: Path) -> Dialog:
    answers = {"OK": None, "Copy the path": lambda: screen.app.copy(str(path), "Path")}
    return Dialog("Saved", str(path), answers)
