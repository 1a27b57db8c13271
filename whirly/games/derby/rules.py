"""The rules of Whirly Derby: a state and an action in, a state and its events out."""

from collections import Counter
from dataclasses import replace
from typing import Literal

from whirly.games.derby import actions as do
from whirly.games.derby import events as saw
from whirly.games.derby.cards import Card, Piles
from whirly.games.derby.moves import (
    choosers,
    entry_options,
    legal_moves,
    mover,
    reload_options,
    thunderball_odds,
)
from whirly.games.derby.scoring import scores, trailing_seats
from whirly.games.derby.state import Heat, State
from whirly.games.game import IllegalActionError
from whirly.seeds import SEED_LIMIT

MOST_STALLS = 3


def apply(state: State, action: do.Action) -> tuple[State, tuple[saw.Event, ...]]:
    """Do one action, then all that follows from it without a choice or a chance."""
    events = [_act(state, action)]
    while event := _follow(events[-1].state):
        events.append(event)
    return events[-1].state, tuple(events)


def _act(state: State, action: do.Action) -> saw.Event:
    seat = mover(state)
    if seat is not None and action in legal_moves(state):
        if isinstance(action, do.Pick):
            return _pick(state, action.slot)
        choices = (*state.choices[:seat], action, *state.choices[seat + 1 :])
        return saw.ChoiceMade(replace(state, choices=choices), seat)
    match state.phase, action:
        case "deal", do.Deal(cards):
            return _deal(state, cards)
        case "token", do.Turn(token):
            return _turn(state, token)
        case "thunderball", do.Lot(drawn) if drawn in trailing_seats(state.players):
            return _give_thunderball(state, drawn, "lot")
        case "launch", do.Launch(seed) if 0 <= seed < SEED_LIMIT and not has_stalled(state):
            return _launch(state, seed)
        case "race", do.Stall() if state.seed is not None:
            return saw.Stalled(replace(state, phase="launch", stalls=(*state.stalls, state.seed)))
        case "race", do.Finish(order, stopped):
            return _finish(state, order, stopped)
        case "draw", do.Draw(cards):
            return _draw(state, cards)
        case "count", do.Count():
            return _count(state)
    raise IllegalActionError(f"{action!r} is not possible now, in the {state.phase} phase")


def _follow(state: State) -> saw.Event | None:
    match state.phase:
        case "thunderball" if len(trailing := trailing_seats(state.players)) == 1:
            points = [player.points for player in state.players]
            tied = points.count(min(points)) > 1
            return _give_thunderball(state, trailing[0], "marbles" if tied else "points")
        case "reload" if mover(state) is None:
            return _show_reloads(state)
        case "entry" if mover(state) is None:
            return _close_entries(state)
        case "pick" if not state.pickers:
            return _clear_prizes(state)
        case "pick" if len(left := [n for n, card in enumerate(state.prizes) if card]) == 1:
            return _pick(state, left[0])
    return None


def has_stalled(state: State) -> bool:
    return len(state.stalls) >= MOST_STALLS


def _deal(state: State, cards: tuple[Card, ...]) -> saw.Event:
    piles = _take(state.piles, cards, state.rules.prizes)
    dealt = replace(state, phase="token", piles=piles, prizes=cards)
    return saw.PrizesDealt(dealt, cards, reshuffled=len(cards) > len(state.piles.deck))


def _take(piles: Piles, cards: tuple[Card, ...], wanted: int) -> Piles:
    if len(cards) != piles.can_give(wanted):
        raise IllegalActionError(f"{piles.can_give(wanted)} cards are due, not {len(cards)}")
    for card in cards:
        piles = piles.take(card)
    return piles


def _turn(state: State, token: do.Token) -> saw.Event:
    odds = thunderball_odds(state)
    if not {"thunderball": odds, "standard": 1 - odds}.get(token):
        raise IllegalActionError(f"token {state.race + 1} cannot be a {token} token")
    phase: Literal["thunderball", "reload"] = "thunderball" if token == "thunderball" else "reload"
    return saw.TokenTurned(replace(state, phase=phase, tokens=(*state.tokens, token)))


def _give_thunderball(
    state: State, seat: int, reason: Literal["points", "marbles", "lot"]
) -> saw.Event:
    given = replace(state, phase="reload", holder=seat)
    return saw.ThunderballTaken(given, seat, state.holder, reason)


