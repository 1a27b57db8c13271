"""The director, who reads a little ahead in the timeline to choose each shot."""

import math
from bisect import bisect_right
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from whirly.racing.timeline import COLUMNS, FRAME_RATE, STAGE, X, Y
from whirly.track.geometry import Floats, Point, lengths
from whirly.track.stages.bowl import Bowl
from whirly.view.kit import ease
from whirly.view.race.picture.camera import CLEAR, ZOOM_STEP, Shot, stage_shot, usual_radius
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
_HEAP_DENSITY = 0.8
_MOST_IN_FRONT, _MOST_ON_A_RAMP, _LEADERS = 60, 5, 3
# These are in radii of the shot. The camera cuts to what is further off than the first. It leans
# after a marble that circles wider than the second, and pulls back from one wider than the third.
_FURTHEST_PAN, _WIDEST_STILL, _WIDEST_FOLLOWED = 2.0, 0.8, 1.7
# In the same measure: the longest chute that is followed, and the widest ramp that is centred.
_LONGEST_CHUTE, _WIDEST_CENTRED = 2.2, 3.5
# The blend takes some of the swing out of a camera that circles, and this puts it back.
_LEAN = 1.35
# The camera is at the far end of a longer chute this long before the leader.
_ARRIVAL_SECONDS = 0.6


class _Move(NamedTuple):
    """`take` counts the cuts so far."""

    start: float
    shot: Shot
    take: int = 0


