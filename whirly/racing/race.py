"""One race on the plain driver, with or without a timeline."""

import math

from whirly.physics.drivers.plain import PlainWorld, run_plain
from whirly.physics.engine.lead import to_go
from whirly.physics.engine.state import BLOCKED, DROPPED, ROLLING, RUNNING, BallState
from whirly.physics.engine.step import advance_frame, pour
from whirly.physics.start import Start, profile_pieces
from whirly.racing.field import THUNDERBALL_NAME, Field
from whirly.racing.finish import race_result
from whirly.racing.launcher import check_field
from whirly.racing.result import RaceResult
from whirly.racing.start import draw_start
from whirly.racing.timeline import COLUMNS, FRAME_RATE, Ball, Event, Timeline
from whirly.track.model import Track

# The timeline runs on this long after the result, so that nothing freezes in mid-roll.
_CODA_FRAMES = 3 * FRAME_RATE
_ABSENT = (math.nan,) * COLUMNS


def run_race(track: Track, field: Field, seed: int, *, places: int | None = None) -> RaceResult:
    start = draw_start(track, field, seed, places=places)
    return race_result(field, start, *run_plain(track, start))


class Race:
    """The same race as `run_race`, advanced on demand and recorded as it goes."""

    def __init__(self, track: Track, field: Field, seed: int, *, places: int | None = None) -> None:
        check_field(track, field)
        self.track, self.field, self.seed = track, field, seed
        self.result: RaceResult | None = None
        self._start = start = draw_start(track, field, seed, places=places)
        self._world, self._pieces = PlainWorld(track, start), profile_pieces(track)
        loaded = sorted(range(len(start.balls)), key=start.listed.__getitem__)
        self._listed_balls = [start.balls[i] for i in loaded]
        self.timeline = Timeline(tuple(_describe(field, start, i) for i in loaded))
        self._last_frame = math.inf
        self._told = (0, 0, start.race.leader)
        self._on_track: set[int] = set()
        pour(start.race, start.balls, self._world)
        self._record()

    @property
    def done(self) -> bool:
        return self._start.race.frame >= self._last_frame

    def advance(self, until: float) -> None:
        """Record at least `until` seconds, or all there is."""
        race, balls = self._start.race, self._start.balls
        while self.timeline.length < until and not self.done:
            advance_frame(race, balls, self._pieces, self._world)
            self._record()
            if self.result is None and race.ending != RUNNING:
                self._conclude()

    def finish(self) -> RaceResult:
        self.advance(math.inf)
        assert self.result is not None
        return self.result

    def _conclude(self) -> None:
        start, race = self._start, self._start.race
        self.result = race_result(self.field, start, race, start.balls)
        if race.ending == BLOCKED:
            self.timeline.events.append(Event(race.duration, "seat", len(self.field.entrants)))
        self._last_frame = race.frame + _CODA_FRAMES

    def _record(self) -> None:
        self.timeline.append([self._row(ball) for ball in self._listed_balls])
        self.timeline.events += sorted(self._new_events(), key=lambda event: event.time)

    def _row(self, ball: BallState) -> tuple[float, ...]:
        if ball.status != ROLLING:
            return _ABSENT
        knock, ball.knock_squared = ball.mass * math.sqrt(ball.knock_squared), 0.0
        return ball.x, ball.y, ball.vx, ball.vy, knock, to_go(ball, self._pieces), 0.0

    def _new_events(self) -> list[Event]:
        race, balls, listed = self._start.race, self._start.balls, self._start.listed
        now = race.frame / FRAME_RATE
        poured, taps, leader = self._told
        self._told = race.poured, race.taps, race.leader
        dropped = sorted(i for i in self._on_track if balls[i].status == DROPPED)
        self._on_track.difference_update(dropped)
        self._on_track.update(range(poured, race.poured))
        events = [Event(balls[i].drop_time, "drop", listed[i]) for i in dropped]
        events += [Event(now, "launch", listed[i]) for i in range(poured, race.poured)]
        if race.taps != taps:
            events.append(Event((race.frame - 1) / FRAME_RATE, "tap"))
        if race.leader != leader:
            time = balls[race.leader].drop_time if race.leader in dropped else now
            events.append(Event(time, "lead", listed[race.leader]))
        return events


def _describe(field: Field, start: Start, index: int) -> Ball:
    ball, slot = start.balls[index], start.slot(index)
    entrant = None if slot is None else field.entrants[start.listed[index]]
    name, team = (entrant.name, entrant.team) if entrant else (THUNDERBALL_NAME, None)
    return Ball(name, team, slot, ball.radius, ball.mass, (ball.x, ball.y))
