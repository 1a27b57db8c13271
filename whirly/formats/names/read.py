"""Lists of names as people type, paste or export them."""

import os
import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from whirly.errors import WhirlyError
from whirly.formats.faults import quoted
from whirly.formats.names.collector import Collector
from whirly.formats.names.entries import ListError, NameList, Note
from whirly.formats.names.layout import collect
from whirly.formats.names.rows import CONTROL
from whirly.formats.names.workbooks import is_workbook, workbook_text
from whirly.formats.text import MEGABYTE, USUAL_ENCODINGS, Source, guess_encoding, read_bytes

# The most that a race takes; held here too so that `Ann*999999999` is never multiplied out.
MOST_NAMES = 500
MOST_TICKETS = 20_000
LIST_LIMIT = 5 * MEGABYTE
_UNLATIN_WORD = re.compile(rb"[\xc0-\xff]{3}")
# For a menu. Any other that Python knows may be named too.
ENCODINGS = {
    "utf-8": "Unicode",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "gbk": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "cp932": "Japanese",
    "cp949": "Korean",
    "mac_roman": "Western, old Mac",
}


class ListText(NamedTuple):
    """`encoding` is None for a workbook, whose cells are parted by tabs in `text`."""

    text: str
    encoding: str | None
    notes: tuple[Note, ...] = ()


def read_list(
    path: Source, *, column: str | None = None, encoding: str | None = None, most: int = MOST_NAMES
) -> NameList:
    """A text file, a CSV or a workbook, of at most `most` tickets."""
    file, source = read_list_text(path, encoding=encoding), os.fspath(path)
    read = parse_list(file.text, column=column, source=source, folder=Path(path).parent, most=most)
    return replace(read, notes=file.notes + read.notes)


def parse_list(
    text: str,
    *,
    column: str | None = None,
    source: str = "",
    folder: Source | None = None,
    most: int = MOST_NAMES,
) -> NameList:
    """`source` names the file in messages, and pictures are looked for in `folder`."""
    unit = "marbles" if most <= MOST_NAMES else "tickets"
    collector = Collector(source, Path(folder or ""), most, unit)
    collect(text, column, collector)
    return collector.result()


def read_list_text(path: Source, *, encoding: str | None = None) -> ListText:
    name, content = os.fspath(path), read_bytes(path, limit=LIST_LIMIT)
    if is_workbook(content):
        text, notes = workbook_text(content, name)
        return ListText(text, None, notes)
    # Offered Cyrillic for any list, chardet takes one short Western list in eight for it.
    cyrillic = ("cp1251",) if _UNLATIN_WORD.search(content) else ()
    used = encoding or guess_encoding(content, USUAL_ENCODINGS + cyrillic)
    try:
        text = content.decode(used).lstrip("\ufeff").removesuffix("\x1a")
    except UnicodeError:
        cause = f"is not in {used}" if encoding else "is not text in an encoding that can be told"
        raise ListError(f"{name} {cause}", "encoding") from None
    except (LookupError, ValueError):
        raise ListError(f"{name}: no encoding is called {quoted(used)}", "encoding") from None
    # One stray NUL can make any text pass for UTF-16, which then has no line ends.
    run_together = not encoding and b"\0" in content and b"\n" in content and "\n" not in text
    if CONTROL.search(text) or (run_together and used in ("utf-16-le", "utf-16-be")):
        if encoding:
            raise ListError(f"{name} is not in {used}", "encoding")
        raise WhirlyError(f"{name}: this is binary data, not text; save the list as text or xlsx")
    if encoding or used.startswith("utf") or text.isascii():
        return ListText(text, used)
    sample = next((word for word in text.replace(",", " ").split() if not word.isascii()), "")
    guess = f"Windows-{used[2:]} ({ENCODINGS[used]})"
    doubt = f"{name} is not Unicode, so it was read as {guess}, which gives {quoted(sample)}"
    return ListText(text, used, (Note(doubt, "encoding"),))
