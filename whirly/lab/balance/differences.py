"""How much each figure differs between two sets of rules, from games paired on their seeds."""

from collections.abc import Iterator

from whirly.lab.balance.figures import Change, Pair, Rate, RatioChange
from whirly.lab.balance.metrics import Estimates, Measure
from whirly.lab.balance.plan import GameJob, Played
from whirly.lab.intervals import Estimate

SEATS, PLAYERS = "seats", "players"


class Differences:
    """The first rules' figures less the second's. All the intervals hold together at 95%.

    Wins are the topics `SEATS` and `PLAYERS`, with the keys "1", "2" and so on.
    """

    def __init__(self, tested: GameJob, other: GameJob) -> None:
        theirs = dict(_measures(other))
        self._measures = {key: measure for key, measure in _measures(tested) if key in theirs}
        self._changes = {
            key: Change() if measure.figure is Rate else RatioChange()
            for key, measure in self._measures.items()
        }

    def add(self, tested: Played, other: Played) -> None:
        after, before = dict(_pairs(tested)), dict(_pairs(other))
        for key in self._changes.keys() & after.keys() & before.keys():
            change, new, old = self._changes[key], after[key], before[key]
            if isinstance(change, Change):
                change.add((new[0], old[0]))
            elif self._measures[key].figure is Change:
                change.add((new[0] - new[1], 1), (old[0] - old[1], 1))
            else:
                change.add(new, old)

    def estimates(self, topic: str) -> Estimates:
        return {
            key: change.estimate(len(self._changes))
            for (of_topic, key), change in self._changes.items()
            if of_topic == topic
        }


def is_clear(difference: Estimate | None) -> bool:
    return difference is not None and difference.excludes(0)


def _measures(job: GameJob) -> Iterator[tuple[tuple[str, str], Measure]]:
    for topic in (SEATS, PLAYERS):
        for number in range(1, len(job.seats) + 1):
            yield (topic, str(number)), Measure(str(number), "", Rate)
    for each in job.metrics.topics:
        for measure in each.measures:
            yield (each.key, measure.key), measure


def _pairs(played: Played) -> Iterator[tuple[tuple[str, str], Pair]]:
    for seat, (entry, win) in enumerate(zip(played.entries, played.wins, strict=True)):
        yield (SEATS, str(seat + 1)), (win, 1)
        yield (PLAYERS, str(entry + 1)), (win, 1)
    for topic, pairs in played.observation.pairs.items():
        for key, pair in pairs.items():
            yield (topic, key), pair
