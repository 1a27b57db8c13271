"""`whirly tune`: search for a version of a track that meets a goal."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from whirly.cli import options, output, repeat
from whirly.cli.cost import state_build, state_cost
from whirly.cli.destinations import check_destinations
from whirly.cli.fairness_options import ByOption, FieldsOption, JudgeOption
from whirly.cli.progress import ProgressBar
from whirly.cli.studies import present
from whirly.formats.atomic import write_file
from whirly.formats.text import TextFile, read_text_file
from whirly.lab.batches import Pool, open_pool
from whirly.lab.fairness.power import round_up
from whirly.lab.tuning.candidate import new_warnings
from whirly.lab.tuning.plan import TuningPlan, make_plan
from whirly.lab.tuning.result import TuneResult
from whirly.lab.tuning.run import Tuning
from whirly.track.catalog import find_track
from whirly.track.load import parse_overrides, track_from_text
from whirly.track.rewrite import rewritten
from whirly.words import plural


def _option(name: str, metavar: str, explanation: str) -> Any:
    return typer.Option(name, metavar=metavar, help=explanation)


VaryOption = Annotated[
    list[str] | None,
    _option(
        "--vary",
        "KEY=LOW:HIGH",
        "A number to search, as launcher.speed=300:700. Repeats. Left out, they are found.",
    ),
]
ShapeOption = Annotated[
    bool,
    typer.Option(
        "--shape", help="Change the pegs, profiles, spirals and pour, as a designer would."
    ),
]
GoalOption = Annotated[
    list[str] | None,
    _option("--goal", "GOAL", "fair, duration=20, winner=15, stops=0.3 or story=0.5:1. Repeats."),
]
RealTableOption = Annotated[
    bool, typer.Option("--real-table", help="Hold the goals under a real table's departures too.")
]
TrialsOption = Annotated[
    int | None,
    _option(
        "--trials", "N", "Candidates to try: 300 with --shape, or else 20 and 10 for each key."
    ),
]
RacesOption = Annotated[
    int | None,
    _option("--races", "N", "Exactly N fresh races confirm the winner. The search scales with it."),
]
OutOption = Annotated[Path | None, _option("--out", "F.yaml", "Write the tuned track here.")]


def command(
    source: options.TrackArgument,
    vary: VaryOption = None,
    shape: ShapeOption = False,
    goals: GoalOption = None,
    marbles: FieldsOption = None,
    thunderball: options.ThunderballOption = False,
    load: options.LoadOption = "shuffled",
    overrides: options.SetOption = None,
    seed: options.SeedOption = None,
    by: ByOption = "slot",
    judge: JudgeOption = None,
    real_table: RealTableOption = False,
    trials: TrialsOption = None,
    races: RacesOption = None,
    out: OutOption = None,
    workers: options.WorkersOption = None,
    scheduler: options.SchedulerOption = None,
    as_json: options.JsonOption = False,
    report: options.ReportOption = None,
) -> None:
    """Search a track's numbers or its shape to meet a goal, and confirm it on fresh races."""
    path, settings = find_track(source), parse_overrides(overrides)
    original = read_text_file(path)
    fields = marbles or [options.DEFAULT_MARBLES]
    plan = make_plan(
        track_from_text(original.text, str(path), settings),
        vary=vary or (),
        shape=shape,
        goals=goals or (),
        marbles=fields,
        thunderball=thunderball,
        load=load,
        by=by,
        judge=judge,
        real_table=real_table,
        trials=trials,
        races=races,
        seed=seed,
    )
    check_destinations([out, report], inputs=[path])
    race = repeat.race_words(fields, thunderball=thunderball, load=load, overrides=overrides)
    tuning = Tuning(plan)

    def show() -> None:
        """A closed pipe must not cost the track."""
        result, again = tuning.result(), _again(source, race, plan)
        try:
            present(
                result, as_json=as_json, report=report, command=again, cut_short=not result.complete
            )
        finally:
            _write_track(out, result, original, list(settings))
        # With --vary, a search will gladly meet its goal by a pinch.
        for warning in new_warnings(result.track, plan.track) if result.track else ():
            output.warn(f"in the tuned track, {warning}")

    try:
        with open_pool(workers, scheduler) as pool:
            _run(plan, tuning, pool)
    except KeyboardInterrupt:
        search = tuning.search
        if search.trials or (tuning.screening and tuning.screening.leverages):
            show()
        output.note(
            f"Interrupted after {search.trials:,} of {plural(search.plan.trials, 'trial')}."
        )
        raise
    show()


def _run(plan: TuningPlan, tuning: Tuning, pool: Pool) -> None:
    expected, fields = tuning.expected_races, plan.fields
    output.note(f"Tuning takes about {plural(round_up(expected), 'race')}. Seed {plan.seed}.")
    state_build()
    state_cost([(plan.track, field, expected // len(fields)) for field in fields], pool.workers)
    with ProgressBar(expected) as bar:

        def advance(count: int) -> None:
            bar.expect(round_up(max(tuning.expected_races, tuning.races)))
            bar.advance(count)

        advance(0)
        tuning.run(pool, advance, output.note)


def _write_track(
    out: Path | None, result: TuneResult, original: TextFile, set_keys: list[str]
) -> None:
    if out and result.track and result.verdict != "unconfirmed":
        text = rewritten(original.text, result.track, [*set_keys, *result.best])
        output.note(f"Wrote {write_file(out, original.encode(text))}")
    elif out:
        output.warn(f"{out} was not written, because there is no confirmed track")
    elif result.best:
        words = (
            w for key, value in result.best.items() for w in ("--set", f"{key}={json.dumps(value)}")
        )
        output.note(f"No --out was given. To race this track, add: {repeat.command_line(words)}")


def _again(source: str, race: list[str], plan: TuningPlan) -> str:
    words: list[object] = ["whirly", "tune", repeat.track_word(source), *race]
    words += ["--shape"] * plan.shape + ["--real-table"] * plan.real_table
    given = {
        "--vary": [f"{knob.key}={knob.low!r}:{knob.high!r}" for knob in plan.knobs],
        "--goal": plan.goals,
        "--judge": [plan.judge and ",".join(plan.judge)],
        "--by": [plan.by != "slot" and plan.by],
        "--races": [plan.given_races],
        "--trials": [plan.given_trials],
    }
    words += [
        w for flag, values in given.items() for value in values if value for w in (flag, value)
    ]
    return repeat.command_line([*words, "--seed", plan.seed])
