"""What people type and YAML forbids, rewritten so that positions can be traced back."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

# Editors differ on a tab's width. It matters only where tabs meet spaces or a list's dash.
_TAB_WIDTHS = (2, 4, 8)
_TABBED_INDENT = r"(?<![^\r\n])(?: |- )*+-?\t(?:[ \t]|-[ \t])*+"
# JSON writes an emoji as two escapes, which YAML does not join.
_SURROGATE_PAIR = r"\\u([dD][89abAB][0-9a-fA-F]{2})\\u([dD][c-fC-F][0-9a-fA-F]{2})"
_TO_REWRITE = re.compile(rf"(?=[ \t\\-])(?:{_TABBED_INDENT}|{_SURROGATE_PAIR})")
# Text pasted from a web page or a word processor is spaced with these.
_ODD_SPACE = re.compile("[\u00a0\u2007\u202f\u3000\x0b\x0c]")
_SPACING = re.compile(r"(?:(?<![^\r\n])|[:,-])[^\S\r\n]+|[^\S\r\n]++(?=#)|[^\S\r\n]{2,}")
# A file copied out of Markdown may come with its fence.
_FENCE = re.compile(r"(?<![^\r\n])```[a-z]*+(?= *+(?![^\r\n]))")


@dataclass(frozen=True)
class Repaired:
    text: str
    shifts: Sequence[int] = ()  # the offset here at which each rewritten piece ends
    growths: Sequence[int] = (0,)  # how much longer than typed the text is, before and after each

    def typed_offset(self, offset: int) -> int:
        return offset - self.growths[bisect_right(self.shifts, offset)]


def repairs(text: str) -> Iterator[Repaired]:
    """Readings of `text` to try in turn. Most files have just one: themselves."""
    if "```" in text:
        text = _FENCE.sub(lambda fence: " " * len(fence[0]), text)
    if _ODD_SPACE.search(text):
        text = _SPACING.sub(lambda spacing: _ODD_SPACE.sub(" ", spacing[0]), text)
    if "\t" not in text and "\\u" not in text:
        yield Repaired(text)
        return
    for width in _TAB_WIDTHS if "\t" in text else _TAB_WIDTHS[:1]:
        yield _rewritten(text, width)


def _rewritten(text: str, tab_width: int) -> Repaired:
    shifts, growths = [], [0]

    def rewrite(found: re.Match[str]) -> str:
        if found[1]:
            character = bytes.fromhex(found[1] + found[2]).decode("utf-16-be")
            new = f"\\U{ord(character):08X}"
        else:
            new = found[0].expandtabs(tab_width)
        growths.append(growths[-1] + len(new) - len(found[0]))
        shifts.append(found.end() + growths[-1])
        return new

    return Repaired(_TO_REWRITE.sub(rewrite, text), shifts, growths)
