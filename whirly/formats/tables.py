"""The one writer of tables: CSV that a spreadsheet shows as it was written."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Self

from whirly.formats.atomic import holds_something, is_stream, publish, reported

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


@lru_cache(maxsize=4096)
def text_cell(text: str) -> str:
    """A leading apostrophe keeps a name as text. Removing one always gives the name back."""
    text = " ".join(text.splitlines())
    if _NOT_TEXT.fullmatch(text):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if re.search(r'[",;]', text) else text


def csv_bytes(rows: Iterable[Iterable[Cell]]) -> bytes:
    """A whole table, whose first row holds the headings."""
    lines = csv_lines(rows)
    return byte_order_mark(lines.decode()) + lines


def csv_lines(rows: Iterable[Iterable[Cell]], *, decimals: int | None = None) -> bytes:
    """Some rows of a table that is written a piece at a time."""
    number = "" if decimals is None else f"z.{decimals}f"
    text = "".join(",".join([_cell(value, number) for value in row]) + "\n" for row in rows)
    return text.encode(errors="replace")


def byte_order_mark(*texts: str) -> bytes:
    """Excel reads UTF-8 only after this mark. A table of plain ASCII is safer without one."""
    return b"" if all(map(str.isascii, texts)) else "\ufeff".encode()


class TableFile:
    """A table that grows during a batch. Its rows go to a draft, so an older table stays as it is.

    `texts` are the names that the rows will hold, which decide on the byte-order mark.
    """

    def __init__(self, path: Path, texts: Iterable[str] = ()) -> None:
        self.path = path
        with reported(path):
            linked = path.resolve() if path.is_symlink() else path
            self.draft = path if is_stream(path) else Path(f"{linked}.part")
        self._mark, self._headed = byte_order_mark(*texts), False

    def __enter__(self) -> Self:
        with reported(self.draft):
            self._file = self.draft.open("wb")
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(OSError):
            self._file.close()
            if not self._headed and self.draft != self.path:
                self.draft.unlink()

    def add(self, rows: Iterable[Mapping[str, Cell]]) -> None:
        """The keys of the first row become the headings."""
        with reported(self.draft):
            for row in rows:
                if not self._headed:
                    self._file.write(self._mark + csv_lines([row]))
                    self._headed = True
                self._file.write(csv_lines([row.values()]))
            self._file.flush()

    def finish(self, *, complete: bool) -> Path:
        """Returns where the rows are. An incomplete table never replaces an older one."""
        with reported(self.path):
            self._file.close()
            if self.draft == self.path or (not complete and holds_something(self.path)):
                return self.draft
            return publish(self.draft, self.path)


def _cell(value: Cell, number: str) -> str:
    if isinstance(value, float):
        return format(value, number)
    if isinstance(value, str):
        return text_cell(value)
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds")
    return "" if value is None else str(value)
