"""What is measured of one board game, beyond who wins."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from whirly.games.game import GameResult
from whirly.games.records import AnySession
from whirly.lab.balance.figures import Accumulator, Pair, Ratio
from whirly.lab.intervals import Estimate
from whirly.lab.report.blocks import Answer


class Measure(NamedTuple):
    """`key` names it in the record. `spec` formats it, and it cannot lie outside `bounds`."""

    key: str
    label: str
    figure: Callable[[], Accumulator] = Ratio
    spec: str = ".1f"
    bounds: Pair = (0, math.inf)


Estimates = Mapping[str, Estimate | None]


class Topic(NamedTuple):
    """Measures shown together. Those named in `drawn` share one chart, along `axis`.

    Its figures hang `on_bonuses` if players who chased the bonuses would change them.
    """

    key: str
    title: str
    note: str
    measures: tuple[Measure, ...]
    drawn: tuple[str, ...] = ()
    axis: str = ""
    judge: Callable[[Estimates, int], Answer] | None = None
    on_bonuses: bool = False


@dataclass(frozen=True)
class Observation:
    """One game: what it adds to each topic's measures, and each seat's own cells in the table."""

    pairs: Mapping[str, Mapping[str, Pair]]
    cells: tuple[Mapping[str, int], ...]


@dataclass(frozen=True)
class Metrics:
    topics: tuple[Topic, ...]
    observe: Callable[[AnySession], Observation]


def kind_topic(
    key: str, title: str, note: str, kinds: Mapping[str, str], axis: str, spec: str = ".1%"
) -> Topic:
    """The same figure for each kind of card or bear. `kinds` has their keys and labels."""
    bounds = (0, 1) if spec.endswith("%") else (0, math.inf)
    measures = tuple(Measure(kind, label, Ratio, spec, bounds) for kind, label in kinds.items())
    return Topic(key, title, note, measures, tuple(kinds), axis)


def win_share(result: GameResult, seat: int) -> float:
    """A shared win is split. `seat` counts from 0."""
    return (seat + 1 in result.winners) / len(result.winners)
