"""The running order: the pour, the countdown, the race, any photo finish, then the podium.

One number, the show's time, says where in all that we are. Until the race ends it is race time.
"""

import math
from collections.abc import Callable
from typing import Literal

from whirly.racing.race import Race
from whirly.track.geometry import Floats
from whirly.view.kit import ease
from whirly.view.race.picture.camera import ZOOM_STEP, Camera
from whirly.view.race.picture.cup import POUR_END, POUR_START
from whirly.view.race.picture.motion import Motion
from whirly.view.race.story.director import Director
from whirly.view.race.story.drama import Drama
from whirly.view.race.story.key_moments import LOOK_AHEAD, KeyMoments
from whirly.view.race.story.live_odds import LiveOdds
from whirly.view.race.story.pacing import Pacing
from whirly.view.race.story.ranking import Ranking

Act = Literal["race", "photo", "podium"]

PODIUM_SECONDS = 5.0
_LINGER, _BRIEF_LINGER = 1.6, 0.6
_PHOTO_RUN_UP, _PHOTO_RUN_OUT = 0.5, 0.3
_PHOTO_PACE = 0.25
# Seconds that the camera takes to come in from the whole course.
APPROACH = 1.5


class RunningOrder:
    start = POUR_START

    def __init__(
        self,
        race: Race,
        motion: Motion,
        *,
        podium: bool = True,
        last_wins: bool = False,
        odds: bool = True,
    ) -> None:
        self.race, self.motion = race, motion
        self.ranking = Ranking(race, motion, last_wins=last_wins)
        self.odds = LiveOdds(race, last_wins=last_wins, wanted=odds)
        self.key_moments = KeyMoments(self.ranking)
        self.drama = Drama(self.odds, self.key_moments)
        self.director = Director(self.ranking, self.key_moments)
        self.photo_finish: Callable[[], bool] = lambda: False  # whether to show one, if it is close
        self.hurries = True  # whether long waits are sped up
        self._pacing = Pacing(self.ranking, self.key_moments)
        self._podium_seconds, self._linger = PODIUM_SECONDS * podium, _LINGER

    def keep_to_prizes(self, prizes: int) -> None:
        """For one race of many: no pour and no replay, and a quick end once the prizes are won."""
        self.start, self._linger, self._pacing.prizes = POUR_END, _BRIEF_LINGER, prizes
        self.photo_finish = lambda: False

    @property
    def ready_until(self) -> float:
        """How far the show can go without computing any more of the race."""
        if self.race.done:
            return math.inf
        return max(self.race.timeline.length - LOOK_AHEAD, 0.0)

    @property
    def race_end(self) -> float:
        """Infinite until it is known, like the next two."""
        return self.race.result.duration + self._linger if self.race.result else math.inf

    @property
    def podium(self) -> float:
        finish = self.key_moments.close_finish
        if not (finish and self.photo_finish()):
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
        if self.act(time) == "photo" and (finish := self.key_moments.close_finish):
            return max(finish.time - _PHOTO_RUN_UP + time - self.race_end, 0.0)
        return min(time, self.race_end)

    def chances(self, race_time: float) -> Floats | None:
        """Each marble's chance of winning, if that is known and the race is not yet won."""
        win = self.key_moments.win
        return None if win and race_time >= win.time else self.odds.chances(race_time)

    def camera(self, whole: Camera, time: float) -> Camera:
        """`whole` frames the whole course, on which the show opens and closes."""
        if self._podium_seconds and self.act(time) == "podium":
            return whole
        if self.act(time) == "photo" and (finish := self.key_moments.close_finish):
            pair = [finish.winner, finish.loser]
            return whole.on(self.director.finish_shot(finish.time, pair))
        directed = whole.on(self.director.shot(self.race_time(time)))
        return directed.toward(whole, 1 - ease.in_out((time - POUR_END) / APPROACH))

    def shot(self, time: float) -> float:
        """How many zoom steps the director is in from the usual shot."""
        radius = self.director.shot(self.race_time(time)).radius
        return math.log(self.director.usual_radius / radius, ZOOM_STEP)

    def hurry(self, time: float) -> float:
        """How many times a wait is sped up by."""
        times = self._pacing.hurry(time) if self.hurries else 1.0
        return ease.lerp(1, times, self.drama.calm(time)) if times > 1 else times

    def pace(self, time: float) -> float:
        """Race seconds to each second on screen."""
        act = self.act(time)
        if act == "race":
            return min(self._pacing.slowing(time), self.drama.slowing(time)) * self.hurry(time)
        return _PHOTO_PACE if act == "photo" else 1
