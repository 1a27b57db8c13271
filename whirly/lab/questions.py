"""What a race pays for, and so what a verdict may judge: wins, podium, last place and stops."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

import numpy as np

from whirly.errors import WhirlyError, WhirlyWarning
from whirly.lab.intervals import Estimate, rate_interval
from whirly.racing.field import Field
from whirly.racing.result import MarbleResult, RaceResult
from whirly.track.geometry import Floats
from whirly.words import listed

Question = Literal["win", "podium", "last", "stopped"]
Judge = str | Iterable[str] | None

PODIUM = 3


class Terms(NamedTuple):
    key: str  # in a record's `verdicts`
    title: str
    noun: str  # "its share of …"
    verb: str  # "slot 3 … twice its share"
    never: str
    fewest_marbles: int


QUESTIONS: dict[Question, Terms] = {
    "win": Terms("slot", "Wins", "wins", "wins", "never won", 1),
    "podium": Terms(
        "podium", "Podium", "podium places", "makes the podium", "never made the podium", PODIUM + 1
    ),
    "last": Terms("last", "Last place", "last places", "comes last", "never came last", 2),
    "stopped": Terms("stopped", "Stops", "stops", "is stopped", "was never stopped", 2),
}


def read_judge(judge: Judge) -> tuple[Question, ...] | None:
    """`judge` is text such as "win,last", or a list of such words. None asks for the default."""
    if judge is None:
        return None
    parts = judge if isinstance(judge, Iterable) and not isinstance(judge, str) else [judge]
    words = {word for part in parts for word in str(part).lower().replace(",", " ").split()}
    known = {name: q for q, terms in QUESTIONS.items() for name in (q, terms.title.lower())}
    if not words or words - known.keys():
        raise WhirlyError(
            f"--judge takes one or more of {listed(QUESTIONS)}, as in win,last, not {judge!r}"
        )
    return tuple(question for question in QUESTIONS if question in map(known.get, words))


def questions_for(field: Field, judge: Judge = None) -> tuple[Question, ...]:
    """By default, all that Whirly Derby pays for. Those that the field cannot pose are left out."""
    asked = read_judge(judge) or ("win", "podium", "stopped" if field.thunderball else "last")
    if "stopped" in asked and not field.thunderball:
        if asked == ("stopped",):
            raise WhirlyError("--judge stopped needs --thunderball, which does the stopping")
        warnings.warn("stops are not judged without --thunderball", WhirlyWarning, stacklevel=2)
        asked = asked[:-1]
    fewest = {question: QUESTIONS[question].fewest_marbles for question in asked}
    if len(field.entrants) < (least := min(fewest.values())):
        raise WhirlyError(f"--judge {','.join(asked)} needs at least {least} marbles")
    return tuple(question for question in asked if fewest[question] <= len(field.entrants))


def places_needed(questions: Iterable[Question]) -> int | None:
    """How many marbles must finish before a race has answered them. None is the whole race."""
    asked = set(questions)
    return None if asked & {"last", "stopped"} else PODIUM if "podium" in asked else 1


def named_by(question: Question, race: RaceResult) -> Sequence[MarbleResult]:
    """The marbles that won, made the podium, came last or were stopped.

    Where marbles are knocked out, last place goes to the last one to end the first lap.
    """
    match question:
        case "win":
            return [marble for marble in race.marbles[:1] if marble.place]
        case "podium":
            return [marble for marble in race.marbles[:PODIUM] if marble.place]
        case "last":
            ranked = (m for m in race.marbles if m.is_ranked)
            return list(ranked)[-1:]
        case "stopped":
            return [marble for marble in race.marbles if marble.outcome == "stopped"]


@dataclass
class Counts:
    """How often one question named each contender, which is a slot, a team or a group of slots.

    A race may name several at once, so `pairs[a, b]` sums a's count times b's over the races.
    `trials` is the number of races that named anybody.
    """

    hits: Floats
    pairs: Floats
    trials: int = 0

    @classmethod
    def of(cls, hits: Iterable[float]) -> Self:
        """The counts of races that each named one contender."""
        counted = np.fromiter(hits, dtype=float)
        return cls(counted, np.diag(counted), int(counted.sum()))

    def add(self, contenders: Sequence[int]) -> None:
        self.trials += bool(contenders)
        if len(contenders) == 1:
            self.hits[contenders[0]] += 1
            self.pairs[contenders[0], contenders[0]] += 1
        elif contenders:
            named = np.array(contenders)
            self.hits[named] += 1
            self.pairs[named[:, None], named] += 1

    def grouped(self, spans: Sequence[range]) -> "Counts":
        """A copy that counts runs of neighbouring contenders as one."""
        starts = [span.start for span in spans]
        pairs = np.add.reduceat(np.add.reduceat(self.pairs, starts), starts, axis=1)
        return Counts(np.add.reduceat(self.hits, starts), pairs, self.trials)

    @property
    def share(self) -> float:
        """The rate that every slot would have on a fair track."""
        return float(self.hits.mean()) / max(self.trials, 1)

    def rates(self, together: int = 1) -> list[Estimate]:
        """Each slot's rate, for a batch of fixed size. All count as one of `together` intervals."""
        intervals = together * len(self.hits)
        return [rate_interval(n, self.trials, together=intervals) for n in self.hits.tolist()]

    def ratios(self, together: int = 1) -> list[Estimate]:
        """Each slot's rate as a multiple of its share. It is empty until somebody is named."""
        return [rate.scaled(1 / self.share) for rate in self.rates(together) if self.trials]
