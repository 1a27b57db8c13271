"""Cells that say how a marble looks."""

import re
import unicodedata

_LONGEST_EMOJI = 16  # a couple with skin tones takes ten code points


def colour_of(cell: str) -> str | None:
    """A CSS colour's name or `#rrggbb`, from those, `Light Blue`, `1E90FF` or `rgb(0,0,0)`."""
    from PIL import ImageColor

    word = "".join(cell.casefold().split())
    if word in ImageColor.colormap:
        return word
    try:
        colour = ImageColor.getrgb(f"#{word}" if re.fullmatch("[0-9a-f]{6}", word) else word)
    except ValueError:
        return None
    return "#{:02x}{:02x}{:02x}".format(*colour) if max(colour) < 256 else None


def is_emoji(text: str) -> bool:
    """Symbols, and what joins or varies them, with no letters."""
    if not 0 < len(text) <= _LONGEST_EMOJI:
        return False
    if text.endswith(("\ufe0f", "\u20e3")) and len(text) <= 3:
        return True
    # Emoji newer than Python's tables are "Cn", unassigned.
    kinds = [unicodedata.category(character) for character in text]
    return kinds[0] in ("So", "Cn") and set(kinds) <= {"So", "Sk", "Sm", "Cn", "Cf", "Mn"}
