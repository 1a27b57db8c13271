"""Both games, ready to play quickly."""

import json
from functools import cache

from whirly.games.derby.actions import Finish
from whirly.games.derby.game import make_derby
from whirly.games.polar.game import make_polar
from whirly.games.records import game_record
from whirly.games.seats import make_seats
from whirly.games.session import Session
from whirly.seeds import Stream, generator

KINDS = ["derby", "polar"]


def new_session(kind, players="bot:casual,bot:random,bot:casual", seed=5):
    seats = make_seats(players)
    return Session(_game(kind, len(seats)), seats, seed)


def next_action(session):
    """A person takes the last legal move, and a race is drawn by lot in place of the physics."""
    state = session.state
    if session.person_to_move is not None:
        return session.game.legal_moves(state)[-1]
    if state.phase != "race":
        return session.decide()
    marbles = [seat for seat, count in enumerate(state.heat.entries) for _ in range(count)]
    order = tuple(generator(state.seed, Stream.RACES).permutation(marbles).tolist())
    out = len(order) if state.heat.thunderball is None else len(order) // 2
    return Finish(order[:out], order[out:])


def advance(session, steps=100_000):
    for _ in range(steps):
        if session.is_over:
            break
        session.play(next_action(session))
    return session


def stored(session):
    return json.loads(json.dumps(game_record(session)))


@cache
def _game(kind, seats):
    return make_derby(seats, advanced=True) if kind == "derby" else make_polar(seats)
