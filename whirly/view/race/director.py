"""The director, who reads a little ahead in the timeline to choose the shot and the pace."""

import math
from itertools import islice
from typing import NamedTuple

import numpy as np

from whirly.racing.race import Race
from whirly.racing.timeline import FRAME_RATE, X, Y
from whirly.view.kit import ease
from whirly.view.race.camera import ZOOM_STEP, outer_radius
from whirly.view.race.motion import Motion, finishes

# No choice depends on anything further ahead than this, so a live race and its video agree.
LOOK_AHEAD = 2.5
CLOSE_FINISH = 0.25

_OPENING_SHOT = 2.0
_LOOK_EVERY = 0.5
_SHORTEST_SHOT = 1.5
_ZOOM_SECONDS = 1.8
_CLOSEST_IN_HOLES = 5
_HEAP_DENSITY = 0.8
_SLOW_MOTION = 0.3


class CloseFinish(NamedTuple):
    """When the winner dropped, and how long before the next."""

    time: float
    margin: float


class Director:
    """A shot is a number of zoom steps in from the whole track, always centred on the hole."""

    def __init__(self, race: Race, motion: Motion) -> None:
        self._race, self._motion = race, motion
        self._wide = outer_radius(race.track)
        closest = self._wide / (_CLOSEST_IN_HOLES * race.track.hole.radius)
        self.closest_shot = int(ease.clamp(math.log(closest, ZOOM_STEP), 0, 6))
        self._cuts = [(-math.inf, 0)]
        self._next_look = _OPENING_SHOT
        self._plunge: float | None = None
        self._frames_searched = 0

    @property
    def close_finish(self) -> CloseFinish | None:
        drops = list(islice(finishes(self._race, self._motion), 2))
        if len(drops) < 2 or (margin := drops[1].time - drops[0].time) > CLOSE_FINISH:
            return None
        return CloseFinish(drops[0].time, margin)

    def shot(self, time: float) -> float:
        while self._next_look <= min(time, self._race.timeline.length):
            self._consider_cut(self._next_look)
            self._next_look += _LOOK_EVERY
        shot, before = 0.0, 0
        for start, after in self._cuts:
            shot += (after - before) * ease.in_out((time - start) / _ZOOM_SECONDS)
            before = after
        return shot

    def closest_shot_at(self, time: float) -> int:
        """A crowd is seen from far enough to hold its heap, which is also far quicker to draw."""
        left = max(int((self._motion.dropped > time).sum()), 1)
        heap = self._race.track.marble.radius * math.sqrt(left / _HEAP_DENSITY)
        return int(ease.clamp(math.log(self._wide / heap, ZOOM_STEP), 0, self.closest_shot))

    def pace(self, time: float) -> float:
        """Race seconds to each second on screen."""
        spans = []
        if finish := self.close_finish:
            spans.append((finish.time - 0.3, finish.time + finish.margin))
        if (plunge := self._thunderball_plunge()) is not None:
            spans.append((plunge - 0.15, plunge + 0.25))
        outside = min((max(start - time, time - end) for start, end in spans), default=math.inf)
        return ease.lerp(_SLOW_MOTION, 1, ease.in_out(outside / 0.25))

    def _consider_cut(self, time: float) -> None:
        since, current = self._cuts[-1]
        if time - since < _SHORTEST_SHOT:
            return
        room = math.log(self._wide / self._action_radius(time), ZOOM_STEP)
        if any(-1 < moment - time < LOOK_AHEAD - 0.1 for moment in self.climaxes()):
            room = max(room, self.closest_shot - 1, 1)
        elif current == 0 and room < min(self.closest_shot, 2):
            return  # the whole track is worth more than a slightly closer look
        wanted = int(ease.clamp(room, 0, self.closest_shot_at(time)))
        # Pulling back takes a clear need, or the camera would breathe in and out.
        if wanted > current or (wanted < current and room < current - 0.6):
            self._cuts.append((time, wanted))

    def climaxes(self) -> list[float]:
        win = [drop.time for drop in islice(finishes(self._race, self._motion), 1)]
        plunge = self._thunderball_plunge()
        return win if plunge is None else [*win, plunge]

    def _action_radius(self, time: float) -> float:
        """What holds the front half of the field, as the zoom will find it."""
        first = round((time + 0.7) * FRAME_RATE)
        frames = self._race.timeline.frames[first : first + FRAME_RATE : 6]
        radii = np.sort(np.hypot(frames[..., X], frames[..., Y]), axis=1)
        rolling = np.isfinite(radii).sum(axis=1)
        front = np.minimum(np.clip(rolling // 2, 3, 60), rolling)
        edges = radii[np.arange(len(radii)), front - 1][rolling > 0]
        return float(edges.max(initial=0)) + 1.5 * self._race.track.marble.radius

    def _thunderball_plunge(self) -> float | None:
        """When it first tips over the edge of the hole."""
        if self._plunge is None and self._race.field.thunderball:
            path = self._race.timeline.frames[self._frames_searched :, -1]
            over = np.flatnonzero(np.hypot(path[:, X], path[:, Y]) < self._race.track.hole.radius)
            if len(over):
                self._plunge = (self._frames_searched + int(over[0])) / FRAME_RATE
            self._frames_searched += len(path)
        return self._plunge
