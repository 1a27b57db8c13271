"""From the engine's snapshots to a timeline: onto the table, down the chutes, and into events."""

import numpy as np

from whirly.physics.engine.endings import SEATED_FRAMES
from whirly.physics.engine.snapshot import EXIT_TIME
from whirly.physics.engine.state import NOBODY, RaceState
from whirly.physics.start import Start
from whirly.racing.field import THUNDERBALL_NAME, Field
from whirly.racing.timeline import COLUMNS, FRAME_RATE, STAGE, VX, VY, Ball, Event, Timeline, X, Y
from whirly.track.chutes import CHUTE_SECONDS
from whirly.track.course import Course
from whirly.track.geometry import Floats

_NOWHERE = -1.0
# Between the centres of balls that queue in a chute, in widths.
_QUEUE_GAP = 1.03


class Recorder:
    def __init__(self, course: Course, field: Field, start: Start) -> None:
        self._course, self._listed = course, start.listed
        self._loaded = np.argsort(start.listed)
        balls = tuple(_describe(field, start, i) for i in self._loaded.tolist())
        self.timeline = Timeline(balls)
        self._radii = np.array([ball.radius for ball in balls])
        self._origins = np.array([stage.origin for stage in course.stages])
        self._stages = np.full(len(balls), _NOWHERE)
        self._along = np.zeros(len(balls))
        self._taps, self._leader = 0, NOBODY
        self._has_seated = False

    def record(self, race: RaceState, snapshot: Floats) -> None:
        now, rows = race.frame / FRAME_RATE, snapshot[self._loaded]
        stages = np.where(np.isnan(rows[:, STAGE]), _NOWHERE, rows[:, STAGE])
        changed = np.flatnonzero(stages != self._stages).tolist()
        events = [self._moved(i, stages[i], float(rows[i, EXIT_TIME]), now) for i in changed]
        self._stages, self._along[changed] = stages, 0.0
        if self._course.chutes:
            self._lay_out(rows, now)
        self.timeline.append(rows[:, :COLUMNS])
        if race.taps != self._taps:
            events.append(Event((race.frame - 1) / FRAME_RATE, "tap"))
        if race.leader != self._leader:
            leader = self._listed[race.leader]
            time = float(rows[leader, EXIT_TIME]) if race.lead_settled else now
            events.append(Event(time, "lead", leader, int(stages[leader]) % len(self._origins)))
        if race.seated_frames > SEATED_FRAMES and not self._has_seated:
            self._has_seated, ball = True, self._listed[race.thunderball]
            events.append(Event(now, "seat", ball, int(stages[ball])))
        self._taps, self._leader = race.taps, race.leader
        self.timeline.events += sorted(events, key=lambda event: event.time)

    def _moved(self, ball: int, stage: float, exit_time: float, now: float) -> Event:
        if stage == _NOWHERE:
            return Event(exit_time, "drop", ball, len(self._origins) - 1)
        if stage % 1:
            return Event(exit_time, "split", ball, int(stage))
        return Event(now, "enter" if stage else "launch", ball, int(stage))

    def _lay_out(self, rows: Floats, now: float) -> None:
        rows[:, [X, Y]] += self._origins[self._stages.astype(int).clip(0)]
        for i, chute in enumerate(self._course.chutes):
            queue = np.flatnonzero(self._stages == i + 0.5)
            if not len(queue):
                continue
            queue = queue[np.argsort(rows[queue, EXIT_TIME], kind="stable")]
            speed, radii = chute.length / CHUTE_SECONDS, self._radii[queue]
            ahead = _QUEUE_GAP * (2 * radii.cumsum() - radii - radii[0])
            free = np.minimum((now - rows[queue, EXIT_TIME]) * speed, chute.length)
            # Each keeps a ball's width behind the one before it.
            along = (np.minimum.accumulate(free + ahead) - ahead).clip(0)
            along = np.minimum(along, self._along[queue] + 2 * speed / FRAME_RATE)
            along = np.maximum(along, self._along[queue])
            places = chute.at(along)
            rows[queue[:, None], [VX, VY]] = (places - chute.at(self._along[queue])) * FRAME_RATE
            rows[queue[:, None], [X, Y]], self._along[queue] = places, along


def _describe(field: Field, start: Start, index: int) -> Ball:
    ball, slot = start.balls[index], start.slot(index)
    entrant = None if slot is None else field.entrants[start.listed[index]]
    name, team = (entrant.name, entrant.team) if entrant else (THUNDERBALL_NAME, None)
    return Ball(name, team, slot, ball.radius, ball.mass, (ball.x, ball.y))
