"""The files that a batch keeps as it runs: the CSV table, and the journal beside it.

The journal is the only source for a resumed batch, which writes the table afresh from it. So a
kill at any moment can cost no more than the races not yet written.
"""

import os
import warnings
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Self

from whirly.errors import WhirlyError, WhirlyWarning
from whirly.formats.atomic import holds_something, is_stream, publish, reported, write_file
from whirly.lab.batches import uninterrupted
from whirly.lab.fairness.journal import (
    END_LINE,
    JournalHeader,
    JournalLines,
    header_line,
    read_header,
)
from whirly.lab.fairness.plan import FairnessPlan
from whirly.lab.fairness.run import FairnessBatch
from whirly.lab.fairness.table import Table
from whirly.lab.tally import Trial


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

    def earlier_batch(self) -> JournalHeader:
        if not self.journal.is_file():
            raise WhirlyError(
                f"there is no journal {self.journal} to resume from; run without --resume to start"
            )
        return read_header(self.journal)

    def begin(self, plans: Sequence[FairnessPlan]) -> None:
        self._rows = Table([plan.field for plan in plans])
        if self._streaming:
            self._start_table()
            return
        self._set_aside_unfinished_journal()
        # First, because a draft is what tells a resumed batch that the table is not its own.
        self._start_table()
        write_file(self.journal, header_line(plans))
        self._open_journal().seek(0, 2)
        if not holds_something(self._csv):
            self._publish()

    def resume(self, batches: Sequence[FairnessBatch]) -> None:
        """Give the batches the races already run. The journal changes only if more are added."""
        self._rows = Table([batch.plan.field for batch in batches])
        journal = self._open_journal()
        journal.readline()
        own_table = not self._draft.exists() or not self._csv.exists()
        self._start_table()
        with reported(self.table):
            for batch in batches:
                lines = JournalLines(batch.plan.field)
                while not batch.finished and (trial := lines.read(self._races + 1, journal)):
                    self._races += 1
                    with uninterrupted():
                        batch.add(trial)
                    self._table_file.write(self._rows.rows(batch.tally.races, trial.result))
            self._table_file.flush()
        if own_table:
            self._publish()

    def add(self, batch: FairnessBatch, trials: Sequence[Trial]) -> None:
        """The batch's latest races."""
        lines = JournalLines(batch.plan.field)
        self._append(b"".join(lines.line(*each) for each in enumerate(trials, self._races + 1)))
        numbered = enumerate(trials, batch.tally.races - len(trials) + 1)
        with reported(self.table):
            self._table_file.write(b"".join(self._rows.rows(n, t.result) for n, t in numbered))
            self._table_file.flush()
        self._races += len(trials)

    def complete(self, *, marked: bool) -> None:
        """Only a sequential batch's journal needs to be `marked`: its count says nothing."""
        if marked:
            self._append(END_LINE)
        if self.table == self._draft:
            self._publish()

    def __enter__(self) -> Self:
        if not self._streaming:
            self._files.enter_context(_locked(self.journal))
        return self

    def __exit__(self, *_: object) -> None:
        # Everything was flushed, or has failed once already and been reported.
        with suppress(OSError):
            self._files.close()

    def _append(self, lines: bytes) -> None:
        if self._journal_file:
            with reported(self.journal):
                self._journal_file.truncate()  # whatever a kill left torn
                self._journal_file.write(lines)
                self._journal_file.flush()

    def _start_table(self) -> None:
        with reported(self.table):
            self._table_file = self._files.enter_context(self.table.open("wb"))
            self._table_file.write(self._rows.header())
            self._table_file.flush()

    def _publish(self) -> None:
        """Windows cannot rename an open file."""
        with reported(self._csv):
            self._table_file.close()
            self.table = publish(self._draft, self._csv)
            self._table_file = self._files.enter_context(self.table.open("ab"))

    def _open_journal(self) -> IO[bytes]:
        self._journal_file = self._files.enter_context(self.journal.open("rb+"))
        return self._journal_file

    def _set_aside_unfinished_journal(self) -> None:
        if not self.journal.exists():
            return
        with self.journal.open("rb") as file:
            ending = deque(enumerate(file), maxlen=1)
        done, last = ending[0] if ending else (-1, b"")
        with suppress(WhirlyError):
            planned = sum(plan.races for plan in read_header(self.journal).plans)
            if last == END_LINE or done in (0, planned):
                return
        kept = self.journal.replace(f"{self.journal}.old")
        warnings.warn(
            f"starting again without --resume; the unfinished journal is kept as {kept}",
            WhirlyWarning,
            stacklevel=2,
        )


@contextmanager
def _locked(journal: Path) -> Iterator[None]:
    """The lock is a file of its own, because a new batch replaces the journal."""
    import filelock

    lock = filelock.FileLock(path := Path(f"{journal}.lock"))
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        raise WhirlyError(f"another batch is still writing {journal}") from None
    except OSError:
        pass  # Some network file systems have no locks.
    try:
        yield
    finally:
        with suppress(OSError):  # Windows refuses, and there releasing the lock removes it.
            path.unlink()
        lock.release()
