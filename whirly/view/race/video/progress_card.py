"""A card over the window that writes a video, shows how far it has got, and can be cancelled."""

import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import pygame

from whirly.view.background import Progress, Steps
from whirly.view.kit import Box, Dialog, Screen, Ui, theme
from whirly.view.kit.job_card import JobCard
from whirly.view.race.video.encoder import Part, Size, check_video, write_frames

# The frames are drawn in the window's own thread, since they share its caches of sprites.
_SECONDS_A_FRAME = 0.08


class VideoProgressCard(JobCard[None]):
    def __init__(self, parts: Sequence[Part], path: Path, size: Size | None = None) -> None:
        check_video(path, size)
        super().__init__(
            "Making the video",
            "The video was not saved",
            _steps(parts, path, size),
            lambda _: self.app.push(saved_dialog(self, path)),
            preview=_draw_frame,
            seconds=_SECONDS_A_FRAME,
        )


def _steps(parts: Sequence[Part], path: Path, size: Size | None) -> Steps[None]:
    total = 0
    for part in parts:
        yield Progress(0)
        odds = part.odds()
        while odds and odds.is_working:
            odds.work_aside(0)
            time.sleep(_SECONDS_A_FRAME / 4)
            yield Progress(0, "Working out the odds")
        total += part.frame_count()
    with closing(write_frames(parts, path, size)) as frames:
        for number, picture in enumerate(frames, start=1):
            yield Progress(number / total, best=picture)


def _draw_frame(ui: Ui, box: Box, picture: pygame.Surface) -> None:
    ui.rect(box, theme.INK, 8)
    size = picture.get_rect().fit(ui.pixels(box.inset(4))).size
    ui.image(pygame.transform.smoothscale(picture, size), box.centre)


def saved_dialog(screen: Screen, path: Path) -> Dialog:
    answers = {"OK": None, "Copy the path": lambda: screen.app.copy(str(path), "Path")}
    return Dialog("Saved", str(path), answers)
