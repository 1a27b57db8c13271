"""Lists of names as people type, paste or export them: one name a line, `Ann*3` for three."""

import os
import re
import unicodedata
import warnings
from collections.abc import Iterator

from whirly.errors import WhirlyError, WhirlyWarning
from whirly.files.text import Source, read_text_file

# The most that a race takes; held here too so that `Ann*999999999` is never multiplied out.
MOST_NAMES = 500
LONGEST_NAME = 200

_HEADINGS = {
    "name", "names", "full name", "first name", "player", "players", "participant",
    "participants", "entrant", "entrants",
}  # fmt: skip
_LINE_END = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u2060\ufeff\ud800-\udfff]")
_QUOTED = r'"((?:[^"]|"")*+)"'
# A spreadsheet quotes a cell that holds a comma, a quote or a line break, and pads short rows.
_QUOTED_ROW = re.compile(rf"[ \t,;]*+{_QUOTED}[ \t,;]*+(?:\n|\Z)")
_QUOTED_COLUMNS = re.compile(rf"^{_QUOTED}[,;]|[,;]{_QUOTED}$")
_NOT_A_ROW = re.compile(r"sep=.?|```\w*")  # Excel's hint, or a fence copied from a chat
_COUNT = re.compile(r"[*×\uff0a]\s*+([-+−]?\d[\d.,]*+)$")


def read_names(path: Source) -> list[str]:
    return parse_names(read_name_text(path), source=os.fspath(path))


def read_name_text(path: Source) -> str:
    """Western names are mostly plain letters; if these are not, the code page is another one."""
    file, name = read_text_file(path), os.fspath(path)
    letters = re.sub(r"[\s\d*,;\"]", "", file.text)
    foreign = sum(not letter.isascii() for letter in letters)
    if file.encoding != "cp1252" or foreign <= max(len(letters) / 2, 3):
        return file.text
    cyrillic = file.text.encode("cp1252").decode("cp1251", "replace")
    words = re.findall(r"[^\x00-\x7f]+", cyrillic)
    if all(re.fullmatch("[\u0400-\u042f\u0490]?[\u0430-\u045f\u0491]*", word) for word in words):
        _warn(f"{name}: read as Windows Cyrillic; if the names look wrong, save it as UTF-8")
        return cyrillic
    raise WhirlyError(f"{name}: cannot tell which alphabet this is in; save the file as UTF-8")


def parse_names(text: str, *, source: str = "") -> list[str]:
    """One entry for each marble, in the order listed. `source` names the file in messages."""
    rows = [(f"{source}:{line}" if source else f"Line {line}", cell) for line, cell in _rows(text)]
    if len(rows) > 1 and rows[0][1].casefold().rstrip(":") in _HEADINGS:
        where, heading = rows.pop(0)
        _warn(f"{where}: took {heading!r} for a heading; write {heading}*1 if it is a name")
    elif late := [row for row in rows[1:5] if row[1].casefold().rstrip(":") in _HEADINGS]:
        _warn(f"{late[0][0]}: {late[0][1]!r} will race; if it is a heading, delete down to it")
    names: list[str] = []
    for where, cell in rows:
        name, count = _entry(cell, where)
        if len(names) + count > MOST_NAMES:
            raise WhirlyError(f"{where}: this makes over {MOST_NAMES} marbles; list fewer")
        names += [name] * count
    if not names:
        raise WhirlyError(f"{source or 'The list'} has no names in it; put one name on each line")
    if all(re.search("[,;]" if len(rows) == 1 else r";|,(\S| *\d)", cell) for _, cell in rows):
        _warn(f"{rows[0][0]}: took {rows[0][1]!r} for one name; give each name a line of its own")
    return names


def _rows(text: str) -> Iterator[tuple[int, str]]:
    """Each cell that is not blank, with its line; at most two more than a race can take."""
    text = _INVISIBLE.sub("", _LINE_END.sub("\n", text))
    position, line, found = 0, 1, 0
    while position < len(text) and found < MOST_NAMES + 2:
        if quoted := _QUOTED_ROW.match(text, position):
            cell, end = " ".join(quoted[1].replace('""', '"').split()), quoted.end()
        else:
            end = text.find("\n", position) + 1 or len(text)
            cell = text[position:end].strip().strip(",; \t")
        if cell and not _NOT_A_ROW.fullmatch(cell):
            found += 1
            yield line, cell
        line += text.count("\n", position, end)
        position = end


def _entry(cell: str, where: str) -> tuple[str, int]:
    if len(cell) > LONGEST_NAME:
        raise WhirlyError(
            f"{where}: a name may have {LONGEST_NAME} characters at most; put one on each line"
        )
    name, count = cell, "1"
    if repeated := _COUNT.search(cell):
        name, count = cell[: repeated.start()].strip(), repeated[1]
    if "\t" in name or _QUOTED_COLUMNS.search(name):
        raise WhirlyError(f"{where}: {cell!r} has several columns; keep only the column of names")
    if not name:
        raise WhirlyError(f"{where}: {cell!r} needs a name before the count, as in Ann*3")
    if not count.isdecimal() or int(count) < 1:
        raise WhirlyError(f"{where}: {name!r} needs a whole number of marbles from 1, not {count}")
    return unicodedata.normalize("NFC", " ".join(name.split())), int(count)


def _warn(message: str) -> None:
    warnings.warn(message, WhirlyWarning, stacklevel=3)
