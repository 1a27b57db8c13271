"""One game of a batch, as a worker plays it."""

from dataclasses import dataclass

from whirly.games.game import AnyGame, StalledError
from whirly.games.seats import Seat
from whirly.games.session import Session
from whirly.lab.balance.metrics import Metrics, Observation, win_share
from whirly.seeds import Stream, child_seed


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
