"""One track's fairness with each of several fields, and on the tables that it may meet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Literal

from whirly.formats.records import Record
from whirly.lab.fairness.batch import FairnessBatch
from whirly.lab.fairness.departures import Departure, departures
from whirly.lab.fairness.findings import Findings
from whirly.lab.fairness.plan import FairnessPlan
from whirly.racing.build import can_race, engine

Standing = Literal["holds", "overturned", "unsettled"]


@dataclass(frozen=True)
class Retrial:
    """A field's verdict, sought again under one departure."""

    departure: Departure
    findings: Findings
    original: Findings

    @property
    def standing(self) -> Standing:
        then, now = self.original.batch.overall, self.findings.batch.overall
        if self.original.tally.sound and not self.findings.tally.sound:
            return "overturned"
        if "inconclusive" in (then, now):
            return "unsettled"
        return "holds" if then == now else "overturned"


@dataclass(frozen=True)
class FieldFindings:
    findings: Findings
    retrials: tuple[Retrial, ...] | None  # None unless they were asked for

    @property
    def fair(self) -> bool:
        return self.findings.fair and all(each.findings.fair for each in self.retrials or ())


class Survey:
    """`batches` are the fields' own, in order. `engine` is the one that raced them."""

    def __init__(
        self,
        plans: Sequence[FairnessPlan],
        *,
        real_table: bool = False,
        raced_by: Record | None = None,
    ) -> None:
        self.batches = [FairnessBatch(plan) for plan in plans]
        self.engine = raced_by or engine()
        self.can_race = can_race(self.engine)
        self.real_table = real_table
        self.departures = departures(plans) if real_table else []
        self._retrials: list[tuple[FairnessBatch, Departure, FairnessBatch]] = []

    @property
    def plans(self) -> list[FairnessPlan]:
        return [batch.plan for batch in self.batches]

    @property
    def races(self) -> int:
        return sum(batch.tally.races for batch in self.batches)

    @property
    def finished(self) -> bool:
        """The fields' own batches, that is."""
        return all(batch.finished for batch in self.batches)

    @property
    def complete(self) -> bool:
        retried = sum(again.finished for *_, again in self._retrials)
        return self.finished and retried == len(self.departures) * len(self.batches)

    def retrials(self) -> Iterator[tuple[Departure, FairnessBatch]]:
        """For the caller to run: each field under each departure, on the same seeds."""
        for batch, departure in product(self.batches, self.departures):
            again = FairnessBatch(departure.applied(batch.plan))
            self._retrials.append((batch, departure, again))
            yield departure, again

    def findings(self) -> list[FieldFindings]:
        """For each field that has raced."""
        return [self._of(batch) for batch in self.batches if batch.tally.races]

    def _of(self, batch: FairnessBatch) -> FieldFindings:
        found = Findings(batch)
        retrials = tuple(
            Retrial(departure, Findings(again), found)
            for original, departure, again in self._retrials
            if original is batch and again.tally.races
        )
        return FieldFindings(found, retrials if self.real_table else None)
