"""Blocks as lines of text. No line is wrapped or cut, so tables and commands can be copied."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, assert_never

from rich.cells import cell_len

from whirly.lab.report import blocks as b


class Line(NamedTuple):
    text: str = ""
    tone: b.Tone | None = None


def terminal_lines(blocks: Iterable[b.Block]) -> list[Line]:
    lines: list[Line] = []
    for line in (line for block in blocks for line in _lines(block)):
        if line.text or (lines and lines[-1].text):
            lines.append(line)
    return lines[:-1] if lines and not lines[-1].text else lines


def _lines(block: b.Block) -> Iterator[Line]:
    match block:
        case b.Answer():
            yield from (Line(), Line(block.headline, block.tone))
            yield from map(Line, filter(None, block.details))
        case b.Sentence():
            yield from [Line(block.text)] * bool(block.text)
        case b.Table():
            yield from map(Line, _table(block) if block.rows else ())
        case b.Figures():
            for figure in (each for each in block.figures if each.text):
                note = f" ({figure.note})" if figure.note else ""
                yield Line(f"{figure.label}: {figure.text}{note}")
        case b.Command():
            yield from (Line(f"{block.label}:"), Line(f"  {block.line}"))
        case b.Columns():
            yield from (line for each in block.blocks for line in _lines(each))
        case b.Section():
            if lines := terminal_lines(block.blocks):
                yield from (Line(), Line(block.title), *lines, Line())
        case b.Abridged():
            yield from (line for each in block.brief for line in _lines(each))
        case b.Chart() | b.Picture() | b.Folded():
            pass
        case _:
            assert_never(block)


def _table(table: b.Table) -> Iterator[str]:
    rows = [*[table.headings] * any(table.headings), *table.rows]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    yield ""
    for row in rows:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        yield "  ".join(
            cell + gap if table.prose or column == 0 else gap + cell
            for column, (cell, gap) in enumerate(zip(row, gaps, strict=True))
        ).rstrip()
    yield ""
