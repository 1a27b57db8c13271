"""`whirly compare`: is track B better than track A?"""

from collections.abc import Sequence
from typing import Annotated

import typer

from whirly.cli import options, output, repeat
from whirly.cli.cost import state_build, state_cost
from whirly.cli.destinations import check_destinations
from whirly.cli.fairness_options import FieldsOption, JudgeOption
from whirly.cli.progress import ProgressBar
from whirly.cli.studies import present
from whirly.errors import WhirlyError
from whirly.lab.batches import open_pool
from whirly.lab.comparison.plan import DEFAULT_RACES
from whirly.lab.comparison.result import compare_result
from whirly.lab.comparison.run import make_contests
from whirly.lab.fairness.plan import checked_races
from whirly.lab.fields import make_fields
from whirly.racing.field import Field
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
    marbles: FieldsOption = None,
    thunderball: options.ThunderballOption = False,
    load: options.LoadOption = "shuffled",
    judge: JudgeOption = None,
    overrides: options.SetOption = None,
    seed: options.SeedOption = None,
    races: Annotated[
        int, typer.Option("--races", metavar="N", help="On each track.")
    ] = DEFAULT_RACES,
    workers: options.WorkersOption = None,
    scheduler: options.SchedulerOption = None,
    as_json: options.JsonOption = False,
    report: options.ReportOption = None,
) -> None:
    """Race two tracks on the same seeds, and say which differences are real."""
    races, sources = checked_races(races, "--races"), (first, second)
    marbles = marbles or [options.DEFAULT_MARBLES]
    fields = make_fields(marbles, thunderball=thunderball, load=load)
    a, b = (_entered(source, overrides, fields) for source in sources)
    check_destinations([report], inputs=map(find_track, sources))
    contests = make_contests(a, b, fields, seed := settle_seed(seed), judge)
    shape = repeat.race_words(marbles, thunderball=thunderball, load=load, overrides=overrides)
    words = [
        *map(repeat.track_word, sources),
        *shape,
        *["--judge", judge] * bool(judge),
        "--seed",
        seed,
    ]

    def show(*, cut_short: bool = False) -> None:
        again = repeat.command_line(["whirly", "compare", *words, "--races", contests[0].races])
        names = f"{a.name} ({first})", f"{b.name} ({second})"
        result = compare_result(*contests, planned=races, names=names)
        present(result, as_json=as_json, report=report, command=again, cut_short=cut_short)

    try:
        with open_pool(workers, scheduler) as pool:
            each = f", with each of {len(fields)} fields" * (len(fields) > 1)
            output.note(f"Running {plural(races, 'race')} on each track{each}. Seed {seed}.")
            state_build()
            state_cost([(t, field, races) for t in (a, b) for field in fields], pool.workers)
            with ProgressBar(2 * races * len(fields)) as bar:
                for contest in contests:
                    contest.run(pool, races, bar.advance)
    except KeyboardInterrupt:
        if done := sum(contest.races for contest in contests):
            show(cut_short=True)
        output.note(f"Interrupted after {done:,} of {plural(races * len(fields), 'race')} on each.")
        raise
    show()


def _entered(source: str, overrides: list[str] | None, fields: Sequence[Field]) -> Track:
    """With two tracks, an error has to say which one it is about."""
    path, settings = find_track(source), parse_overrides(overrides)
    try:
        track = load_track(path, overrides=settings)
        for field in fields:
            check_field(track, field)
    except WhirlyError as error:
        if str(path) in str(error):
            raise
        raise WhirlyError(f"{source}: {error}") from None
    if fields[0].thunderball and (warning := thunderball_warning(track)):
        output.warn(f"{source}: {warning}")
    return track
