"""Tables in a terminal."""

from rich.cells import cell_len, set_cell_size

from whirly.cli.output import say
from whirly.lab.wording import Grid


def print_grid(grid: Grid) -> None:
    """Never wrapped or cut short, however narrow the terminal or long the name."""
    lines = [grid.headings, *grid.rows]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    say()
    for name, *cells in lines:
        numbers = (cell.rjust(width) for cell, width in zip(cells, widths[1:], strict=True))
        say("  ".join([set_cell_size(name, widths[0]), *numbers]))
