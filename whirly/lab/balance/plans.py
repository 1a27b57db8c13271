"""From a batch's options to the games that it will play."""

import re
from collections.abc import Sequence

from whirly.checks import is_whole
from whirly.errors import WhirlyError
from whirly.formats.yaml.nodes import plain_key
from whirly.games.derby.game import Derby
from whirly.games.derby.rulebook import Rulebook, load_rules
from whirly.games.polar.game import Polar, make_polar
from whirly.games.rule_files import Overrides, RulesSource
from whirly.games.seats import Seat
from whirly.lab.balance.derby import QuickDerby, derby_metrics
from whirly.lab.balance.job import BalancePlan, GameJob
from whirly.lab.balance.metrics import Metrics
from whirly.lab.balance.polar import polar_metrics
from whirly.seeds import settle_seed
from whirly.track.load import TrackSource, load_track, with_overrides
from whirly.track.model import Track

DEFAULT_GAMES = 2000
MOST_GAMES = 10**9
# In place of a rule file to play against: the rules as shipped.
BOX = "box"


def derby_games(
    seats: int,
    *,
    track: TrackSource,
    rules: RulesSource | None,
    overrides: Overrides,
    against: RulesSource | None,
    advanced: bool,
    quick: bool,
) -> list[Derby]:
    """An override of a track's key changes the track, which both sets of rules race on."""
    of_track = {key: value for key, value in overrides.items() if _is_track_key(str(key))}
    of_rules = {key: value for key, value in overrides.items() if key not in of_track}
    loaded = with_overrides(load_track(track), of_track) if of_track else load_track(track)
    books = [load_rules(rules, of_rules), *map(load_rules, _others(against))]
    return [(QuickDerby if quick else Derby)(seats, loaded, book, bool(advanced)) for book in books]


def polar_games(
    seats: int,
    *,
    rules: RulesSource | None,
    overrides: Overrides,
    against: RulesSource | None,
    **variants: bool,
) -> list[Polar]:
    tested = make_polar(seats, rules=rules, overrides=overrides, **variants)
    others = (make_polar(seats, rules=o, overrides=None, **variants) for o in _others(against))
    return [tested, *others]


def make_plan(
    tables: Sequence[Derby] | Sequence[Polar],
    seats: tuple[Seat, ...],
    *,
    games: int,
    seed: int | None,
    games_option: str = "games",
) -> BalancePlan:
    if not is_whole(games) or not 1 <= games <= MOST_GAMES:
        raise WhirlyError(f"{games_option} must be from 1 to {MOST_GAMES:,}, not {games!r}")
    seed = settle_seed(seed)
    jobs = tuple(GameJob(game, seats, seed, _metrics(game)) for game in tables)
    return BalancePlan(jobs, int(games))


def _metrics(game: Derby | Polar) -> Metrics:
    return derby_metrics(game) if isinstance(game, Derby) else polar_metrics(game)


def _others(against: RulesSource | None) -> list[RulesSource | None]:
    return [] if against is None else [None if against == BOX else against]


def _is_track_key(key: str) -> bool:
    """`marble` by itself is not: it is a slip for `marbles`, and should be told so."""
    first = plain_key(re.split(r"[.\[]", key)[0])
    names = Track.model_fields.keys() - Rulebook.model_fields.keys()
    return first in map(plain_key, names) and plain_key(key) != "marble"
