"""The files that a batch keeps as it runs: the CSV table, and the journal beside it.

The journal is the only source for a resumed batch, which writes the table afresh from it. So a
kill at any moment can cost no more than the races not yet written.
"""

import os
import shutil
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Self

from whirly.errors import WhirlyError, WhirlyWarning
from whirly.files.atomic import is_stream, reported, write_file
from whirly.files.records import Record
from whirly.lab.fairness.journal import JournalLines, check_same_batch, read_header
from whirly.lab.fairness.plan import FairnessPlan
from whirly.lab.fairness.table import Table
from whirly.racing.result import RaceResult


class OutputFiles:
    """An older table stays as it is until the batch is complete: the rows go to a draft."""

    def __init__(self, csv: Path) -> None:
        with reported(csv):
            self._streaming = is_stream(csv)  # A pipe or a device has no journal.
            linked = csv.is_symlink() and not self._streaming
            self._csv = Path(os.path.realpath(csv)) if linked else csv
        self._draft = Path(f"{self._csv}.part")
        self.journal = Path(f"{self._csv}.journal")
        self.table = self._csv if self._streaming else self._draft  # where the rows are now
        self._files = ExitStack()
        self._journal_file: IO[bytes] | None = None
        self._races = 0

    @property
    def paths(self) -> tuple[Path, ...]:
        return (self._csv,) if self._streaming else (self._csv, self.journal, self._draft)

    @property
    def resumable(self) -> bool:
        return self._journal_file is not None

    def earlier_batch(self) -> Record:
        if not self.journal.is_file():
            raise WhirlyError(
                f"there is no journal {self.journal} to resume from; run without --resume to start"
            )
        return read_header(self.journal)

    def begin(self, plan: FairnessPlan) -> None:
        self._rows, self._lines = Table(plan.field), JournalLines(plan)
        if self._streaming:
            self._start_table()
            return
        self._set_aside_unfinished_journal()
        # First, because a draft is what tells a resumed batch that the table is not its own.
        self._start_table()
        write_file(self.journal, self._lines.header())
        self._open_journal().seek(0, 2)
        if not self._csv.exists() or not self._csv.stat().st_size:
            self._publish()

    def resume(self, plan: FairnessPlan) -> Iterator[RaceResult]:
        """The races already run. New ones may be added once these have all been taken."""
        check_same_batch(self.journal, plan)
        self._rows, self._lines = Table(plan.field), JournalLines(plan)
        journal = self._open_journal()
        own_table = not self._draft.exists() or not self._csv.exists()
        self._start_table()
        with reported(self.table):
            for race in self._lines.races(journal):
                self._races += 1
                self._table_file.write(self._rows.rows(self._races, race))
                yield race
            journal.truncate()
        if own_table:
            self._publish()

    def add(self, races: Sequence[RaceResult]) -> None:
        numbered = list(enumerate(races, self._races + 1))
        if self._journal_file:
            with reported(self.journal):
                self._journal_file.write(b"".join(self._lines.line(*each) for each in numbered))
                self._journal_file.flush()
        with reported(self.table):
            self._table_file.write(b"".join(self._rows.rows(*each) for each in numbered))
            self._table_file.flush()
        self._races += len(races)

    def complete(self) -> None:
        if self.table == self._draft:
            self._publish()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        # Everything was flushed, or has failed once already and been reported.
        with suppress(OSError):
            self._files.close()

    def _start_table(self) -> None:
        with reported(self.table):
            self._table_file = self._files.enter_context(self.table.open("wb"))
            self._table_file.write(self._rows.header())
            self._table_file.flush()

    def _publish(self) -> None:
        """Windows cannot rename an open file."""
        with reported(self._csv):
            self._table_file.close()
            if self._csv.exists():
                shutil.copymode(self._csv, self._draft)
            self.table = self._draft.replace(self._csv)
            self._table_file = self._files.enter_context(self.table.open("ab"))

    def _open_journal(self) -> IO[bytes]:
        self._journal_file = self._files.enter_context(_locked(self.journal))
        return self._journal_file

    def _set_aside_unfinished_journal(self) -> None:
        if not self.journal.exists():
            return
        with _locked(self.journal) as file:
            done = sum(1 for _ in file) - 1
        with suppress(WhirlyError):
            if done in (0, read_header(self.journal)["options"]["races"]):
                return
        kept = self.journal.replace(f"{self.journal}.old")
        warnings.warn(
            f"starting again without --resume; the unfinished journal is kept as {kept}",
            WhirlyWarning,
            stacklevel=2,
        )


@contextmanager
def _locked(journal: Path) -> Iterator[IO[bytes]]:
    with journal.open("rb+") as file:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise WhirlyError(f"another batch is still writing {journal}") from None
            except OSError:
                pass  # Some network file systems have no locks.
        yield file
