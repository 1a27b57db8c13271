"""`whirly fairness`: is this track fair?"""

from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from whirly.cli import options, output, repeat
from whirly.cli.destinations import check_destinations
from whirly.cli.fairness_summary import print_summary
from whirly.cli.progress import ProgressBar
from whirly.errors import WhirlyError
from whirly.files.atomic import write_file
from whirly.lab.batches import open_pool, uninterrupted
from whirly.lab.fairness.counts import FairnessTally
from whirly.lab.fairness.findings import Findings
from whirly.lab.fairness.output_files import OutputFiles
from whirly.lab.fairness.plan import DEFAULT_TOLERANCE, FairnessPlan, make_plan
from whirly.lab.fairness.record import fairness_record
from whirly.lab.wording import command_line
from whirly.racing.field import make_field
from whirly.track.catalog import find_track
from whirly.track.load import load_track, parse_overrides
from whirly.words import plural

_NOT_FAIR = 1

RacesOption = Annotated[
    int | None,
    typer.Option("--races", metavar="N", help="The default is enough to clear a fair track."),
]
ToleranceOption = Annotated[
    float,
    typer.Option(
        "--tolerance",
        metavar="FRACTION",
        help="How far a win rate may be from its fair share, relative to it.",
    ),
]
RequireFairOption = Annotated[
    bool, typer.Option("--require-fair", help="Exit with status 1 unless both verdicts are fair.")
]
ResumeOption = Annotated[
    bool, typer.Option("--resume", help="Continue from the journal beside the --csv file.")
]


def command(
    source: options.TrackArgument = options.DEFAULT_TRACK,
    marbles: options.MarblesOption = options.DEFAULT_MARBLES,
    thunderball: options.ThunderballOption = False,
    load: options.LoadOption = "shuffled",
    overrides: options.SetOption = None,
    seed: options.SeedOption = None,
    races: RacesOption = None,
    tolerance: ToleranceOption = DEFAULT_TOLERANCE,
    require_fair: RequireFairOption = False,
    csv: options.CsvOption = None,
    resume: ResumeOption = False,
    workers: options.WorkersOption = None,
    scheduler: options.SchedulerOption = None,
    as_json: options.JsonOption = False,
    report: options.ReportOption = None,
) -> None:
    """Run many races, and say whether any slot or team has an edge."""
    track = load_track(source, overrides=parse_overrides(overrides))
    field = make_field(marbles, thunderball=thunderball, load=load)
    ledger = OutputFiles(csv) if csv else None
    check_destinations([*(ledger.paths if ledger else ()), report], inputs=[find_track(source)])
    if resume:
        seed, races = _as_before(ledger, seed, races)
    plan = make_plan(track, field, seed=seed, races=races, tolerance=tolerance)
    _announce(plan, picked=races is None)
    tally = FairnessTally(plan)
    shape = [
        repeat.track_word(source),
        *repeat.race_words([marbles], thunderball=thunderball, load=load, overrides=overrides),
    ]
    try:
        _run(plan, tally, ledger, resume=resume, workers=workers, scheduler=scheduler)
    except KeyboardInterrupt:
        if tally.races:
            _present(Findings(plan, tally), shape, as_json=as_json, report=report)
        output.note(f"Interrupted after {tally.races:,} of {plural(plan.races, 'race')}.")
        raise
    finally:
        if ledger and ledger.resumable and tally.races < plan.races:
            output.note(f"The rows so far are in {ledger.table}. To go on, add --resume.")
    findings = Findings(plan, tally)
    _present(findings, shape, as_json=as_json, report=report)
    if require_fair and not findings.fair:
        raise typer.Exit(_NOT_FAIR)


def _as_before(ledger: OutputFiles | None, seed: int | None, races: int | None) -> tuple[int, int]:
    """The seed and the count may have been picked for the user, who need not type them."""
    if ledger is None:
        raise WhirlyError("--resume needs --csv: the journal is kept beside that file")
    earlier = ledger.earlier_batch()
    return (
        earlier["seed"] if seed is None else seed,
        earlier["options"]["races"] if races is None else races,
    )


def _announce(plan: FairnessPlan, *, picked: bool) -> None:
    why = f", picked as enough to clear a fair track to within {100 * plan.tolerance:g}%" * picked
    output.note(f"Running {plural(plan.races, 'race')}{why}. Seed {plan.seed}.")


def _run(
    plan: FairnessPlan,
    tally: FairnessTally,
    ledger: OutputFiles | None,
    *,
    resume: bool,
    workers: int | None,
    scheduler: str | None,
) -> None:
    with open_pool(workers, scheduler) as pool, ledger or nullcontext():
        if ledger and resume:
            for race in ledger.resume(plan):
                with uninterrupted():
                    tally.add(race)
            output.note(f"Resuming after the {plural(tally.races, 'race')} in {ledger.journal}.")
        elif ledger:
            with uninterrupted():
                ledger.begin(plan)
        with ProgressBar(plan.races, done=tally.races) as bar:
            for lot in pool.map_in_lots(plan.job, range(tally.races, plan.races)):
                with uninterrupted():
                    if ledger:
                        ledger.add(lot)
                    for race in lot:
                        tally.add(race)
                bar.advance(len(lot))
        if ledger:
            ledger.complete()


def _present(findings: Findings, shape: list[str], *, as_json: bool, report: Path | None) -> None:
    """A full disk must not cost the summary, nor a closed pipe the report."""

    def watch(seed: int) -> str:
        return command_line(["whirly", "race", *shape, "--seed", seed])

    try:
        if as_json:
            output.print_json(fairness_record(findings))
        else:
            print_summary(findings, watch)
    finally:
        if report:
            _write_report(report, findings, shape, watch)


def _write_report(
    path: Path, findings: Findings, shape: list[str], watch: Callable[[int], str]
) -> None:
    from whirly.lab.reports.fairness import fairness_report

    plan = findings.plan
    batch = ["--races", findings.tally.races, "--tolerance", plan.tolerance, "--seed", plan.seed]
    again = command_line(["whirly", "fairness", *shape, *batch])
    write_file(path, fairness_report(findings, again, watch))
    output.note(f"Wrote {path}")
