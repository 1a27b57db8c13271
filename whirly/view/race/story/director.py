"""The director, who reads a little ahead in the timeline to choose each shot."""

import math
from bisect import bisect_right
from typing import NamedTuple

import numpy as np

from whirly.racing.timeline import COLUMNS, FRAME_RATE, STAGE, X, Y
from whirly.track.geometry import Floats, lengths
from whirly.track.stages.bowl import Bowl
from whirly.view.kit import ease
from whirly.view.race.picture.camera import CLEAR, ZOOM_STEP, Shot, stage_shot
from whirly.view.race.picture.painting.extent import course_extent
from whirly.view.race.story.key_moments import LOOK_AHEAD, KeyMoments
from whirly.view.race.story.ranking import Ranking

_OPENING_SECONDS = 2.0
_LOOK_EVERY = 0.25
_MOVE_SECONDS = 1.4
_SHORTEST_SHOT = 1.5
# The picture is a blend of the shots of the last `_MOVE_SECONDS`. So what a shot must hold for
# this long after it is chosen is never out of the picture.
_HOLD_SECONDS = _MOVE_SECONDS + _LOOK_EVERY
_WINNERS_SECONDS, _LINGER_SECONDS = 1.1, 1.5
_CLOSEST_IN_HOLES, _CLOSEST_IN_MARBLES = 5, 8
_TRAVELLING_IN_MARBLES = 22, 34
_HEAP_DENSITY = 0.8
_MOST_IN_FRONT, _MOST_ON_A_RAMP = 60, 5


class _Cut(NamedTuple):
    start: float
    shot: Shot


