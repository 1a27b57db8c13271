"""What chance does: turn cards and tokens, draw lots, and run the races."""

from functools import lru_cache

from whirly.games.derby import actions as do
from whirly.games.derby.cards import Card, Piles
from whirly.games.derby.moves import thunderball_odds
from whirly.games.derby.rules import MOST_STALLS, has_stalled
from whirly.games.derby.scoring import trailing_seats
from whirly.games.derby.state import Heat, State
from whirly.games.game import StalledError
from whirly.racing.field import Field, make_field
from whirly.racing.result import RaceResult
from whirly.seeds import Stream, child_seed, generator
from whirly.track.model import Track

_TOKEN, _TIE = 0, 1


def chance(state: State, seed: int, track: Track) -> do.Action:
    """Basic and advanced games of one seed turn the same cards and get the same race seeds."""
    match state.phase:
        case "deal":
            return do.Deal(_turn_cards(state.piles, state.rules.prizes, seed))
        case "draw":
            return do.Draw(_turn_cards(state.piles, state.cards_owed, seed))
        case "count":
            return do.Count()
        case "token":
            luck = generator(seed, Stream.LOTS, _TOKEN, state.race).random()
            return do.Turn("thunderball" if luck < thunderball_odds(state) else "standard")
        case "thunderball":
            tied = trailing_seats(state.players)
            return do.Lot(tied[generator(seed, Stream.LOTS, _TIE, state.race).integers(len(tied))])
        case "launch" if has_stalled(state):
            raise StalledError(
                f"the track {track.name!r} stalls: a race hit its time limit of"
                f" {track.time_limit:g} s {MOST_STALLS} times in a row",
                command="`whirly check` may say why",
                window="the track editor may show why",
            )
        case "launch":
            number = state.race + bool(state.leaders)
            return do.Launch(child_seed(seed, Stream.RACES, number, len(state.stalls)))
    assert state.seed is not None
    return run_heat(track, Heat(state.heat.entries, state.heat.thunderball), state.seed)


@lru_cache(maxsize=64)
def run_heat(track: Track, heat: Heat, seed: int) -> do.Finish | do.Stall:
    """Remembered, since games that are paired on one seed share many of their races."""
    from whirly.racing.fast import fast_race

    return race_outcome(fast_race(track, heat_field(heat), seed))


def team_of(seat: int) -> str:
    return f"seat {seat + 1}"


def heat_field(heat: Heat) -> Field:
    teams = {team_of(seat): marbles for seat, marbles in enumerate(heat.entries) if marbles}
    return make_field(teams, thunderball=heat.thunderball is not None)


def race_outcome(result: RaceResult) -> do.Finish | do.Stall:
    if result.ending == "time_limit":
        return do.Stall()
    # A marble that was knocked out comes behind the finishers, and the Thunderball earns nothing.
    seats = [(int(m.team.split()[-1]) - 1, m.outcome == "stopped") for m in result.marbles]
    return do.Finish(
        tuple(seat for seat, stopped in seats if not stopped),
        tuple(seat for seat, stopped in seats if stopped),
    )


def finish_by_lot(heat: Heat, seed: int) -> do.Finish:
    """The launcher is loaded at random, so without the Thunderball all orders are equally likely.

    That holds on any track, however much it favours a slot.
    """
    marbles = [seat for seat, count in enumerate(heat.entries) for _ in range(count)]
    return do.Finish(tuple(generator(seed, Stream.LAUNCHER).permutation(marbles).tolist()))


def _turn_cards(piles: Piles, wanted: int, seed: int) -> tuple[Card, ...]:
    cards: list[Card] = []
    for _ in range(piles.can_give(wanted)):
        deck = piles.next_from
        cards.append(deck[generator(seed, Stream.DECK, piles.turned).integers(len(deck))])
        piles = piles.take(cards[-1])
    return tuple(cards)
