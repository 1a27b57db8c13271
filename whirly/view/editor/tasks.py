"""A card that waits while slow work is done in another process."""

import math
from collections.abc import Callable
from typing import Generic, TypeVar

from whirly.lab.batches import background_pool
from whirly.track.geometry import polar_point
from whirly.view.editor.jobs import Once
from whirly.view.kit import Dialog, Screen, Ui, theme, window_text
from whirly.view.kit.dialogs import card

T = TypeVar("T")
_DOTS = 8


class Task(Screen, Generic[T]):
    """`work` must be picklable. Leaving the card stops it, and then `done` is never called."""

    overlay = True

    def __init__(
        self,
        title: str,
        failure: str,
        work: Callable[[], T],
        done: Callable[[T], object],
        advice: Callable[[Exception], str] = window_text,
    ) -> None:
        self._title, self._failure, self._done, self._advice = title, failure, done, advice
        self._pool = background_pool(1)
        self._batch = self._pool.start(Once(work), range(1))
        self._age = 0.0

    def closed(self) -> None:
        self._pool.close()

    def update(self, dt: float) -> None:
        self._age += dt
        try:
            results = self._batch.poll()
        except Exception as error:  # nothing in a worker may cost the user their unsaved work
            cause = self._advice(error) or type(error).__name__
            self.app.replace(self, Dialog(self._failure, cause))
            return
        for result in results:
            self.app.remove(self)
            self._done(result)

    def draw(self, ui: Ui) -> None:
        row = card(ui, self._title, 400, 40)
        x, y = row.x + 18, row.centre[1]
        for dot in range(_DOTS):
            across, down = polar_point(13, 360 * dot / _DOTS)
            behind = (math.floor(self._age * 10) - dot) % _DOTS / _DOTS
            ui.circle((x + across, y + down), 3.5, theme.mix(theme.TEAL, theme.PAPER, behind))
        if ui.button(row.place(110, 40, "right"), "Cancel"):
            self.back()
