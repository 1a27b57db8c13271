"""Two people's changes to one text, put together."""

from difflib import SequenceMatcher
from itertools import pairwise

# The lines from start to end of the original, and what takes their place.
_Change = tuple[int, int, tuple[str, ...]]


def merged(original: str, mine: str, theirs: str) -> str | None:
    """None if the two change the same line, or add lines at the same place."""
    lines = original.splitlines(keepends=True)
    changes = sorted(_changes(lines, mine) | _changes(lines, theirs))
    if any(
        later[0] < earlier[1] or later[:2] == earlier[:2] for earlier, later in pairwise(changes)
    ):
        return None
    for start, end, new in reversed(changes):
        lines[start:end] = new
    return "".join(lines)


def _changes(original: list[str], text: str) -> set[_Change]:
    lines = text.splitlines(keepends=True)
    steps = SequenceMatcher(None, original, lines).get_opcodes()
    return {(i, j, tuple(lines[k:m])) for kind, i, j, k, m in steps if kind != "equal"}
