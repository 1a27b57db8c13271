"""What is called out as a race goes on. Nothing is said before it has happened."""

import math
from bisect import bisect_right
from typing import NamedTuple

from whirly.racing.timeline import Event
from whirly.track.stages.bowl import Bowl
from whirly.view.race.picture.motion import finishes
from whirly.view.race.story.pacing import is_stirred
from whirly.view.race.story.ranking import FEW_OUT
from whirly.view.race.story.running_order import RunningOrder
from whirly.words import percent, plural

CAPTION_SECONDS, _PLACE_SECONDS = 2.2, 1.3
_PLACES = "", "is second", "is third"
# A call of the odds is cut short if one of the marbles that it names falls below this chance.
_ODDS_SECONDS, _STILL_IN_IT = 2, 0.15
# A marble that is first through a stage is named only if it has this many even shares of chance.
_LEAD_THAT_COUNTS = 1.3
_STIRRED_COUNTDOWN = 5.0


class Caption(NamedTuple):
    """With a `ball`, `text` follows that marble's name, and that of any `rival`."""

    start: float
    end: float
    text: str
    ball: int | None = None
    rival: int | None = None


class Commentary:
    """Unless it `crowns` a winner, the race is only one of several.

    The odds say whether a lead means anything, so a race without them has none called.
    """

    def __init__(self, running_order: RunningOrder, *, crowns: bool = True) -> None:
        self._ranking, self._key_moments = running_order.ranking, running_order.key_moments
        self._race, self._motion = running_order.race, running_order.motion
        self._chances, self._drama, self._crowns = (
            running_order.chances,
            running_order.drama,
            crowns,
        )

    def leader(self, time: float) -> int | None:
        """The favourite, if there is a clear one."""
        state = None if self._chances(time) is None else self._drama.state(int(time))
        return state.balls[0] if state and state.kind == "favourite" else None

    def caption(self, time: float, *, odds: bool) -> Caption | None:
        """The weightiest news that is still fresh, or else what the marbles are waiting for."""
        calls = self._odds_calls(time) if odds else []
        for news in (self._endings(time, odds=odds), self._happenings(time), calls):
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

    def _endings(self, time: float, *, odds: bool) -> list[Caption]:
        news, result = [], self._race.result
        if (win := self._key_moments.win) and time >= win.time:
            words, upset = self._winning_words(), self._drama.upset() if odds else None
            if upset is not None:
                words = f"{words.removesuffix('!')} from {percent(upset)}. An upset!"
            news.append(_about(win, words, win.ball))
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
        going_out = self._ranking.going_out
        named = [out for out in self._key_moments.knock_outs if going_out[out.lap] <= FEW_OUT]
        news += [_about(out, "is knocked out", out.ball) for out in named]
        if self._ranking.marbles > 1 and not self._ranking.last_wins:
            news += self._scramble_calls() if any(going_out) else []
            for split in self._key_moments.first_splits.values():
                if 0 <= time - split.time < CAPTION_SECONDS and not going_out[split.lap]:
                    news += self._split_calls(split)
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

    def _scramble_calls(self) -> list[Caption]:
        """Count down the last places in each lap that some marbles will not start."""
        ranking, calls = self._ranking, []
        places = self._race.track.lap_places(ranking.marbles)
        for split in self._motion.events("split"):
            is_lap_end = split.stage == len(ranking.course.stages) - 1
            if is_lap_end and split.ball != ranking.marbles and ranking.going_out[split.lap]:
                places[split.lap + 1] -= 1
                if (left := places[split.lap + 1]) <= FEW_OUT:
                    words = f"is through. {plural(left, 'place')} left"
                    calls.append(
                        _about(split, words if left else "takes the last place", split.ball)
                    )
        return calls

    def _split_calls(self, split: Event) -> list[Caption]:
        course, chances = self._ranking.course, self._chances(split.time)
        counts = chances is None or chances[split.ball] * (chances > 0).sum() >= _LEAD_THAT_COUNTS
        if split.stage < len(course.stages) - 1:
            words = f"clears stage {split.stage + 1} first, in {split.time:.1f} s"
            return [_about(split, words, split.ball)] if counts else []
        is_final = split.lap + 2 == course.laps
        if not counts:
            return [_about(split, "The final lap!" if is_final else f"On to lap {split.lap + 2}")]
        after = "into the final lap" if is_final else f"after lap {split.lap + 1} of {course.laps}"
        return [_about(split, f"leads {after}", split.ball)]

    def _odds_calls(self, time: float) -> list[Caption]:
        """A new state of play is called for as long as it holds, with the chance as it is now."""
        drama, chances = self._drama, self._chances(time)
        if chances is None or not (call := drama.last_call(int(time))):
            return []
        start, state, before = call
        if time >= start + _ODDS_SECONDS:
            return []
        holds = (later := self._chances(start + 1)) is None or drama.state(start + 1) == state
        if later is not None and later.argmax() in state.balls:
            holds = later[list(state.balls)].min() >= _STILL_IN_IT
        end = start + (_ODDS_SECONDS if holds else 1)
        if state.kind == "open":
            words = "It is still anyone's race"
            return [] if self._ranking.wait(time) else [Caption(start, end, words)]
        if state.kind == "duel":
            return [Caption(start, end, "are fighting it out", *state.balls)]
        ball, chance = state.balls[0], percent(chances[state.balls[0]])
        if (low := drama.written_off(ball, start)) is not None:
            words = f"comes back, from {percent(low)} to {chance}"
        elif before and before.kind == "favourite":
            words = f"takes over as favourite, at {chance}"
        else:
            words = f"is the favourite, at {chance}"
        return [Caption(start, end, words, ball)]


def _about(event: Event, text: str, ball: int | None = None) -> Caption:
    return Caption(event.time, event.time + CAPTION_SECONDS, text, ball)
