"""What is called out as a race goes on. Nothing is said before it has happened."""

import math
from bisect import bisect_right
from typing import NamedTuple

from whirly.racing.timeline import Event
from whirly.track.course import Stage
from whirly.track.primitives import Post
from whirly.track.stages.bowl import Bowl
from whirly.view.race.picture.motion import finishes
from whirly.view.race.story.key_moments import KeyMoments
from whirly.view.race.story.pacing import is_stirred
from whirly.view.race.story.ranking import LOOKS_A_SECOND, Ranking

CAPTION_SECONDS, _PLACE_SECONDS = 2.2, 1.3
_PLACES = "", "is second", "is third"
# A lead is called once a marble has been first for a second, all that time by this share of the
# way that it still has to go in its stage.
_LOOKS_TO_LEAD, _CLEAR_LEAD = LOOKS_A_SECOND, 0.15
_FIRST_CALL, _BETWEEN_CALLS = 2.0, 3.0
_STIRRED_COUNTDOWN = 5.0


class Caption(NamedTuple):
    """With a `ball`, `text` follows that marble's name."""

    start: float
    end: float
    text: str
    ball: int | None = None


class _Lead(NamedTuple):
    start: float
    end: float
    ball: int


class Commentary:
    """Unless it `crowns` a winner, the race is only one of several."""

    def __init__(self, ranking: Ranking, key_moments: KeyMoments, *, crowns: bool = True) -> None:
        self._ranking, self._key_moments, self._crowns = ranking, key_moments, crowns
        self._race, self._motion = ranking.race, ranking.motion
        self._inside_pegs = [_inside_pegs(stage) for stage in ranking.course.stages]
        self._leads: list[_Lead] = []
        self._next_look, self._front, self._looks_clear = 0, -1, 0
        self._settled = ranking.last_wins or ranking.marbles < 2

    def leader(self, time: float) -> int | None:
        """The marble whose lead has been called, for as long as it stays first."""
        lead = self._lead(time)
        return lead.ball if lead and time < lead.end else None

    def caption(self, time: float) -> Caption | None:
        """The weightiest news that is still fresh, or else what the marbles are waiting for."""
        for news in (self._endings(), self._happenings(time), self._lead_calls(time)):
            if fresh := [caption for caption in news if caption.start <= time < caption.end]:
                return max(fresh, key=lambda caption: caption.start)
        result = self._race.result
        if (
            time > 1
            and not (result and time >= result.duration)
            and (wait := self._ranking.wait(time))
        ):
            start = max(wait.since, 1)
            if is_stirred(wait, self._ranking, time):
                start = max(start, wait.until - _STIRRED_COUNTDOWN)
            text = f"The {wait.what} opens in {math.ceil(wait.until - time)}"
            return Caption(start, wait.until, text) if time >= start else None
        return None

    def _endings(self) -> list[Caption]:
        news, result = [], self._race.result
        if win := self._key_moments.win:
            news.append(_about(win, self._winning_words(), win.ball))
        news += [
            _about(seat, "The Thunderball plugs the hole!") for seat in self._motion.events("seat")
        ]
        if result and result.ending == "time_limit":
            news.append(Caption(result.duration, math.inf, "Time is up"))
        return news

    def _winning_words(self) -> str:
        result = self._race.result
        if not self._ranking.last_wins:
            return "wins!" if self._crowns else "wins this race"
        if (win := self._key_moments.win) and win.kind == "out":
            return "is last of all"
        return (
            "wins by finishing last" if result and result.ending == "all_finished" else "finishes"
        )

    def _happenings(self, time: float) -> list[Caption]:
        taps, stages = self._motion.events("tap"), self._ranking.course.stages
        tapped = bisect_right(taps, time, key=lambda tap: tap.time)
        news = [
            _about(tap, "A tap on the table frees the jam") for tap in taps[tapped - 1 : tapped]
        ]
        news += [_about(out, "is knocked out", out.ball) for out in self._key_moments.knock_outs]
        if not self._ranking.last_wins:
            splits = self._key_moments.first_splits.values()
            news += [_about(split, self._split_words(split), split.ball) for split in splits]
            start = 0.0
            for drop, place in zip(finishes(self._race, self._motion), _PLACES, strict=False):
                start = max(start, drop.time)  # each waits until the one before has been read
                seconds = _PLACE_SECONDS if place else CAPTION_SECONDS
                news += [Caption(start, start + seconds, place, drop.ball)] * bool(place)
                start += seconds
        floor = stages[self._ranking.stage(time)].floor
        if isinstance(floor, Bowl) and floor.opens > 1:
            news.append(Caption(floor.opens, floor.opens + 1.2, "The lid is off!"))
        return news

    def _split_words(self, split: Event) -> str:
        course = self._ranking.course
        if split.stage < len(course.stages) - 1:
            return f"clears stage {split.stage + 1} first, in {split.time:.1f} s"
        if split.lap + 2 == course.laps:
            return "leads into the final lap"
        return f"leads after lap {split.lap + 1} of {course.laps}"

    def _lead_calls(self, time: float) -> list[Caption]:
        lead = self._lead(time)
        if lead is None:
            return []
        earlier = self._leads[: self._leads.index(lead)]
        words = "takes the lead" if earlier and earlier[-1].ball != lead.ball else "leads"
        return [Caption(lead.start, min(lead.end, lead.start + CAPTION_SECONDS), words, lead.ball)]

    def _lead(self, time: float) -> _Lead | None:
        while not self._settled and self._next_look <= time * LOOKS_A_SECOND + 1e-6:
            self._look(self._next_look / LOOKS_A_SECOND)
            self._next_look += 1
        index = bisect_right(self._leads, time, key=lambda lead: lead.start)
        return self._leads[index - 1] if index else None

    def _look(self, time: float) -> None:
        now, last = self._ranking.at(time), self._leads[-1] if self._leads else None
        first, second, *_ = now.order
        won = now.stages[first] == len(self._ranking.course.stages)
        self._settled = bool(won) or time > self._race.timeline.length
        if last and last.end == math.inf and (first != last.ball or self._settled):
            self._leads[-1] = last = last._replace(end=time)
        ahead = now.distances[first] + 2 * self._motion.radii[first]
        gap = now.distances[second] - now.distances[first]
        safe = now.distances[first] < self._inside_pegs[self._ranking.stage(time)]
        further = (now.laps[first], now.stages[first]) > (now.laps[second], now.stages[second])
        clear = further or (safe and gap > _CLEAR_LEAD * abs(ahead))
        self._looks_clear = self._looks_clear + 1 if clear and first == self._front else 0
        self._front = first
        due = max(last.start + _BETWEEN_CALLS, last.end) if last else _FIRST_CALL
        if self._settled or time < due or self._looks_clear < _LOOKS_TO_LEAD:
            return
        # A lid or a gate lets the others catch up, so a lead before one means nothing.
        if not (self._ranking.is_lid_ahead(time) or self._ranking.wait(time)):
            self._leads.append(_Lead(time, math.inf, first))


def _inside_pegs(stage: Stage) -> float:
    """The distance to go at which a bowl's last peg is passed. Until then, one knock decides."""
    pegs = stage.all(Post) if isinstance(stage.floor, Bowl) else ()
    return min(
        (float(stage.floor.way_to_go(*peg.at)) - peg.reach for peg in pegs), default=math.inf
    )


def _about(event: Event, text: str, ball: int | None = None) -> Caption:
    return Caption(event.time, event.time + CAPTION_SECONDS, text, ball)