class Director:
    """In a bowl the camera stays over the hole and closes in. Elsewhere it travels."""

    def __init__(self, ranking: Ranking, key_moments: KeyMoments) -> None:
        self._ranking, self._key_moments = ranking, key_moments
        self._race, self._motion, self._course = ranking.race, ranking.motion, ranking.course
        self._size = self._race.track.marble.largest_radius
        self._wholes = [stage_shot(self._course, n) for n in range(len(self._course.stages))]
        self.opening = self._wholes[0]
        self._cuts = [_Cut(-math.inf, self._on_the_grid() or self.opening)]
        left, bottom, right, top = course_extent(self._course)
        self._everything = Shot(
            (left + right) / 2, (bottom + top) / 2, max(right - left, top - bottom) / 2
        )
        self._next_look = _LOOK_EVERY
        self._zoomed = -math.inf

    def shot(self, time: float) -> Shot:
        known = math.inf if self._race.done else self._race.timeline.length - LOOK_AHEAD + 1e-6
        while self._next_look <= min(time, known, self._race.timeline.length):
            self._consider_cut(self._next_look)
            self._next_look += _LOOK_EVERY
        first = bisect_right(self._cuts, time - _MOVE_SECONDS, key=lambda cut: cut.start)
        shot = before = np.array(self._cuts[first - 1].shot)
        for start, after in self._cuts[first : first + math.ceil(_HOLD_SECONDS / _LOOK_EVERY)]:
            shot = shot + (after - before) * ease.in_out((time - start) / _MOVE_SECONDS)
            before = np.array(after)
        return Shot(*shot.tolist())

    def coming_shot(self, time: float) -> Shot:
        """Where the camera is on its way to."""
        return self._cuts[bisect_right(self._cuts, time, key=lambda cut: cut.start) - 1].shot

    def finish_shot(self, time: float, balls: list[int]) -> Shot:
        """Close on the way out, holding these balls as they come to it."""
        number = len(self._course.stages) - 1
        stage, path = self._course.stages[number], self._path(balls, time - 0.15, time)
        x, y = np.add(stage.origin, stage.floor.exit).tolist()
        if not isinstance(stage.floor, Bowl):
            x, y = path.mean(axis=0).tolist()
        return self._holding(Shot(x, y, self._closest(number, time)), path, number)

    def _on_the_grid(self) -> Shot | None:
        """The top of the first ramp, from side to side."""
        ramp = self._course.stages[0]
        radius = max(self._travelling_radius(0), 1.2 * ramp.bounds.right)
        return self._on_the_board(Shot(0, 0, radius), 0) if ramp.grid else None

    def _consider_cut(self, time: float) -> None:
        current, middle = self._cuts[-1].shot, time + _HOLD_SECONDS / 2
        if (win := self._key_moments.win) and win.time <= middle < win.time + _LINGER_SECONDS:
            middle = win.time - 1 / FRAME_RATE
        fight, number = self._ranking.fight(middle), self._ranking.stage(middle)
        wanted = current
        if fight:
            stages, laps = self._ranking.at(middle).stages, self._ranking.at(middle).laps
            place = stages[fight[0]], laps[fight[0]]
            group = [ball for ball in fight if (stages[ball], laps[ball]) == place]
            if stages[fight[0]] == len(self._wholes) - 0.5:  # The lift is too quick to follow.
                wanted = self._everything
            elif stages[fight[0]] == number and isinstance(self._course.stages[number].floor, Bowl):
                wanted = self._bowl_shot(number, group, time)
            else:
                wanted = self._travelling_shot(number, group, middle)
        if wanted.radius < current.radius and time - self._zoomed < _SHORTEST_SHOT:
            wanted = wanted._replace(radius=current.radius)
        path = self._winning_path(time)
        if len(path) and not isinstance(self._course.stages[-1].floor, Bowl):
            x, y = (path.min(axis=0) + path.max(axis=0)) / 2
            wanted = self._on_the_board(wanted._replace(x=x, y=y), len(self._wholes) - 1)
        wanted = self._holding(wanted, path, number)
        if wanted.radius != current.radius:
            self._zoomed = time
        if wanted != current:
            self._cuts.append(_Cut(time, wanted))

    def _bowl_shot(self, number: int, group: list[int], time: float) -> Shot:
        """What holds the front half of the marbles in it, or just the leaders at a climax."""
        whole, current = self._wholes[number], self._cuts[-1].shot
        arriving = current[:2] != whole[:2]
        if arriving or time < _OPENING_SECONDS:
            return whole
        climax = any(-1 < moment - time < 2 for moment in self._moments(time))
        front = group[: 3 if climax else min(max(len(group) // 2, 3), _MOST_IN_FRONT)]
        path = self._path(front, time + _MOVE_SECONDS / 2, time + _HOLD_SECONDS, stage=number)
        needed = lengths(path - whole[:2]).max(initial=0) + 1.5 * self._size
        if not climax and current.radius == whole.radius and needed > whole.radius / 2:
            return whole  # the whole bowl is worth more than a slightly closer look
        # Pulling back takes a clear need, or the camera would breathe in and out.
        if current.radius < needed < 1.15 * current.radius:
            return current
        radius = self._step(max(needed, self._closest(number, time)), number)
        return whole._replace(radius=min(radius, whole.radius))

    def _travelling_shot(self, number: int, group: list[int], time: float) -> Shot:
        """Down a ramp or a chute, with the leader and those near it."""
        stage, current = self._course.stages[number], self._cuts[-1].shot
        places = self._motion.positions(time)[0, group[:_MOST_ON_A_RAMP]]
        places = places[np.isfinite(places[:, 0])]
        if not len(places):
            return current
        radius = self._travelling_radius(number)
        if isinstance(stage.floor, Bowl):
            radius = self._wholes[number].radius
        near = places[lengths(places - places[0]) < radius]
        x, y = (places[0] + near.mean(axis=0)) / 2
        shot = Shot(float(x), float(y), radius)
        in_chute = self._ranking.at(time).stages[group[0]] != number
        return shot if in_chute else self._on_the_board(shot, number)

    def _travelling_radius(self, number: int) -> float:
        left, bottom, right, top = self._course.stages[number].bounds
        closest, furthest = (marbles * self._size for marbles in _TRAVELLING_IN_MARBLES)
        return ease.clamp(0.62 * min(right - left, top - bottom), closest, furthest)

    def _on_the_board(self, shot: Shot, number: int) -> Shot:
        """Moved to show the stage itself, rather than the table round it."""
        left, bottom, right, top = self._course.stages[number].bounds
        x = _within(shot.x, left, right, 0.9 * shot.radius)
        return shot._replace(x=x, y=_within(shot.y, bottom, top, 0.45 * shot.radius))

    def _winning_path(self, time: float) -> Floats:
        """What a shot that is chosen now must hold of the winner's run-up and last second."""
        win = self._key_moments.win
        if win is None or not time <= win.time < time + _HOLD_SECONDS + _WINNERS_SECONDS:
            return np.empty((0, 2))
        balls = [win.ball or 0]
        if self._ranking.last_wins:
            balls += self._ranking.fight(win.time)[:1]
        start = max(time, min(win.time - _WINNERS_SECONDS, time + _HOLD_SECONDS / 2))
        return self._path(balls, start, min(time + _HOLD_SECONDS, win.time))

    def _moments(self, time: float) -> list[float]:
        win, plunge = self._key_moments.win, self._key_moments.watched_plunge(time)
        return [moment for moment in (win.time if win else None, plunge) if moment is not None]

    def _closest(self, number: int, time: float) -> float:
        """A crowd is seen from far enough to hold its heap, which is also far quicker to draw."""
        floor = self._course.stages[number].floor
        crowd = int((self._ranking.at(time).stages == number).sum())
        heap = self._size * math.sqrt(crowd / _HEAP_DENSITY)
        hole = floor.hole_radius if isinstance(floor, Bowl) else 0
        return self._step(
            max(_CLOSEST_IN_HOLES * hole, _CLOSEST_IN_MARBLES * self._size, heap), number
        )

    def _step(self, radius: float, number: int) -> float:
        """Rounded up to whole zoom steps from the stage's own shot, so that few need painting."""
        whole = self._wholes[number].radius
        return float(whole / ZOOM_STEP ** math.floor(math.log(whole / radius, ZOOM_STEP) + 1e-6))

    def _holding(self, shot: Shot, path: Floats, number: int) -> Shot:
        needed = (lengths(path - shot[:2]).max(initial=0) + self._size) / CLEAR
        if needed <= shot.radius:
            return shot
        return shot._replace(radius=self._step(needed, number))

    def _path(self, balls: list[int], start: float, end: float, stage: int | None = None) -> Floats:
        """The places that these balls pass through, on the whole course or in one stage."""
        frames = self._race.timeline.frames[
            max(int(start * FRAME_RATE), 0) : int(end * FRAME_RATE) + 2
        ]
        rows = frames[:, balls].reshape(-1, COLUMNS)
        there = np.isfinite(rows[:, STAGE]) if stage is None else rows[:, STAGE] == stage
        return rows[there, X : Y + 1].astype(float)


def _within(value: float, low: float, high: float, margin: float) -> float:
    margin = min(margin, (high - low) / 2)
    return ease.clamp(value, low + margin, high - margin)
