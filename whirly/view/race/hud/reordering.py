"""A list changing its order with no row ever over another."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Literal, NamedTuple


class Move(NamedTuple):
    """A row keeps its place among the others, or shuts where it was and opens where it goes."""

    row: int
    kind: Literal["stays", "shuts", "opens"]


def shares(progress: float) -> dict[str, float]:
    """Each kind's height, in rows. Those of a list's moves always add up to its length."""
    return {"stays": 1.0, "shuts": 1 - progress, "opens": progress}


def moves(before: Sequence[int], after: Sequence[int]) -> list[Move]:
    """From top to bottom."""
    found = []
    for change, a, b, c, d in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if change == "equal":
            found += [Move(row, "stays") for row in after[c:d]]
        else:
            found += [Move(row, "opens") for row in after[c:d]]
            found += [Move(row, "shuts") for row in before[a:b]]
    return found
