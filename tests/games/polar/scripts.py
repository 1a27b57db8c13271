"""Short ways to set out a position and play it with scripted dice."""

import re
from dataclasses import replace

from whirly.games.polar.actions import Land, Roll, Stop, Take
from whirly.games.polar.game import Polar
from whirly.games.polar.rulebook import Rulebook
from whirly.games.seats import make_seats
from whirly.games.session import Session

FACES = {"g": "green", "b": "blue", "w": "white", "p": "pink", "o": "orange", "s": "skate"}


def named(bears):
    """Bears as text, such as "g6 b2"."""
    return " ".join(f"{bear.color[0]}{bear.value}" for bear in bears)


class Script(Session):
    """`piles` holds one text per seat. With `middle` given, all other bears leave the game."""

    def __init__(self, *piles, middle=None, rules=None, players=None, **variants):
        piles = piles or ("", "")
        game = Polar(Rulebook(**rules or {}), len(piles), **variants)
        super().__init__(game, make_seats(players or ["Ann", "Bo", "Cy", "Di"][: len(piles)]), 0)
        held = tuple(map(self.find, piles))
        rest = tuple(bear for bear in game.rules.bears if bear not in sum(held, ()))
        self.state = replace(self.state, piles=held, middle=self.find(middle) if middle else rest)

    def find(self, text):
        printed = self.game.rulebook.settle(2, kids=False, no_risk=False, match=False).bears
        by_name = {named([bear]): self.game.rules.bears[bear.id] for bear in printed}
        return tuple(sorted(by_name[name] for name in text.split()))

    def run(self, script):
        """Play "gb g6 b6, ss, stop": two letters are a roll, and the bears taken follow it."""
        for part in re.split(r"[,\n]", script):
            dice, *bears = part.split() or [None]
            if dice == "stop":
                self.play(Stop())
            elif dice:
                self.play(Roll())
                self.play(Land((FACES[dice[0]], FACES[dice[1]])))
            if bears:
                self.take(" ".join(bears))
        return self

    def take(self, text):
        self.play(Take(self.find(text)))

    @property
    def takes(self):
        return {named(take.bears) for take in self.game.legal_moves(self.state)}

    @property
    def piles(self):
        return [named(pile) for pile in self.state.piles]

    @property
    def pulled(self):
        return named(pull.bear for pull in self.state.pulled)
