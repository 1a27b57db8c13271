"""A batch of board games for Python programs."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from whirly.errors import WhirlyError, WhirlyWarning
from whirly.games.derby.game import Derby
from whirly.games.polar.game import Polar
from whirly.games.rule_files import Overrides, RuleChange, RulesSource
from whirly.games.seats import FOUR_CASUAL_BOTS, Player, Seat, make_seats, require_bots
from whirly.lab.balance.exports import notes
from whirly.lab.balance.metrics import Estimates
from whirly.lab.balance.plans import DEFAULT_GAMES, derby_games, make_plan, polar_games
from whirly.lab.balance.summary import BalanceSummary, unheeded_bonuses
from whirly.lab.balance.tally import BalanceTally
from whirly.lab.batches import open_pool
from whirly.track.catalog import DEFAULT_TRACK
from whirly.track.load import TrackSource
from whirly.words import listed


@dataclass(frozen=True)
class SeatRate:
    seat: int
    rate: float
    low: float
    high: float


@dataclass(frozen=True)
class PlayerRate:
    player: str
    rate: float
    low: float
    high: float


@dataclass(frozen=True)
class RulesFigures:
    """What one set of rules came to. `figures` is by topic, then by key, as in the record."""

    house_rules: tuple[RuleChange, ...]
    shared_wins: int
    seats: tuple[SeatRate, ...]
    players: tuple[PlayerRate, ...]
    figures: Mapping[str, Estimates]


@dataclass(frozen=True)
class BalanceResult(RulesFigures):
    """`differences` are these figures less those of `against`, keyed as `figures` is.

    They have two more topics, `seats` and `players`, whose keys are "1", "2" and so on.
    """

    seed: int
    games: int
    against: RulesFigures | None
    differences: Mapping[str, Estimates] | None
    notes: tuple[str, ...]
    summary: str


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
    if warning := unheeded_bonuses(plan):
        warnings.warn(warning, WhirlyWarning, stacklevel=2)
    if any(seat.bot is not None for seat in seats):
        workers = 1 if workers is None else workers
        if workers != 1:
            _check_copies(seats)
    summary = BalanceSummary(plan)
    with open_pool(workers) as pool:
        for played in pool.map(plan, range(plan.games)):
            summary.add(played)
    return _result(summary)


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


def _result(summary: BalanceSummary) -> BalanceResult:
    tested, *others = map(_figures, summary.tallies)
    differences = {table.topic.key: table.differences or {} for table in summary.tables()}
    return BalanceResult(
        **vars(tested),
        seed=summary.tested.job.seed,
        games=summary.tested.games,
        against=others[0] if others else None,
        differences=differences if others else None,
        notes=tuple(notes(summary)),
        summary="\n".join(summary.lines()),
    )


def _figures(tally: BalanceTally) -> RulesFigures:
    job = tally.job
    return RulesFigures(
        house_rules=job.game.house_rules(),
        shared_wins=tally.shared_wins,
        seats=tuple(
            SeatRate(seat, rate.value, rate.low, rate.high)
            for seat, rate in enumerate(tally.seat_rates(), 1)
        ),
        players=tuple(
            PlayerRate(player, rate.value, rate.low, rate.high)
            for player, rate in zip(job.players, tally.player_rates(), strict=True)
        ),
        figures={topic.key: tally.estimates(topic) for topic in job.metrics.topics},
    )
