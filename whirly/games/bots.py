"""Who chooses for a seat that has no person in it."""

from collections.abc import Sequence
from typing import Protocol, TypeVar, runtime_checkable

import numpy as np

LEVELS = ("random", "casual", "expert")

ViewT_contra = TypeVar("ViewT_contra", contravariant=True)
MoveT = TypeVar("MoveT")


@runtime_checkable
class Bot(Protocol[ViewT_contra, MoveT]):
    """Any object with this one method can play either game."""

    def choose(self, view: ViewT_contra, moves: Sequence[MoveT], /) -> MoveT:
        """Return one of `moves`. `view` is all that this seat's player can see."""


def choose_at_random(view: object, moves: Sequence[MoveT], rng: np.random.Generator) -> MoveT:
    return moves[int(rng.integers(len(moves)))]
