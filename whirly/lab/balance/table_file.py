"""The CSV table of a batch of games."""

import csv
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Self

from whirly.formats.atomic import holds_something, is_stream, publish, reported
from whirly.formats.records import Record


class TableFile:
    """An older table stays as it is until the batch is complete: the rows go to a draft."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with reported(path):
            linked = path.resolve() if path.is_symlink() else path
            self.draft = path if is_stream(path) else Path(f"{linked}.part")
        self._headed = False

    def __enter__(self) -> Self:
        with reported(self.draft):
            self._file = self.draft.open("w", encoding="utf-8", newline="")
        self._writer = csv.writer(self._file)
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(OSError):
            self._file.close()
            if not self._headed and self.draft != self.path:
                self.draft.unlink()

    def add(self, rows: Iterable[Record]) -> None:
        with reported(self.draft):
            for row in rows:
                self._writer.writerows([row.values()] if self._headed else [row, row.values()])
                self._headed = True

    def finish(self, *, complete: bool) -> Path:
        """Returns where the rows are."""
        with reported(self.path):
            self._file.close()
            if self.draft == self.path or (not complete and holds_something(self.path)):
                return self.draft
            return publish(self.draft, self.path)
