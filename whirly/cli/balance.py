"""`whirly balance`: play many games between bots, and report who wins and why."""

import csv
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from whirly.cli import options, output, table
from whirly.cli.derby import AdvancedOption
from whirly.cli.destinations import check_destinations
from whirly.cli.polar import KidsOption, MatchOption, NoRiskOption
from whirly.cli.progress import ProgressBar
from whirly.cli.repeat import track_word
from whirly.errors import WhirlyError
from whirly.files.atomic import replacing, write_file
from whirly.files.records import Record
from whirly.games.game import StalledError
from whirly.lab.balance.exports import balance_record, table_rows
from whirly.lab.balance.job import GameJob
from whirly.lab.balance.tally import BalanceTally, Rows
from whirly.lab.batches import open_pool, uninterrupted
from whirly.lab.wording import command_line
from whirly.seeds import settle_seed
from whirly.track.catalog import find_track
from whirly.words import plural

DEFAULT_GAMES = 2000
MOST_GAMES = 10**9

GamesOption = Annotated[
    int, typer.Option("--games", metavar="N", help="Games to play. A match counts as one.")
]

command = typer.Typer(
    help="Play many games between bots, with the seats rotating, and report who wins and why."
)


@command.command()
def derby(
    track: options.TrackArgument = options.DEFAULT_TRACK,
    players: options.PlayersOption = None,
    rules: options.RulesOption = None,
    seed: options.SeedOption = None,
    advanced: AdvancedOption = False,
    games: GamesOption = DEFAULT_GAMES,
    workers: options.WorkersOption = None,
    scheduler: options.SchedulerOption = None,
    as_json: options.JsonOption = False,
    report: options.ReportOption = None,
    csv_path: options.CsvOption = None,
) -> None:
    """Whirly Derby: wins by seat and by player, the bonuses, and the Thunderball if advanced."""
    from whirly.games.derby.game import make_derby
    from whirly.lab.balance.derby import derby_study

    batch = _Batch(games, workers, scheduler, as_json, report, csv_path, rules)
    seats = table.seat_players(players, window=False)
    game = make_derby(len(seats), track=track, rules=rules, advanced=advanced)
    check_destinations([report, csv_path], inputs=[find_track(track), rules])
    _run(GameJob(game, seats, settle_seed(seed), derby_study(game)), batch, track_word(track))
    if not (advanced or as_json):
        output.say("Add --advanced to measure the Thunderball.")


@command.command()
def polar(
    players: options.PlayersOption = None,
    rules: options.RulesOption = None,
    seed: options.SeedOption = None,
    kids: KidsOption = False,
    no_risk: NoRiskOption = False,
    match: MatchOption = False,
    games: GamesOption = DEFAULT_GAMES,
    workers: options.WorkersOption = None,
    scheduler: options.SchedulerOption = None,
    as_json: options.JsonOption = False,
    report: options.ReportOption = None,
    csv_path: options.CsvOption = None,
) -> None:
    """Polar Derby: wins by seat and by player, the length of a game, and the bust rate."""
    from whirly.games.polar.game import make_polar
    from whirly.lab.balance.polar import POLAR_STUDY

    batch = _Batch(games, workers, scheduler, as_json, report, csv_path, rules)
    seats = table.seat_players(players, window=False)
    game = make_polar(len(seats), rules=rules, kids=kids, no_risk=no_risk, match=match)
    check_destinations([report, csv_path], inputs=[rules])
    _run(GameJob(game, seats, settle_seed(seed), POLAR_STUDY), batch)


@dataclass(frozen=True)
class _Batch:
    games: int
    workers: int | None
    scheduler: str | None
    as_json: bool
    report: Path | None
    csv: Path | None
    rules: Path | None

    def __post_init__(self) -> None:
        if not 1 <= self.games <= MOST_GAMES:
            raise WhirlyError(f"--games must be from 1 to {MOST_GAMES:,}, not {self.games}")


def _run(job: GameJob, batch: _Batch, *arguments: str) -> None:
    tally, cut_short = _play(job, batch)
    repeat = _repeat_command(tally, batch, arguments)
    try:
        if batch.as_json:
            output.print_json(balance_record(tally, asked_for=batch.games))
        else:
            _print_summary(tally, repeat)
    finally:
        if batch.report:
            from whirly.lab.reports.balance import balance_page

            write_file(batch.report, balance_page(tally, asked_for=batch.games, command=repeat))
            output.note(f"Wrote {batch.report}")
    if cut_short:
        output.note(f"Interrupted after {tally.games:,} of {plural(batch.games, 'game')}.")
        raise cut_short


def _play(job: GameJob, batch: _Batch) -> tuple[BalanceTally, BaseException | None]:
    """Ctrl-C or a stalled game keeps the games that are done, if there are any."""
    tally = BalanceTally(job)
    with (
        _table_writer(batch.csv) as write_rows,
        open_pool(batch.workers, batch.scheduler) as pool,
        ProgressBar(batch.games, "games") as bar,
    ):
        output.note(f"Playing {plural(batch.games, 'game')}. Seed {job.seed}.")
        try:
            for played in pool.map(job, range(batch.games)):
                with uninterrupted():
                    tally.add(played)
                    write_rows(table_rows(job, played))
                bar.advance()
        except (KeyboardInterrupt, StalledError) as cut_short:
            if not tally.games:
                raise
            return tally, cut_short
    return tally, None


@contextmanager
def _table_writer(path: Path | None) -> Iterator[Callable[[Iterable[Record]], None]]:
    if path is None:
        yield lambda rows: None
        return
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        writer, headed = csv.writer(file), False

        def write_rows(rows: Iterable[Record]) -> None:
            nonlocal headed
            for row in rows:
                writer.writerows([row.values()] if headed else [row.keys(), row.values()])
                headed = True

        yield write_rows


def _repeat_command(tally: BalanceTally, batch: _Batch, arguments: Iterable[str]) -> str:
    job = tally.job
    words = ["whirly", "balance", job.game.kind, *arguments, "--players", ",".join(job.players)]
    words += [f"--{name.replace('_', '-')}" for name, on in job.game.options().items() if on]
    words += ["--rules", str(batch.rules)] if batch.rules else []
    return command_line([*words, "--games", tally.games, "--seed", job.seed])


def _print_summary(tally: BalanceTally, repeat: str) -> None:
    output.say(f"{tally.job.game.title}: {tally.setting()}. Intervals are 95%.")
    sections: dict[str, Rows] = {
        "Wins by seat": tally.seat_rows(),
        "Wins by player": tally.player_rows(),
        **{topic.title: tally.topic_rows(topic) for topic in tally.job.study.topics},
    }
    width = max(len(label) for rows in sections.values() for label, _ in rows)
    for title, rows in sections.items():
        output.say(f"\n{title}")
        for label, figure in rows:
            output.say(f"  {label:{width}}  {figure}")
    output.say()
    for verdict in tally.verdicts():
        output.say(f"{verdict.headline}. {verdict.reason}")
    output.say(f"Repeat with: {repeat}")
