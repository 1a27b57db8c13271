"""Finding a font on this machine for letters that the shipped fonts lack."""

import unicodedata
from collections.abc import Iterator
from functools import cache

import pygame

# Tried before the others: the broad, plain faces of Linux, Windows and macOS.
_PREFERRED = (
    "notosanscjksc", "notosanscjkjp", "microsoftyahei", "yugothic", "malgungothic", "pingfang",
    "hiraginosans", "applesdgothicneo", "dejavusans", "segoeui", "nirmala", "leelawadee",
    "geezapro", "kohinoor", "thonburi", "arialunicode", "notosans",
)  # fmt: skip


def candidates(character: str, *, bold: bool, emoji: bool) -> Iterator[str]:
    """Every font's path, the likeliest to suit `character` first."""
    script = "" if emoji else unicodedata.name(character, "?").split()[0].lower()
    made_for_it = (f"notosans{script}ui", f"notosans{script}")
    names = _names()
    first = [name for name in names if name in made_for_it or (emoji and "emoji" in name)]
    first.sort(key=lambda name: ("color" not in name, not name.endswith("ui")))
    return filter(None, (_path(name, bold) for name in (*first, *names)))


@cache
def _names() -> tuple[str, ...]:
    def preference(name: str) -> tuple[int, str]:
        matches = (rank for rank, start in enumerate(_PREFERRED) if name.startswith(start))
        return next(matches, len(_PREFERRED)), name

    names = (name for name in pygame.font.get_fonts() if "lastresort" not in name)
    return tuple(sorted(names, key=preference))


@cache
def _path(name: str, bold: bool) -> str | None:
    return pygame.font.match_font(name, bold=bold)
