"""The races of a batch, and the counts that they come to."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from whirly.lab.intervals import Estimate, Sample, worst_departure
from whirly.lab.questions import PODIUM, QUESTIONS, Counts, Question, named_by
from whirly.lab.story import RaceStory, StoryCounts, race_story, snapshots_to_the_win
from whirly.physics.engine.state import RUNNING, WAITING
from whirly.racing.field import Field
from whirly.racing.finish import race_result
from whirly.racing.result import Opening, RaceResult
from whirly.racing.start import draw_start
from whirly.seeds import Stream, child_seed
from whirly.track.model import Track

RACES_PER_TIME_OUT = 100
# Following a race's standings makes it dearer, so after a batch's first races few are followed.
TOLD_RACES, _RACES_PER_LATER_STORY = 200, 20


class Trial(NamedTuple):
    """One race of a batch. Only some races bring each slot's opening, or their story."""

    result: RaceResult
    openings: tuple[Opening, ...] = ()
    story: RaceStory | None = None


@dataclass(frozen=True)
class RaceJob:
    """Race number `index` of a batch. Another `stream` gives races that this one never sees.

    With `whole`, only that many races run to their end. The rest stop once `places` are known.
    As trials, the first `studied` races bring their openings. The first `told` bring their story,
    and so does one whole race in twenty after them.
    """

    track: Track
    field: Field
    seed: int
    stream: Stream = Stream.RACES
    whole: int | None = None
    places: int = 1
    studied: int = 0
    told: int = 0

    def is_whole(self, index: int) -> bool:
        return self.whole is None or index < self.whole

    def race_seed(self, index: int) -> int:
        return child_seed(self.seed, self.stream, index)

    def __call__(self, index: int) -> RaceResult:
        from whirly.racing.fast import fast_race

        places = None if self.is_whole(index) else self.places
        return fast_race(self.track, self.field, self.race_seed(index), places=places)

    def trial(self, index: int) -> Trial:
        from whirly.racing.drivers import batch_driver

        whole, studied = self.is_whole(index), index < self.studied
        told = whole and self.told and (index < self.told or index % _RACES_PER_LATER_STORY == 0)
        if not told and not studied:
            return Trial(self(index))
        places = None if whole else self.places
        start = draw_start(self.track, self.field, self.race_seed(index), places=places)
        speeds = [math.hypot(ball.vx, ball.vy) for ball in start.balls]
        simulation = batch_driver()(start)
        snapshots = snapshots_to_the_win(simulation) if told else {}
        race = simulation.race()
        race, balls = simulation.run() if race.ending == RUNNING else (race, simulation.balls())
        simulation.close()
        result = race_result(self.field, start, race, balls)
        openings = tuple(
            Opening(speeds[i], None if ball.status == WAITING else ball.release, ball.early_knocks)
            for i, ball in enumerate(balls)
            if studied and start.slot(i) is not None
        )
        story = race_story(self.track, start, snapshots, result) if snapshots else None
        return Trial(result, openings, story)


def laps_matter(track: Track) -> bool:
    """Without a lid or further stages, a marble that drops before its first lap has had no race."""
    return not track.stages and not track.bowl.hole.opens


class RaceTally:
    """Counts that take the same memory however many races are added.

    Wins are counted over all races. So is the podium, if races that stop early wait for three
    `places`. Everything else is counted over the whole races.
    """

    def __init__(self, field: Field, places: int = 1) -> None:
        self.marbles = len(field.entrants)
        self.races = 0
        self.counts = {question: Counts.of([0] * self.marbles) for question in QUESTIONS}  # by slot
        self._answered_early = list(QUESTIONS)[: 1 + (places >= PODIUM)]
        self.story = StoryCounts()
        self.team_wins = dict.fromkeys(field.teams, 0)
        self.whole = 0  # races that were run to their end
        self.timed_out = 0
        self.early_drops = 0  # races in which a marble dropped before it had made a lap
        self.places = [[0] * self.marbles for _ in range(self.marbles)]  # by slot, then place
        self.duration = Sample()  # to the millisecond
        self.winning_time = Sample()
        self.lead_changes = Sample()
        self.taps = Sample()
        self.stopped = Sample()  # marbles behind a seated Thunderball

    def add(self, race: RaceResult, *, whole: bool = True, story: RaceStory | None = None) -> None:
        self.races += 1
        for question in QUESTIONS if whole else self._answered_early:
            self.counts[question].add([marble.slot - 1 for marble in named_by(question, race)])
        if (first := race.marbles[0]).time is not None:
            self.team_wins[first.team] += 1
            self.winning_time.add(round(first.time, 3))
        if story:
            self.story.add(story)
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
    def decided(self) -> int:
        """The races that had a winner."""
        return self.counts["win"].trials

    @property
    def slot_wins(self) -> list[int]:
        return [int(wins) for wins in self.counts["win"].hits]

    @property
    def whole_decided(self) -> int:
        return sum(places[0] for places in self.places)

    @property
    def sound(self) -> bool:
        return self.timed_out * RACES_PER_TIME_OUT <= self.whole

    def slot_rates(self) -> list[Estimate]:
        return self.counts["win"].rates()

    def bias(self, question: Question = "win", *, together: int = 1) -> Estimate | None:
        """The worst slot's departure from its share, relative to it. None if nobody was named."""
        ratios = self.counts[question].ratios(together)
        return worst_departure(ratios, 1) if ratios else None
