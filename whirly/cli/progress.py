"""The progress of a batch, with the time left, on standard error."""

import threading
import time
from collections import deque
from typing import Self

from rich.progress import BarColumn, Progress, TextColumn

from whirly.cli import output

_REDRAW_SECONDS = 0.2
# The pace is taken over this many redraws that showed progress: few enough that starting the
# workers soon stops counting, and enough to even out a search's quick and slow trials.
_PACE_SAMPLES = 150
_PACE_SECONDS = 0.7  # the least to judge it by
_FIRST_SILENCE_SECONDS, _LONGEST_SILENCE_SECONDS = 2.0, 60.0
# With no progress for this long, the time left is not known.
_STALLED_SECONDS = 10.0
_PLAIN_BAR_WIDTH = 20


class ProgressBar:
    """A live bar on a terminal. Elsewhere a plain line now and then, ever less often.

    It keeps time by itself, so that it shows life while one long race is running.
    """

    def __init__(self, total: int, unit: str = "races", *, done: int = 0) -> None:
        self._total, self._unit, self._done = total, unit, done
        self._is_forecast = False
        self._began = self._drawn = time.monotonic()
        self._silence = _FIRST_SILENCE_SECONDS
        self._next_line = self._began + self._silence
        self._counted, self._estimate_shown = done, False
        self._pace: deque[tuple[float, int]] = deque(maxlen=_PACE_SAMPLES)
        self._live = Progress(
            BarColumn(bar_width=None),
            TextColumn("{task.description}", markup=False),
            console=output.err,
            transient=True,
            redirect_stdout=False,
            refresh_per_second=1 / _REDRAW_SECONDS,
        )
        self._task = self._live.add_task(self._status(), total=total, completed=done)
        self._on_terminal = output.err.is_interactive
        self._drawing, self._ended = threading.Lock(), threading.Event()
        self._ticker = threading.Thread(target=self._tick, daemon=True)

    def advance(self, count: int = 1) -> None:
        self._done += count
        self._draw()

    def expect(self, total: int) -> None:
        """The total is a forecast, and this is the latest."""
        self._total, self._is_forecast = total, True
        self._live.update(self._task, total=total)

    def __enter__(self) -> Self:
        if self._on_terminal:
            self._live.start()
        self._ticker.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ended.set()
        self._ticker.join()
        if self._on_terminal:
            self._live.stop()

    def _tick(self) -> None:
        while not self._ended.wait(_REDRAW_SECONDS):
            self._draw()

    def _draw(self) -> None:
        with self._drawing:
            now = time.monotonic()
            if now - self._drawn < _REDRAW_SECONDS:
                return
            self._drawn = now
            if self._counted != self._done:
                self._counted = self._done
                self._pace.append((now, self._counted))
            if self._on_terminal:
                self._live.update(self._task, completed=self._done, description=self._status())
            elif now >= self._next_line or (self._has_pace and not self._estimate_shown):
                self._estimate_shown = self._has_pace
                self._next_line = now + self._silence
                self._silence = min(self._silence * 1.5, _LONGEST_SILENCE_SECONDS)
                filled = "#" * int(_PLAIN_BAR_WIDTH * self._fraction)
                output.note(f"[{filled:.<{_PLAIN_BAR_WIDTH}}] {self._status()}")

    @property
    def _has_pace(self) -> bool:
        return len(self._pace) > 1 and self._drawn - self._pace[0][0] >= _PACE_SECONDS

    @property
    def _fraction(self) -> float:
        return min(self._done / max(self._total, 1), 1)

    def _status(self) -> str:
        total = f"{'about ' * self._is_forecast}{self._total:,} {self._unit}"
        counts = f"{int(100 * self._fraction)}%  {self._done:,} of {total}"
        running = f"{counts}, {_clock(self._drawn - self._began)} so far"
        if len(self._pace) < 2:
            return running
        (then, before), (now, done) = self._pace[0], self._pace[-1]
        if self._drawn - now > _STALLED_SECONDS:
            return running
        seconds = max(self._total - done, 0) * (now - then) / (done - before)
        return f"{counts}, {_clock(seconds)} left"


def _clock(seconds: float) -> str:
    minutes, second = divmod(round(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
