"""Giving freed memory back to the operating system."""

import ctypes
import sys


def give_back() -> None:
    """glibc keeps the gaps between live blocks, which come to 80 MB after a dozen races."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
