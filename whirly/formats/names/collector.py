"""Entries as they are found, each checked, with the doubts that arise on the way."""

import re
from pathlib import Path

from whirly.errors import WhirlyError
from whirly.formats.faults import quoted
from whirly.formats.names.entries import Column, Entry, NameList, Note, Option
from whirly.formats.names.looks import colour_of, is_emoji
from whirly.formats.names.pictures import picture_fault
from whirly.formats.names.rows import tidy

LONGEST_NAME = 200

_COUNT = re.compile(r"[*×\uff0a]\s*+([-+−]?\d[\d.,]*+)$")
_SHEET_ERROR = re.compile(r"#(?:N/A|NAME\?|(?:DIV/0|REF|VALUE|NUM|NULL|SPILL|CALC)!)")
_WHOLE = re.compile(r"[*×x]? ?(\d{1,100})(?:[.,]0{1,2})?")
# Other marble racers take `Ann/5` for a weight, before or after the count.
_WEIGHT = re.compile(r"(?:[^\d\s/]\s*+|\*\d++)(/\d++)(?:\*\d++)?$")
_COUNT_THEN_WEIGHT = re.compile(r"\*\d++/\d++$")
_TIMES = re.compile(r"\s[xX](\d++)$")


class Collector:
    def __init__(self, source: str, folder: Path, most: int, unit: str) -> None:
        self.source = source or "The list"
        self.most = most
        self.columns: tuple[Column, ...] = ()
        self.column: str | None = None
        self._place = f"{source}:" if source else "Line "
        self._folder, self._unit = folder, unit
        self._entries: list[Entry] = []
        self._tickets = 0
        self._notes: dict[str, tuple[str, Option | None, int]] = {}
        self._weight = ""
        self._teams: dict[str, str] = {}
        self._picture_faults: dict[Path, str | None] = {}

    def where(self, line: int) -> str:
        return f"{self._place}{line}"

    def error(self, line: int, message: str) -> WhirlyError:
        return WhirlyError(f"{self.where(line)}: {message}")

    def too_many(self, line: int) -> WhirlyError:
        return self.error(line, f"this makes over {self.most:,} {self._unit}; list fewer")

    def note(self, kind: str, line: int, text: str, option: Option | None = None) -> None:
        """Only the first doubt of a `kind` is spelt out; the rest are counted."""
        first, option, count = self._notes.get(kind, (f"{self.where(line)}: {text}", option, 0))
        self._notes[kind] = first, option, count + 1

    def add(
        self,
        line: int,
        name: str,
        *,
        tickets: str = "",
        team: str = "",
        colour: str = "",
        emoji: str = "",
        picture: str = "",
    ) -> None:
        """Each is a cell as it was written."""
        if max(len(name), len(team)) > LONGEST_NAME:
            raise self.error(
                line, f"a name may have {LONGEST_NAME} characters at most; put one on each line"
            )
        if _SHEET_ERROR.fullmatch(name):
            self.note("error", line, f"{name} is a spreadsheet's error, and is left out")
            return
        if _SHEET_ERROR.fullmatch(team):
            self.note("team error", line, f"{team} is a spreadsheet's error, and counts as no team")
            team = ""
        name, count = self._counted(line, tidy(name), tickets)
        if not count:
            self.note("none", line, f"{quoted(name)} has 0 tickets, and is left out")
            return
        self._tickets += count
        if self._tickets > self.most:
            raise self.too_many(line)
        if is_emoji(picture):
            emoji, picture = emoji or picture, ""
        team = self._teams.setdefault(team.casefold(), team)  # as it was first spelt
        looks = self._colour(line, colour), self._emoji(line, emoji), self._picture(line, picture)
        self._entries.append(Entry(name, count, team or None, *looks))

    def result(self) -> NameList:
        if not self._entries:
            raise WhirlyError(f"{self.source} has no names in it; put one name on each line")
        notes = tuple(
            Note(
                text + f" (and {count - 1:,} more like it)" * (count > 1),
                option,
                tuple(c for c in self.columns if c.key != self.column) if option else (),
            )
            for text, option, count in self._notes.values()
        )
        return NameList(tuple(self._entries), self.columns, self.column, notes)

    def _counted(self, line: int, cell: str, tickets: str) -> tuple[str, int]:
        self._doubt_suffix(line, cell)
        if repeated := _COUNT.search(cell):
            name, count = cell[: repeated.start()].strip(), repeated[1]
            if not name:
                raise self.error(line, f"{cell!r} needs a name before the count, as in Ann*3")
            if not count.isdecimal() or int(count) < 1:
                raise self.error(
                    line, f"{name!r} needs a whole number of {self._unit} from 1, not {count}"
                )
            if tickets:
                raise self.error(line, f"{cell!r} has a count, and tickets too; keep only one")
            return name, int(count)
        if not (whole := _WHOLE.fullmatch(tickets or "1")):
            raise self.error(
                line,
                f"{quoted(cell)} needs a whole number of tickets, in digits alone, "
                f"not {quoted(tickets)}",
            )
        return cell, int(whole[1])

    def _doubt_suffix(self, line: int, cell: str) -> None:
        if weight := _WEIGHT.search(cell):
            doubt = (
                f"{weight[1]} in {quoted(cell)} means nothing here, since all marbles weigh the "
                "same; for more chances give more marbles, as in Ann*5"
            )
            self._weight = self._weight or f"{self.where(line)}: {doubt}"
            if _COUNT_THEN_WEIGHT.search(cell):
                raise WhirlyError(self._weight)
            self.note("weight", line, doubt)
        elif times := _TIMES.search(cell):
            self.note("x", line, f"took {quoted(cell)} for a name; a count is written *{times[1]}")

    def _colour(self, line: int, cell: str) -> str | None:
        colour = colour_of(cell) if cell else None
        if cell and not colour:
            advice = "use a name such as teal, or #1e90ff"
            self.note("colour", line, f"{quoted(cell)} is not a colour, and is ignored; {advice}")
        return colour

    def _emoji(self, line: int, cell: str) -> str | None:
        if cell and not is_emoji(cell):
            self.note("emoji", line, f"{quoted(cell)} is not an emoji, and is ignored")
            return None
        return cell or None

    def _picture(self, line: int, cell: str) -> str | None:
        if not cell:
            return None
        path = (self._folder / cell.replace("\\", "/")).absolute()
        if path not in self._picture_faults:
            online = "is on the web; save it beside the list" if "://" in cell else None
            self._picture_faults[path] = online or picture_fault(path)
        if fault := self._picture_faults[path]:
            self.note("picture", line, f"the picture {cell[:120]!r} is not shown: it {fault}")
            return None
        return str(path)
