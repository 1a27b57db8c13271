"""Playing a batch of board games."""

import warnings
from collections.abc import Mapping, Sequence
from typing import Literal

from whirly.errors import WhirlyError, WhirlyWarning
from whirly.games.derby.game import Derby
from whirly.games.polar.game import Polar
from whirly.games.rule_files import Overrides, RulesSource
from whirly.games.seats import FOUR_CASUAL_BOTS, Player, Seat, make_seats, require_bots
from whirly.lab.balance.differences import Differences
from whirly.lab.balance.plan import (
    DEFAULT_GAMES,
    BalancePlan,
    Played,
    derby_games,
    make_plan,
    polar_games,
)
from whirly.lab.balance.result import BalanceResult, balance_result
from whirly.lab.balance.tally import BalanceTally
from whirly.lab.batches import open_pool
from whirly.track.catalog import DEFAULT_TRACK
from whirly.track.load import TrackSource
from whirly.words import listed


class BalanceRun:
    """A batch under way. Add its games in order, and ask for its result at any time."""

    def __init__(self, plan: BalancePlan) -> None:
        self._plan = plan
        self._tallies = [BalanceTally(job) for job in plan.jobs]
        self._differences = Differences(*plan.jobs) if len(plan.jobs) > 1 else None

    @property
    def games(self) -> int:
        return self._tallies[0].games

    def add(self, played: Sequence[Played]) -> None:
        for tally, game in zip(self._tallies, played, strict=True):
            tally.add(game)
        if self._differences:
            self._differences.add(*played)

    def result(self) -> BalanceResult:
        return balance_result(self._plan, self._tallies, self._differences)


def balance(
    game: Literal["derby", "polar"],
    track: TrackSource | None = None,
    *,
    players: str | Sequence[Player] = FOUR_CASUAL_BOTS,
    rules: RulesSource | None = None,
    set: Overrides | None = None,
    against: RulesSource | None = None,
    advanced: bool = False,
    quick: bool = False,
    kids: bool = False,
    no_risk: bool = False,
    match: bool = False,
    games: int = DEFAULT_GAMES,
    seed: int | None = None,
    workers: int | None = None,
) -> BalanceResult:
    """Play many games between bots, with the seats rotating, and measure who wins and why.

    With `against`, every game is played under those rules too. A bot of your own plays in this
    process, unless `workers` asks for more: then each gets copies of it.
    """
    seats = make_seats(players)
    require_bots(seats)
    if not isinstance(set, Mapping | None):
        raise WhirlyError(f"set must map each key to its value, as {{'races': 6}}, not {set!r}")
    tables: list[Derby] | list[Polar]
    if game == "derby":
        _refuse(Derby.title, kids=kids, no_risk=no_risk, match=match)
        tables = derby_games(
            len(seats),
            track=DEFAULT_TRACK if track is None else track,
            rules=rules,
            overrides=set or {},
            against=against,
            advanced=advanced,
            quick=quick,
        )
    elif game == "polar":
        _refuse(Polar.title, track=track is not None, advanced=advanced, quick=quick)
        variants = {"kids": kids, "no_risk": no_risk, "match": match}
        tables = polar_games(
            len(seats), rules=rules, overrides=set or {}, against=against, **variants
        )
    else:
        raise WhirlyError(f"the game must be 'derby' or 'polar', not {game!r}")
    plan = make_plan(tables, seats, games=games, seed=seed)
    if warning := plan.unheeded_bonuses:
        warnings.warn(warning, WhirlyWarning, stacklevel=2)
    if any(seat.bot is not None for seat in seats):
        workers = 1 if workers is None else workers
        if workers != 1:
            _check_copies(seats)
    run = BalanceRun(plan)
    with open_pool(workers) as pool:
        for played in pool.map(plan, range(plan.games)):
            run.add(played)
    return run.result()


def _refuse(title: str, **options: bool) -> None:
    if given := [name for name, value in options.items() if value]:
        raise WhirlyError(f"{title} does not take {listed(given, 'or')}")


def _check_copies(seats: Sequence[Seat]) -> None:
    from loky.backend.reduction import dumps

    for seat in seats:
        try:
            dumps(seat.bot)
        except Exception as error:  # pickling runs the bot's own code
            raise WhirlyError(
                f"{seat.name} cannot be copied to other processes ({error}); pass workers=1"
            ) from None
