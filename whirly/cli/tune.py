"""`whirly tune`: search a track's numbers for those that meet a goal."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Any

import typer

from whirly.cli import options, output, repeat
from whirly.cli.cost import state_build, state_cost
from whirly.cli.destinations import check_destinations, write_report
from whirly.cli.fairness_options import ByOption, FieldsOption
from whirly.cli.grid import print_grid
from whirly.cli.progress import ProgressBar
from whirly.formats.atomic import write_file
from whirly.formats.text import TextFile, read_text_file
from whirly.lab.batches import Pool, open_pool
from whirly.lab.comparison import summary as comparison
from whirly.lab.fairness.power import round_up
from whirly.lab.fields import field_words
from whirly.lab.tuning import summary
from whirly.lab.tuning.outcome import Tuning
from whirly.lab.tuning.plan import TuningPlan, make_plan
from whirly.track.catalog import find_track
from whirly.track.load import parse_overrides, track_from_text
from whirly.track.rewrite import rewritten
from whirly.track.warnings import track_warnings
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
GoalOption = Annotated[
    list[str] | None, _option("--goal", "GOAL", "fair, duration=SECONDS or stops=SHARE. Repeats.")
]
TrialsOption = Annotated[
    int | None, _option("--trials", "N", "Candidates to try; by default 20, and 10 for each key.")
]
RacesOption = Annotated[
    int | None,
    _option("--races", "N", "Exactly N fresh races confirm the winner. The search scales with it."),
]
OutOption = Annotated[Path | None, _option("--out", "F.yaml", "Write the tuned track here.")]


def command(
    source: options.TrackArgument,
    vary: VaryOption = None,
    goals: GoalOption = None,
    marbles: FieldsOption = None,
    thunderball: options.ThunderballOption = False,
    load: options.LoadOption = "shuffled",
    overrides: options.SetOption = None,
    seed: options.SeedOption = None,
    by: ByOption = "slot",
    trials: TrialsOption = None,
    races: RacesOption = None,
    out: OutOption = None,
    workers: options.WorkersOption = None,
    scheduler: options.SchedulerOption = None,
    as_json: options.JsonOption = False,
    report: options.ReportOption = None,
) -> None:
    """Search a track's numbers for those that meet a goal, and confirm them on fresh races."""
    path, settings = find_track(source), parse_overrides(overrides)
    original = read_text_file(path)
    fields = marbles or [options.DEFAULT_MARBLES]
    plan = make_plan(
        track_from_text(original.text, str(path), settings),
        vary=vary or (),
        goals=goals or (),
        marbles=fields,
        thunderball=thunderball,
        load=load,
        by=by,
        trials=trials,
        races=races,
        seed=seed,
    )
    check_destinations([out, report], inputs=[path])
    shape = repeat.race_words(fields, thunderball=thunderball, load=load, overrides=overrides)
    tuning = Tuning(plan)

    def present(*, cut_short: bool = False) -> None:
        """Each output is attempted, whatever becomes of the others."""
        with ExitStack() as afterwards:
            if report:
                again = _again(source, shape, tuning.plan)
                afterwards.callback(_write_report, report, tuning, again, cut_short=cut_short)
            afterwards.callback(_write_track, out, tuning, original, list(settings))
            _show(tuning, as_json=as_json)

    try:
        with open_pool(workers, scheduler) as pool:
            _run(tuning, pool)
    except KeyboardInterrupt:
        if tuning.search.trials or (tuning.screening and tuning.screening.leverages):
            present(cut_short=True)
        output.note(
            f"Interrupted after {tuning.search.trials:,} of {plural(tuning.plan.trials, 'trial')}."
        )
        raise
    present()
    _warn_of_new_hazards(tuning)


def _run(tuning: Tuning, pool: Pool) -> None:
    done, expected = 0, tuning.races_to_come
    output.note(
        f"Tuning takes about {plural(round_up(expected), 'race')}. Seed {tuning.plan.seed}."
    )
    track, fields = tuning.plan.track, tuning.plan.fields
    state_build()
    state_cost([(track, field, expected // len(fields)) for field in fields], pool.workers)
    with ProgressBar(expected) as bar:

        def advance(count: int) -> None:
            nonlocal done
            done += count
            bar.expect(round_up(done + tuning.races_to_come))
            bar.advance(count)

        advance(0)
        tuning.run(pool, advance, output.note)


def _show(tuning: Tuning, *, as_json: bool) -> None:
    if as_json:
        output.print_json(summary.tune_record(tuning))
        return
    output.say(f"{tuning.plan.track.name}: {summary.description(tuning)}")
    if tuning.screening:
        print_grid(summary.screened(tuning.screening))
        output.say(f"{summary.screening_basis(tuning.screening)}\n")
    output.say(summary.rejections(tuning))
    if tuning.winner:
        print_grid(summary.changes(tuning))
    for contest in (each.contest for each in tuning.raced):
        output.say(f"\nWith {field_words(contest.field)}, {summary.contest_basis(contest)}:")
        print_grid(comparison.grid(contest.rows(), summary.SIDES))
    if tuning.raced:
        output.out.print(f"\n{comparison.LEGEND}")
    output.say(f"\n{summary.headline(tuning)}.", "bold")
    for sentence in summary.findings(tuning):
        output.say(sentence)


def _write_track(out: Path | None, tuning: Tuning, original: TextFile, set_keys: list[str]) -> None:
    winner = tuning.winner
    if out and winner and tuning.confirmed:
        text = rewritten(original.text, winner.track, [*set_keys, *winner.values])
        output.note(f"Wrote {write_file(out, original.encode(text))}")
    elif out:
        output.warn(f"{out} was not written, because there is no confirmed track")
    elif winner:
        words = (
            word for pair in winner.values.items() for word in ("--set", "{}={}".format(*pair))
        )
        output.note(f"No --out was given. To race this track, add: {repeat.command_line(words)}")


def _warn_of_new_hazards(tuning: Tuning) -> None:
    """A search will gladly meet its goal by a pinch, or by letting the Thunderball through."""
    if winner := tuning.winner:
        known = {(warning.kind, warning.key) for warning in track_warnings(tuning.plan.track)}
        for warning in track_warnings(winner.track):
            if (warning.kind, warning.key) not in known:
                output.warn(f"in the tuned track, {warning}")


def _write_report(path: Path, tuning: Tuning, again: str, *, cut_short: bool) -> None:
    from whirly.lab.report.tune import tune_report

    write_report(path, tune_report(tuning, again), cut_short=cut_short)


def _again(source: str, shape: list[str], plan: TuningPlan) -> str:
    words: list[object] = ["whirly", "tune", repeat.track_word(source), *shape]
    for knob in plan.knobs:
        words += ["--vary", f"{knob.key}={knob.low!r}:{knob.high!r}"]
    for goal in plan.goals:
        words += ["--goal", goal]
    if plan.by != "slot":
        words += ["--by", plan.by]
    if plan.given_races:
        words += ["--races", plan.races]
    return repeat.command_line([*words, "--trials", plan.trials, "--seed", plan.seed])
