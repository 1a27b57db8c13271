"""Lines of text in pixels.

pygame draws a line that the shipped fonts cover letter by letter. Any other goes to `shaping`,
which is imported only then.
"""

import io
import math
import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate, groupby
from pathlib import Path
from typing import TYPE_CHECKING

import font_fredoka_one
import font_source_sans_pro
import pygame
import pygame.freetype

from whirly.view.kit.sprites import blank, cached
from whirly.view.kit.theme import Colour, Face

if TYPE_CHECKING:
    from whirly.view.kit.shaping import Line

_SANS = font_source_sans_pro.font_files_ttf
SHIPPED: dict[Face, tuple[str, ...]] = {
    "display": (font_fredoka_one.font_files["FredokaOne"], _SANS["SourceSansProBold"]),
    "regular": (_SANS["SourceSansPro"],),
    "bold": (_SANS["SourceSansProSemibold"],),
}
_LONGEST_LINE = 600
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def width(text: str, face: Face, size: int) -> int:
    return _width(text[:_LONGEST_LINE], face, size)


@cached
def render(text: str, face: Face, size: int, colour: Colour) -> pygame.Surface:
    """One line, with its capitals centred in a height that depends only on `size`."""
    w, h, times = max(width(text, face, size), 1), round(size * 1.5), _oversampling(size)
    if not _is_plain(text, face):
        from whirly.view.kit import glyphs

        return glyphs.paint(_shaped(text, face), size, colour, (w, max(h, 1)), round(size * 1.1))
    line = blank((w * times, h * times), colour)
    baseline, x = round(size * 1.1) * times, 0
    for font, run in _runs(text[:_LONGEST_LINE], face, size * times):
        advance = font.size(run)[0]
        if advance:
            line.blit(font.render(run, True, colour[:3]), (x, baseline - font.get_ascent()))
        x += advance
    return pygame.transform.smoothscale(line, (w, h)) if times > 1 else line


@cached
def silhouette(text: str, face: Face, size: int, colour: Colour) -> pygame.Surface:
    """As `render`, but with emoji in `colour` too."""
    line = render(text, face, size, colour)
    if not _is_plain(text, face):
        line = line.copy()
        pygame.surfarray.pixels3d(line)[:] = colour[:3]
    return line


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
    return letter_start(text[:_LONGEST_LINE], low)


def letters(text: str) -> list[str]:
    """What a reader takes for one character each: text may be cut only between them."""
    if text.isascii():
        return list(text)
    from whirly.view.kit import shaping

    return shaping.letters(text)


def letter_start(text: str, index: int) -> int:
    """`index`, or else the start of the letter that it is inside."""
    if text.isascii() or _is_plain(text, "regular"):
        return index
    return max(edge for edge in accumulate(map(len, letters(text)), initial=0) if edge <= index)


def can_draw(text: str) -> bool:
    """Whether some font on this machine has all of it."""
    return all(glyph.number for glyph in _shaped(text, "regular").glyphs)


def caret_at(text: str, index: int, face: Face, size: int) -> float:
    """How far from the left the caret stands when it is before `text[index]`."""
    if _is_plain(text, face):
        return width(text[:index], face, size)
    spans = _shaped(text, face).spans
    if passed := [span for span in spans if span.start < index]:
        span = max(passed)
        return size * (span.left if span.backwards else span.right)
    span = min(spans)
    return size * (span.right if span.backwards else span.left)


def index_at(text: str, x: float, face: Face, size: int) -> int:
    """Where a click `x` from the left puts the caret."""
    if _is_plain(text, face):
        return fitting(text, face, size, x + size / 5)
    spans = _shaped(text, face).spans
    span = min(spans, key=lambda span: max(span.left - x / size, x / size - span.right))
    on_left = x / size < (span.left + span.right) / 2
    return span.start if on_left != span.backwards else span.end


def stretches(text: str, start: int, end: int, face: Face, size: int) -> list[tuple[float, float]]:
    """The left and right of `text[start:end]`, which is in pieces where directions mix."""
    if _is_plain(text, face):
        return [(width(text[:start], face, size), width(text[:end], face, size))]
    spans = sorted(_shaped(text, face).spans, key=lambda span: span.left)
    pieces = (list(some) for on, some in groupby(spans, lambda s: start <= s.start < end) if on)
    return [(piece[0].left * size, piece[-1].right * size) for piece in pieces]


@lru_cache(maxsize=4096)
def _width(text: str, face: Face, size: int) -> int:
    if not _is_plain(text, face):
        return math.ceil(_shaped(text, face).width * size)
    times = _oversampling(size)
    return -(-sum(font.size(run)[0] for font, run in _runs(text, face, size * times)) // times)


def _oversampling(size: int) -> int:
    """Letters are placed on whole pixels, which spaces small ones unevenly."""
    return 3 if 8 < size < 20 else 1


def _is_plain(text: str, face: Face) -> bool:
    return text.isascii() or all(_plain_font(each, face) for each in text[:_LONGEST_LINE])


def _shaped(text: str, face: Face) -> "Line":
    from whirly.view.kit import shaping

    printable = _UNPRINTABLE.sub(" ", text[:_LONGEST_LINE])
    return shaping.shape(printable, SHIPPED[face], face != "regular")


def _runs(text: str, face: Face, size: int) -> Iterator[tuple[pygame.font.Font, str]]:
    printable = _UNPRINTABLE.sub(" ", text)
    for path, run in groupby(printable, lambda character: _plain_font(character, face)):
        yield _font(path or SHIPPED[face][-1], max(size, 1)), "".join(run)


@lru_cache(maxsize=8192)
def _plain_font(character: str, face: Face) -> str | None:
    """The shipped font that has it, unless it is one that changes its neighbours."""
    if unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf", "Cs") or character > "\uffff":
        return None
    # Unlike `pygame.font`, freetype admits to a missing glyph.
    return next((path for path in SHIPPED[face] if any(_glyphs(path).get_metrics(character))), None)


@cache
def _glyphs(path: str) -> pygame.freetype.Font:
    pygame.freetype.init()
    return pygame.freetype.Font(io.BytesIO(_content(path)), 16)


@lru_cache(maxsize=64)
def _font(path: str, size: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(io.BytesIO(_content(path)), size)


@cache
def _content(path: str) -> bytes:
    """In the C locale, pygame cannot open a path with an accent in it."""
    return Path(path).read_bytes()
