"""The running order: the pour, the countdown, the race, any photo finish, then the podium.

One number, the show's time, says where in all that we are. Until the race ends it is race time.
"""

import math
from typing import Literal

from whirly.racing.race import Race
from whirly.view.kit import ease
from whirly.view.race.cup import POUR_START
from whirly.view.race.director import LOOK_AHEAD, Director
from whirly.view.race.motion import Motion

Act = Literal["race", "photo", "podium"]

PODIUM_SECONDS = 5.0
_LINGER = 1.6
_PHOTO_RUN_UP, _PHOTO_RUN_OUT = 0.6, 0.3
_PHOTO_PACE = 0.25


class Programme:
    start = POUR_START

    def __init__(
        self, race: Race, motion: Motion, *, photo_finish: bool = True, podium: bool = True
    ) -> None:
        self._podium_seconds = PODIUM_SECONDS * podium
        self.race, self.motion = race, motion
        self.director = Director(race, motion)
        self.photo_finish = photo_finish

    @property
    def ready_until(self) -> float:
        """How far the show can go without computing any more of the race."""
        if self.race.done:
            return math.inf
        return max(self.race.timeline.length - LOOK_AHEAD, 0.0)

    @property
    def race_end(self) -> float:
        """Infinite until it is known, like the next."""
        return self.race.result.duration + _LINGER if self.race.result else math.inf

    @property
    def podium(self) -> float:
        finish = self.director.close_finish
        if not (self.photo_finish and finish):
            return self.race_end
        return self.race_end + _PHOTO_RUN_UP + finish.margin + _PHOTO_RUN_OUT

    @property
    def end(self) -> float:
        return self.podium + self._podium_seconds

    def moments(self, dt: float) -> list[float]:
        """The whole show at its own pace, `dt` seconds of the screen apart."""
        self.reach(math.inf)
        moments = [self.start]
        while (moment := moments[-1] + dt * self.pace(moments[-1])) < self.end:
            moments.append(moment)
        return moments

    def reach(self, time: float) -> None:
        """Compute whatever it takes to show this moment."""
        if time > 0:
            self.race.advance(time + LOOK_AHEAD)
        self.motion.catch_up()

    def act(self, time: float) -> Act:
        return "race" if time < self.race_end else "photo" if time < self.podium else "podium"

    def race_time(self, time: float) -> float:
        """The moment of the timeline that is on screen."""
        finish = self.director.close_finish
        if finish and self.act(time) == "photo":
            return max(finish.time - _PHOTO_RUN_UP + time - self.race_end, 0.0)
        return min(time, self.race_end)

    def shot(self, time: float) -> float:
        if (finish := self.director.close_finish) and self.act(time) == "photo":
            return self.director.closest_shot_at(finish.time)
        shot = self.director.shot(self.race_time(time))
        return shot * (1 - ease.in_out((time - self.podium) / 1.2))

    def pace(self, time: float) -> float:
        act = self.act(time)
        return self.director.pace(time) if act == "race" else _PHOTO_PACE if act == "photo" else 1
