"""SVG elements from points whose y axis is up."""

from html import escape

import numpy as np
from numpy.typing import ArrayLike

from whirly.track.geometry import Point


def element(name: str, content: str = "", /, **attributes: object) -> str:
    """`stroke_width=2` gives `stroke-width="2"`. `content` is markup."""
    words = (f'{key.replace("_", "-")}="{_value(value)}"' for key, value in attributes.items())
    opening = " ".join([name, *words])
    return f"<{opening}>{content}</{name}>" if content else f"<{opening}/>"


def circle(at: Point, radius: float, **paint: object) -> str:
    return element("circle", cx=at[0], cy=-at[1], r=radius, **paint)


def line(points: ArrayLike, colour: str, width: float, **paint: object) -> str:
    stroke = {"fill": "none", "stroke": colour, "stroke_width": width}
    return element("polyline", points=_pairs(points), **stroke, **paint)


def polygon(points: ArrayLike, **paint: object) -> str:
    return element("polygon", points=_pairs(points), **paint)


def text(at: Point, words: str, size: float, **paint: object) -> str:
    place = {"x": at[0], "y": -at[1], "font_size": size, "font_family": "sans-serif"}
    return element("text", escape(words), **place, **paint)


def moved(to: Point, *content: str, **attributes: object) -> str:
    shift = f"translate({_value(to[0])} {_value(-to[1])})"
    return element("g", "\n".join(content), transform=shift, **attributes)


def document(title: str, box: tuple[float, ...], size: tuple[str, str], *content: str) -> str:
    """`box` is what it shows: left, bottom, right and top."""
    left, bottom, right, top = box
    svg = element(
        "svg",
        "\n".join(["", f"<title>{escape(title)}</title>", *content, ""]),
        xmlns="http://www.w3.org/2000/svg",
        width=size[0],
        height=size[1],
        viewBox=" ".join(map(_value, (left, -top, right - left, top - bottom))),
        role="img",
        stroke_linecap="round",
        stroke_linejoin="round",
    )
    return svg + "\n"


def _pairs(points: ArrayLike) -> str:
    return " ".join(f"{_value(x)},{_value(-y)}" for x, y in np.asarray(points, float).tolist())


def _value(value: object) -> str:
    return f"{round(value, 2) + 0.0:.10g}" if isinstance(value, float) else escape(str(value))
