"""Each element's properties, from its attributes, the style sheets and its parent."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2
from tinycss2.color4 import parse_color

from whirly.formats.svg.coordinates import NUMBER, UnreadableError, length
from whirly.formats.text import MEGABYTE

Style = dict[str, str]

_INHERITED = (
    "color", "fill", "fill-opacity", "fill-rule", "stroke", "stroke-opacity", "stroke-width",
    "stroke-dasharray", "visibility", "clip-rule", "marker", "marker-start", "marker-mid",
    "marker-end",
)  # fmt: skip
_ATTRIBUTES_ONLY = ("x1", "y1", "x2", "y2", "points", "href")
# Properties that can move or hide a line.
_MATTERS = re.compile(
    r"(?:display|visibility|opacity|transform[\w-]*|clip-path|mask|[{;\s](?:c?[xy]|r[xy]?|d))\s*:"
    r"|:\s*(?:none|transparent)"
)
_IDLE = re.compile(r"@media print$|@font-face|@[\w-]*keyframes")
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,([^()]*(?:\([^()]*\))?))?\)")


class Styles:
    def __init__(self, root: Element) -> None:
        self._matcher = cssselect2.Matcher()
        for sheet in root.iterfind(".//{*}style"):
            text = f"@media {sheet.get('media') or 'all'} {{{''.join(sheet.itertext())}}}"
            for rule in _rules(tinycss2.parse_stylesheet(text)):
                for selector in _selectors(rule):
                    self._matcher.add_selector(selector, list(_declarations(rule.content)))
        self._declared = cache(self._declared_in)

    def of(self, element: Element, parent: Style, tree: Element) -> Style:
        """The attribute `transform` has its own syntax, so it is not among the properties."""
        style = {name: parent[name] for name in parent if name in _INHERITED or name[:2] == "--"}
        attributes = {name: value.strip() for name, value in element.items() if name != "transform"}
        own = attributes | self._declared(tree)[element]
        variables = style | own
        for name, value in own.items():
            for _ in range(4):  # a variable may be given by another
                value = _VARIABLE.sub(lambda use: variables.get(use[1], use[2] or ""), value)
                if len(value) > MEGABYTE:
                    raise UnreadableError(f"the variables in its {name}")
            if (word := value.strip().lower()) == "inherit" and name in parent:
                style[name] = parent[name]
            elif word == "initial":
                style.pop(name, None)
            elif word not in ("inherit", "unset", "revert", ""):
                style[name] = value.strip()
        return style

    def _declared_in(self, tree: Element) -> dict[Element, Style]:
        declared = {}
        for each in cssselect2.ElementWrapper.from_xml_root(tree).iter_subtree():
            matches = self._matcher.match(each)
            found = [one for *_, pseudo, some in matches if not pseudo for one in some]
            found += _declarations(each.etree_element.get("style", ""))
            found.sort(key=lambda declaration: declaration[0])
            declared[each.etree_element] = {
                name: value for _, name, value in found if name not in _ATTRIBUTES_ONLY
            }
        return declared


def keyword(style: Style, name: str, default: str = "none") -> str:
    return style.get(name, default).lower()


def opacity(style: Style, name: str = "opacity") -> float:
    return min(max(length(style.get(name, "1"), 1), 0), 1)


def paint_opacity(style: Style, name: str, paint: str) -> float:
    """How opaque the "fill" or the "stroke" is, when it is the colour `paint`."""
    width = re.match(NUMBER, style.get("stroke-width", "1"))
    if paint.lower() == "none" or (name == "stroke" and width and float(width[0]) == 0):
        return 0
    paint = style.get("color", "black") if paint.lower() == "currentcolor" else paint
    # Inkscape follows a colour with its icc-color().
    colour = parse_color(paint.partition("icc-color")[0])
    if colour is None:
        raise UnreadableError(f"the {name} “{paint[:40]}”")
    return float(getattr(colour, "alpha", 1)) * opacity(style, f"{name}-opacity")


def _rules(nodes: list[Any]) -> Iterator[Any]:
    for node in nodes:
        if node.type == "qualified-rule":
            yield node
        elif node.type == "at-rule" and node.content:
            heading = f"@{node.lower_at_keyword} {tinycss2.serialize(node.prelude).strip().lower()}"
            if heading in ("@media all", "@media screen"):
                yield from _rules(tinycss2.parse_stylesheet(node.content))
            elif not _IDLE.match(heading) and _MATTERS.search(tinycss2.serialize(node.content)):
                raise UnreadableError(f"the style rule “{heading[:60].strip()}”")


def _selectors(rule: Any) -> list[Any]:
    try:
        return list(cssselect2.compile_selector_list(rule.prelude))
    except cssselect2.SelectorError:
        selector = tinycss2.serialize(rule.prelude).strip()
        if _MATTERS.search(" " + tinycss2.serialize(rule.content)):
            raise UnreadableError(f"the style rule “{selector[:60]}”") from None
        return []


def _declarations(source: Any) -> Iterator[tuple[bool, str, str]]:
    """Each with whether it is important, its name and its value."""
    for node in tinycss2.parse_blocks_contents(source):
        if node.type == "declaration":
            value = tinycss2.serialize([token for token in node.value if token.type != "comment"])
            yield node.important, node.name if node.name[:2] == "--" else node.lower_name, value
        elif node.type in ("qualified-rule", "at-rule"):
            raise UnreadableError("a style rule inside another")
