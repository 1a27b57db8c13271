"""CSV that a spreadsheet shows as it was written."""

import re
from collections.abc import Iterable
from datetime import datetime

Cell = str | int | float | datetime | None

_MONTH = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    "|oct(ober)?|nov(ember)?|dec(ember)?"
)
# What pandas or a spreadsheet would take for something other than text, quoted or not.
_NOT_TEXT = re.compile(
    rf"""\s*(
        [-=+@'#＝＋－＠].*                              # a formula or an error
        | (na|n/a|<na>|nan|null|none|true|false|inf|infinity|1\.\#\w+)\s*
        | (?=.*\d)([\d\s.,:/%$€£¥()+-]|(?<=[\d.])[et]|[ap]m|{_MONTH})+   # a number or a date
    )""",  # noqa: RUF001
    re.IGNORECASE | re.VERBOSE,
)


def text_cell(text: str) -> str:
    """A leading apostrophe keeps a name as text. Removing one always gives the name back."""
    if _NOT_TEXT.fullmatch(text):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if re.search(r'[",;]', text) else text


def csv_bytes(rows: Iterable[Iterable[Cell]]) -> bytes:
    """Excel reads UTF-8 only after a byte-order mark. Plain ASCII is safer without one."""
    text = "".join(",".join(map(_cell, row)) + "\n" for row in rows)
    return text.encode("utf-8" if text.isascii() else "utf-8-sig", "replace")


def _cell(value: Cell) -> str:
    if isinstance(value, str):
        return text_cell(" ".join(value.splitlines()))
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds")
    return "" if value is None else str(value)
