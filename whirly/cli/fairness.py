"""`whirly fairness`: is this track fair?"""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from typing import Annotated

import typer

from whirly.cli import options, output, repeat
from whirly.cli.destinations import check_destinations
from whirly.cli.fairness_options import ByOption, FieldsOption, JudgeOption
from whirly.cli.fairness_progress import announce, run_batch
from whirly.cli.studies import present
from whirly.errors import WhirlyError
from whirly.lab.batches import Pool, open_pool, uninterrupted
from whirly.lab.fairness.journal import batch_changes, check_same_batch
from whirly.lab.fairness.output_files import OutputFiles
from whirly.lab.fairness.plan import FairnessPlan, make_plans
from whirly.lab.fairness.result import FairnessResult, survey_result
from whirly.lab.fairness.run import Survey, Watch
from whirly.lab.fields import field_label, field_words, make_fields
from whirly.lab.questions import questions_for
from whirly.lab.share_tests import DEFAULT_TOLERANCE
from whirly.racing.build import can_race, why_unraced
from whirly.racing.field import Field
from whirly.track.catalog import find_track
from whirly.track.load import load_track, parse_overrides
from whirly.words import plural

_NOT_FAIR = 1

RacesOption = Annotated[
    int | None,
    typer.Option(
        "--races", metavar="N", help="Run exactly N. The default stops when the verdict is known."
    ),
]
MaxRacesOption = Annotated[
    int | None,
    typer.Option("--max-races", metavar="N", help="Stop when the verdict is known, or after N."),
]
ToleranceOption = Annotated[
    float,
    typer.Option(
        "--tolerance",
        metavar="FRACTION",
        help="How far a slot may be from its fair share, relative to it.",
    ),
]
RealTableOption = Annotated[
    bool,
    typer.Option(
        "--real-table", help="Repeat the verdict with other materials, a tilt and an uneven pour."
    ),
]
RequireFairOption = Annotated[
    bool,
    typer.Option("--require-fair", help="Exit with status 1 unless the track is sound and fair."),
]
ResumeOption = Annotated[
    bool, typer.Option("--resume", help="Continue from the journal beside the --csv file.")
]


def command(
    source: options.TrackArgument = options.DEFAULT_TRACK,
    marbles: FieldsOption = None,
    thunderball: options.ThunderballOption = False,
    load: options.LoadOption = "shuffled",
    overrides: options.SetOption = None,
    seed: options.SeedOption = None,
    races: RacesOption = None,
    max_races: MaxRacesOption = None,
    tolerance: ToleranceOption = DEFAULT_TOLERANCE,
    judge: JudgeOption = None,
    by: ByOption = "slot",
    real_table: RealTableOption = False,
    require_fair: RequireFairOption = False,
    csv: options.CsvOption = None,
    resume: ResumeOption = False,
    workers: options.WorkersOption = None,
    scheduler: options.SchedulerOption = None,
    as_json: options.JsonOption = False,
    report: options.ReportOption = None,
) -> None:
    """Race until it is known whether any slot or team has an edge, and say why."""
    track = load_track(source, overrides=parse_overrides(overrides))
    given = {
        "track": source != options.DEFAULT_TRACK or overrides,
        "--marbles": marbles,
        "--thunderball": thunderball,
        "--load": load != "shuffled",
        "--tolerance": tolerance != DEFAULT_TOLERANCE,
        "--by": by != "slot",
        "--judge": judge,
        "--seed": seed is not None,
        "--races": races is not None or max_races is not None,
    }
    marbles = marbles or [options.DEFAULT_MARBLES]
    plans = make_plans(
        track,
        make_fields(marbles, thunderball=thunderball, load=load),
        seed=seed,
        races=races,
        max_races=max_races,
        tolerance=tolerance,
        by=by,
        judge=judge,
        every_row=csv is not None,
    )
    files = OutputFiles(csv) if csv else None
    check_destinations([*(files.paths if files else ()), report], inputs=[find_track(source)])

    def shape(fields: Sequence[str]) -> list[str]:
        words = repeat.race_words(fields, thunderball=thunderball, load=load, overrides=overrides)
        return [repeat.track_word(source), *words]

    def watch(field: Field, seed: int) -> str:
        return repeat.command_line(["whirly", "race", *shape([field_label(field)]), "--seed", seed])

    if resume:
        left_out = {key for key in given if not given[key]}
        survey = _resumed(files, plans, left_out, real_table=real_table, watch=watch)
    else:
        survey = Survey(plans, real_table=real_table, watch=watch)
    # A resumed batch may have its cap from the journal. Caps differ only if none was given.
    capped = bool(max_races) or (resume and len({plan.races for plan in survey.plans}) == 1)

    def show(*, cut_short: bool = False) -> FairnessResult:
        again = repeat.command_line(
            ["whirly", "fairness", *shape(marbles), *_effort(survey, capped)]
        )
        result = survey_result(survey)
        present(result, as_json=as_json, report=report, command=again, cut_short=cut_short)
        return result

    try:
        with open_pool(workers, scheduler) as pool, files or nullcontext():
            _run(survey, pool, files, resume=resume)
    except KeyboardInterrupt:
        if survey.races:
            show(cut_short=True)
        output.note(f"Interrupted after {plural(survey.races, 'race')}.")
        raise
    finally:
        if files and files.resumable and not survey.finished:
            go_on = " To go on, add --resume." * survey.can_race
            output.note(f"The rows so far are in {files.table}.{go_on}")
    if not show().fair and require_fair:
        raise typer.Exit(_NOT_FAIR)


