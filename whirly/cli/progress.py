"""The progress of a batch, with the time left, on standard error."""

import time
from collections import deque
from typing import Self

from rich.progress import BarColumn, Progress, TextColumn

from whirly.cli import output

_REDRAW_SECONDS = 0.2
# The pace is taken over this many redraws that showed progress: few enough that starting the
# workers soon stops counting, and enough to even out a search's quick and slow trials.
_PACE_SAMPLES = 150
_FIRST_SILENCE_SECONDS, _LONGEST_SILENCE_SECONDS = 2.0, 60.0
_PLAIN_BAR_WIDTH = 20


class ProgressBar:
    """A live bar on a terminal. Elsewhere a plain line now and then, ever less often."""

    def __init__(self, total: int, unit: str = "races", *, done: int = 0) -> None:
        self._total, self._unit, self._done = total, unit, done
        self._drawn = self._next_line = time.monotonic()
        self._silence = _FIRST_SILENCE_SECONDS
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

    def advance(self, count: int = 1) -> None:
        self._done += count
        now = time.monotonic()
        if now - self._drawn < _REDRAW_SECONDS:
            return
        self._drawn = now
        if not self._pace or self._pace[-1][1] != self._done:
            self._pace.append((now, self._done))
        if self._on_terminal:
            self._live.update(self._task, completed=self._done, description=self._status())
        elif now >= self._next_line and len(self._pace) > 3:
            self._next_line = now + self._silence
            self._silence = min(self._silence * 1.5, _LONGEST_SILENCE_SECONDS)
            filled = "#" * int(_PLAIN_BAR_WIDTH * self._fraction)
            output.note(f"[{filled:.<{_PLAIN_BAR_WIDTH}}] {self._status()}")

    def __enter__(self) -> Self:
        if self._on_terminal:
            self._live.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._on_terminal:
            self._live.stop()

    @property
    def _fraction(self) -> float:
        return min(self._done / max(self._total, 1), 1)

    def _status(self) -> str:
        counts = f"{int(100 * self._fraction)}%  {self._done:,} of {self._total:,} {self._unit}"
        if len(self._pace) < 2:
            return counts
        (then, before), (now, done) = self._pace[0], self._pace[-1]
        seconds = max(self._total - done, 0) * (now - then) / (done - before)
        return f"{counts}, {_clock(seconds)} left"


def _clock(seconds: float) -> str:
    minutes, second = divmod(round(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
