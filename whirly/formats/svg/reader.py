"""Walking a drawing's elements. What cannot be followed is refused, or left out, by name."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import numpy as np

from whirly.errors import WhirlyError
from whirly.formats.svg import coordinates
from whirly.formats.svg.coordinates import PIXELS_IN, Floats, Rect, UnreadableError, length
from whirly.formats.svg.outlines import SHAPES, Line, outline, rectangle
from whirly.formats.svg.shapes import Shape, bounds, visible_lines
from whirly.formats.svg.styles import Style, Styles, keyword, opacity, paint_opacity
from whirly.formats.text import read_text
from whirly.words import listed

MOST_PIECES = 3000
_MOST_ELEMENTS = 20_000  # each copy that a `use` makes counts

_IN_CLIP = "--whirly-in-clip"  # a variable of our own, since all that a clip holds inherits it
_SVG = "{http://www.w3.org/2000/svg}"
_LINK = re.compile(r"""url\(\s*["']?#([^"')]*)["']?\s*\)\s*(.*)""", re.DOTALL)
_REAL_UNIT = re.compile(r"\d(mm|cm|in|pt|pc)$")
_DRAWN = (*SHAPES, "g", "a", "switch", "svg", "use", "text", "image", "foreignObject")
_DISPLAYS = ("inline", "block", "inline-block", "flex")
_REFUSED = ("mask", "mask-image", "translate", "rotate", "scale", "offset-path", "offset", "all")
# Elements and properties that are passed over, with what the user is told was left out.
_LEFT_OUT = {
    **dict.fromkeys(("text", "foreignObject"), "text"),
    **dict.fromkeys(("marker", "marker-start", "marker-mid", "marker-end"), "markers"),
    **dict.fromkeys(("animation", "animation-name"), "animation"),
    "image": "pictures",
    "filter": "filters",
    "stroke-dasharray": "the gaps in dashed lines",
}
_ANYWHERE = {
    r"<(\w+:)?(animate\w*|set)[\s>]": "animation",
    r"<(\w+:)?script[\s>]": "scripts",
    r"@import|<\?xml-stylesheet": "linked style sheets",
}


@dataclass(frozen=True, eq=False)
class SvgLines:
    """Points are from the middle of the page with y up, in millimetres if it `has_true_size`."""

    lines: list[Line]
    has_true_size: bool
    notes: tuple[str, ...]


def read_svg(path: Path) -> SvgLines:
    text = read_text(path)
    try:
        root = ElementTree.fromstring(text.lstrip())
        if _tag(root) != "svg":
            raise ElementTree.ParseError(f"it starts with <{root.tag}>")
        with np.errstate(all="ignore"):
            walk = _Walk(root, path.name)
            walk.left_out |= {what for sign, what in _ANYWHERE.items() if re.search(sign, text)}
            return walk.read()
    except ElementTree.ParseError as error:
        fault = f"{path.name} is not an SVG drawing ({error}); save it as plain SVG"
    except (UnreadableError, RecursionError) as error:
        part = error if isinstance(error, UnreadableError) else "groups nested so deeply"
        fault = f"{path.name} cannot be read, because of {part}; redraw that part as plain paths"
    raise WhirlyError(fault)


class _Walk:
    """Each element gives its shapes in its parent's coordinates, the unpainted ones included."""

    def __init__(self, root: Element, name: str) -> None:
        self.left_out: set[str] = set()
        self._root, self._name, self._styles = root, name, Styles(root)
        self._by_id = {element.get("id"): element for element in reversed(list(root.iter()))}
        self._parents = {child: parent for parent in root.iter() for child in parent}
        self._tree = root  # selectors see a copy that `use` makes as a tree of its own
        self._open: list[Element] = []
        self._elements = self._pieces = 0

    def read(self) -> SvgLines:
        root, style = self._root, self._styles.of(self._root, {}, self._root)
        if keyword(style, "transform", root.get("transform") or "none") != "none":
            raise UnreadableError("a transform on the whole page")
        page = _page(style)
        port = page or Rect(0, 0, 300, 150)
        shapes = self._viewport(root, style, port, clips=False)
        shapes = self._with_effects(shapes, style, port) * _is_displayed(style)
        shapes = [shape for shape in shapes if shape.is_stroked or shape.is_filled]
        lines = self._on_page(shapes, page) if shapes else []
        notes = (f"Left out: {listed(sorted(self.left_out))}.",) if self.left_out else ()
        if not lines:
            cure = "Give its lines a stroke, and turn any text or pictures into paths."
            fault = f"{self._name} shows no lines or shapes on its page."
            raise WhirlyError(" ".join([fault, *notes, cure]))
        middle, scale = np.array([port.w, port.h]) / 2, np.array([1, -1]) / PIXELS_IN["mm"]
        lines = [[(piece - middle) * scale for piece in line] for line in lines]
        sizes = (keyword(style, side) for side in ("width", "height"))
        return SvgLines(lines, bool(page) and any(map(_REAL_UNIT.search, sizes)), notes)

    def _on_page(self, shapes: list[Shape], page: Rect | None) -> list[Line]:
        if not all(np.abs(shape.corners).max() < 1e12 for shape in shapes):
            raise UnreadableError("a number that is too large")
        if page is None:
            return visible_lines(shapes, None)
        edge, beyond = Shape([rectangle(page)]), 1e-3 * page.w
        for index, shape in enumerate(shapes):
            if edge.depth(shape.corners).min() < -beyond:
                shapes[index] = shape.clipped([edge])
                if shape.is_stroked and not shape.clips:
                    self.left_out.add("what lies off the page")
        return visible_lines(shapes, page)

    def _shapes(
        self, element: Element, parent: Style, view: Rect, *, used: bool = False
    ) -> list[Shape]:
        tag = _tag(element)
        is_drawn = tag in _DRAWN or (used and tag == "symbol")
        if not is_drawn or element in self._open or not _applies(element):
            return []
        self._elements += 1
        if self._elements > _MOST_ELEMENTS:
            raise self._too_large(f"{_MOST_ELEMENTS:,} elements")
        style = self._styles.of(element, parent, self._tree)
        if not _is_displayed(style):
            return []
        if used and tag in ("svg", "symbol"):
            style |= {side: parent[side] for side in ("width", "height") if side in parent}
        self._open.append(element)
        shapes = self._with_effects(self._content(element, style, view), style, view)
        self._open.pop()
        if tag == "use":
            offset = (
                length(style.get(axis, "0"), whole)
                for axis, whole in zip("xy", view[2:], strict=True)
            )
            shapes = _moved(shapes, coordinates.shift(*offset))
        return _transformed(shapes, element, style, view)

    def _content(self, element: Element, style: Style, view: Rect) -> list[Shape]:
        tag = _tag(element)
        if tag in SHAPES:
            return self._painted(tag, style, view)
        if tag in _LEFT_OUT:
            if _IN_CLIP in style:
                raise UnreadableError("a clip made of text")
            self.left_out.add(_LEFT_OUT[tag])
            return []
        if tag == "use":
            link = style.get("href") or style.get("{http://www.w3.org/1999/xlink}href", "#")
            if not link.startswith("#"):
                raise UnreadableError(f"its link to another file, “{link[:60]}”")
            target = self._by_id.get(unquote(link[1:]))
            if target is None:
                return []
            with self._inside(target):
                return self._shapes(target, style, view, used=True)
        if tag in ("svg", "symbol"):
            given = {"x": "0", "y": "0", "width": "100%", "height": "100%"}
            sizes = (style.get(name, usual).replace("auto", usual) for name, usual in given.items())
            port = Rect(*map(length, sizes, view[2:] * 2))
            clips = keyword(style, "overflow") not in ("visible", "auto")
            return self._viewport(element, style, port, clips=clips)
        children = [child for child in element if _tag(child) in _DRAWN and _applies(child)]
        children = children[:1] if tag == "switch" else children
        return [shape for child in children for shape in self._shapes(child, style, view)]

    def _viewport(self, element: Element, style: Style, port: Rect, *, clips: bool) -> list[Shape]:
        if keyword(style, "clip-path") != "none":
            raise UnreadableError(f"a clip-path on a whole <{_tag(element)}>")
        if min(port.w, port.h) <= 0:
            return []
        view = coordinates.view_box(style.get("viewBox")) or Rect(0, 0, port.w, port.h)
        shapes = [shape for child in element for shape in self._shapes(child, style, view)]
        shapes = _moved(
            shapes, coordinates.fitting(view, port, style.get("preserveAspectRatio", ""))
        )
        return [shape.clipped([Shape([rectangle(port)])]) for shape in shapes] if clips else shapes

    def _painted(self, tag: str, style: Style, view: Rect) -> list[Shape]:
        lines = outline(tag, style, view)
        self._pieces += sum(map(len, lines))
        if self._pieces > MOST_PIECES:
            raise self._too_large(f"{MOST_PIECES:,} lines and curves")
        if not lines:
            return []
        is_visible = keyword(style, "visibility") not in ("hidden", "collapse")
        if _IN_CLIP in style:
            return [Shape(lines, is_even_odd=keyword(style, "clip-rule") == "evenodd")] * is_visible
        stroke = self._opacity(style, "stroke", "none") * is_visible
        fill = self._opacity(style, "fill", "black") * is_visible * (tag != "line")
        return [
            Shape(lines, stroke > 0, fill > 0, fill == 1, keyword(style, "fill-rule") == "evenodd")
        ]

    def _opacity(self, style: Style, name: str, usual: str) -> float:
        """A gradient or a pattern counts as paint that can be seen through."""
        paint = style.get(name, usual)
        if link := _LINK.fullmatch(paint):
            if (server := self._by_id.get(link[1])) is None:
                return paint_opacity(style, name, link[2] or "none")
            if _tag(server) == "pattern":
                self.left_out.add("the patterns that fill its shapes")
            return paint_opacity(style, name, "black") / 2
        return paint_opacity(style, name, paint)

    def _with_effects(self, shapes: list[Shape], style: Style, view: Rect) -> list[Shape]:
        if _IN_CLIP not in style and (shown := opacity(style)) < 1:
            shapes = [replace(shape, is_opaque=False) for shape in shapes]
            if not shown:
                return [replace(shape, is_stroked=False, is_filled=False) for shape in shapes]
        if not any(shape.is_stroked or shape.is_filled for shape in shapes):
            return shapes
        for name in _REFUSED:
            if keyword(style, name) != "none":
                raise UnreadableError(f"the {name} “{style[name][:40]}”")
        self.left_out |= {
            what for name, what in _LEFT_OUT.items() if keyword(style, name) != "none"
        }
        if keyword(style, "mix-blend-mode", "normal") != "normal":
            shapes = [replace(shape, is_opaque=False) for shape in shapes]
        return self._clipped(shapes, style, view)

    def _clipped(self, shapes: list[Shape], style: Style, view: Rect) -> list[Shape]:
        if keyword(style, "clip-path") == "none":
            return shapes
        if not (link := _LINK.fullmatch(style["clip-path"])):
            raise UnreadableError(f"the clip-path “{style['clip-path'][:40]}”")
        element = self._by_id.get(link[1])
        if element is None or _tag(element) != "clipPath" or element in self._open:
            return shapes
        own = self._style_in_place(element) | {_IN_CLIP: "yes"}
        self._open.append(element)
        children = (child for child in element if _tag(child) in (*SHAPES, "use", "text"))
        with self._inside(self._root):
            clip = [shape for child in children for shape in self._shapes(child, own, view)]
        if own.get("clipPathUnits") == "objectBoundingBox":
            x, y, w, h = bounds(shapes)
            clip = _moved(clip, coordinates.matrix(w, 0, 0, h, x, y))
        clip = _transformed(clip, element, own, view)
        shapes = self._clipped([shape.clipped(clip) for shape in shapes], own, view)
        self._open.pop()
        return shapes

    def _style_in_place(self, element: Element) -> Style:
        parent = self._parents.get(element)
        inherited = {} if parent is None else self._style_in_place(parent)
        return self._styles.of(element, inherited, self._root)

    @contextmanager
    def _inside(self, tree: Element) -> Iterator[None]:
        outer, self._tree = self._tree, tree
        yield
        self._tree = outer

    def _too_large(self, limit: str) -> WhirlyError:
        return WhirlyError(
            f"{self._name} is over the limit of {limit}; simplify it, or import it in parts"
        )


