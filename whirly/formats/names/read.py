"""Lists of names as people type, paste or export them.

A list with one plain reading is read. Where readings differ in who is in, or in anybody's odds,
a `ListError` asks which is meant.
"""

import csv
import os
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from whirly.errors import WhirlyError
from whirly.formats.faults import place, quoted
from whirly.formats.names import headings
from whirly.formats.names.columns import column_choices, people_in
from whirly.formats.names.entries import Answers, Choices, ListError, NameList
from whirly.formats.names.identity import without_addresses
from whirly.formats.names.people import entries_of
from whirly.formats.names.rows import MOST_ROWS, Notes, cleaned
from whirly.formats.names.tables import find_tables
from whirly.formats.names.typed import WAYS, typed_tables
from whirly.formats.names.workbooks import is_workbook, workbook_text
from whirly.formats.text import MEGABYTE, NOT_TEXT, UNICODE, Source, detect_encoding, read_bytes

# The most that a race takes; held here too so that `Otter*999999999` is never multiplied out.
MOST_NAMES = 500
MOST_TICKETS = 20_000
LIST_LIMIT = 5 * MEGABYTE

# These are offered. Any other that Python knows may be named too.
_ENCODINGS = {
    "cp1252": "Western", "cp1250": "Central European", "cp1251": "Cyrillic", "gbk": "Chinese",
    "cp932": "Japanese", "cp949": "Korean", "big5": "Traditional Chinese", "cp1253": "Greek",
    "cp1254": "Turkish", "cp1255": "Hebrew", "cp1256": "Arabic", "cp1257": "Baltic",
    "cp1258": "Vietnamese", "cp874": "Thai", "mac_roman": "old Mac",
}  # fmt: skip
_UNLATIN = re.compile(r"\w{0,12}[^\0-\x7f]\w{0,12}")
_OTHER_FORMATS = {
    "JSON": r'\[?\s*\{\s*"[^"\n]*"\s*:|\[\s*(?:\[\s*)?"[^"\n]*"\s*[,\]]|\[\s*\]\s*$|\{\s*\}\s*$',
    "a web page or XML": r"(?i)<(?:\?xml|!doctype|html|table)",
    "a document": r"\{\\rtf|%PDF",
    "a file of contact cards": r"(?i)BEGIN:VCARD",
    "a chat log": r"[\d-]* ?\d\d:\d\d:\d\d\s+From ",
}


def read_list(
    path: Source,
    answers: Answers | None = None,
    *,
    encoding: str | None = None,
    most: int = MOST_NAMES,
) -> NameList:
    """Reads a text file, a CSV or a workbook, of at most `most` tickets."""
    text, notes = read_list_text(path, encoding=encoding)
    read = parse_list(text, answers, source=os.fspath(path), folder=Path(path).parent, most=most)
    return replace(read, notes=notes + read.notes)


def parse_list(
    text: str,
    answers: Answers | None = None,
    *,
    source: str = "",
    folder: Source | None = None,
    most: int = MOST_NAMES,
) -> NameList:
    """`source` names the file in messages, and pictures are looked for in `folder`."""
    text, notes, answers = cleaned(text), Notes(source), answers or Answers()
    for kind, start in _OTHER_FORMATS.items():
        if re.match(start, text.lstrip()[:1000]):
            advice = "export the names as CSV, or put one on each line"
            raise WhirlyError(f"{notes.source} is {kind}, not a list of names; {advice}")
    if len(re.findall(r"^[ \t,;]*+[^\n]", text, re.MULTILINE)) > MOST_ROWS:
        raise WhirlyError(f"{notes.source} has over {MOST_ROWS:,} rows; list fewer")
    first, *others = re.split("  +", text.lstrip()[:400].partition("\n")[0])
    if headings.says(first, f"{headings.NAMES}|{headings.PEOPLE}") and any(
        map(headings.role_of, others)
    ):
        text = re.sub("  +", "\t", text)  # the columns were lined up with spaces
    try:
        tables = find_tables(text, answers.column)
    except csv.Error:
        raise WhirlyError(
            f"{notes.source} has a quotation mark that is never closed, or a cell far too long "
            "for a name; put one name on each line"
        ) from None
    if tables[0].header and (answers.column,) not in WAYS:
        choices = column_choices(tables[0])
    else:
        tables, choices = typed_tables(text, tables[0], answers.column, notes)
    entries = entries_of(
        people_in(tables, answers, notes), answers, Path(folder or ""), most, notes
    )
    return NameList(tuple(entries), choices, tuple(notes))


def read_list_text(path: Source, *, encoding: str | None = None) -> tuple[str, tuple[str, ...]]:
    """The text, with any notes. A workbook's cells are parted by tabs."""
    name, content = os.fspath(path), read_bytes(path, limit=LIST_LIMIT)
    if is_workbook(content):
        return workbook_text(content, name)
    # A few names are too little to tell one code page from another, so only Unicode is detected.
    used = encoding or detect_encoding(content, UNICODE) or "utf-8"
    try:
        text = content.decode(used).lstrip("\ufeff").removesuffix("\x1a")
    except UnicodeError:
        text = "\0"
    except (LookupError, ValueError):
        raise ListError(f"no encoding is called {quoted(used)}", "encoding", {}) from None
    if not (control := NOT_TEXT.search(text)):
        return text, ()
    if not (choices := _readings(content)) and not encoding:
        where = place(name, text, control.start())
        raise WhirlyError(f"{where}: this is binary data, not text; save the list as text or xlsx")
    cause = f"is not in {encoding}" if encoding else "is not Unicode, so its alphabet must be named"
    raise ListError(f"{name} {cause}", "encoding", choices)


def _readings(content: bytes) -> Choices:
    """Each different reading of the file, with some words as they would come out."""
    readings: dict[str, str] = {}
    for encoding in _ENCODINGS:
        with suppress(UnicodeError):
            readings.setdefault(content.decode(encoding).removesuffix("\x1a"), encoding)
    return {
        (encoding,): f"{_ENCODINGS[encoding]}: {', '.join(words[:2])}"
        for text, encoding in readings.items()
        if not NOT_TEXT.search(text) and (words := _UNLATIN.findall(without_addresses(text)))
    }
