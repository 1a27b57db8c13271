"""Every random number descends from one seed, through a stream of its own."""

import operator
import secrets
from enum import IntEnum

import numpy as np

from whirly.checks import is_whole
from whirly.errors import WhirlyError

# Fifteen digits survive a JSON reader's doubles and a spreadsheet's cells.
SEED_LIMIT = 10**15
DRAWN_SEED_LIMIT = 10**9


class Stream(IntEnum):
    """The numbers are part of every stored result: add to them, never change them."""

    LAUNCHER = 0
    TOLERANCES = 1
    TAPS = 2  # of engine 1
    DECK = 3
    DICE = 4
    BOTS = 5
    RACES = 6
    GAMES = 7
    LOTS = 8
    SEARCH = 9
    CONFIRMATION = 10
    POUR = 11
    HEATS = 12
    TICKETS = 13
    SCREENING = 14
    FORKS = 15


def settle_seed(seed: int | None) -> int:
    """The given seed once checked, or a fresh one that is short enough to read out."""
    if seed is None:
        return secrets.randbelow(DRAWN_SEED_LIMIT)
    if not is_whole(seed) or not 0 <= seed < SEED_LIMIT:
        raise WhirlyError(f"the seed must be a whole number of at most 15 digits, not {seed!r}")
    return operator.index(seed)


def generator(seed: int, stream: Stream, *key: int) -> np.random.Generator:
    return np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(int(stream), *key)))


def child_seed(seed: int, stream: Stream, *key: int) -> int:
    """A seed for one part of a larger job, such as race number `key` of a batch."""
    sequence = np.random.SeedSequence(seed, spawn_key=(int(stream), *key))
    return int(sequence.generate_state(1, np.uint64)[0]) % SEED_LIMIT
