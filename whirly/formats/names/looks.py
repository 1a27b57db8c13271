"""Cells that say how a marble looks."""

import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path

from whirly.formats.names.headings import Role
from whirly.formats.names.identity import shown
from whirly.formats.names.pictures import picture_fault
from whirly.formats.names.rows import Notes

_LONGEST_EMOJI = 16  # a couple with skin tones takes ten code points


def looks_of(
    cells: Mapping[Role, str], line: int, folder: Path, faults: dict[Path, str | None], notes: Notes
) -> tuple[str | None, str | None, str | None]:
    """A row's colour, emoji and picture. `faults` remembers the pictures that were opened."""
    word, emoji, picture = cells.get("colour"), cells.get("emoji"), cells.get("picture")
    if picture and is_emoji(picture):
        emoji, picture = emoji or picture, None
    colour = _colour_of(word) if word else None
    if word and not colour:
        advice = "use a name such as teal, or #1e90ff"
        notes.add("colour", line, f"{shown(word)} is not a colour, and is ignored; {advice}")
    if emoji and not is_emoji(emoji):
        notes.add("emoji", line, f"{shown(emoji)} is not an emoji, and is ignored")
        emoji = None
    if picture:
        path = (folder / picture.replace("\\", "/")).absolute()
        if path not in faults:
            online = "is on the web; save it beside the list" if "://" in picture else None
            faults[path] = online or picture_fault(path)
        if faults[path]:
            fault = f"the picture {shown(picture)} is not shown: it {faults[path]}"
            notes.add("picture", line, fault)
        picture = None if faults[path] else str(path)
    return colour, emoji or None, picture or None


def _colour_of(cell: str) -> str | None:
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
