"""From the engine's snapshots to a timeline: onto the table, down the chutes, and into events."""

import math

import numpy as np

from whirly.physics.build import sorted_parts
from whirly.physics.drivers.simulation import Simulation
from whirly.physics.engine.endings import SEATED_FRAMES
from whirly.physics.engine.snapshot import EXIT_TIME, KICKS, STATUS
from whirly.physics.engine.state import KNOCKED_OUT, NOBODY, RaceState
from whirly.physics.start import Start
from whirly.racing.field import THUNDERBALL_NAME, Field
from whirly.racing.timeline import (
    COLUMNS,
    FRAME_RATE,
    LAP,
    STAGE,
    VX,
    VY,
    Ball,
    Event,
    Timeline,
    X,
    Y,
)
from whirly.track.course import Course
from whirly.track.geometry import Floats
from whirly.track.primitives import Paddle, Post

_NOWHERE = -1.0
# Between the centres of balls that queue in a chute, in widths.
_QUEUE_GAP = 1.03


class Recorder:
    def __init__(self, course: Course, field: Field, start: Start) -> None:
        self._course, self._listed = course, start.listed
        self._loaded = np.argsort(start.listed)
        balls = tuple(_describe(field, start, i) for i in self._loaded.tolist())
        movers = (mover for stage in course.stages for mover in sorted_parts(stage).movers)
        self._paddles = {i: each.key for i, each in enumerate(movers) if isinstance(each, Paddle)}
        self._kickers = [[peg for peg in stage.all(Post) if peg.kick] for stage in course.stages]
        self.timeline = Timeline(balls, tuple(self._paddles.values()))
        self._radii = np.array([ball.radius for ball in balls])
        self._origins = np.array([stage.origin for stage in course.stages])
        self._stages = np.full(len(balls), _NOWHERE)
        self._along, self._kicks = np.zeros(len(balls)), np.zeros(len(balls))
        self._taps, self._leader = 0, NOBODY
        self._has_seated = False

    def record(self, race: RaceState, simulation: Simulation) -> None:
        now, rows = race.frame / FRAME_RATE, simulation.snapshot()[self._loaded]
        stages = np.where(np.isnan(rows[:, STAGE]), _NOWHERE, rows[:, STAGE])
        laps = rows[:, LAP].astype(int).tolist()
        changed = np.flatnonzero(stages != self._stages).tolist()
        events = [self._moved(i, rows[i], now) for i in changed]
        if any(self._kickers):
            events += self._kicked(rows, now)
        self._stages, self._along[changed] = stages, 0.0
        rows[stages == _NOWHERE, LAP] = np.nan
        if self._course.chutes:
            self._lay_out(rows, now)
        movers = simulation.movers() if self._paddles else []
        turns = [math.degrees(movers[i].angle) for i in self._paddles]
        self.timeline.append(rows[:, :COLUMNS], turns)
        if race.taps != self._taps:
            events.append(Event((race.frame - 1) / FRAME_RATE, "tap"))
        if race.leader != self._leader:
            leader = self._listed[race.leader]
            time = float(rows[leader, EXIT_TIME]) if race.lead_settled else now
            stage, lap = int(stages[leader]) % len(self._origins), laps[leader]
            events.append(Event(time, "lead", leader, stage, lap))
        if race.seated_frames > SEATED_FRAMES and not self._has_seated:
            self._has_seated, ball = True, self._listed[race.thunderball]
            events.append(Event(now, "seat", ball, int(stages[ball]), laps[ball]))
        self._taps, self._leader = race.taps, race.leader
        self.timeline.events += sorted(events, key=lambda event: event.time)

    def _moved(self, ball: int, row: Floats, now: float) -> Event:
        stage, lap, exit_time = row[STAGE], int(row[LAP]), float(row[EXIT_TIME])
        if math.isnan(stage):
            last, is_out = len(self._origins) - 1, row[STATUS] == KNOCKED_OUT
            return Event(exit_time, "out" if is_out else "drop", ball, last, lap)
        if stage % 1:
            return Event(exit_time, "split", ball, int(stage), lap)
        return Event(now, "enter" if stage or lap else "launch", ball, int(stage), lap)

    def _kicked(self, rows: Floats, now: float) -> list[Event]:
        """Each is put down to the nearest kicking peg, on the stage that the ball was on."""
        events = []
        for ball in np.flatnonzero(rows[:, KICKS] != self._kicks).tolist():
            stage, at = int(self._stages[ball]), rows[ball, [X, Y]]
            if stage == rows[ball, STAGE]:
                peg = min(self._kickers[stage], key=lambda peg: math.dist(peg.at, at) - peg.reach)
                events.append(Event(now, "kick", ball, stage, int(rows[ball, LAP]), peg.key))
        self._kicks = rows[:, KICKS]
        return events

    def _lay_out(self, rows: Floats, now: float) -> None:
        rows[:, [X, Y]] += self._origins[self._stages.astype(int).clip(0)]
        for i, chute in enumerate(self._course.chutes):
            queue = np.flatnonzero(self._stages == i + 0.5)
            if not len(queue):
                continue
            queue = queue[np.argsort(rows[queue, EXIT_TIME], kind="stable")]
            speed, radii = chute.length / chute.seconds, self._radii[queue]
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
