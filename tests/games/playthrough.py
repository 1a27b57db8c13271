"""Seeded random games that check what must hold in any game, and a game's own invariants."""

import json

from whirly.formats.records import record_json
from whirly.games.records import game_record, restore
from whirly.games.seats import make_seats
from whirly.games.session import Session

MOST_STEPS = 100_000


def random_playthrough(game, seats, seed, check=lambda state: None):
    """Play `game` with random bots, calling `check` on every state. Returns the session."""
    session = Session(game, make_seats(["bot:random"] * seats), seed)
    check(session.state)
    while not session.is_over:
        assert len(session.steps) < MOST_STEPS, "the game does not end"
        if game.mover(session.state) is not None:
            moves = game.legal_moves(session.state)
            assert 0 < len(moves) == len(set(moves))
        step = session.play(session.decide())
        assert game.apply(step.before, step.action) == (step.after, step.events)
        check(session.state)
    result = session.result()
    assert len(result.scores) == seats
    assert {result.scores[seat - 1] for seat in result.winners} == {max(result.scores)}
    assert restore(json.loads(record_json(game_record(session)))).result() == result
    return session
