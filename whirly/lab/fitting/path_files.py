"""Tracked paths, as a video tracker, a spreadsheet or `whirly race --trace` writes them."""

import csv
import os
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from whirly.errors import WhirlyError, WhirlyWarning
from whirly.formats.faults import quoted
from whirly.formats.names.workbooks import is_workbook, sheet_texts
from whirly.formats.text import MEGABYTE, Source, decode, read_bytes
from whirly.formats.yaml.scalars import read_number
from whirly.lab.fitting.headings import Column, PathColumns, path_columns
from whirly.track.geometry import Floats

FEWEST_FRAMES = 20
LONGEST_SECONDS = 600
_SIZE_LIMIT = 5 * MEGABYTE
_HEADING_WITHIN = 100  # lines

_SECONDS = {None: 1.0, "s": 1.0, "ms": 0.001, "min": 60.0}
_MISSED = {"", "nan", "na", "n/a", "#n/a", "null", "none", "-", "--", "–", "—", "?", "\ufffd"}
_GROUPED = re.compile(r"[-+−]?\d{1,3}(?P<mark>[,.' \xa0\u202f])\d{3}((?P=mark)\d{3})*[.,]\d+")

_Row = tuple[int, list[str]]  # a line's number, and its cells


@dataclass(frozen=True)
class MeasuredPath:
    """`points` are in the file's own unit, which is `unit` if its heading names one."""

    name: str
    times: Floats
    points: Floats
    unit: str | None = None


def read_paths(source: Source) -> list[MeasuredPath]:
    name = os.fspath(source)
    lines = _text(read_bytes(source, limit=_SIZE_LIMIT), name).splitlines()
    try:
        headings, found, rows = _table(name, lines)
    except csv.Error as error:
        raise WhirlyError(f"{name} cannot be read as a table: {error}") from None
    rows = _one_marble_in_the_first_bowl(name, [each.casefold() for each in headings], rows)
    paths: list[MeasuredPath] = []
    for count, (time, x, y) in enumerate(found, 1):
        if time.unit not in _SECONDS:
            raise WhirlyError(f"{name}: the time is in {time.unit}; export it in seconds")
        if x.unit and y.unit and x.unit != y.unit:
            raise WhirlyError(f"{name}: x is in {x.unit} and y in {y.unit}; give both in one unit")
        frames = list(_frames(name, rows, headings, (time.number, x.number, y.number)))
        if not frames and len(found) > 1 and (paths or count < len(found)):
            continue  # a series that was added in the tracker, and never marked
        label = name if len(found) == 1 else f"{name}, marble {count}"
        in_seconds = np.reshape(frames, (-1, 3)) * (_SECONDS[time.unit], 1, 1)
        paths.append(path_from_rows(label, in_seconds, x.unit or y.unit))
    return paths


def path_from_rows(name: str, rows: ArrayLike, unit: str | None = None) -> MeasuredPath:
    """From rows of time, x and y in any order. A row with a NaN is a missed frame."""
    try:
        table = np.array(rows, dtype=np.float64)
    except (TypeError, ValueError):
        table = np.empty(0)
    if table.ndim != 2 or table.shape[1] != 3:
        raise WhirlyError(f"{name} must be a file's name, or rows of three numbers: t, x and y")
    table = np.unique(table[np.isfinite(table).all(axis=1)], axis=0)
    if len(table) < FEWEST_FRAMES:
        raise WhirlyError(
            f"{name} has too few frames with a position: {len(table)}, and a fit needs at least "
            f"{FEWEST_FRAMES}; track the marble for a few laps"
        )
    times = table[:, 0]
    if len(twice := times[1:][np.diff(times) == 0]):
        raise WhirlyError(
            f"{name} has two positions at the time {twice[0]:g}; put each run in a file of its "
            "own, and export times with three decimals or more"
        )
    if times[-1] - times[0] > LONGEST_SECONDS or np.median(np.diff(times)) >= 1:
        raise WhirlyError(
            f"{name}: the times run from {times[0]:g} to {times[-1]:g} in steps of "
            f"{np.median(np.diff(times)):g}, so their unit looks wrong; give seconds, not frames "
            f"or milliseconds, and at most {LONGEST_SECONDS} s"
        )
    return MeasuredPath(name, times, table[:, 1:], unit)


