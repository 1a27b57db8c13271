"""`whirly compare`: is track B better than track A?"""

from pathlib import Path
from typing import Annotated

import typer

from whirly.cli import options, output, repeat
from whirly.cli.destinations import check_destinations
from whirly.cli.grid import print_grid
from whirly.cli.progress import ProgressBar
from whirly.errors import WhirlyError
from whirly.files.atomic import write_file
from whirly.lab.batches import open_pool
from whirly.lab.comparison import summary
from whirly.lab.comparison.contest import Contest
from whirly.lab.fairness.power import MAX_RACES
from whirly.lab.wording import command_line
from whirly.racing.field import Field, make_field
from whirly.racing.launcher import check_field
from whirly.seeds import settle_seed
from whirly.track.catalog import find_track
from whirly.track.load import load_track, parse_overrides
from whirly.track.model import Track
from whirly.track.warnings import thunderball_warning
from whirly.words import plural


def command(
    first: Annotated[str, typer.Argument(metavar="TRACK", help="A: the track as it was.")],
    second: Annotated[str, typer.Argument(metavar="TRACK", help="B: the track to judge.")],
    marbles: options.MarblesOption = options.DEFAULT_MARBLES,
    thunderball: options.ThunderballOption = False,
    load: options.LoadOption = "shuffled",
    overrides: options.SetOption = None,
    seed: options.SeedOption = None,
    races: Annotated[int, typer.Option("--races", metavar="N", help="On each track.")] = 2000,
    workers: options.WorkersOption = None,
    scheduler: options.SchedulerOption = None,
    as_json: options.JsonOption = False,
    report: options.ReportOption = None,
) -> None:
    """Race two tracks on the same seeds, and say which differences are real."""
    if not 1 <= races <= MAX_RACES:
        raise WhirlyError(f"--races must be from 1 to {MAX_RACES:,}, not {races}")
    sources = first, second
    field = make_field(marbles, thunderball=thunderball, load=load)
    a, b = (_entered(source, overrides, field) for source in sources)
    check_destinations([report], inputs=map(find_track, sources))
    contest = Contest(a, b, field, settle_seed(seed))
    shape = repeat.race_words([marbles], thunderball=thunderball, load=load, overrides=overrides)
    words = [*map(repeat.track_word, sources), *shape, "--seed", contest.seed]

    def present() -> None:
        try:
            _show(contest, races, sources, as_json=as_json)
        finally:
            if report:
                again = command_line(["whirly", "compare", *words, "--races", contest.races])
                _write_report(report, contest, races, sources, again)

    try:
        with open_pool(workers, scheduler) as pool:
            output.note(f"Running {plural(races, 'race')} on each track. Seed {contest.seed}.")
            with ProgressBar(2 * races) as bar:
                contest.run(pool, races, bar.advance)
    except KeyboardInterrupt:
        if contest.races:
            present()
        output.note(f"Interrupted after {contest.races:,} of {plural(races, 'race')} on each.")
        raise
    present()


def _entered(source: str, overrides: list[str] | None, field: Field) -> Track:
    """With two tracks, an error has to say which one it is about."""
    path, settings = find_track(source), parse_overrides(overrides)
    try:
        track = load_track(path, overrides=settings)
        check_field(track, field)
    except WhirlyError as error:
        if str(path) in str(error):
            raise
        raise WhirlyError(f"{source}: {error}") from None
    if field.thunderball and (warning := thunderball_warning(track)):
        output.warn(f"{source}: {warning}")
    return track


def _show(contest: Contest, planned: int, sources: tuple[str, str], *, as_json: bool) -> None:
    if as_json:
        output.print_json(summary.compare_record(contest, planned))
        return
    for letter, track, source in zip("AB", contest.tracks, sources, strict=True):
        output.say(f"{letter}: {track.name} ({source})")
    output.say(summary.description(contest, planned))
    rows = contest.rows()
    print_grid(summary.grid(rows))
    output.out.print(f"\n{summary.LEGEND}")
    if not contest.field.thunderball:
        output.say("Add --thunderball to compare the Thunderball's stops.")
    verdict = summary.verdict(rows)
    output.out.print(f"\n{verdict.headline}.", style="bold", soft_wrap=True)
    output.say(verdict.detail)


def _write_report(
    path: Path, contest: Contest, planned: int, sources: tuple[str, str], again: str
) -> None:
    from whirly.lab.reports.compare import compare_report

    write_file(path, compare_report(contest, planned, sources, again))
    output.note(f"Wrote {path}")
