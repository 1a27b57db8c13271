"""What there is to say about a race: who stands where, how it ended, and whether to believe it."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from whirly.racing.forecast import Stops
from whirly.racing.record import Origin
from whirly.racing.result import MarbleResult, RaceResult
from whirly.racing.timeline import Event
from whirly.store import settings
from whirly.store.verification import CHANGED_RECORD
from whirly.track.geometry import Floats
from whirly.view.race.picture.motion import finishes
from whirly.view.race.story.captions import Caption, Commentary
from whirly.view.race.story.deciding import Decider, chances_through, decider
from whirly.view.race.story.live_odds import HIDE_ODDS
from whirly.view.race.story.running_order import RunningOrder
from whirly.view.race.story.wording import KNOCKED_OUT, fate, seconds

_LINE_UP_SECONDS = 0.25
_SPLIT_SECONDS = 2.0
_RAN_BY: dict[Origin, str] = {"earlier": "An earlier version", "later": "A later version"}


class Note(NamedTuple):
    """What stands beside a name: `text` if there is any, or else a bar of `progress`, in pieces.

    Its `chance` of winning stands above the text, and takes the place of the bar, which would be
    read as a picture of that chance.
    """

    text: str = ""
    progress: float | None = None
    placed: bool = False
    left_behind: bool = False
    chance: float | None = None


class Story:
    """A `recorded` result stands whatever this race comes to, unless it has been changed."""

    def __init__(
        self,
        running_order: RunningOrder,
        recorded: RaceResult | None = None,
        origin: Origin = "elsewhere",
        *,
        crowns: bool = True,
    ) -> None:
        self._race, self._motion = running_order.race, running_order.motion
        self._ranking, self._key_moments = running_order.ranking, running_order.key_moments
        self._commentary = Commentary(running_order, crowns=crowns)
        self._running_order, self.hides_odds = running_order, False
        self._decider: Decider | None = None
        self._lidded: tuple[float, list[int]] = math.nan, []
        self._slots = [ball.slot or 0 for ball in self._race.timeline.balls]
        self._ordered: tuple[object, list[int]] = None, []
        self.recorded, self.origin = recorded, origin
        course = self._ranking.course
        self.marbles, self.stages = self._ranking.marbles, len(course.stages)
        self.travels = bool(course.chutes or course.stages[0].grid)  # beyond a single bowl
        # A progress bar has a piece for each lap or, with only one lap, for each stage.
        self.pieces = course.laps if course.lift else self.stages
        self._stages_a_piece = self.stages if course.lift else 1
        self.names = [
            ball.name if ball.team else "Thunderball" for ball in self._race.timeline.balls
        ]
        self.disowned: tuple[str, str] | None = None
        self._balls = {name: ball for ball, name in enumerate(self.names[: self.marbles])}
        # Another version's race, run again, is another race from its first moment.
        self._differs = origin == "edited" or (origin in _RAN_BY and self._race.result != recorded)
        self._splits: tuple[float, dict[int | None, Event]] = math.nan, {}
        self._drops_compared, self._ends_compared = 0, False

    @property
    def result(self) -> RaceResult | None:
        return self.recorded if self.is_reconstruction else self._race.result

    @property
    def is_changed(self) -> bool:
        """Whether the record is known not to be as Whirly wrote it."""
        return self.origin in ("here", "edited") and self._has_parted()

    @property
    def is_reconstruction(self) -> bool:
        """Whether the picture is of another race than the one that the record truly tells of."""
        return self.origin not in ("here", "edited") and self._has_parted()

    @property
    def marks(self) -> list[str]:
        if self.is_changed:
            return [CHANGED_RECORD]
        return (
            [f"Run by {_RAN_BY[self.origin].lower()} of Whirly"] if self.origin in _RAN_BY else []
        )

    @property
    def doubt(self) -> tuple[str, str] | None:
        """A heading and a line, where the picture is not to be believed."""
        if self.is_changed:
            return "This record was changed", "It is not as Whirly wrote it, so nobody has won."
        if self.is_reconstruction and self.origin in _RAN_BY:
            ran_by = f"{_RAN_BY[self.origin]} of Whirly"
            return "Reconstruction", f"{ran_by} ran this race. The results are the record's."
        if self.is_reconstruction:
            return (
                "Reconstruction",
                "This machine races it differently. The results are the record's.",
            )
        return self.disowned

    def ball_of(self, marble: MarbleResult) -> int:
        return self._balls[marble.name]

    def final(self, time: float) -> RaceResult | None:
        """The result, once the standings are to show it."""
        result = self.result
        return result if result and (time >= result.duration or self.is_reconstruction) else None

    def order(self, time: float) -> list[int]:
        """The marbles, best first."""
        standing = self._ranking.at(time).order, self.unranked(time), self.finished(time)
        key = standing, time < _LINE_UP_SECONDS, self.final(time), self.is_reconstruction
        if self._ordered[0] != key:
            self._ordered = key, self._order(time)
        return list(self._ordered[1])

    def _order(self, time: float) -> list[int]:
        result = self.final(time)
        if result and self.is_reconstruction:
            return [self.ball_of(marble) for marble in result.marbles]
        if time < _LINE_UP_SECONDS and not result:
            return sorted(range(self.marbles), key=self._slots.__getitem__)
        if result:
            out = [self.ball_of(marble) for marble in result.marbles if marble.place]
        else:
            out = np.argsort(self._motion.dropped[: self.marbles])[: self.finished(time)].tolist()
        ranked = self._ranking.at(result.duration if result else time).order
        if unranked := self.unranked(time):
            in_turn, tied = iter(unranked), set(unranked)
            ranked = [next(in_turn) if ball in tied else ball for ball in ranked]
        return list(dict.fromkeys(out + ranked))

    def unranked(self, time: float) -> list[int]:
        """The marbles under a shut lid, which have no order, in the order of loading."""
        if self._lidded[0] != time:
            lidded = np.flatnonzero(self._ranking.under_a_lid(time)).tolist()
            has_order = time < 0 or self.final(time)
            self._lidded = time, [] if has_order else sorted(lidded, key=self._slots.__getitem__)
        return self._lidded[1]

    @property
    def has_odds(self) -> bool:
        """Whether odds are to be shown, as far as they are known."""
        return self._running_order.odds.exist and not (self.hides_odds or self.doubt)

    def toggle_odds(self) -> None:
        """Hide them or bring them back, in the window's later races too."""
        self.hides_odds = not self.hides_odds
        settings.remember(HIDE_ODDS, self.hides_odds)

    def chances(self, time: float) -> Floats | None:
        return self._running_order.chances(time) if self.has_odds else None

    def stops(self, time: float) -> Stops | None:
        found = self._running_order.odds.at(time) if self.has_odds else None
        return found.stops if found and not self.final(time) else None

    @property
    def has_chart(self) -> bool:
        """Whether the results have a chart of the odds, or soon will."""
        if not (self.has_odds and self._key_moments.win and self.marbles > 1):
            return False
        return self._running_order.odds.is_working or self.decider() is not None

    def chances_through(self) -> tuple[Floats, Floats] | None:
        win = self._key_moments.win
        return chances_through(self._running_order.odds, win) if win and self.has_odds else None

    def decider(self) -> Decider | None:
        """None until the race is won, and all its odds are known."""
        win = self._key_moments.win
        if win and not self._decider and (through := self.chances_through()):
            self._decider = decider(self._ranking, win, *through)
        return self._decider

    def leader(self, time: float) -> int | None:
        return self._commentary.leader(time) if self.has_odds else None

    def caption(self, time: float) -> Caption | None:
        return None if self.doubt else self._commentary.caption(time, odds=self.has_odds)

    def is_held(self, time: float) -> bool:
        """Whether the front of the field is waiting at a lid or a gate."""
        return self._ranking.hold_up(time) is not None

    def finished(self, time: float) -> int:
        return int(self._is_out(time).sum())

    def note(self, ball: int, time: float) -> Note:
        if result := self.final(time):
            return _fate_note(next(m for m in result.marbles if m.name == self.names[ball]))
        if self._motion.dropped[ball] <= time:
            return Note(seconds(self._motion.dropped[ball]), placed=True)
        if self._motion.knocked_out[ball] <= time:
            return Note(KNOCKED_OUT, left_behind=True)
        chances = self.chances(time)
        chance = None if chances is None else float(chances[ball])
        if split := self._fresh_splits(time).get(ball):
            first = self._key_moments.first_splits[self._ranking.leg(split)]
            text = seconds(split.time) if split is first else f"+{split.time - first.time:.2f}"
            return Note(text, chance=chance)
        if chance is not None or time < 0 or ball in self.unranked(time):
            return Note(chance=chance)
        progress = float(self._ranking.at(time).progress[ball]) / self._stages_a_piece
        return Note(progress=progress)

    def _fresh_splits(self, time: float) -> dict[int | None, Event]:
        if self._splits[0] != time:
            splits, since = self._motion.events("split"), time - _SPLIT_SECONDS
            fresh = [split for split in splits if since < split.time <= time]
            self._splits = time, {split.ball: split for split in fresh}
        return self._splits[1]

    def _is_out(self, time: float) -> NDArray[np.bool_]:
        """By marble. A drop after the race has ended does not count."""
        end = self._race.result.duration if self._race.result else time
        return self._motion.dropped[: self.marbles] <= min(time, end)

    def _has_parted(self) -> bool:
        """Whether the race, as far as it has been computed, differs from its record."""
        if self.recorded and not self._differs and not self._ends_compared:
            drops = self._motion.events("drop")
            if self._race.result:
                self._differs, self._ends_compared = self._race.result != self.recorded, True
            elif len(drops) > self._drops_compared:
                self._drops_compared = len(drops)
                recorded = {(self.ball_of(m), m.time) for m in self.recorded.marbles}
                seen = finishes(self._race, self._motion)
                self._differs = any((drop.ball, drop.time) not in recorded for drop in seen)
        return self._differs


def _fate_note(marble: MarbleResult) -> Note:
    placed = marble.place is not None
    # Once a race is decided the rest roll on and drop, but they take no place.
    text = "" if marble.outcome == "racing" else fate(marble)
    return Note(text, placed=placed, left_behind=not placed)
