"""Keeping the window's memory small, and its clearing up out of the frames that are watched."""

import ctypes
import gc
import sys


def give_back() -> None:
    """glibc keeps the gaps between live blocks, which come to 80 MB after a dozen races."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def settle() -> None:
    """Free what earlier races left in cycles, and hide the rest from the collector until `stir`.

    Going through every library's objects takes it three frames, and it would do that in mid-race.
    """
    stir()
    gc.collect()
    gc.freeze()
    give_back()


def stir() -> None:
    gc.unfreeze()
