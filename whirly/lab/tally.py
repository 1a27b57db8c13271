"""The races of a batch, and the counts that they come to."""

from dataclasses import dataclass

from whirly.lab.intervals import Estimate, Sample, rate_interval, worst_departure
from whirly.racing.field import Field
from whirly.racing.result import RaceResult
from whirly.seeds import Stream, child_seed
from whirly.track.model import Track

_RACES_PER_TIME_OUT = 100


@dataclass(frozen=True)
class RaceJob:
    """Race number `index` of a batch. Another `stream` gives races that this one never sees.

    With `whole`, only that many races run to their end. The rest stop once `places` are known.
    """

    track: Track
    field: Field
    seed: int
    stream: Stream = Stream.RACES
    whole: int | None = None
    places: int = 1

    def is_whole(self, index: int) -> bool:
        return self.whole is None or index < self.whole

    def race_seed(self, index: int) -> int:
        return child_seed(self.seed, self.stream, index)

    def __call__(self, index: int) -> RaceResult:
        from whirly.racing.fast import fast_race

        places = None if self.is_whole(index) else self.places
        return fast_race(self.track, self.field, self.race_seed(index), places=places)


def laps_matter(track: Track) -> bool:
    """Without a lid or further stages, a marble that drops before its first lap has had no race."""
    return not track.stages and not track.hole.opens


class RaceTally:
    """Counts that take the same memory however many races are added.

    Wins are counted over all races, and everything else over the whole ones.
    """

    def __init__(self, field: Field) -> None:
        self.marbles = len(field.entrants)
        self.races = 0
        self.decided = 0  # races that had a winner
        self.slot_wins = [0] * self.marbles
        self.team_wins = dict.fromkeys(field.teams, 0)
        self.whole = 0  # races that were run to their end
        self.timed_out = 0
        self.early_drops = 0  # races in which a marble dropped before it had made a lap
        self.places = [[0] * self.marbles for _ in range(self.marbles)]  # by slot, then place
        self.duration = Sample()  # to the millisecond
        self.lead_changes = Sample()
        self.taps = Sample()
        self.stopped = Sample()  # marbles behind a seated Thunderball

    def add(self, race: RaceResult, *, whole: bool = True) -> None:
        self.races += 1
        if (first := race.marbles[0]).place == 1:
            self.decided += 1
            self.slot_wins[first.slot - 1] += 1
            self.team_wins[first.team] += 1
        if whole:
            self._add_whole(race)

    def _add_whole(self, race: RaceResult) -> None:
        stopped, early = 0, False
        for marble in race.marbles:
            if marble.place is None:
                stopped += marble.outcome == "stopped"
            else:
                self.places[marble.slot - 1][marble.place - 1] += 1
                early |= marble.laps < 1
        self.whole += 1
        self.timed_out += race.ending == "time_limit"
        self.early_drops += early
        self.duration.add(round(race.duration, 3))
        self.lead_changes.add(race.lead_changes)
        self.taps.add(race.taps)
        self.stopped.add(stopped)

    @property
    def whole_decided(self) -> int:
        return sum(places[0] for places in self.places)

    @property
    def sound(self) -> bool:
        return self.timed_out * _RACES_PER_TIME_OUT <= self.whole

    def slot_rates(self, *, together: int = 1) -> list[Estimate]:
        """Win rates over the races that had a winner. All the slots count as one of `together`."""
        intervals = together * self.marbles
        return [rate_interval(wins, self.decided, together=intervals) for wins in self.slot_wins]

    def slot_bias(self, *, together: int = 1) -> Estimate | None:
        """The worst slot's departure from its share, relative to it. None without a winner."""
        if not self.decided:
            return None
        return worst_departure(self.slot_rates(together=together), 1 / self.marbles)
