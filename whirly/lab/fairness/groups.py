"""Tenths, quarters and thirds of the slots, whose win rates settle far sooner than a slot's."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from whirly.errors import WhirlyError
from whirly.words import listed

Grain = Literal["slot", "tenth", "quarter", "third"]

LARGE_FIELD = 20
_PARTS: dict[Grain, int] = {"tenth": 10, "quarter": 4, "third": 3}


@dataclass(frozen=True)
class Grouping:
    """Runs of neighbouring slots, as even as they can be. Each one's share is that of its slots."""

    grain: Grain
    spans: tuple[range, ...]  # of slots, counted from 0

    @property
    def shares(self) -> list[float]:
        return [len(span) / self.spans[-1].stop for span in self.spans]

    @property
    def names(self) -> list[str]:
        return [f"{s.start + 1}–{s.stop}" if len(s) > 1 else str(s.stop) for s in self.spans]

    @property
    def labels(self) -> list[str]:
        if self.grain == "slot":
            return [f"slot {name}" for name in self.names]
        return [
            f"the {self.grain} with slot{'s' * (len(span) > 1)} {name}"
            for span, name in zip(self.spans, self.names, strict=True)
        ]


def grouping(marbles: int, grain: Grain) -> Grouping:
    parts = min(_PARTS.get(grain, marbles), marbles)
    ends = [round(marbles * part / parts) for part in range(parts + 1)]
    return Grouping(grain, tuple(range(*pair) for pair in pairwise(ends)))


def groupings(marbles: int, by: Grain) -> dict[Grain, Grouping]:
    """Those that a batch judges, finest first: all for a large field, or else those asked for."""
    grains = list(_PARTS) if marbles >= LARGE_FIELD else asked_for(by)
    return {grain: grouping(marbles, grain) for grain in ("slot", *grains)}


def asked_for(by: Grain) -> list[Grain]:
    """The grains that must be fair. Fair slots make fair groups; fair quarters need not make fair
    thirds."""
    return ["slot"] if by == "slot" else list(_PARTS)[list(_PARTS).index(by) :]


def read_grain(text: object) -> Grain:
    grain = str(text).strip().lower().removesuffix("s")
    if grain not in ("slot", *_PARTS):
        raise WhirlyError(f"--by must be {listed(['slot', *_PARTS], 'or')}, not {text!r}")
    return grain
