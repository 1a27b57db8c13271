"""The expert bot: an expectimax search over its own marbles, reloads and Thunderball.

The search runs to the last race. Its nodes are the races left, times the paddocks, reloads and
entries possible, so it never depends on a clock. It treats every marble as equally fast.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from whirly.games.derby.actions import DerbyMove, Enter, Pick, Reload
from whirly.games.derby.appraisal import Appraisal
from whirly.games.derby.cards import Card
from whirly.games.derby.forecast import rival_marbles
from whirly.games.derby.moves import thunderball_odds
from whirly.games.derby.state import DerbyView

Table = NDArray[np.float64]

# What a point kept from a rival is worth, in points of one's own, shared among the rivals.
_SPITE = 0.8
# Prizes still to be dealt may be poor, ordinary or rich, as a multiple of the average.
_LUCK = np.array([0.7, 1.0, 1.45])
# The share of the field that the Thunderball stops on the speedway.
_STOPPED = 0.5


def expert(view: DerbyView, moves: Sequence[DerbyMove], rng: np.random.Generator) -> DerbyMove:
    values = _Values(view)
    if picks := [move for move in moves if isinstance(move, Pick)]:
        return max(picks, key=values.of_pick)
    reloading = isinstance(moves[0], Reload)
    plan = _plan(view, values, rival_marbles(view, reloads_open=reloading))
    own, holding = view.players[view.seat], int(view.holder == view.seat)

    def worth(move: DerbyMove) -> float:
        if isinstance(move, Enter):
            return float(
                plan[int(move.thunderball), holding, own.reloads, own.paddock, move.marbles]
            )
        refilled = move == Reload(True)
        paddock = view.rules.marbles if refilled else own.paddock
        return float(plan[:, holding, own.reloads - refilled, paddock].max())

    return max(moves, key=worth)


class _Values:
    """What cards are worth to this seat: its own gain, and a part of what its rivals lose."""

    def __init__(self, view: DerbyView) -> None:
        self._view = view
        self._appraisals = [Appraisal(view, seat) for seat in range(len(view.players))]
        self._own = self._appraisals[view.seat]
        self._rivals = [rival for rival in self._appraisals if rival is not self._own]
        self._prizes = tuple(sorted(filter(None, view.prizes), key=lambda card: -card.points))
        self.of_cards = cache(self._of_cards)

    def _of_cards(self, cards: tuple[Card, ...]) -> float:
        denied = sum(rival.gain([card]) for rival in self._rivals for card in cards)
        return self._own.gain(cards) + _SPITE * denied / len(self._rivals) ** 2

    def of_pick(self, pick: Pick) -> float:
        """Look ahead through the remaining picks, with each rival taking what suits it best."""
        left = list(self._prizes)
        left.remove(pick.card)
        taken, lost = [pick.card], 0.0
        for seat in self._view.pickers[1:]:
            if seat == self._view.seat:
                card = max(left, key=lambda card: self._own.gain([*taken, card]))
                taken.append(card)
            else:
                rival = self._appraisals[seat]
                card = max(left, key=lambda card: rival.gain([card]) + card.points)
                lost += rival.gain([card])
            left.remove(card)
        return self._own.gain(taken) - _SPITE * lost / len(self._rivals)

    def of_places(self) -> Table:
        """For each set of winning places, as bits, the worth of the prizes that it would bring."""
        worths = []
        for places in range(2**self._view.rules.prizes):
            left, taken = list(self._prizes), tuple[Card, ...]()
            for place in range(len(left)):
                card = left[0]
                if places >> place & 1:
                    card = max(left, key=lambda card: self.of_cards((*taken, card)))
                    taken = (*taken, card)
                left.remove(card)
            worths.append(self.of_cards(taken))
        return np.array(worths)

    def of_unseen_card(self) -> float:
        unseen = self._view.unseen or self._view.discards
        return sum(self.of_cards((card,)) for card in unseen) / max(len(unseen), 1)


def _plan(view: DerbyView, values: _Values, rivals: list[Table]) -> Table:
    """The worth of the rest of the game by [ball entered, ball held, reloads, paddock, entry]."""
    rules = view.rules
    card = values.of_unseen_card()
    entered, others = np.ogrid[: rules.marbles + 1, : len(rivals[0])]
    field = np.maximum(entered + others, 1)
    share = entered / field
    typical = card * share * np.minimum(field, rules.prizes)
    drawn = card * _expected_draws(tuple(map(rules.cards_for_stopping, range(field.max() + 1))))
    # Marbles that the Thunderball stops cannot claim a prize.
    unblocked = np.minimum(field * (1 - _STOPPED), rules.prizes) / np.minimum(field, rules.prizes)

    def choices(prizes: Table, odds: Table, later: Table) -> Table:
        with_ball = (prizes * unblocked + drawn[field]) @ odds
        return _choices(prizes @ odds, with_ball, share @ odds, later)

    later = np.zeros((2, rules.reloads + 1, rules.marbles + 1))
    for ahead in range(len(rivals) - 1, 0, -1):
        best = [choices(typical * luck, rivals[ahead], later).max(axis=(0, 4)) for luck in _LUCK]
        later = np.mean([_after_reloading(worth) for worth in best], axis=0)
        later[1] -= thunderball_odds(view) * (later[1] - later[0])
    prizes = _place_odds(rules.marbles, len(rivals[0]), rules.prizes) @ values.of_places()
    return choices(prizes, rivals[0], later)


def _choices(prizes: Table, with_ball: Table, comes_last: Table, later: Table) -> Table:
    """`later` is the next race's worth by [ball held, reloads, paddock]; the rest are by entry."""
    paddock, entry = np.ogrid[: len(prizes), : len(prizes)]
    left = np.maximum(paddock - entry, 0)
    returned = np.minimum(left + 1, len(prizes) - 1)
    plain = prizes + (1 - comes_last) * later[..., left] + comes_last * later[..., returned]
    thunder = np.full_like(plain, -np.inf)
    thunder[1] = np.where(entry > 0, with_ball + later[0][:, left], -np.inf)
    legal = (entry <= paddock) & ((entry > 0) | (paddock == 0))
    return np.where(legal, np.stack([plain, thunder]), -np.inf)


def _after_reloading(worth: Table) -> Table:
    """Choose whether to reload. An empty paddock has to."""
    best, refilled = worth.copy(), worth[:, :-1, -1:]
    best[:, 1:, 1:-1] = np.maximum(worth[:, 1:, 1:-1], refilled)
    best[:, 1:, :1] = refilled
    return best


@lru_cache(maxsize=16)
def _place_odds(marbles: int, rival_totals: int, prizes: int) -> Table:
    """By [own marbles, rival marbles, set of places], the chance of winning just those places."""
    odds = np.zeros((marbles + 1, rival_totals, 2**prizes))
    for own, others, places in np.ndindex(odds.shape):
        field, won = own + others, places.bit_count()
        paid = min(field, prizes)
        if places < 2**paid and won <= own:
            odds[own, others, places] = comb(field - paid, own - won) / comb(field, own)
    return odds


@lru_cache(maxsize=16)
def _expected_draws(cards_for_stopping: tuple[int, ...]) -> Table:
    """By size of field, the cards that the Thunderball earns on average."""
    return np.array(
        [
            sum(
                comb(field, n) * _STOPPED**n * (1 - _STOPPED) ** (field - n) * cards
                for n, cards in enumerate(cards_for_stopping[: field + 1])
            )
            for field in range(len(cards_for_stopping))
        ]
    )
