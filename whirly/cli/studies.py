"""Showing a study's result: as JSON or a summary, and as a report."""

from collections.abc import Iterable
from pathlib import Path

from whirly.cli import output
from whirly.cli.destinations import write_report
from whirly.lab.report.blocks import Command, Section
from whirly.lab.report.result import StudyResult
from whirly.lab.report.terminal import Line

_STYLES = {"good": "bold green", "bad": "bold red", "unsure": "bold yellow", None: None}


def present(
    result: StudyResult,
    *,
    as_json: bool,
    report: Path | None,
    command: str,
    cut_short: bool = False,
) -> None:
    """`command` repeats the study. A closed pipe must not cost the report."""
    try:
        if as_json:
            output.print_json(result.document())
        else:
            print_lines(result.lines())
    finally:
        if report:
            page = result.page(Section("", [Command("Repeat this", command)]))
            write_report(report, page, cut_short=cut_short)


def print_lines(lines: Iterable[Line]) -> None:
    for line in lines:
        output.say(line.text, _STYLES[line.tone])
