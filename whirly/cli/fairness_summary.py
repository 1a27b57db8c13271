"""A fairness batch's findings in a terminal. The verdicts come last, where the eye lands."""

from collections.abc import Callable

from whirly.cli.grid import print_grid
from whirly.cli.output import out, say
from whirly.lab.fairness import summary
from whirly.lab.fairness.findings import Findings

_STYLES = {"fair": "bold green", "biased": "bold red", "inconclusive": "bold yellow"}


def print_summary(findings: Findings, watch: Callable[[int], str]) -> None:
    say(f"{findings.plan.track.name}: {summary.description(findings)}")
    if findings.tally.decided:
        print_grid(summary.slot_grid(findings))
        print_grid(summary.team_grid(findings))
        say(summary.basis(findings))
    say()
    for figure in summary.figures(findings):
        say(f"{figure.label}: {figure.value} ({figure.note})")
    for effect in findings.effects:
        say(f"{effect.trait.capitalize()}. {effect.sentence}")
    say()
    for what, race in findings.races_to_watch():
        say(f"{what} (race {race.race}):")
        say(f"  {watch(race.seed)}")
    if unlisted := findings.tally.timed_out - len(findings.tally.time_outs):
        say(f"{unlisted:,} more timed out; --csv lists every race's seed and ending.")
    for ruling in findings.rulings:
        say()
        out.print(ruling.sentence, style=_STYLES[ruling.verdict], soft_wrap=True)
        if cause := findings.cause(ruling):
            say(cause)
