"""The games that a batch will play, and one of them as a worker plays it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from whirly.checks import is_whole
from whirly.errors import WhirlyError
from whirly.formats.records import Record
from whirly.formats.yaml.nodes import plain_key
from whirly.games.derby.game import Derby
from whirly.games.derby.rulebook import Rulebook, load_rules
from whirly.games.game import AnyGame, StalledError
from whirly.games.polar.game import Polar, make_polar
from whirly.games.rule_files import Overrides, RulesSource
from whirly.games.seats import Seat
from whirly.games.session import Session
from whirly.lab.balance.derby import QuickDerby, derby_metrics
from whirly.lab.balance.metrics import Metrics, Observation, win_share
from whirly.lab.balance.polar import polar_metrics
from whirly.seeds import Stream, child_seed, settle_seed
from whirly.track.load import TrackSource, load_track, with_overrides
from whirly.track.model import Track
from whirly.words import listed

DEFAULT_GAMES = 2000
MOST_GAMES = 10**9
# In place of a rule file to play against: the rules as shipped.
BOX = "box"
SIDES = ("Tested", "Against")
# These bots pay no attention to bonuses.
BLIND_LEVELS = ("random", "casual")
_BONUS_KEYS = ("cactus_bonus", "lava_lamp_bonus", "food_bonus")


@dataclass(frozen=True)
class Played:
    """All in seat order. `entries` says which of the listed players sat in each seat."""

    index: int
    seed: int
    entries: tuple[int, ...]
    scores: tuple[int, ...]
    wins: tuple[float, ...]
    observation: Observation


@dataclass(frozen=True)
class GameJob:
    """The players move up one seat with each game, so that each has every seat equally often."""

    game: AnyGame
    seats: tuple[Seat, ...]
    seed: int
    metrics: Metrics

    @property
    def players(self) -> list[str]:
        return [seat.player for seat in self.seats]

    def __call__(self, index: int) -> Played:
        count = len(self.seats)
        entries = tuple((seat + index) % count for seat in range(count))
        seats = [self.seats[entry] for entry in entries]
        session = Session(self.game, seats, child_seed(self.seed, Stream.GAMES, index))
        try:
            result = session.play_out()
            observation = self.metrics.observe(session)
        except StalledError as stall:
            raise StalledError(f"in game {index + 1}, seed {session.seed}: {stall}") from None
        wins = tuple(win_share(result, seat) for seat in range(count))
        return Played(index, session.seed, entries, result.scores, wins, observation)


@dataclass(frozen=True)
class BalancePlan:
    """Each game is played under every job's rules, with the same seed and seating.

    The first job's rules are those being tested. A second's are what they are set against.
    """

    jobs: tuple[GameJob, ...]
    games: int

    def __call__(self, index: int) -> tuple[Played, ...]:
        return tuple(job(index) for job in self.jobs)

    def table_rows(self, pair: Sequence[Played]) -> Iterator[Record]:
        """A row for each seat. The game's seed, with its players in seat order, plays it again."""
        for job, played, side in zip(self.jobs, pair, SIDES, strict=False):
            for seat, entry in enumerate(played.entries):
                yield {
                    "game": played.index + 1,
                    "seed": played.seed,
                    "seat": seat + 1,
                    "entry": entry + 1,
                    "player": job.players[entry],
                    "score": played.scores[seat],
                    "win": played.wins[seat],
                    **played.observation.cells[seat],
                    **({"rules": side.lower()} if len(pair) > 1 else {}),
                }

    @property
    def unheeded_bonuses(self) -> str | None:
        """A warning, if a bonus has been changed and no seat can respond to that."""
        changed = {change.key for job in self.jobs for change in job.game.house_rules()}
        keys = [key for key in _BONUS_KEYS if key in changed]
        if not keys or any(seat.level not in BLIND_LEVELS for seat in self.jobs[0].seats):
            return None
        return (
            f"these bots ignore bonuses, so changing {listed(keys)} changes their scores but not"
            " their play; seat bot:expert, which adapts"
        )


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