def _text(content: bytes, name: str) -> str:
    if not is_workbook(content):
        return decode(content, name).text
    sheets = [(title, text) for title, text in sheet_texts(content, name) if _holds_path(text)]
    if len(sheets) > 1:
        note = f"{name}: read only the sheet {quoted(sheets[0][0])}; to read another, save it alone"
        warnings.warn(note, WhirlyWarning, stacklevel=2)
    return sheets[0][1] if sheets else ""


def _holds_path(text: str) -> bool:
    try:
        _table("", text.splitlines()[:_HEADING_WITHIN])
    except (WhirlyError, csv.Error):
        return False
    return True


def _table(name: str, lines: list[str]) -> tuple[list[str], list[PathColumns], list[_Row]]:
    """The separator is whichever makes a line into headings or, failing that, three numbers."""
    top = lines[:_HEADING_WITHIN]
    for number, line in enumerate(top, 1):
        for separator in "\t;,| ":
            if path_columns(headings := _cells(line, separator), []):
                rows = _rows(lines, number, separator)
                # Logger Pro's text export has short names under its headings, and then units.
                return headings, path_columns(headings, [cells for _, cells in rows[:2]]), rows
    for number, line in enumerate(top):
        for separator in "\t; ,":
            cells = _cells(line.rstrip(separator), separator)
            if len(cells) == 3 and all(map(_is_number, cells)):
                bare = PathColumns(*(Column(i, None) for i in range(3)))
                return ["t", "x", "y"], [bare], _rows(lines, number, separator)
    raise WhirlyError(
        f"{name} has no columns headed t, x and y; put those headings above the time in seconds "
        "and the marble's position"
    )


def _cells(line: str, separator: str) -> list[str]:
    if separator == " ":
        return re.sub(r"\s+(?=[(\[])", "", line).split()
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]


def _rows(lines: list[str], skip: int, separator: str) -> list[_Row]:
    numbered = enumerate(lines[skip:], skip + 1)
    return [(number, _cells(line, separator)) for number, line in numbered]


def _one_marble_in_the_first_bowl(name: str, headings: list[str], rows: list[_Row]) -> list[_Row]:
    """Our own traces have a `name` column, and may have a `stage`."""
    if "stage" in headings:
        stage = headings.index("stage")
        rows = [row for row in rows if row[1][stage : stage + 1] == ["1"]]
    if "name" in headings:
        at = headings.index("name")
        counts = Counter(cells[at] for _, cells in rows if cells[at:] and cells[at])
        if (marbles := sum(count > 2 for count in counts.values())) > 1:
            raise WhirlyError(
                f"{name} follows {marbles} marbles, and a fit needs a lone one; "
                "trace a race with --marbles 1"
            )
    return rows


def _frames(
    name: str, rows: list[_Row], headings: list[str], wanted: tuple[int, int, int]
) -> Iterator[list[float]]:
    for line, cells in rows:
        if any(cells[len(headings) :]) and all(map(_is_number, cells)):
            raise WhirlyError(
                f"{name}:{line}: there are {len(cells)} cells under {len(headings)} "
                "headings; if the commas are decimal, export with tabs or semicolons between cells"
            )
        picked = [cells[i] if i < len(cells) else "" for i in wanted]
        if any(cell.casefold() in _MISSED for cell in picked):
            continue
        try:
            yield [_number(cell) for cell in picked]
        except ValueError:
            if not any(map(_is_number, picked[1:] if picked[0][:1].isalpha() else picked)):
                continue  # a row of units, a remark, or the headings again
            if picked[0][:1].isalpha() and line == max(at for at, row in rows if any(row)):
                continue  # a spreadsheet's totals
            i, cell = next(p for p in zip(wanted, picked, strict=True) if not _is_number(p[1]))
            raise WhirlyError(
                f"{name}:{line}: {headings[i]} must be a plain number, not {quoted(cell)}; "
                "correct it, or leave the cell empty for a missed frame"
            ) from None


def _number(cell: str) -> float:
    """A lone comma is decimal: no path is measured in whole thousands."""
    if grouped := _GROUPED.fullmatch(cell):
        cell = cell.replace(grouped["mark"], "")
    return read_number(cell.replace(",", "."))


def _is_number(cell: str) -> bool:
    try:
        _number(cell)
    except ValueError:
        return False
    return True
