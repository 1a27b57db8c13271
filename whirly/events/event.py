"""What draws and seasons share: rounds of heats, each dealt when the one before is over."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, TypeVar

from whirly.events.heat import Heat, Raced, Racer, run_heat
from whirly.events.trust import CHOSEN_SEED, Seeding
from whirly.racing.build import EngineSpan
from whirly.seeds import Stream, child_seed
from whirly.store.verification import HOLDS

T = TypeVar("T")


class Event:
    """`heats` are those dealt so far, and `raced` holds the results of the first of them."""

    kind: ClassVar[str]

    def __init__(self, fingerprint: str, seeding: Seeding, track_marks: Sequence[str]) -> None:
        self.fingerprint, self.seeding = fingerprint, seeding
        self.marks = (*[CHOSEN_SEED] * seeding.chosen, *track_marks)
        self.earlier_engines: tuple[EngineSpan, ...] = ()
        self.verification = HOLDS  # until a stored event's check says otherwise
        self.heats: list[Heat] = []
        self.raced: list[Raced] = []

    @property
    def shown_marks(self) -> tuple[str, ...]:
        """Its own marks, and the answer of its record's check."""
        return (*self.marks, *self.verification.marks)

    @property
    def is_changed(self) -> bool:
        return self.verification.outcome == "changed"

    @property
    def waiting(self) -> list[Heat]:
        """The rest of the present round. No heat in it depends on another."""
        return self.heats[len(self.raced) :]

    @property
    def is_over(self) -> bool:
        return not self.waiting

    @property
    def marbles_dealt(self) -> int:
        return sum(len(heat.field.entrants) for heat in self.heats)

    def add(self, raced: Raced) -> None:
        """The result of the first heat that is waiting."""
        self.heats[len(self.raced)] = raced.heat
        self.raced.append(raced)
        if not self.waiting:
            self.heats += self._next_round()

    def run(self, race: Racer) -> Iterator[Raced]:
        while self.waiting:
            self.add(run_heat(self.waiting[0], race))
            yield self.raced[-1]

    def _next_round(self) -> list[Heat]:
        """Empty when the event is decided."""
        raise NotImplementedError

    @property
    def _rounds(self) -> int:
        return self.heats[-1].round if self.heats else 0

    @property
    def _last_round(self) -> list[Raced]:
        return [raced for raced in self.raced if raced.heat.round == self._rounds]

    def _heat_seed(self, number_in_round: int) -> int:
        return child_seed(self.seeding.seed, Stream.HEATS, len(self.heats) + number_in_round)


def even_sizes(total: int, parts: int) -> list[int]:
    return [total // parts + (part < total % parts) for part in range(parts)]


def split(items: Sequence[T], sizes: Sequence[int]) -> list[Sequence[T]]:
    parts, start = [], 0
    for size in sizes:
        parts.append(items[start : start + size])
        start += size
    return parts
