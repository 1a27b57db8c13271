"""A live show's clock, which runs the physics a little in each frame and never outruns it."""

import math
from collections.abc import Callable
from time import perf_counter

from whirly.racing.timeline import FRAME_RATE
from whirly.view.kit import ease
from whirly.view.race.picture.painting_ahead import SECONDS_AHEAD
from whirly.view.race.story.running_order import RunningOrder
from whirly.view.sound.live import RaceSound
from whirly.view.sound.soundtrack import Mood

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
# Seconds of a frame: for painting new ground, for physics that the picture is waiting for, and for
# physics in a skip, which had better be short than smooth.
PAINTING_BUDGET = 0.003
_HURRIED_BUDGET = 0.008
_SKIPPING_BUDGET = 0.06
# What is left of this much of a frame goes to getting ahead, and no tile is begun in the last part.
_WORKING_TIME, _TILE_TIME = 0.014, 0.0015
# For physics that can wait, in a screen that never calls `get_ahead`.
_USUAL_SPARE = 0.003
# The most that is set aside for a step of physics, so that one stall does not stop the work ahead.
_DEAREST_STEP = 0.0025


class Playback:
    """Without a `mood` for each moment, there is no crowd, music or fanfare."""

    def __init__(
        self, running_order: RunningOrder, mood: Callable[[float], Mood] | None = None
    ) -> None:
        self._mood = mood
        self.running_order = running_order
        running_order.odds.waits = False
        self.time = running_order.start
        self.speed = 1.0
        self.paused = False
        self._spare, self._step_cost, self._frame_began = _USUAL_SPARE, 0.0, -math.inf
        self._wanted: float | None = None
        self._sound = RaceSound(running_order.ranking.course)

    def update(self, dt: float) -> None:
        running_order, self._frame_began = self.running_order, perf_counter()
        self._compute_what_is_needed(dt)
        self._compute_until(self._frame_began + self._spare)
        if self._wanted is not None:
            wanted = running_order.podium if self._wanted == math.inf else self._wanted
            self.time = min(wanted, running_order.ready_until)
            if self.time == wanted:
                self._wanted = None
        elif running_order.act(self.time) == "podium":
            self.time += dt  # even when paused, or skipping there would show an empty table
        elif not self.paused:
            step = dt * self.speed * running_order.pace(self.time)
            self.time = min(self.time + step, running_order.ready_until)
        self.sound(dt)

    def sound(self, dt: float) -> None:
        """`update` calls this. Alone, it keeps the crowd and the odds going."""
        running_order, moment = self.running_order, self.running_order.race_time(self.time)
        running_order.odds.work_aside(moment)
        self._sound.follow(running_order.race.timeline, moment, dt, self._mood_now)

    def get_ahead(self, prepare: Callable[[float, float], None]) -> None:
        """Share what the frame has left, once it is drawn, between `prepare` and the physics."""
        deadline, self._spare = self._frame_began + _WORKING_TIME, 0.0
        if (spare := deadline - _TILE_TIME - perf_counter()) > 0:
            knows_the_way = self.running_order.ready_until > self.time + SECONDS_AHEAD * self.speed
            prepare(self.time, spare if knows_the_way else spare / 2)
        self._compute_until(deadline)

    def seek(self, time: float) -> None:
        """Go there, as fast as the physics allows. Infinity is the podium."""
        self._wanted = max(time, self.running_order.start)
        if self._wanted < self.running_order.ready_until:
            self.time, self._wanted = self._wanted, None

    def skip(self) -> None:
        """Hurry to the end. A large field may take some frames to get there."""
        self.seek(math.inf)

    def jump(self, seconds: float) -> None:
        podium = self.running_order.podium
        self.seek(min(min(self.time, podium) + seconds, podium))

    def step(self, frames: int) -> None:
        self.paused = True
        self.jump(frames / FRAME_RATE)

    def toggle_pause(self) -> None:
        self.paused = not self.paused

    def change_speed(self, steps: int) -> None:
        self.speed = SPEEDS[int(ease.clamp(SPEEDS.index(self.speed) + steps, 0, len(SPEEDS) - 1))]

    def _mood_now(self) -> Mood:
        mood = self._mood(self.time) if self._mood else Mood()
        return mood._replace(presence=0) if self.paused else mood

    def _compute_what_is_needed(self, dt: float) -> None:
        running_order, needed, budget = self.running_order, self._wanted, _SKIPPING_BUDGET
        if needed is None:
            needed = self.time + 4 * dt * self.speed * running_order.pace(self.time)
            budget = max(_HURRIED_BUDGET, dt / 2)
        deadline = perf_counter() + budget
        while (
            not running_order.race.done
            and running_order.ready_until <= needed
            and perf_counter() < deadline
        ):
            self._compute_a_step()

    def _compute_until(self, deadline: float) -> None:
        """A step that can wait is begun only if it is likely to end in time."""
        while not self.running_order.race.done and perf_counter() + self._step_cost < deadline:
            self._compute_a_step()

    def _compute_a_step(self) -> None:
        race, begun = self.running_order.race, perf_counter()
        race.advance(race.timeline.length + 0.5 / FRAME_RATE)
        self.running_order.motion.catch_up()
        self._step_cost = min(perf_counter() - begun, _DEAREST_STEP)
