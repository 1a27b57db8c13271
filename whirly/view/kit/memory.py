"""Keeping the window's memory small, and its clearing up out of the frames that are watched."""

import ctypes
import gc
import sys

# glibc's `mallopt` settings, each with its value in bytes.
_TRIM_THRESHOLD, _MMAP_THRESHOLD = (-1, 8 * 2**20), (-3, 4 * 2**20)


def give_back() -> None:
    """glibc keeps the gaps between live blocks, which come to 80 MB after a dozen races.

    It is also told to keep large pictures apart from small blocks, and so can return each at once.
    """
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "malloc_trim"):
        libc.mallopt(*_TRIM_THRESHOLD)
        libc.mallopt(*_MMAP_THRESHOLD)
        libc.malloc_trim(0)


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
