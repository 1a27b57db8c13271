"""How many marbles the expert expects the others to enter, in this race and in each to come."""

from collections import defaultdict
from functools import lru_cache, reduce

import numpy as np
from numpy.typing import NDArray

from whirly.games.derby.bots import even_share
from whirly.games.derby.state import DerbyView

# Row `r`, column `n`: the chance of `n` marbles, `r` races from now.
Forecast = NDArray[np.float64]

# How often a steady player departs from an even share.
_LAPSES = 0.1
# Roughly how often a marble comes last, and so goes back to its paddock.
_COMES_LAST = 0.13


def rival_marbles(view: DerbyView, *, reloads_open: bool) -> list[NDArray[np.float64]]:
    """For each race left, the odds of every total of rival marbles."""
    races_left = view.rules.races - view.race + 1
    forecasts = []
    for seat, player in enumerate(view.players):
        if seat != view.seat:
            steady = _steadiness(view, seat)
            position = (view.rules.marbles, player.paddock, player.reloads, races_left)
            forecasts.append(
                steady * _entries(*position, True, reloads_open)
                + (1 - steady) * _entries(*position, False, reloads_open)
            )
    return [reduce(np.convolve, rows) for rows in zip(*forecasts, strict=True)]


def _steadiness(view: DerbyView, seat: int) -> float:
    """The chance that this seat spreads its marbles evenly, going by its entries so far."""
    odds = 1.0
    for done, heat in enumerate(view.heats):
        if paddock := heat.paddocks[seat]:
            to_reload = heat.reloads[seat] * view.rules.marbles
            even = heat.entries[seat] == even_share(paddock, to_reload, view.rules.races - done)
            odds *= _LAPSES + (1 - _LAPSES) * paddock * even
    return odds / (1 + odds)


@lru_cache(maxsize=4096)
def _entries(
    marbles: int, paddock: int, reloads: int, races_left: int, steady: bool, reloads_open: bool
) -> Forecast:
    """One player's entries. An unsteady one chooses anything that is legal."""
    forecast = np.zeros((races_left, marbles + 1))
    if not races_left:
        return forecast
    if reloads_open and reloads and paddock < marbles:
        early = 0 if steady else 0.5
        reloading = early if paddock else 1
        kept = _entries(marbles, paddock, reloads, races_left, steady, False)
        refilled = _entries(marbles, marbles, reloads - 1, races_left, steady, False)
        return reloading * refilled + (1 - reloading) * kept
    left: defaultdict[int, float] = defaultdict(float)
    for count in range(1, paddock + 1) or (0,):
        odds = 1 / max(paddock, 1)
        if steady:
            even = count == even_share(paddock, reloads * marbles, races_left)
            odds = _LAPSES * odds + (1 - _LAPSES) * even
        forecast[0, count] = odds
        back = min(_COMES_LAST * count, 0.9)
        left[paddock - count] += odds * (1 - back)
        if count:
            left[paddock - count + 1] += odds * back
    for remaining, odds in left.items():
        forecast[1:] += odds * _entries(marbles, remaining, reloads, races_left - 1, steady, True)
    return forecast
