"""What there is to say about a race: who stands where, what just happened, and how it ended."""

import math
from bisect import bisect_right
from typing import NamedTuple

import numpy as np

from whirly.racing.race import Race
from whirly.racing.result import MarbleResult, RaceResult
from whirly.racing.standings import standings
from whirly.racing.timeline import FRAME_RATE, TO_GO, Event
from whirly.track.stages.bowl import surface_profile
from whirly.view.kit import ease
from whirly.view.race.motion import Motion, finishes

CAPTION_SECONDS = 2.2
_RANKING_SECONDS = 0.25

# A marble's time or its fate; else its progress from 0 to 1; else nothing, before the start.
Note = str | float | None


class Caption(NamedTuple):
    time: float
    text: str
    ball: int | None = None


class Story:
    """A `recorded` result is the truth, whatever this race comes to."""

    def __init__(
        self, race: Race, motion: Motion, recorded: RaceResult | None = None, *, crowns: bool = True
    ) -> None:
        self._crowns = crowns
        self.notice: tuple[str, str] | None = None
        self._race, self._motion, self._recorded = race, motion, recorded
        self.names = [ball.name if ball.team else "Thunderball" for ball in race.timeline.balls]
        self._balls = {name: ball for ball, name in enumerate(self.names[: self.marbles])}
        self._hole_height = float(surface_profile(race.track.surface).height(0))
        self._ranked: tuple[tuple[float, int], list[int]] = (math.nan, 0), []
        self._differs = False
        self._drops_compared = 0
        self._ends_compared = False

    @property
    def marbles(self) -> int:
        return len(self._race.field.entrants)

    @property
    def result(self) -> RaceResult | None:
        return self._recorded or self._race.result

    @property
    def is_reconstruction(self) -> bool:
        """Whether the race, as far as it has been computed, has parted from its record."""
        if self._recorded and not self._differs and not self._ends_compared:
            drops = self._motion.events("drop")
            if self._race.result:
                self._differs, self._ends_compared = self._race.result != self._recorded, True
            elif len(drops) > self._drops_compared:
                self._drops_compared = len(drops)
                recorded = {(self.ball_of(m), m.time) for m in self._recorded.marbles}
                self._differs = any((d.ball, d.time) not in recorded for d in self._finishes())
        return self._differs

    def ball_of(self, marble: MarbleResult) -> int:
        return self._balls[marble.name]

    def final(self, time: float) -> RaceResult | None:
        """The result, once the standings are to show it."""
        result = self.result
        return result if result and (time >= result.duration or self.is_reconstruction) else None

    def order(self, time: float) -> list[int]:
        """The marbles, best first."""
        if result := self.final(time):
            return [self.ball_of(marble) for marble in result.marbles]
        if time < _RANKING_SECONDS:
            return sorted(range(self.marbles), key=lambda b: self._race.timeline.balls[b].slot or 0)
        finished = [drop.ball or 0 for drop in self._finishes() if drop.time <= time]
        lead = _latest(self._motion.events("lead"), time)
        moment = max(time - time % _RANKING_SECONDS, lead.time if lead else 0)
        if self._ranked[0] != (moment, len(finished)):
            front = finished or ([lead.ball or 0] if lead else [])
            order = dict.fromkeys([*front, *standings(self._race.timeline, moment)])
            self._ranked = (moment, len(finished)), list(order)
        return self._ranked[1]

    def is_leading(self, ball: int, time: float) -> bool:
        """Whether it is in front with the race still to be won."""
        lead = _latest(self._motion.events("lead"), time)
        return bool(lead and lead.ball == ball) and not (self.is_reconstruction or self.notice)

    def finished(self, time: float) -> int:
        return int((self._motion.dropped[: self.marbles] <= time).sum())

    def notes(self, time: float) -> list[Note]:
        frames = self._race.timeline.frames
        now = frames[int(ease.clamp(time * FRAME_RATE, 0, len(frames) - 1)), : self.marbles, TO_GO]
        whole = max(float(np.nanmax(frames[0, :, TO_GO])) - self._hole_height, 1e-9)
        progress = np.nan_to_num(1 - (now - self._hole_height) / whole).clip(0, 1)
        notes: list[Note] = progress.tolist() if time >= 0 else [None] * self.marbles
        if result := self.final(time):
            for marble in result.marbles:
                notes[self.ball_of(marble)] = fate(marble)
            return notes
        for drop in self._finishes():
            if drop.time <= time:
                notes[drop.ball or 0] = seconds(drop.time)
        return notes

    def caption(self, time: float) -> Caption | None:
        """The latest news. A reconstruction has none, since it may not have happened."""
        if self.is_reconstruction or self.notice:
            return None
        news = []
        if lead := _latest(self._motion.events("lead"), time):
            verb = "leads" if lead is self._motion.events("lead")[0] else "takes the lead"
            news.append(Caption(lead.time, f"{self.names[lead.ball or 0]} {verb}", lead.ball))
        if tap := _latest(self._motion.events("tap"), time):
            news.append(Caption(tap.time, "A tap on the speedway frees the jam"))
        for win in self._finishes()[:1]:
            verb = "wins!" if self._crowns else "is out first"
            news.append(Caption(win.time, f"{self.names[win.ball or 0]} {verb}", win.ball))
        for seat in self._motion.events("seat"):
            news.append(Caption(seat.time, "The Thunderball plugs the hole!", seat.ball))
        if (result := self._race.result) and result.ending == "time_limit":
            news.append(Caption(result.duration, "Time is up"))
        fresh = [caption for caption in news[::-1] if 0 <= time - caption.time < CAPTION_SECONDS]
        return max(fresh, key=lambda caption: caption.time, default=None)

    def _finishes(self) -> list[Event]:
        return list(finishes(self._race, self._motion))


def seconds(time: float) -> str:
    return f"{time:.2f} s"


def fate(marble: MarbleResult) -> str:
    return marble.outcome if marble.time is None else seconds(marble.time)


def verdict(result: RaceResult) -> str:
    """One line on how it was won, and on whoever was left behind."""
    times = [marble.time for marble in result.marbles if marble.time is not None]
    left = len(result.marbles) - len(times)
    marbles = f"{left} marble" + "s" * (left != 1)
    parts = [f"By {abs(times[1] - times[0]):.3f} s"] if len(times) > 1 else []
    if result.ending == "blocked":
        parts.append(f"The Thunderball stopped {marbles}")
    elif result.ending == "time_limit":
        parts.append(f"Time ran out with {marbles} stuck")
    if result.taps:
        parts.append(f"{result.taps} tap" + "s" * (result.taps != 1))
    return "  ·  ".join(parts)


def results_text(track_name: str, result: RaceResult) -> str:
    """Columns are split by tabs, so that it pastes into a spreadsheet as well as a message."""
    rows = [f"{marble.place or '-'}\t{marble.name}\t{fate(marble)}" for marble in result.marbles]
    return "\n".join([f"{track_name}, seed {result.seed}", *rows]) + "\n"


def _latest(events: list[Event], time: float) -> Event | None:
    index = bisect_right(events, time, key=lambda event: event.time)
    return events[index - 1] if index else None
