"""What a finished game came to. Here seats count from 1."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

from whirly.games.derby import events as saw
from whirly.games.derby.actions import Token
from whirly.games.derby.cards import Card
from whirly.games.derby.scoring import Bonuses, bonuses, scores, trailing_seats
from whirly.games.derby.state import State
from whirly.games.game import GameResult

_EventT = TypeVar("_EventT", bound=saw.Event)


@dataclass(frozen=True)
class PickResult:
    seat: int
    card: Card


@dataclass(frozen=True)
class DerbyRace:
    """`seed` is None if nobody could enter. `timed_out` are the seeds of tries that were run again.

    `points_before` (card points) and `trailing` (by the Thunderball's rule) are as the race began.
    """

    seed: int | None
    token: Token
    holder: int | None
    thunderball: int | None
    reloads: tuple[int, ...]
    entries: tuple[int, ...]
    finish: tuple[int, ...]
    stopped: tuple[int, ...]
    prizes: tuple[Card, ...]
    picks: tuple[PickResult, ...]
    drawn: tuple[Card, ...]
    paddocks: tuple[int, ...]
    timed_out: tuple[int, ...]
    points_before: tuple[int, ...]
    trailing: tuple[int, ...]


@dataclass(frozen=True)
class RaceOff:
    seed: int
    entries: tuple[int, ...]
    finish: tuple[int, ...]
    timed_out: tuple[int, ...]


@dataclass(frozen=True)
class DerbyResult(GameResult):
    """Each of `scores` is that seat's `card_points` and `bonuses` together."""

    races: tuple[DerbyRace, ...]
    race_off: RaceOff | None
    card_points: tuple[int, ...]
    bonuses: tuple[Bonuses, ...]


def result_of(
    state: State, events: Sequence[saw.Event], *, seed: int, players: tuple[str, ...]
) -> DerbyResult:
    starts = [n for n, e in enumerate(events) if isinstance(e, saw.PrizesDealt | saw.Counted)]
    return DerbyResult(
        seed=seed,
        players=players,
        scores=scores(state.rules, state.players),
        winners=_numbers(state.leaders),
        races=tuple(_race(events[start:end]) for start, end in pairwise(starts)),
        race_off=_race_off(events[starts[-1] :]),
        card_points=tuple(player.points for player in state.players),
        bonuses=bonuses(state.rules, state.players),
    )


def _race(events: Sequence[saw.Event]) -> DerbyRace:
    dealt, after = next(_each(saw.PrizesDealt, events)), events[-1].state
    reloads = next(_each(saw.ReloadsShown, events))
    finished = next(_each(saw.Finished, events), None)
    seeds = _seeds(events)
    return DerbyRace(
        seed=seeds[-1] if seeds else None,
        token=after.tokens[-1],
        holder=_number(reloads.state.holder),
        thunderball=_number(after.heat.thunderball),
        reloads=_numbers(reloads.seats),
        entries=after.heat.entries,
        finish=_numbers(finished.order if finished else ()),
        stopped=_numbers(finished.stopped if finished else ()),
        prizes=dealt.cards,
        picks=tuple(PickResult(e.seat + 1, e.card) for e in _each(saw.PrizePicked, events)),
        drawn=tuple(card for event in _each(saw.CardsDrawn, events) for card in event.cards),
        paddocks=tuple(player.paddock for player in after.players),
        timed_out=seeds[:-1],
        points_before=tuple(player.points for player in dealt.state.players),
        trailing=_numbers(trailing_seats(dealt.state.players)),
    )


def _race_off(events: Sequence[saw.Event]) -> RaceOff | None:
    if not isinstance(won := events[-1], saw.RaceOffWon):
        return None
    seeds = _seeds(events)
    return RaceOff(seeds[-1], won.state.heat.entries, _numbers(won.order), seeds[:-1])


def _seeds(events: Sequence[saw.Event]) -> tuple[int, ...]:
    return tuple(launched.seed for launched in _each(saw.Launched, events))


def _each(kind: type[_EventT], events: Sequence[saw.Event]) -> Iterator[_EventT]:
    return (event for event in events if isinstance(event, kind))


def _number(seat: int | None) -> int | None:
    return None if seat is None else seat + 1


def _numbers(seats: Iterable[int]) -> tuple[int, ...]:
    return tuple(seat + 1 for seat in seats)
