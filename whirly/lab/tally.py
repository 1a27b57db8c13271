"""The races of a batch, and the counts that they come to."""

from dataclasses import dataclass

from whirly.lab.intervals import Estimate, Sample, rate_interval, worst_departure
from whirly.racing.field import Field
from whirly.racing.result import RaceResult
from whirly.seeds import Stream, child_seed
from whirly.track.model import Track


@dataclass(frozen=True)
class RaceJob:
    """Race number `index` of a batch. Another `stream` gives races that this one never sees."""

    track: Track
    field: Field
    seed: int
    stream: Stream = Stream.RACES

    def __call__(self, index: int) -> RaceResult:
        from whirly.racing.fast import fast_race

        return fast_race(self.track, self.field, child_seed(self.seed, self.stream, index))


class RaceTally:
    """Counts that take the same memory however many races are added."""

    def __init__(self, field: Field) -> None:
        self.marbles = len(field.entrants)
        self.races = 0
        self.decided = 0  # races that had a winner
        self.timed_out = 0
        self.early_drops = 0  # races in which a marble dropped before it had made a lap
        self.places = [[0] * self.marbles for _ in range(self.marbles)]  # by slot, then place
        self.team_wins = dict.fromkeys(field.teams, 0)
        self.duration = Sample()  # to the millisecond
        self.lead_changes = Sample()
        self.taps = Sample()
        self.stopped = Sample()  # marbles behind a seated Thunderball

    def add(self, race: RaceResult) -> None:
        stopped, early = 0, False
        for marble in race.marbles:
            if marble.place is None:
                stopped += marble.outcome == "stopped"
            else:
                self.places[marble.slot - 1][marble.place - 1] += 1
                early |= marble.laps < 1
        if race.marbles[0].place == 1:
            self.decided += 1
            self.team_wins[race.marbles[0].team] += 1
        self.races += 1
        self.timed_out += race.ending == "time_limit"
        self.early_drops += early
        self.duration.add(round(race.duration, 3))
        self.lead_changes.add(race.lead_changes)
        self.taps.add(race.taps)
        self.stopped.add(stopped)

    @property
    def slot_wins(self) -> list[int]:
        return [places[0] for places in self.places]

    def slot_rates(self, *, together: int = 1) -> list[Estimate]:
        """Win rates over the races that had a winner. All the slots count as one of `together`."""
        intervals = together * self.marbles
        return [rate_interval(wins, self.decided, together=intervals) for wins in self.slot_wins]

    def slot_bias(self, *, together: int = 1) -> Estimate | None:
        """The worst slot's departure from its share, relative to it. None without a winner."""
        if not self.decided:
            return None
        return worst_departure(self.slot_rates(together=together), 1 / self.marbles)