def _resumed(
    files: OutputFiles | None,
    plans: list[FairnessPlan],
    left_out: set[str],
    *,
    real_table: bool,
    watch: Watch,
) -> Survey:
    """The seed, the count and the questions may have been picked for the user."""
    if files is None:
        raise WhirlyError("--resume needs --csv: the journal is kept beside that file")
    earlier = files.earlier_batch()
    for i, then in enumerate(earlier.plans[: len(plans)]):
        if "--seed" in left_out:
            plans[i] = replace(plans[i], seed=then.seed)
        if "--judge" in left_out:
            plans[i] = replace(plans[i], judged=then.judged)
        if "--races" in left_out:
            plans[i] = replace(plans[i], races=then.races, sequential=then.sequential)
    if can_race(earlier.engine):
        check_same_batch(files.journal, plans)
        return Survey(plans, real_table=real_table, watch=watch)
    output.warn(
        f"{files.journal} can take no new races: {why_unraced(earlier.engine)}. This is the "
        "report of those that it holds. To race again, run without --resume"
    )
    if changes := batch_changes(earlier.plans, plans, left_out):
        output.warn(f"the report is of the journal's own track and options: {changes}")
    if real_table:
        output.warn("--real-table is left out, because it would need new races")
    return Survey(earlier.plans, raced_by=earlier.engine)


def _run(survey: Survey, pool: Pool, files: OutputFiles | None, *, resume: bool) -> None:
    if files and resume:
        files.resume(survey.batches)
        if not survey.can_race and not survey.races:
            raise WhirlyError(f"{files.journal} holds no races; run without --resume to start")
        output.note(f"Read {plural(survey.races, 'race')} from {files.journal}.")
    elif files:
        with uninterrupted():
            files.begin(survey.plans)
    if survey.can_race and not survey.complete:
        announce(survey, pool)
        for batch in survey.batches:
            if len(survey.batches) > 1 and not batch.finished:
                output.note(f"With {field_words(batch.plan.field)}:")
            run_batch(batch, pool, files)
    if files and survey.finished:
        files.complete(marked=survey.plans[0].sequential)
    for departure, batch in survey.retrials():
        output.note(f"With {field_words(batch.plan.field)} and {departure.name}:")
        run_batch(batch, pool)


def _effort(survey: Survey, capped: bool) -> list[object]:
    """The options that repeat the batch, as far as it went."""
    plan, words = survey.plans[0], []
    count = plan.races if len(survey.plans) > 1 else survey.races
    if not plan.sequential:
        words += ["--races", count]
    elif capped or (not survey.finished and len(survey.plans) == 1):
        words += ["--max-races", plan.races if survey.finished else count]
    if any(each.judged != questions_for(each.field) for each in survey.plans):
        words += [
            "--judge",
            ",".join(dict.fromkeys(q for each in survey.plans for q in each.judged)),
        ]
    words += ["--by", plan.by] * (plan.by != "slot") + ["--real-table"] * survey.real_table
    return [*words, "--tolerance", plan.tolerance, "--seed", plan.seed]
