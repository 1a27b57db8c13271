"""The moments that a race turns on, found as far as it has been computed."""

from itertools import islice
from typing import NamedTuple

import numpy as np

from whirly.racing.timeline import FRAME_RATE, STAGE, Event, X, Y
from whirly.track.stages.bowl import Bowl
from whirly.view.race.picture.motion import finishes
from whirly.view.race.story.ranking import Ranking

# No choice depends on anything further ahead than this, so a live race and its video agree.
LOOK_AHEAD = 3.2
CLOSE_FINISH = 0.25


class CloseFinish(NamedTuple):
    """When the first of the two dropped, how long before the other, and which they were."""

    time: float
    margin: float
    winner: int
    loser: int


class KeyMoments:
    def __init__(self, ranking: Ranking) -> None:
        self._ranking, self._race, self._motion = ranking, ranking.race, ranking.motion
        self._first_knock_outs = ranking.going_out[0]
        self._plunge: Event | None = None
        self._frames_searched = self._splits_searched = 0
        self._first_splits: dict[int, Event] = {}

    @property
    def win(self) -> Event | None:
        """The first marble out or, where the last wins, the last so far once the race is over.

        With knock-outs, the last of all is the one that ends the first lap last.
        """
        drops = finishes(self._race, self._motion)
        if not self._ranking.last_wins:
            return next(drops, None)
        if doomed := self._first_knock_outs:
            first_lap = [out for out in self.knock_outs if out.lap == 0]
            if len(first_lap) == doomed or (first_lap and self._race.result):
                return first_lap[-1]
        return max(drops, key=lambda drop: drop.time, default=None) if self._race.result else None

    @property
    def close_finish(self) -> CloseFinish | None:
        drops, result = finishes(self._race, self._motion), self._race.result
        if self._ranking.last_wins and self._first_knock_outs:
            return None
        if not self._ranking.last_wins:
            pair = list(islice(drops, 2))
        else:
            pair = list(drops)[:-3:-1] if result and result.ending == "all_finished" else []
        if len(pair) < 2 or (margin := abs(pair[1].time - pair[0].time)) > CLOSE_FINISH:
            return None
        winner, loser = (drop.ball or 0 for drop in pair)
        return CloseFinish(min(drop.time for drop in pair), margin, winner, loser)

    @property
    def first_splits(self) -> dict[int, Event]:
        """By leg, the first marble to leave it."""
        splits = self._motion.events("split")
        for split in splits[self._splits_searched :]:
            if split.ball != self._ranking.marbles:
                self._first_splits.setdefault(self._ranking.leg(split), split)
        self._splits_searched = len(splits)
        return self._first_splits

    @property
    def knock_outs(self) -> list[Event]:
        return [out for out in self._motion.events("out") if out.ball != self._ranking.marbles]

    @property
    def plunge(self) -> Event | None:
        """The Thunderball first tipping over the edge of a hole that it will plug."""
        if self._plunge is None and self._race.field.thunderball:
            path = self._race.timeline.frames[self._frames_searched :, -1]
            for number, stage in enumerate(self._ranking.course.stages):
                bowl = stage.floor
                if isinstance(bowl, Bowl) and bowl.hole_radius <= self._motion.radii[-1]:
                    times = (self._frames_searched + np.arange(len(path))) / FRAME_RATE
                    away = np.hypot(*(path[:, X : Y + 1] - stage.origin).T)
                    over = (path[:, STAGE] == number) & (away < bowl.hole_radius)
                    if len(times := times[over & (times >= bowl.opens)]):
                        self._plunge = Event(float(times[0]), "seat", self._ranking.marbles, number)
                    break
            self._frames_searched += len(path)
        return self._plunge

    def watched_plunge(self, now: float) -> float | None:
        """Its time, once that is in sight, if the fight is there and not further on."""
        plunge = self.plunge
        if plunge and plunge.time < now + LOOK_AHEAD - 0.2:
            return plunge.time if self._ranking.stage(plunge.time) == plunge.stage else None
        return None
