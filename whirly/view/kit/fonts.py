"""Lines of text in pixels. Each character comes from the first font that has it."""

import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby

import font_fredoka_one
import font_source_sans_pro
import pygame
import pygame.freetype

from whirly.view.kit.sprites import blank, cached
from whirly.view.kit.theme import Colour, Face

_SANS = font_source_sans_pro.font_files_ttf
_SHIPPED: dict[Face, tuple[str, ...]] = {
    "display": (font_fredoka_one.font_files["FredokaOne"], _SANS["SourceSansProBold"]),
    "regular": (_SANS["SourceSansPro"],),
    "bold": (_SANS["SourceSansProSemibold"],),
}
# Tried before the other system fonts: the broad, plain faces of Linux, Windows and macOS.
_PREFERRED = (
    "notosanscjksc", "notosanscjkjp", "microsoftyahei", "yugothic", "malgungothic", "pingfang",
    "hiraginosans", "applesdgothicneo", "dejavusans", "segoeui", "arialunicode", "notosans",
)  # fmt: skip
_LONGEST_LINE = 600


def width(text: str, face: Face, size: int) -> int:
    return _width(text[:_LONGEST_LINE], face, size)


@cached
def render(text: str, face: Face, size: int, colour: Colour) -> pygame.Surface:
    """One line, with its capitals centred in a height that depends only on `size`."""
    w, h, times = max(width(text, face, size), 1), round(size * 1.5), _oversampling(size)
    line = blank((w * times, h * times), colour)
    baseline, x = round(size * 1.1) * times, 0
    for font, run in _runs(text[:_LONGEST_LINE], face, size * times):
        advance = font.size(run)[0]
        if advance:
            line.blit(font.render(run, True, colour[:3]), (x, baseline - font.get_ascent()))
        x += advance
    return pygame.transform.smoothscale(line, (w, h)) if times > 1 else line


@lru_cache(maxsize=2048)
def shorten(text: str, face: Face, size: int, room: int) -> str:
    """`text`, cut with an ellipsis if it is wider than `room`."""
    if width(text, face, size) <= room:
        return text
    return text[: fitting(text, face, size, room - width("…", face, size))].rstrip() + "…"


@lru_cache(maxsize=256)
def wrap(text: str, face: Face, size: int, room: int) -> tuple[str, ...]:
    """Break at spaces, or inside a word that is too long, as paths and Chinese are."""
    lines = []
    for rest in text.split("\n"):
        while len(rest) > 1 and width(rest, face, size) > room:
            end = max(fitting(rest, face, size, room), 1)
            space = rest.rfind(" ", 0, end + 1)
            end = space if space > 0 else end
            lines.append(rest[:end])
            rest = rest[end:].lstrip(" ")
        lines.append(rest)
    return tuple(lines)


def fitting(text: str, face: Face, size: int, room: float) -> int:
    """How many of the first characters fit in `room`."""
    low, high = 0, min(len(text), _LONGEST_LINE)
    while low < high:
        middle = (low + high + 1) // 2
        fits = width(text[:middle], face, size) <= room
        low, high = (middle, high) if fits else (low, middle - 1)
    return low


@lru_cache(maxsize=4096)
def _width(text: str, face: Face, size: int) -> int:
    times = _oversampling(size)
    return -(-sum(font.size(run)[0] for font, run in _runs(text, face, size * times)) // times)


def _oversampling(size: int) -> int:
    """Letters are placed on whole pixels, which spaces small ones unevenly."""
    return 3 if 8 < size < 20 else 1


def _runs(text: str, face: Face, size: int) -> Iterator[tuple[pygame.font.Font, str]]:
    visible = map(_printable, unicodedata.normalize("NFC", text))
    for path, run in groupby(filter(None, visible), lambda character: font_for(character, face)):
        yield _font(path, max(size, 1)), "".join(run)


def _printable(character: str) -> str:
    category = unicodedata.category(character)
    if category in ("Cf", "Cs") or "\ufe00" <= character <= "\ufe0f":
        return ""
    return " " if category in ("Cc", "Zl", "Zp") else character


@lru_cache(maxsize=8192)
def font_for(character: str, face: Face) -> str:
    """System fonts are listed only when the shipped ones fall short, since that can be slow."""
    for path in _SHIPPED[face]:
        if _has(path, character):
            return path
    found = (path for path in _system_fonts(face != "regular") if _has(path, character))
    return next(found, _SHIPPED[face][-1])


def _has(path: str, character: str) -> bool:
    """Unlike `pygame.font`, freetype admits to a missing glyph."""
    try:
        return any(_glyphs(path).get_metrics(character))
    except (OSError, ValueError, pygame.error):
        return False


@lru_cache(maxsize=32)
def _glyphs(path: str) -> pygame.freetype.Font:
    pygame.freetype.init()
    font = pygame.freetype.Font(path, 16)
    if not font.scalable:
        raise ValueError("a bitmap font cannot be drawn at every size")
    return font


@cache
def _system_fonts(bold: bool) -> tuple[str, ...]:
    def preference(name: str) -> int:
        matches = (rank for rank, start in enumerate(_PREFERRED) if name.startswith(start))
        return next(matches, len(_PREFERRED))

    names = sorted(pygame.font.get_fonts(), key=lambda name: (preference(name), name))
    paths = (pygame.font.match_font(name, bold=bold) for name in names if "lastresort" not in name)
    return tuple(dict.fromkeys(filter(None, paths)))


@lru_cache(maxsize=64)
def _font(path: str, size: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(path, size)
