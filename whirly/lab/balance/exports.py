"""A batch of games for other programs: as a JSON record, and as the rows of a table."""

from collections.abc import Iterator, Mapping, Sequence

from whirly.formats.records import Record
from whirly.lab.balance.differences import PLAYERS, SEATS
from whirly.lab.balance.job import BalancePlan, Played
from whirly.lab.balance.metrics import Estimates
from whirly.lab.balance.summary import SIDES, BalanceSummary, unheeded_bonuses
from whirly.lab.balance.tally import BalanceTally
from whirly.lab.intervals import Estimate
from whirly.racing.build import new_record


def balance_record(summary: BalanceSummary) -> Record:
    tally, job = summary.tested, summary.tested.job
    options = {"game": job.game.kind, "players": job.players, "games": summary.plan.games}
    record = new_record(
        "balance",
        seed=job.seed,
        options=options | job.game.options(),
        **job.game.components(),
        games=tally.games,
        interrupted=summary.interrupted,
        notes=notes(summary),
        **_side(tally),
    )
    if summary.differences:
        other = summary.tallies[1]
        record["against"] = {"rules": other.job.game.components()["rules"], **_side(other)}
        by_topic = {table.topic.key: table.differences or {} for table in summary.tables()}
        seats, players = (list(by_topic.pop(key).values()) for key in (SEATS, PLAYERS))
        record["differences"] = _figures(job.players, seats, players, by_topic, "value")
    return record


def notes(summary: BalanceSummary) -> list[str]:
    return [note for note in (unheeded_bonuses(summary.plan), summary.bonus_note()) if note]


def table_rows(plan: BalancePlan, pair: Sequence[Played]) -> Iterator[Record]:
    """A row for each seat. The game's seed, with its players in seat order, plays it again."""
    for job, played, side in zip(plan.jobs, pair, SIDES, strict=False):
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


def _side(tally: BalanceTally) -> Record:
    job = tally.job
    topics = {topic.key: tally.estimates(topic) for topic in job.metrics.topics}
    return {
        "house_rules": [
            {"key": change.key, "value": change.after, "box": change.before}
            for change in job.game.house_rules()
        ],
        "shared_wins": tally.shared_wins,
        **_figures(job.players, tally.seat_rates(), tally.player_rates(), topics, "rate"),
    }


def _figures(
    names: Sequence[str],
    seats: Sequence[Estimate | None],
    players: Sequence[Estimate | None],
    topics: Mapping[str, Estimates],
    wins_key: str,
) -> Record:
    return {
        SEATS: [{"seat": seat, **_bounds(each, wins_key)} for seat, each in enumerate(seats, 1)],
        PLAYERS: [
            {"player": player, **_bounds(each, wins_key)}
            for player, each in zip(names, players, strict=True)
        ],
        **{
            topic: {key: _bounds(each, "value") for key, each in estimates.items()}
            for topic, estimates in topics.items()
        },
    }


def _bounds(estimate: Estimate | None, name: str) -> Record:
    if estimate is None:
        return dict.fromkeys((name, "low", "high"))
    return {name: estimate.value, "low": estimate.low, "high": estimate.high}
