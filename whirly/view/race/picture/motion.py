"""Where every ball is, and which way up, at any moment between a timeline's frames."""

import math
from bisect import bisect_right, insort
from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from whirly.racing.race import Race
from whirly.racing.timeline import FRAME_RATE, STAGE, VX, VY, Event, Frames, Timeline, X, Y
from whirly.track.geometry import Floats
from whirly.view.kit import ease

# A marble at full speed turns most of the way round in a frame, which would look like flicker.
_FASTEST_TURN = 0.3
_UPRIGHT = np.array([1, 0], dtype=np.complex64)
_SETTLING_SECONDS = 0.4
_TIME = attrgetter("time")


class Exit(NamedTuple):
    """A ball as it leaves a stage."""

    time: float
    ball: int
    stage: int
    is_finish: bool  # it leaves the course, as a finisher or knocked out
    place: Floats
    velocity: Floats


class Motion:
    """Call `catch_up` whenever the timeline may have grown."""

    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        count = len(timeline.balls)
        self.radii = np.array([ball.radius for ball in timeline.balls])
        self.starts = np.array([ball.start for ball in timeline.balls])
        self.launched = np.full(count, np.inf)
        self.dropped = np.full(count, np.inf)
        self.knocked_out = np.full(count, np.inf)
        self._events: dict[str, list[Event]] = {}
        self._events_read = 0
        self._exits: list[Exit] = []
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
            elif event.kind == "out":
                self.knocked_out[event.ball] = event.time
            if event.kind in ("drop", "split", "out") and event.ball is not None:
                insort(self._exits, self._exit(event, event.ball), key=_TIME)
        self._events_read = len(self.timeline.events)
        while len(self._spins) < len(self.timeline.frames):
            self._spins.append(self._rolled(len(self._spins) - 1, 1.0))

    def events(self, kind: str) -> list[Event]:
        return self._events.get(kind, [])

    def recent(self, kind: str, after: float, until: float) -> list[Event]:
        """For a kind of event that the timeline holds in order of time."""
        events = self.events(kind)
        first, last = (bisect_right(events, time, key=_TIME) for time in (after, until))
        return events[first:last]

    def gone(self, ball: int) -> float:
        """When it finishes or is knocked out. It is infinite until that is known."""
        return float(min(self.dropped[ball], self.knocked_out[ball]))

    def exits(self, after: float, until: float) -> list[Exit]:
        first, last = (bisect_right(self._exits, time, key=_TIME) for time in (after, until))
        return self._exits[first:last]

    def positions(self, times: ArrayLike) -> Floats:
        """Indexed by time, ball and axis. NaN for a ball that is not on the track."""
        frames = self.timeline.frames
        exact = (np.atleast_1d(times) * FRAME_RATE).clip(0, len(frames) - 1)
        index = exact.astype(np.intp)
        here, after = frames[index], frames[np.minimum(index + 1, len(frames) - 1)]
        return _between(here, after, (exact - index)[:, None, None])

    def positions_at(self, time: float) -> Floats:
        """The same for one time, in a third of the work."""
        frames = self.timeline.frames
        exact = min(max(time * FRAME_RATE, 0), len(frames) - 1)
        here, after = frames[int(exact)], frames[min(int(exact) + 1, len(frames) - 1)]
        return _between(here, after, np.float64(exact % 1))

    def stages(self, times: ArrayLike) -> Floats:
        """Each ball's stage, and a half more in the chute that follows. NaN if it is in neither."""
        frames = self.timeline.frames
        index = np.clip(np.multiply(times, FRAME_RATE), 0, len(frames) - 1).astype(np.intp)
        return np.asarray(frames[index, :, STAGE], dtype=np.float64)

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

    def _exit(self, event: Event, ball: int) -> Exit:
        frames = self.timeline.frames
        frame = min(max(math.ceil(event.time * FRAME_RATE - 1e-6) - 1, 0), len(frames) - 1)
        seen = np.nan_to_num(frames[frame, ball]).astype(np.float64)
        velocity = seen[VX : VY + 1]
        place = seen[X : Y + 1] + velocity * (event.time - frame / FRAME_RATE)
        return Exit(event.time, ball, event.stage, event.kind != "split", place, velocity)

    def _rolled(self, frame: int, share: float) -> NDArray[np.complex64]:
        """The orientations a share of the way from one frame to the next."""
        velocities = self.timeline.frames[frame, :, VX : VY + 1]
        vx, vy = np.where(np.isnan(velocities), 0, velocities).T
        speed = np.hypot(vx, vy) + 1e-9
        turn = speed / (self.radii * FRAME_RATE)
        half = 0.5 * share * turn / (1 + turn / _FASTEST_TURN)
        cos, axis = np.cos(half), np.sin(half) * (vx - 1j * vy) / speed
        a, b = self._spins[frame]
        return np.array([cos * a - axis.conj() * b, cos * b + axis * a], dtype=np.complex64)


def _between(here: Frames, after: Frames, share: Floats | np.float64) -> Floats:
    place = here[..., X : Y + 1]
    step = after[..., X : Y + 1] - place
    # A ball that is about to leave a stage has no next place on it.
    leaving = after[..., STAGE] != here[..., STAGE]
    step = np.where(leaving[..., None], here[..., VX : VY + 1] / FRAME_RATE, step)
    return np.asarray(place + step * share, dtype=np.float64)


def finishes(race: Race, motion: Motion) -> Iterator[Event]:
    """The drops that count: a small Thunderball's does not, nor any after the time limit."""
    end = race.result.duration if race.result else math.inf
    thunderball = len(race.field.entrants)
    return (drop for drop in motion.events("drop") if drop.ball != thunderball and drop.time <= end)