def _tag(element: Element) -> str:
    return element.tag.removeprefix(_SVG)


def _applies(element: Element) -> bool:
    """Whether a browser set to English meets the element's conditions."""
    languages = element.get("systemLanguage", "en")
    extension = element.get("requiredExtensions", "/xhtml")
    return bool(re.search(r"(^|,)\s*en\b", languages)) and extension.endswith("/xhtml")


def _is_displayed(style: Style) -> bool:
    if (display := keyword(style, "display", "inline")) not in ("none", *_DISPLAYS):
        raise UnreadableError(f"the display “{display[:40]}”")
    return display != "none"


def _page(style: Style) -> Rect | None:
    """None for a drawing that gives no size, and so fills any window."""
    sides = (keyword(style, side, "auto") for side in ("width", "height"))
    w, h = (None if side == "auto" or "%" in side else length(side, 0) for side in sides)
    if view := coordinates.view_box(style.get("viewBox")):
        w = w or (h * view.w / view.h if h else view.w)
        h = h or w * view.h / view.w
    return Rect(0, 0, w, h) if w and h else None


def _moved(shapes: list[Shape], matrix: Floats) -> list[Shape]:
    return [shape.moved(matrix) for shape in shapes] if np.linalg.det(matrix) else []


def _transformed(shapes: list[Shape], element: Element, style: Style, view: Rect) -> list[Shape]:
    text = style.get("transform", element.get("transform", "")).strip()
    if not shapes or text in ("", "none"):
        return shapes
    basis = keyword(style, "transform-box", "view-box")
    if basis not in ("view-box", "fill-box", "content-box"):
        raise UnreadableError(f"the transform-box “{basis}”")
    box = Rect(0, 0, view.w, view.h) if basis == "view-box" else bounds(shapes)
    origin = style.get("transform-origin", "0 0")
    return _moved(shapes, coordinates.transform(text, origin, box, is_css="transform" in style))
