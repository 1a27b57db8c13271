"""Whose turn it is, and what they or chance may do."""

from whirly.games.derby.actions import DerbyMove, Enter, Pick, Reload
from whirly.games.derby.state import DerbyView, State


def mover(state: State) -> int | None:
    """Choices made all at once are taken seat by seat. A seat with no choice is not asked."""
    if state.phase == "pick":
        return state.pickers[0]
    waiting = (seat for seat in choosers(state) if state.choices[seat] is None)
    return next(waiting, None)


def legal_moves(state: State) -> tuple[DerbyMove, ...]:
    seat = mover(state)
    if seat is None:
        return ()
    if state.phase == "pick":
        return tuple(Pick(slot, card) for slot, card in enumerate(state.prizes) if card)
    return reload_options(state, seat) if state.phase == "reload" else entry_options(state, seat)


def choosers(state: State) -> tuple[int, ...]:
    """The seats that have more than one way to reload or to enter."""
    if state.phase not in ("reload", "entry"):
        return ()
    options = reload_options if state.phase == "reload" else entry_options
    return tuple(seat for seat in range(len(state.players)) if len(options(state, seat)) > 1)


def reload_options(state: State, seat: int) -> tuple[Reload, ...]:
    player = state.players[seat]
    if not (player.reloads and player.box):
        return (Reload(False),)
    return (Reload(False), Reload(True)) if player.paddock else (Reload(True),)


def entry_options(state: State, seat: int) -> tuple[Enter, ...]:
    counts = range(1, state.players[seat].paddock + 1)
    thunderball = (False, True) if state.holder == seat else (False,)
    return tuple(Enter(count, ball) for ball in thunderball for count in counts) or (Enter(0),)


def thunderball_odds(table: State | DerbyView) -> float:
    """The chance that the next token is a Thunderball token."""
    rules = table.rules
    if not table.advanced or not rules.standard_tokens_first <= table.race < rules.races:
        return 0
    hidden = rules.thunderball_tokens - table.tokens.count("thunderball")
    return hidden / (rules.races - table.race)
