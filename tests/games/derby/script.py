"""Whirly Derby with every card, token and finish chosen by the test."""

from dataclasses import replace

from whirly.games.derby import actions as do
from whirly.games.derby.cards import Card
from whirly.games.derby.game import Derby
from whirly.games.derby.moves import legal_moves, mover
from whirly.games.derby.rulebook import Rulebook, load_rules
from whirly.games.derby.rules import apply
from whirly.games.derby.state import new_state
from whirly.seeds import Stream, generator
from whirly.track.load import load_track


def cards(text):
    """ "cactus 2, 7" is a cactus worth 2 and a plain 7."""
    words = [part.split() for part in text.split(",") if part]
    return tuple(Card(int(points), *icon) for *icon, points in words)


def rulebook(**changes):
    return Rulebook.model_validate(load_rules().model_dump() | changes)


class Script:
    def __init__(self, seats=2, *, advanced=False, **rules):
        self.state = new_state(rulebook(**rules), seats, advanced=advanced)
        self.events = []

    def do(self, action):
        self.state, events = apply(self.state, action)
        self.events += events
        return self

    def give(self, seat, **holding):
        """Set up a position. Marbles that are not in the paddock are in the box."""
        if "paddock" in holding:
            holding["box"] = self.state.rules.marbles - holding["paddock"]
        if "cards" in holding:
            holding["cards"] = cards(holding["cards"])
        self.state = self.state.with_player(seat, **holding)
        return self

    def skip_to(self, race):
        self.state = replace(self.state, tokens=("standard",) * (race - 1))
        return self

    def begin(self, prizes=None, token="standard"):
        piles = self.state.piles
        top = (piles.deck + piles.discards)[: self.state.rules.prizes]
        return self.do(do.Deal(top if prizes is None else cards(prizes))).do(do.Turn(token))

    def reload(self, *seats):
        while self.state.phase == "reload":
            self.do(do.Reload(mover(self.state) in seats))
        return self

    def enter(self, *entries, thunderball=None):
        self.reload()
        while self.state.phase == "entry":
            seat = mover(self.state)
            self.do(do.Enter(entries[seat], seat == thunderball))
        return self.do(do.Launch(len(self.events)))

    def finish(self, *order, stopped=()):
        return self.do(do.Finish(order, stopped))

    def pick(self, wanted=""):
        """The cards named, then whichever comes first."""
        for card in cards(wanted):
            self.do(do.Pick(self.state.prizes.index(card), card))
        while self.state.phase == "pick":
            self.do(self.moves[0])
        return self

    def run(self, *order):
        """Enter just these marbles, finish in this order and pick."""
        entries = [order.count(seat) for seat in range(len(self.state.players))]
        return self.enter(*entries).finish(*order).pick()

    def each(self, what):
        return [getattr(player, what) for player in self.state.players]

    def last(self, kind):
        return next(event for event in reversed(self.events) if isinstance(event, kind))

    @property
    def moves(self):
        return legal_moves(self.state)


class QuickDerby(Derby):
    """A shuffle stands in for the physics, so that hundreds of games fit in a test."""

    def chance(self, state, seed):
        if state.phase != "race":
            return super().chance(state, seed)
        rng = generator(state.seed, Stream.LAUNCHER)
        marbles = [seat for seat, count in enumerate(state.heat.entries) for _ in range(count)]
        rng.shuffle(marbles)
        out = len(marbles) if state.heat.thunderball is None else rng.integers(len(marbles) + 1)
        return do.Finish(tuple(marbles[:out]), tuple(marbles[out:]))


def quick_derby(seats, *, advanced=False, **rules):
    return QuickDerby(seats, load_track(), rulebook(**rules), advanced)
