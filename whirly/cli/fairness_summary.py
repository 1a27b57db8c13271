"""A fairness batch's findings in a terminal. The verdicts come last, where the eye lands."""

from collections.abc import Callable, Sequence

from whirly.cli.grid import print_grid
from whirly.cli.output import say
from whirly.lab.fairness import summary
from whirly.lab.fairness.findings import Findings
from whirly.lab.fairness.survey import FieldFindings, Survey
from whirly.lab.fields import field_words
from whirly.racing.field import Field

_STYLES = {"fair": "bold green", "biased": "bold red", "inconclusive": "bold yellow"}

Watch = Callable[[Field, int], str]


def print_survey(survey: Survey, found: Sequence[FieldFindings], watch: Watch) -> None:
    """`watch` gives the command that shows the race with that field and seed."""
    if len(survey.batches) > 1:
        _print_fields(survey, found)
        return
    findings, retrials = found[0].findings, found[0].retrials
    say(f"{findings.plan.track.name}: {summary.description(findings)}")
    _print_figures(findings)
    if survey.can_race:
        _print_races_to_watch(findings, watch)
    if retrials:
        print_grid(summary.real_table_grid(retrials))
    _print_verdicts(findings)
    if retrials is not None:
        say(f"\n{summary.real_table_sentence(retrials)}", "bold")
    if findings.unsoundness:
        say(f"\nNot sound: {findings.unsoundness}", _STYLES["biased"])


def _print_fields(survey: Survey, found: Sequence[FieldFindings]) -> None:
    say(f"{survey.plans[0].track.name}: {summary.survey_description(survey)}")
    for findings in (each.findings for each in found):
        say(f"\nWith {field_words(findings.plan.field)}:")
        rulings = [*findings.asked, *[findings.team] * findings.shows_teams]
        lines = [findings.caveated(" ".join(ruling.sentence for ruling in rulings))]
        for line in filter(None, [*lines, summary.trend(findings)]):
            say(f"  {line}")
    print_grid(summary.fields_grid(found))
    say(f"\n{summary.fields_sentence(found)}", "bold")


def _print_figures(findings: Findings) -> None:
    if findings.tally.decided:
        print_grid(summary.slot_grid(findings))
        for grid in summary.group_grids(findings):
            print_grid(grid)
        if findings.shows_teams:
            print_grid(summary.team_grid(findings))
        say(summary.basis(findings))
    say(f"\n{summary.figures_basis(findings)}:")
    for figure in summary.figures(findings):
        say(f"{figure.label}: {figure.value} ({figure.note})")
    for effect in findings.effects:
        say(f"{effect.trait.capitalize()}. {effect.sentence}")


def _print_races_to_watch(findings: Findings, watch: Watch) -> None:
    say()
    for what, race in findings.races_to_watch():
        say(f"{what} (race {race.race}):")
        say(f"  {watch(findings.plan.field, race.seed)}")
    if unlisted := findings.tally.timed_out - len(findings.tally.time_outs):
        say(f"{unlisted:,} more timed out; --csv lists every race's seed and ending.")


def _print_verdicts(findings: Findings) -> None:
    say()
    if findings.unsoundness:
        say("Too many races timed out for this track to pass, whatever its win rates:")
    for ruling in (findings.slot, *findings.groups.values(), findings.team):
        if ruling is findings.team and not findings.shows_teams:
            say(ruling.sentence)
        else:
            doubtful = findings.unsoundness and ruling.verdict == "fair"
            say(ruling.sentence, _STYLES["inconclusive" if doubtful else ruling.verdict])
        if cause := findings.cause(ruling):
            say(cause)
    if findings.tally.decided:
        why = [*filter(None, (summary.trend(findings), summary.explanation(findings)))]
        for line in ["", *why] if why else ():
            say(line)
    if findings.slot.verdict == "biased":
        say("To find what to change, run whirly tune on this track with --goal fair.")
