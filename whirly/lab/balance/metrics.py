"""What is measured of one board game, beyond who wins."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from whirly.games.game import GameResult
from whirly.games.records import AnySession
from whirly.lab.balance.figures import Figure, Pair, Ratio
from whirly.lab.intervals import Estimate


class Measure(NamedTuple):
    """`key` names it in the record. `spec` formats it, and it cannot lie outside `bounds`."""

    key: str
    label: str
    figure: Callable[[], Figure] = Ratio
    spec: str = ".1f"
    bounds: Pair = (0, math.inf)


class Finding(NamedTuple):
    tone: Literal["good", "bad", "unsure"]
    headline: str
    reason: str


Estimates = Mapping[str, Estimate | None]


class Topic(NamedTuple):
    """Measures shown together. Those named in `drawn` share one chart, along `axis`."""

    key: str
    title: str
    note: str
    measures: tuple[Measure, ...]
    drawn: tuple[str, ...] = ()
    axis: str = ""
    judge: Callable[[Estimates, int], Finding] | None = None


@dataclass(frozen=True)
class Observation:
    """One game: what it adds to each topic's measures, and each seat's own cells in the table."""

    pairs: Mapping[str, Mapping[str, Pair]]
    cells: tuple[Mapping[str, int], ...]


@dataclass(frozen=True)
class Metrics:
    topics: tuple[Topic, ...]
    observe: Callable[[AnySession], Observation]


def win_share(result: GameResult, seat: int) -> float:
    """A shared win is split. `seat` counts from 0."""
    return (seat + 1 in result.winners) / len(result.winners)
