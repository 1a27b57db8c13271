"""A line in any script: its letters put in order by python-bidi, then joined up by HarfBuzz.

Lengths are in ems, so that one layout serves every size.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate, groupby
from typing import NamedTuple

import regex
import uharfbuzz as hb
from bidi import algorithm as bidi

from whirly.view.kit import system_fonts

_AS_EMOJI = regex.compile(r"\p{Emoji_Presentation}(?!\ufe0e)|\ufe0f|\u20e3")
_UNSEEN = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_LATIN = regex.compile(r"\p{Latin}")
# One character of each class that the ordering knows; any other class counts as neutral.
_STAND_INS = {
    "L": "a", "R": "\u05d0", "AL": "\u0627", "EN": "0", "AN": "\u0660", "ES": "+", "ET": "%",
    "CS": ",", "WS": " ",
}  # fmt: skip


class Glyph(NamedTuple):
    font: hb.Font
    number: int  # within its font
    x: float
    y: float


class Span(NamedTuple):
    """Where the characters from `start` to `end` lie, which make one letter on the screen."""

    start: int
    end: int
    left: float
    right: float
    backwards: bool


class Line(NamedTuple):
    glyphs: tuple[Glyph, ...]
    spans: tuple[Span, ...]
    width: float


class _Run(NamedTuple):
    start: int
    end: int
    level: int  # odd for right to left
    font: hb.Font


def letters(text: str) -> list[str]:
    """What a reader takes for one character each, such as a letter with its marks, or a flag."""
    return regex.findall(r"\X", text)


@lru_cache(maxsize=2048)
def shape(text: str, shipped: tuple[str, ...], bold: bool) -> Line:
    """Each letter comes from the first of the `shipped` fonts that has it, or else the system's."""
    glyphs: list[Glyph] = []
    spans: list[Span] = []
    x, codes = 0.0, list(map(ord, text))
    for run in _left_to_right(list(_runs(text, shipped, bold))):
        buffer, em, backwards = hb.Buffer(), run.font.face.upem, run.level % 2 == 1
        buffer.add_codepoints(codes, run.start, run.end - run.start)
        buffer.direction = "rtl" if backwards else "ltr"
        buffer.guess_segment_properties()
        hb.shape(run.font, buffer)
        placed = list(zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True))
        starts = sorted({info.cluster for info, _ in placed})
        ends = dict(zip(starts, [*starts[1:], run.end], strict=False))
        for start, cluster in groupby(placed, lambda pair: pair[0].cluster):
            left = x
            for info, at in cluster:
                glyphs.append(
                    Glyph(run.font, info.codepoint, x + at.x_offset / em, at.y_offset / em)
                )
                x += at.x_advance / em
            spans += _spans(text[start : ends[start]], start, left, x, backwards)
    return Line(tuple(glyphs), tuple(spans), x)


def _spans(text: str, start: int, left: float, right: float, backwards: bool) -> Iterator[Span]:
    """The letters of a ligature share its width."""
    parts = letters(text)
    step = (right - left) / len(parts)
    for number, part in enumerate(parts):
        x = right - step * (number + 1) if backwards else left + step * number
        yield Span(start, start + len(part), x, x + step, backwards)
        start += len(part)


def _runs(text: str, shipped: tuple[str, ...], bold: bool) -> Iterator[_Run]:
    """Stretches of one direction, font and script, in the order written."""
    parts = letters(text)
    kinds = [
        (level, _font_for(part, shipped, bold), _script(part[0]))
        for part, level in zip(parts, _levels(parts), strict=True)
    ]
    edges, first = [0, *accumulate(map(len, parts))], 0
    for (level, font, _), alike in groupby(kinds):
        last = first + len(list(alike))
        yield _Run(edges[first], edges[last], level, font)
        first = last


def _levels(parts: Sequence[str]) -> list[int]:
    """A line with Latin letters in it is one of the window's sentences, and runs left to right."""
    classes = [unicodedata.bidirectional(part[0]) for part in parts]
    if not {"R", "AL"} & set(classes):
        return [0] * len(parts)
    stand_ins = "".join(_STAND_INS.get(each, "!") for each in classes)
    base = 0 if _LATIN.search("".join(parts)) else bidi.get_base_level(stand_ins)
    storage = bidi.get_empty_storage() | {"base_level": base, "base_dir": "LR"[base]}
    bidi.get_embedding_levels(stand_ins, storage)
    bidi.explicit_embed_and_overrides(storage, False)
    bidi.resolve_weak_types(storage, False)
    bidi.resolve_neutral_types(storage, False)
    bidi.resolve_implicit_levels(storage, False)
    levels = [character["level"] for character in storage["chars"]]
    # The library leaves out the rule that a pair of brackets faces one way.
    opened = []
    for index, part in enumerate(parts):
        if part in ("(", "["):
            opened.append(index)
        elif part in (")", "]") and opened:
            levels[index] = levels[opened.pop()]
    return levels


def _left_to_right(runs: list[_Run]) -> list[_Run]:
    """From the deepest level up, each stretch at that level or deeper is turned round."""
    for depth in range(max((run.level for run in runs), default=0), 0, -1):
        stretches = groupby(((run.level >= depth, run) for run in runs), lambda pair: pair[0])
        runs = [run for deep, some in stretches for _, run in list(some)[:: -1 if deep else 1]]
    return runs


@lru_cache(maxsize=8192)
def _script(character: str) -> str | None:
    buffer = hb.Buffer()
    buffer.add_codepoints([ord(character)])
    buffer.guess_segment_properties()
    return buffer.script or None


@lru_cache(maxsize=8192)
def _font_for(letter: str, shipped: tuple[str, ...], bold: bool) -> hb.Font:
    """One that has all of the letter, or failing that its first character."""
    emoji = bool(_AS_EMOJI.search(letter))
    seen = unicodedata.normalize("NFC", _UNSEEN.sub("", letter))
    for wanted in (seen, seen[:1]):
        for path in _paths(letter[0], shipped, bold, emoji):
            font = _font(path)
            if all(font.get_nominal_glyph(ord(character)) for character in wanted):
                return font
    return _font(shipped[-1])


def _paths(character: str, shipped: tuple[str, ...], bold: bool, emoji: bool) -> Iterator[str]:
    """The system's fonts are listed only when the shipped ones fall short, as that can be slow."""
    if not emoji:
        yield from shipped
    yield from system_fonts.candidates(character, bold=bold, emoji=emoji)
    yield from shipped


@cache
def _font(path: str) -> hb.Font:
    try:
        return hb.Font(hb.Face(hb.Blob.from_file_path(path)))
    except hb.HarfBuzzError:
        return hb.Font(hb.Face(b""))
