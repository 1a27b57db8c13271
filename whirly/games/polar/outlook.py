"""The expert's judgement: how likely it is to win if its turn ends in a given way."""

from collections.abc import Sequence
from math import exp, log, sqrt, tanh

from whirly.games.polar.rules import keep_pulled, leaders, return_pulled
from whirly.games.polar.state import Bear, Bears, Position, points

# Thieves take a colour's highest bears first, which shields the lower ones.
EXPOSURE_BY_RANK = (1.0, 0.8, 0.35)
# The share of a colour's highest bear that is lost to theft, and the bears left at which
# about two thirds of that danger remains.
MOST_THEFT, THEFT_BEARS = 0.55, 10.0
# These three are in units of an average bear. Luck is the lead that multiplies the odds by e.
LUCK_AT_THE_END, LUCK_PER_ROOT_BEAR = 0.9, 0.55
TURN_WORTH = 1.0


class Outlook:
    """For the seat to move. A lead is in points, less those that thieves are likely to take."""

    def __init__(self, position: Position) -> None:
        rules = position.rules
        self._seat = position.seat
        self._kept = keep_pulled(position)
        self._unit = max(points(rules.bears) / len(rules.bears), 1)
        self._bears_in_later_games = len(rules.bears) * (rules.games - len(position.earlier) - 1)
        self._theft = MOST_THEFT * (1 - exp(-(len(position.middle) + 1) / THEFT_BEARS))
        self._banked = [a - b for a, b in zip(position.totals, position.scores, strict=True)]
        self._owners = {bear: seat for seat, pile in enumerate(position.piles) for bear in pile}
        self._lead, self._threats = self._standing(self._kept)
        returned = return_pulled(position)
        self.after_bust = self._chance(self._standing(returned)[0], len(returned.middle))

    def after_keeping(self, gain: float, from_middle: int, *, turn_again: bool = False) -> float:
        bonus = TURN_WORTH * self._unit if turn_again else 0
        return self._chance(self._lead + gain + bonus, len(self._kept.middle) - from_middle)

    def after_last_bear(self, taken: Bears) -> float:
        piles = [tuple(bear for bear in pile if bear not in taken) for pile in self._kept.piles]
        piles[self._seat] += taken
        holdings = [sum(held, ()) for held in zip(*self._kept.earlier, piles, strict=True)]
        if self._bears_in_later_games:
            return self._chance(self._lead_over([points(held) for held in holdings], 0)[0], 0)
        winners = leaders(holdings)
        return (self._seat in winners) / len(winners)

    def gain(self, bears: Bears) -> float:
        """What keeping these bears, all of one colour, adds to the lead."""
        color = bears[0].color
        mine = [bear for bear in self._kept.piles[self._seat] if bear.color == color]
        gain = self._worth([*mine, *bears]) - self._worth(mine)
        for victim in {self._owners[bear] for bear in bears if bear in self._owners}:
            theirs = [bear for bear in self._kept.piles[victim] if bear.color == color]
            left = [bear for bear in theirs if bear not in bears]
            gain += self._threats[victim] * (self._worth(theirs) - self._worth(left))
        return gain

    def temptation(self, bear: Bear) -> tuple[float, int]:
        """A quick order for a colour's bears. Among equals, the next to play is robbed first."""
        victim = self._owners.get(bear, self._seat)
        distance = (victim - self._seat) % len(self._threats)
        return bear.value * (1 + self._threats[victim]), -distance

    def _standing(self, position: Position) -> tuple[float, list[float]]:
        piles = zip(self._banked, position.piles, strict=True)
        worths = [banked + self._worth(pile) for banked, pile in piles]
        return self._lead_over(worths, len(position.middle))

    def _lead_over(self, worths: Sequence[float], left: int) -> tuple[float, list[float]]:
        """The lead over a soft maximum of the opponents, and each one's weight in that."""
        luck = self._luck(left)
        best = max(worth for seat, worth in enumerate(worths) if seat != self._seat)
        odds = [
            0 if seat == self._seat else exp((worth - best) / luck)
            for seat, worth in enumerate(worths)
        ]
        return worths[self._seat] - best - luck * log(sum(odds)), [o / sum(odds) for o in odds]

    def _worth(self, bears: Sequence[Bear]) -> float:
        worth = 0.0
        seen: dict[str, int] = {}
        for bear in sorted(bears, key=lambda bear: -bear.value):
            rank = seen[bear.color] = seen.get(bear.color, -1) + 1
            exposure = EXPOSURE_BY_RANK[min(rank, len(EXPOSURE_BY_RANK) - 1)]
            worth += bear.value * (1 - self._theft * exposure)
        return worth

    def _luck(self, left: int) -> float:
        to_play = left + self._bears_in_later_games
        return self._unit * (LUCK_AT_THE_END + LUCK_PER_ROOT_BEAR * sqrt(to_play))

    def _chance(self, lead: float, left: int) -> float:
        """With the next seat to roll, and `left` bears in the middle."""
        return (1 + tanh((lead - TURN_WORTH * self._unit / 2) / self._luck(left) / 2)) / 2