def _show_reloads(state: State) -> saw.Event:
    declared = [choice or reload_options(state, n)[0] for n, choice in enumerate(state.choices)]
    seats = tuple(seat for seat, choice in enumerate(declared) if choice == do.Reload(True))
    forced = tuple(seat for seat in seats if not state.players[seat].paddock)
    shown = replace(state, phase="entry", choices=(None,) * len(declared))
    for seat in seats:
        player = state.players[seat]
        paddock = player.paddock + player.box
        shown = shown.with_player(seat, paddock=paddock, box=0, reloads=player.reloads - 1)
    return saw.ReloadsShown(shown, seats, forced, choosers(state))


def _close_entries(state: State) -> saw.Event:
    if any(player.paddock for player in state.players):
        return saw.EntriesClosed(replace(state, phase="launch"))
    return saw.RaceSkipped(replace(_show_entries(state), phase="pick"))


def _launch(state: State, seed: int) -> saw.Event:
    """A race that is run again, like the race-off, has its field already."""
    if not (state.stalls or state.leaders):
        state = _show_entries(state)
    return saw.Launched(replace(state, phase="race", seed=seed), seed)


def _show_entries(state: State) -> State:
    entered = [
        choice if isinstance(choice, do.Enter) else entry_options(state, seat)[0]
        for seat, choice in enumerate(state.choices)
    ]
    thunderball = state.holder if any(entry.thunderball for entry in entered) else None
    heat = Heat(
        entries=tuple(entry.marbles for entry in entered),
        thunderball=thunderball,
        paddocks=tuple(player.paddock for player in state.players),
        reloads=tuple(player.reloads for player in state.players),
    )
    for seat, marbles in enumerate(heat.entries):
        state = state.with_player(seat, paddock=heat.paddocks[seat] - marbles)
    holder = state.holder if thunderball is None else None
    return replace(state, heats=(*state.heats, heat), holder=holder, choices=(None,) * len(entered))


def _finish(state: State, order: tuple[int, ...], stopped: tuple[int, ...]) -> saw.Event:
    heat = state.heat
    if Counter(order + stopped) != Counter(dict(enumerate(heat.entries))):
        raise IllegalActionError("the marbles that finished are not those that were entered")
    if stopped and heat.thunderball is None:
        raise IllegalActionError("only the Thunderball can stop a marble")
    state = replace(state, seed=None, stalls=())
    if state.leaders:
        return saw.RaceOffWon(replace(state, phase="over", leaders=order[:1]), order)
    returned = order[-1] if heat.thunderball is None else None
    for seat, player in enumerate(state.players):
        back = int(seat == returned)
        box = player.box + heat.entries[seat] - back
        state = state.with_player(seat, paddock=player.paddock + back, box=box)
    owed = state.rules.cards_for_stopping(len(stopped))
    state = replace(state, phase="pick", pickers=order[: len(state.prizes)], cards_owed=owed)
    return saw.Finished(state, order, stopped, returned)


def _pick(state: State, slot: int) -> saw.Event:
    seat, card = state.pickers[0], state.prizes[slot]
    assert card is not None
    prizes = (*state.prizes[:slot], None, *state.prizes[slot + 1 :])
    state = state.with_player(seat, cards=(*state.players[seat].cards, card))
    state = replace(state, prizes=prizes, pickers=state.pickers[1:])
    return saw.PrizePicked(state, seat, prizes.count(None), slot, card, forced=not any(prizes))


def _clear_prizes(state: State) -> saw.Event:
    left = tuple(card for card in state.prizes if card)
    state = replace(state, prizes=(), piles=state.piles.discard(left))
    after = replace(state, phase="draw") if state.cards_owed else _end_race(state)
    return saw.PrizesCleared(after, left)


def _draw(state: State, cards: tuple[Card, ...]) -> saw.Event:
    seat = state.heat.thunderball
    assert seat is not None
    drawn = replace(state, piles=_take(state.piles, cards, state.cards_owed), cards_owed=0)
    drawn = drawn.with_player(seat, cards=state.players[seat].cards + cards)
    reshuffled = len(cards) > len(state.piles.deck)
    return saw.CardsDrawn(_end_race(drawn), seat, cards, state.cards_owed, reshuffled)


def _end_race(state: State) -> State:
    return replace(state, phase="deal" if state.race < state.rules.races else "count")


def _count(state: State) -> saw.Event:
    totals = scores(state.rules, state.players)
    leaders = tuple(seat for seat, total in enumerate(totals) if total == max(totals))
    if len(leaders) == 1:
        return saw.Counted(replace(state, phase="over", leaders=leaders))
    race_off = Heat(entries=tuple(int(seat in leaders) for seat in range(len(totals))))
    heats = (*state.heats, race_off)
    return saw.Counted(replace(state, phase="launch", leaders=leaders, heats=heats))
