"""The rules of Polar Derby: a position and an action in, a position and events out."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from whirly.games.game import IllegalActionError
from whirly.games.polar.actions import (
    Action,
    Ending,
    Event,
    GameEnded,
    GameStarted,
    Land,
    Move,
    Pulled,
    Roll,
    Rolled,
    Stop,
    Take,
    TurnEnded,
)
from whirly.games.polar.state import Bears, Dice, Phase, Position, Pull, Rules, points
from whirly.games.polar.takes import DOUBLE_SKATE, is_bust, legal_takes
from whirly.seeds import Stream, generator

Outcome = tuple[Position, list[Event]]


def start(rules: Rules, earlier: tuple[tuple[Bears, ...], ...] = ()) -> Position:
    """In a match the start moves on by one seat each game."""
    return Position(rules, len(earlier), rules.bears, ((),) * rules.seats, earlier)


def legal_moves(position: Position) -> Sequence[Move]:
    match position.phase:
        case Phase.READY:
            return (Roll(),)
        case Phase.TAKING if position.dice:
            return legal_takes(position, position.dice)
        case Phase.DECIDING:
            return Stop(), Roll()
    return ()


def throw(position: Position, seed: int) -> Land:
    luck = generator(seed, Stream.DICE, len(position.earlier), position.rolls)
    first, second = (die[luck.integers(len(die))] for die in position.rules.dice)
    return Land((first, second))


def apply(position: Position, action: Action) -> Outcome:
    match action:
        case Land(dice) if position.phase is Phase.ROLLING:
            return _land(position, dice)
        case Roll() if action in legal_moves(position):
            return replace(position, phase=Phase.ROLLING), []
        case Take(bears) if action in legal_moves(position):
            return _take(position, bears)
        case Stop() if action in legal_moves(position):
            return _end_turn(position, "stop")
    raise IllegalActionError(f"{action} is not possible now")


def leaders(holdings: Sequence[Bears]) -> tuple[int, ...]:
    """The seats with the most points, and among those the most bears."""
    ranks = [(points(bears), len(bears)) for bears in holdings]
    return tuple(seat for seat, rank in enumerate(ranks) if rank == max(ranks))


def _land(position: Position, dice: Dice) -> Outcome:
    first, second = position.rules.dice
    if dice not in ((one, other) for one in first for other in second):
        raise IllegalActionError(f"these dice cannot show {dice}")
    position = replace(position, phase=Phase.TAKING, dice=dice, rolls=position.rolls + 1)
    rolled = Rolled(position.seat, dice, position)
    if dice == DOUBLE_SKATE:
        return _after(rolled, _end_turn(position, "double_skate"))
    if is_bust(position, dice):
        return _after(rolled, _end_turn(position, "bust"))
    return position, [rolled]


def _take(position: Position, bears: Bears) -> Outcome:
    owners = {bear: seat for seat, pile in enumerate(position.piles) for bear in pile}
    pulls = tuple(Pull(bear, owners.get(bear)) for bear in bears)
    position = replace(
        position,
        phase=Phase.DECIDING,
        middle=_without(position.middle, bears),
        piles=tuple(_without(pile, bears) for pile in position.piles),
        pulled=position.pulled + pulls,
        closed=position.closed + tuple(dict.fromkeys(bear.color for bear in bears)),
    )
    if position.rules.no_risk:
        position = keep_pulled(position)
    pulled = Pulled(position.seat, pulls, position)
    if not position.middle:
        return _after(pulled, _end_turn(position, "last_bear"))
    return position, [pulled]


def _end_turn(position: Position, end: Ending) -> Outcome:
    seat, before = position.seat, position
    position = return_pulled(position) if end == "bust" else keep_pulled(position)
    position = replace(position, phase=Phase.READY, closed=(), dice=None)
    if end in ("stop", "bust"):
        position = replace(position, seat=(seat + 1) % position.rules.seats)
    ended = TurnEnded(seat, end, before, position)
    return _after(ended, _end_game(position)) if end == "last_bear" else (position, [ended])


def _end_game(position: Position) -> Outcome:
    position = replace(position, phase=Phase.OVER)
    ended = GameEnded(leaders(position.piles), position)
    played = (*position.earlier, position.piles)
    if len(played) == position.rules.games:
        return position, [ended]
    following = start(position.rules, played)
    return following, [ended, GameStarted(following)]


def keep_pulled(position: Position) -> Position:
    return _put_down(position, (position.seat for _ in position.pulled))


def return_pulled(position: Position) -> Position:
    to_middle = position.rules.bust_to_middle
    return _put_down(position, (None if to_middle else pull.source for pull in position.pulled))


def _put_down(position: Position, places: Iterable[int | None]) -> Position:
    """Send each pulled bear to its place: a seat's pile, or None for the middle."""
    middle, piles = position.middle, list(position.piles)
    for (bear, _), place in zip(position.pulled, places, strict=True):
        if place is None:
            middle = tuple(sorted((*middle, bear)))
        else:
            piles[place] = tuple(sorted((*piles[place], bear)))
    return replace(position, middle=middle, piles=tuple(piles), pulled=())


def _without(bears: Bears, taken: Bears) -> Bears:
    return tuple(bear for bear in bears if bear not in taken)


def _after(first: Event, outcome: Outcome) -> Outcome:
    position, events = outcome
    return position, [first, *events]
