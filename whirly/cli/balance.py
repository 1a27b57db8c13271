"""`whirly balance`: play many games between bots, and report who wins and why."""

from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from whirly.cli import board_games, options, output
from whirly.cli.cost import state_build
from whirly.cli.derby import AdvancedOption
from whirly.cli.destinations import check_destinations
from whirly.cli.polar import KidsOption, MatchOption, NoRiskOption
from whirly.cli.progress import ProgressBar
from whirly.cli.repeat import command_line, track_word
from whirly.cli.studies import present
from whirly.formats.tables import TableFile
from whirly.games.derby.game import Derby
from whirly.games.game import StalledError
from whirly.games.polar.game import Polar
from whirly.games.seats import Seat
from whirly.lab.balance.plan import (
    BOX,
    DEFAULT_GAMES,
    BalancePlan,
    derby_games,
    make_plan,
    polar_games,
)
from whirly.lab.balance.run import BalanceRun
from whirly.lab.batches import open_pool, uninterrupted
from whirly.track.catalog import find_track
from whirly.track.load import parse_overrides
from whirly.words import plural

GamesOption = Annotated[
    int, typer.Option("--games", metavar="N", help="Games to play. A match counts as one.")
]
DerbySetOption = Annotated[
    list[str] | None,
    typer.Option(
        "--set", metavar="KEY=VALUE", help="Change a rule or a track key: food_bonus=20. Repeats."
    ),
]
PolarSetOption = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Change a rule: bust_to_middle=true. Repeats."),
]
AgainstOption = Annotated[
    str | None,
    typer.Option(
        "--against",
        metavar="F.yaml",
        help=f"Play each game under this rule file too, and compare. `{BOX}` is the shipped one.",
    ),
]
QuickOption = Annotated[
    bool,
    typer.Option("--quick", help="Decide races by lot, but for the Thunderball's. Same odds."),
]

command = typer.Typer(
    help="Play many games between bots, with the seats rotating, and report who wins and why."
)


@command.command()
def derby(
    track: options.TrackArgument = options.DEFAULT_TRACK,
    players: options.PlayersOption = None,
    rules: options.RulesOption = None,
    settings: DerbySetOption = None,
    against: AgainstOption = None,
    seed: options.SeedOption = None,
    advanced: AdvancedOption = False,
    quick: QuickOption = False,
    games: GamesOption = DEFAULT_GAMES,
    workers: options.WorkersOption = None,
    scheduler: options.SchedulerOption = None,
    as_json: options.JsonOption = False,
    report: options.ReportOption = None,
    csv_path: options.CsvOption = None,
) -> None:
    """Whirly Derby: wins by seat and by player, cards, bonuses, and the Thunderball if advanced."""
    seats = board_games.seat_players(players, window=False)
    tables = derby_games(
        len(seats),
        track=track,
        rules=rules,
        overrides=parse_overrides(settings, "food_bonus=20"),
        against=against,
        advanced=advanced,
        quick=quick,
    )
    if advanced or not quick:
        state_build()
    batch = _Batch(games, seed, workers, scheduler, as_json, report, csv_path)
    _run(tables, seats, batch, _Typed(rules, settings or (), against, track))
    if not (advanced or as_json):
        output.say("Add --advanced to measure the Thunderball.")


@command.command()
def polar(
    players: options.PlayersOption = None,
    rules: options.RulesOption = None,
    settings: PolarSetOption = None,
    against: AgainstOption = None,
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
    """Polar Derby: wins by seat and by player, the length of a game, busts, and each bear."""
    seats = board_games.seat_players(players, window=False)
    tables = polar_games(
        len(seats),
        rules=rules,
        overrides=parse_overrides(settings, "bust_to_middle=true"),
        against=against,
        kids=kids,
        no_risk=no_risk,
        match=match,
    )
    batch = _Batch(games, seed, workers, scheduler, as_json, report, csv_path)
    _run(tables, seats, batch, _Typed(rules, settings or (), against))


@dataclass(frozen=True)
class _Batch:
    games: int
    seed: int | None
    workers: int | None
    scheduler: str | None
    as_json: bool
    report: Path | None
    csv: Path | None


@dataclass(frozen=True)
class _Typed:
    """What was played, as the command line named it."""

    rules: Path | None
    settings: Sequence[str]
    against: str | None
    track: str | None = None

    @property
    def files(self) -> Iterable[Path | None]:
        yield self.rules
        yield Path(self.against) if self.against else None
        yield find_track(self.track) if self.track else None

    def repeat_command(self, plan: BalancePlan, games: int) -> str:
        job = plan.jobs[0]
        words = ["whirly", "balance", job.game.kind]
        words += [track_word(self.track)] if self.track else []
        words += ["--players", ",".join(job.players)]
        words += [f"--{name.replace('_', '-')}" for name, on in job.game.options().items() if on]
        words += ["--rules", str(self.rules)] if self.rules else []
        words += [word for setting in self.settings for word in ("--set", setting)]
        words += ["--against", self.against] if self.against else []
        return command_line([*words, "--games", games, "--seed", job.seed])


def _run(
    tables: Sequence[Derby] | Sequence[Polar], seats: tuple[Seat, ...], batch: _Batch, typed: _Typed
) -> None:
    plan = make_plan(tables, seats, games=batch.games, seed=batch.seed, games_option="--games")
    rows = TableFile(batch.csv, plan.jobs[0].players) if batch.csv else None
    check_destinations([batch.report, batch.csv, rows.draft if rows else None], inputs=typed.files)
    if warning := plan.unheeded_bonuses:
        output.warn(warning)
    run = BalanceRun(plan)
    cut_short = _play(plan, run, batch, rows)
    result, repeat = run.result(), typed.repeat_command(plan, run.games)
    present(
        result,
        as_json=batch.as_json,
        report=batch.report,
        command=repeat,
        cut_short=result.interrupted,
    )
    if not batch.as_json:
        output.say(f"\nRepeat with: {repeat}")
    if cut_short:
        output.note(f"Interrupted after {run.games:,} of {plural(plan.games, 'game')}.")
        raise cut_short


def _play(
    plan: BalancePlan, run: BalanceRun, batch: _Batch, rows: TableFile | None
) -> BaseException | None:
    """Ctrl-C or a stalled game keeps the games that are done, if there are any."""
    cut_short = None
    with open_pool(batch.workers, batch.scheduler) as pool, rows or nullcontext():
        twice = ", each under both sets of rules" if len(plan.jobs) > 1 else ""
        output.note(f"Playing {plural(plan.games, 'game')}{twice}. Seed {plan.jobs[0].seed}.")
        try:
            with ProgressBar(plan.games, "games") as bar:
                for played in pool.map(plan, range(plan.games)):
                    with uninterrupted():
                        run.add(played)
                        if rows:
                            rows.add(plan.table_rows(played))
                    bar.advance()
        except (KeyboardInterrupt, StalledError) as stop:
            if not run.games:
                raise
            cut_short = stop
        if rows and (written := rows.finish(complete=run.games == plan.games)) != rows.path:
            output.note(f"{rows.path} is left as it was. This batch's rows are in {written}")
    return cut_short