class Director:
    """In a bowl the camera keeps near the hole, and in the last it closes in. Elsewhere it travels.

    It changes its zoom as seldom as it can, and cuts instead of sweeping across the table.
    """

    def __init__(self, ranking: Ranking, key_moments: KeyMoments) -> None:
        self._ranking, self._key_moments = ranking, key_moments
        self._race, self._motion, self._course = ranking.race, ranking.motion, ranking.course
        self._size, self.usual_radius = self._course.size, usual_radius(self._course)
        self._wholes = [stage_shot(self._course, n) for n in range(len(self._course.stages))]
        self._moves = [_Move(-math.inf, self._opening_shot())]
        self._next_look = 0.0
        self._zoomed = self._cut = -math.inf
        self._subject: int | None = None

    def shot(self, time: float) -> Shot:
        known = math.inf if self._race.done else self._race.timeline.length - LOOK_AHEAD + 1e-6
        while self._next_look <= min(time, known, self._race.timeline.length):
            self._consider_move(self._next_look)
            self._next_look += _LOOK_EVERY
        first, middle, last = (
            bisect_right(self._moves, time - share * _MOVE_SECONDS, key=lambda move: move.start)
            for share in (1, 0.5, 0)
        )
        take = self._moves[middle - 1].take
        moves = [move for move in self._moves[first - 1 : last] if move.take == take]
        shot = np.array(moves[0].shot)
        for before, after in pairwise(moves):
            share = ease.in_out((time - after.start) / _MOVE_SECONDS)
            shot += np.subtract(after.shot, before.shot) * share
        return Shot(*shot.tolist())

    def finish_shot(self, time: float, balls: list[int]) -> Shot:
        """Close on the way out, holding these balls as they come to it."""
        number = len(self._course.stages) - 1
        stage, path = self._course.stages[number], self._path(balls, time - 0.15, time)
        x, y = np.add(stage.origin, stage.floor.exit).tolist()
        if not isinstance(stage.floor, Bowl):
            x, y = path.mean(axis=0).tolist()
        return self._holding(Shot(x, y, self._closest(number, time)), path)

    def _opening_shot(self) -> Shot:
        """On the front of the grid, or on the launcher's side of the bowl."""
        starts = self._motion.starts
        if self._course.stages[0].grid:
            return self._on_the_board(Shot(0, float(starts[:, 1].min()), self.usual_radius), 0)
        radius = self._bowl_radius(float(lengths(starts).max()))
        return self._leaning(0, starts.mean(axis=0), radius)

    def _consider_move(self, time: float) -> None:
        (_, current, take), wanted = self._moves[-1], self._wanted(time)
        if wanted.radius < current.radius and time - self._zoomed < _SHORTEST_SHOT:
            wanted = wanted._replace(radius=current.radius)
        path = self._winning_path(time)
        if math.dist(wanted[:2], current[:2]) > _FURTHEST_PAN * max(wanted.radius, current.radius):
            if time - self._cut < _SHORTEST_SHOT and not len(path):
                return
            self._cut, take = time, take + 1
        if isinstance(self._course.stages[-1].floor, Bowl):  # down a ramp, it follows the winner
            wanted = self._holding(wanted, path)
        if wanted.radius != current.radius:
            self._zoomed = time
        if wanted != current:
            self._moves.append(_Move(time, wanted, take))

    def _wanted(self, time: float) -> Shot:
        middle, win = time + _HOLD_SECONDS / 2, self._key_moments.win
        if win and win.time <= middle < win.time + _LINGER_SECONDS:
            middle = win.time - 1 / FRAME_RATE
        fight, now = self._ranking.fight(middle), self._ranking.at(middle)
        if win and win.ball in fight and win.time - middle < _HOLD_SECONDS:
            fight.sort(key=lambda ball: ball != win.ball)
        if not fight:
            return self._moves[-1].shot
        place = now.stages[fight[0]], now.laps[fight[0]]
        group = [ball for ball in fight if (now.stages[ball], now.laps[ball]) == place]
        number = int(place[0])
        if place[0] != number:
            return self._chute_shot(number, fight[0], middle)
        if isinstance(self._course.stages[number].floor, Bowl):
            return self._bowl_shot(number, group, time, middle)
        return self._ramp_shot(number, group, middle)

    def _bowl_shot(self, number: int, group: list[int], time: float, middle: float) -> Shot:
        """It leans after one of the leaders, and keeps to that one while it is among them."""
        subject = self._subject
        if subject is None or subject not in group[: min(math.ceil(len(group) / 3), _LEADERS)]:
            self._subject = subject = group[0]
        radius = self._bowl_radius(self._reach(number, [subject], time))
        if (closer := self._close_up(number, group, time)) < self.usual_radius:
            return self._wholes[number]._replace(radius=closer)
        return self._leaning(number, self._place(subject, middle), radius)

    def _close_up(self, number: int, group: list[int], time: float) -> float:
        """The radius that holds the front half of the marbles, or just the leaders at a climax."""
        current, usual = self._moves[-1].shot, self.usual_radius
        climax = any(-1 < moment - time < 2 for moment in self._moments(time))
        is_last = (number + 1, self._ranking.lap(time) + 1) == (
            len(self._wholes),
            self._course.laps,
        )
        is_centred = current[:2] == self._wholes[number][:2]
        if time < _OPENING_SECONDS or not is_centred or not (climax or is_last):
            return usual
        half = min(max(len(group) // 2, _LEADERS), _MOST_IN_FRONT)
        needed = self._reach(number, group[: _LEADERS if climax else half], time)
        if not climax and current.radius >= usual and needed > usual / 2:
            return usual  # a still camera is worth more than a slightly closer look
        # Pulling back takes a clear need, or the camera would breathe in and out.
        if current.radius < needed < 1.15 * current.radius:
            return current.radius
        return self._step(max(needed, self._closest(number, time)))

    def _reach(self, number: int, balls: list[int], time: float) -> float:
        """How far from the middle of a bowl they go, while a shot chosen now is seen."""
        path = self._path(balls, time + _MOVE_SECONDS / 2, time + _HOLD_SECONDS, stage=number)
        return float(lengths(path - self._wholes[number][:2]).max(initial=0)) + 1.5 * self._size

    def _bowl_radius(self, reach: float) -> float:
        return self._step(max(reach / _WIDEST_FOLLOWED, self.usual_radius))

    def _leaning(self, number: int, place: Floats, radius: float) -> Shot:
        """As near the middle of the bowl as will keep this place in the picture."""
        whole = self._wholes[number]
        out = float(lengths(place - whole[:2]))
        lean = _LEAN * max(out - _WIDEST_STILL * radius, 0) * (whole.radius > 1.1 * radius)
        x, y = ((place - whole[:2]) * min(lean / max(out, 1e-9), 1)).tolist()
        return Shot(whole.x + x, whole.y + y, radius, -x)

    def _ramp_shot(self, number: int, group: list[int], time: float) -> Shot:
        """Between the leader and those near it, so it has the road ahead and its chasers behind."""
        places = self._motion.positions(time)[0, group[:_MOST_ON_A_RAMP]]
        first, radius = self._place(group[0], time), self.usual_radius
        near = np.vstack([first, places[lengths(places - first) < radius]])
        x, y = ((first + near.mean(axis=0)) / 2).tolist()
        return self._on_the_board(Shot(x, y, radius), number)

    def _chute_shot(self, number: int, ball: int, time: float) -> Shot:
        """A short chute is followed. At a long one the camera waits, and cuts to its far end."""
        ends, radius = self._course.chutes[number].points[[0, -1]], self.usual_radius
        start = self._shot_of(number, ends[0])
        end = self._shot_of((number + 1) % len(self._wholes), ends[1])
        places = self._motion.positions(time)[0]
        # A picture is wider than it is high, so it can go further sideways.
        if math.hypot((end.x - start.x) / 1.5, end.y - start.y) < _LONGEST_CHUTE * radius:
            gone, left = np.nan_to_num(lengths(ends - places[ball]), nan=1)
            return Shot(
                *(
                    ease.lerp(a, b, float(gone / (gone + left)))
                    for a, b in zip(start, end, strict=True)
                )
            )
        current = self._moves[-1].shot
        is_empty = not (lengths(places - current[:2]) < radius).any()
        soon = time + _ARRIVAL_SECONDS * (1 + is_empty)
        return current if self._motion.stages(soon)[ball] == number + 0.5 else end

    def _shot_of(self, number: int, place: Floats) -> Shot:
        if isinstance(self._course.stages[number].floor, Bowl):
            return self._leaning(number, place, self.usual_radius)
        return self._on_the_board(Shot(place[0], place[1], self.usual_radius), number)

    def _on_the_board(self, shot: Shot, number: int) -> Shot:
        """Moved to show the stage itself, rather than the table round it."""
        left, bottom, right, top = self._course.stages[number].bounds
        x = _within(shot.x, left, right, 0.8 * shot.radius)
        y = _within(shot.y, bottom, top, 0.45 * shot.radius)
        is_centred = right - left < _WIDEST_CENTRED * shot.radius
        return Shot(x, y, shot.radius, ((left + right) / 2 - x) * is_centred)

    def _place(self, ball: int, time: float) -> Floats:
        """Where it is, or where it last was if it has just left its stage."""
        times = time - np.linspace(0, _LOOK_EVERY, 6)
        stages = self._motion.stages(times)[:, ball]
        on_a_stage = np.flatnonzero(stages % 1 == 0)
        if not len(on_a_stage):
            return np.array(self._moves[-1].shot[:2])
        return np.asarray(self._motion.positions(times[on_a_stage[0]])[0, ball])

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
        return self._step(max(_CLOSEST_IN_HOLES * hole, _CLOSEST_IN_MARBLES * self._size, heap))

    def _step(self, radius: float) -> float:
        """Rounded up to whole zoom steps from the usual shot, so that few need painting."""
        steps = math.floor(math.log(self.usual_radius / radius, ZOOM_STEP) + 1e-6)
        return float(self.usual_radius / ZOOM_STEP**steps)

    def _holding(self, shot: Shot, path: Floats) -> Shot:
        """It pulls back only if moving over would not do."""

        def needed(centre: Floats | Point) -> float:
            return float(lengths(path - centre).max(initial=0) + self._size) / CLEAR

        if needed(shot[:2]) <= shot.radius:
            return shot
        if needed(shot[:2]) <= self.usual_radius:
            return shot._replace(radius=self._step(needed(shot[:2])))
        middle = (path.min(axis=0) + path.max(axis=0)) / 2
        radius = self._step(max(needed(middle), self.usual_radius, shot.radius))
        centres = np.linspace(shot[:2], middle, 9)
        x, y = next((at for at in centres if needed(at) <= radius), middle).tolist()
        return Shot(x, y, radius, shot.aside + shot.x - x)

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
