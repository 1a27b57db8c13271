"""A batch of games for other programs: as a JSON record, and as the rows of a table."""

from collections.abc import Iterator

from whirly.files.records import Record, new_record
from whirly.lab.balance.job import GameJob, Played
from whirly.lab.balance.tally import BalanceTally
from whirly.lab.intervals import Estimate


def balance_record(tally: BalanceTally, *, asked_for: int) -> Record:
    job = tally.job
    options = {"game": job.game.kind, "players": job.players, "games": asked_for}
    return new_record(
        "balance",
        seed=job.seed,
        options=options | job.game.options(),
        **job.game.components(),
        games=tally.games,
        interrupted=tally.games < asked_for,
        shared_wins=tally.shared_wins,
        seats=[
            {"seat": seat, **_bounds(rate, "rate")}
            for seat, rate in enumerate(tally.seat_rates(), 1)
        ],
        players=[
            {"player": player, **_bounds(rate, "rate")}
            for player, rate in zip(job.players, tally.player_rates(), strict=True)
        ],
        **{
            topic.key: {key: _bounds(each, "value") for key, each in tally.estimates(topic).items()}
            for topic in job.study.topics
        },
    )


def table_rows(job: GameJob, played: Played) -> Iterator[Record]:
    """A row for each seat. The game's seed, with its players in seat order, plays it again."""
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
        }


def _bounds(estimate: Estimate | None, name: str) -> Record:
    if estimate is None:
        return dict.fromkeys((name, "low", "high"))
    return {name: estimate.value, "low": estimate.low, "high": estimate.high}
