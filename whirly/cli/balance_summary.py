"""A batch of games' figures in a terminal."""

import textwrap
from collections.abc import Sequence
from itertools import zip_longest

from rich.cells import cell_len, set_cell_size

from whirly.cli import output
from whirly.lab.balance.summary import BalanceSummary

_WIDEST_RULE = 24


def print_summary(summary: BalanceSummary, repeat: str) -> None:
    output.say(f"{summary.tested.job.game.title}: {summary.tested.setting()}. Intervals are 95%.")
    if (rules := summary.rules_grid()).rows:
        output.say("\nRules that differ from the box")
        _print_rows([line for row in (rules.headings, *rules.rows) for line in _wrapped(row)])
    note, tables = summary.bonus_note(), summary.tables()
    grids = [each.grid() for each in tables]
    widths = _widths([row for grid in grids for row in grid.rows])
    for each, grid in zip(tables, grids, strict=True):
        output.say(f"\n{each.topic.title}{' *' if note and each.topic.on_bonuses else ''}")
        _print_rows([grid.headings] * bool(summary.differences) + grid.rows, widths)
    output.say(f"\n* {note}\n" if note else "")
    for line in summary.lines():
        output.say(line)
    output.say(f"Repeat with: {repeat}")


def _wrapped(row: Sequence[str]) -> list[Sequence[str]]:
    """A long value, such as the faces of the dice, runs on down its column."""
    rule, *values = row
    columns = (textwrap.wrap(value, _WIDEST_RULE) for value in values)
    return list(zip_longest([rule], *columns, fillvalue=""))


def _widths(rows: Sequence[Sequence[str]]) -> list[int]:
    return [max(map(cell_len, column)) for column in zip(*rows, strict=True)]


def _print_rows(rows: Sequence[Sequence[str]], widths: Sequence[int] = ()) -> None:
    for row in rows:
        cells = map(set_cell_size, row[:-1], widths or _widths(rows))
        output.say("  " + "  ".join([*cells, row[-1]]).rstrip())
