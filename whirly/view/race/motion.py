"""Where every ball is, and which way up, at any moment between a timeline's frames."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from whirly.racing.race import Race
from whirly.racing.timeline import FRAME_RATE, STAGE, VX, VY, Event, Timeline, X, Y
from whirly.view.kit import ease

Floats = NDArray[np.float64]

# A marble at full speed turns most of the way round in a frame, which would look like flicker.
_FASTEST_TURN = 0.3
_UPRIGHT = np.array([1, 0], dtype=np.complex64)
_SETTLING_SECONDS = 0.4


class Motion:
    """Call `catch_up` whenever the timeline may have grown."""

    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        count = len(timeline.balls)
        self.radii = np.array([ball.radius for ball in timeline.balls])
        self.starts = np.array([ball.start for ball in timeline.balls])
        self.launched = np.full(count, np.inf)
        self.dropped = np.full(count, np.inf)
        self._events: dict[str, list[Event]] = {}
        self._events_read = 0
        # Orientations are unit quaternions, each held as two complex numbers.
        self._spins = [np.repeat(_UPRIGHT[:, None], count, axis=1)]
        self.catch_up()

    def catch_up(self) -> None:
        for event in self.timeline.events[self._events_read :]:
            self._events.setdefault(event.kind, []).append(event)
            if event.kind == "launch":
                self.launched[event.ball] = event.time
            elif event.kind == "drop":
                self.dropped[event.ball] = event.time
        self._events_read = len(self.timeline.events)
        while len(self._spins) < len(self.timeline.frames):
            self._spins.append(self._rolled(len(self._spins) - 1, 1.0))

    def events(self, kind: str) -> list[Event]:
        return self._events.get(kind, [])

    def positions(self, times: ArrayLike) -> Floats:
        """Indexed by time, ball and axis. NaN for a ball that is not on the track."""
        frames = self.timeline.frames
        exact = np.clip(np.atleast_1d(times) * FRAME_RATE, 0, len(frames) - 1)
        index = exact.astype(np.intp)
        here, after = frames[index], frames[np.minimum(index + 1, len(frames) - 1)]
        place = here[..., X : Y + 1]
        step = after[..., X : Y + 1] - place
        # A ball that is about to drop has no next frame.
        step = np.where(np.isnan(step), here[..., VX : VY + 1] / FRAME_RATE, step)
        return np.asarray(place + step * (exact - index)[:, None, None], dtype=np.float64)

    def stages(self, time: float) -> Floats:
        """Each ball's stage, and a half more in the chute that follows. NaN if it is in neither."""
        frames = self.timeline.frames
        frame = int(min(max(time * FRAME_RATE, 0), len(frames) - 1))
        return frames[frame, :, STAGE].astype(np.float64)

    def last_seen(self, ball: int) -> Floats:
        """Where a ball that has dropped was as it did."""
        frame = max(int(np.ceil(self.dropped[ball] * FRAME_RATE - 1e-6)) - 1, 0)
        x, y, vx, vy = np.nan_to_num(self.timeline.frames[frame, ball, X : VY + 1])
        lapse = self.dropped[ball] - frame / FRAME_RATE
        return np.array([x + vx * lapse, y + vy * lapse])

    def axes(self, time: float) -> NDArray[np.float32]:
        """Two axes fixed in each ball, indexed by ball, axis and component."""
        exact = min(max(time * FRAME_RATE, 0), len(self.timeline.frames) - 1)
        spins = self._rolled(int(exact), exact % 1)
        for seat in self.events("seat"):
            # The Thunderball comes to rest with its bolt showing.
            spin = spins[:, seat.ball]
            settled = ease.in_out(1 + (time - seat.time) / _SETTLING_SECONDS)
            spin += (np.copysign(1, spin[0].real) * _UPRIGHT - spin) * settled
        a, b = spins / np.linalg.norm(spins, axis=0)
        w, z, y, x = a.real, a.imag, b.real, b.imag
        first = 1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)
        second = 2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)
        return np.array([first, second], dtype=np.float32).transpose(2, 0, 1)

    def _rolled(self, frame: int, share: float) -> NDArray[np.complex64]:
        """The orientations a share of the way from one frame to the next."""
        vx, vy = np.nan_to_num(self.timeline.frames[frame, :, VX : VY + 1]).T
        speed = np.hypot(vx, vy) + 1e-9
        turn = speed / (self.radii * FRAME_RATE)
        half = 0.5 * share * turn / (1 + turn / _FASTEST_TURN)
        cos, axis = np.cos(half), np.sin(half) * (vx - 1j * vy) / speed
        a, b = self._spins[frame]
        return np.array([cos * a - axis.conj() * b, cos * b + axis * a], dtype=np.complex64)


def finishes(race: Race, motion: Motion) -> Iterator[Event]:
    """The drops that count: a small Thunderball's does not, nor any after the time limit."""
    end = race.result.duration if race.result else math.inf
    thunderball = len(race.field.entrants)
    return (drop for drop in motion.events("drop") if drop.ball != thunderball and drop.time <= end)
