"""A card that waits for a background job, shows how far it has got, and can cancel it."""

import math
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from whirly.track.geometry import polar_point
from whirly.view.background import Job, Steps
from whirly.view.kit import theme
from whirly.view.kit.box import Box
from whirly.view.kit.dialogs import Dialog, card
from whirly.view.kit.messages import window_text
from whirly.view.kit.screen import Screen
from whirly.view.kit.ui import Ui

T = TypeVar("T")
_DOTS = 8
_PREVIEW_HEIGHT = 200


class JobCard(Screen, Generic[T]):
    """Leaving the card cancels the job, and then `done` is never called.

    `failure` is the title over an error, which `advice` words. `preview` draws the job's best so
    far. Steps that do their work in the window's own thread get `seconds` of each frame.
    """

    overlay = True

    def __init__(
        self,
        title: str,
        failure: str,
        steps: Steps[T],
        done: Callable[[T], object],
        *,
        advice: Callable[[Exception], str] = window_text,
        preview: Callable[[Ui, Box, Any], None] | None = None,
        seconds: float = 0,
    ) -> None:
        self.job = Job(steps)
        self._title, self._failure, self._done, self._advice = title, failure, done, advice
        self._preview, self._seconds = preview, seconds
        self._age = 0.0

    def closed(self) -> None:
        self.job.cancel()

    def update(self, dt: float) -> None:
        self._age += dt
        if not self.job.poll(self._seconds):
            return
        if error := self.job.error:
            cause = self._advice(error) or type(error).__name__
            self.app.replace(self, Dialog(self._failure, cause))
        else:
            self.app.remove(self)
            self._done(self.job.result)

    def draw(self, ui: Ui) -> None:
        share, note, best = self.job.progress
        note_height = 2 * theme.BODY.line + 8 if note else 0
        preview_height = _PREVIEW_HEIGHT + 16 if self._preview else 0
        row, box = card(ui, self._title, 440, preview_height + note_height + 40).cut_bottom(40)
        words, box = box.cut_bottom(note_height)
        ui.paragraph(note, words, theme.BODY, theme.INK_SOFT)
        if self._preview and best is not None:
            self._preview(ui, box._replace(h=_PREVIEW_HEIGHT), best)
        cancel, row = row.cut_right(96, 12)
        if share is None:
            self._draw_spinner(ui, row)
        else:
            percent, row = row.cut_right(44)
            ui.progress_bar(row.place(row.w, 10), share)
            ui.text(f"{share:.0%}", percent, theme.STRONG, theme.INK, "right")
        if ui.button(cancel, "Cancel"):
            self.back()

    def _draw_spinner(self, ui: Ui, row: Box) -> None:
        x, y = row.x + 18, row.centre[1]
        for dot in range(_DOTS):
            across, down = polar_point(13, 360 * dot / _DOTS)
            behind = (math.floor(self._age * 10) - dot) % _DOTS / _DOTS
            ui.circle((x + across, y + down), 3.5, theme.mix(theme.TEAL, theme.PAPER, behind))
