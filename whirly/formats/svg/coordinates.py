"""SVG's lengths, transforms and viewports, as numbers and 3×3 matrices."""

import math
import re
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
PIXELS_IN = {"in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "pt": 96 / 72, "pc": 16, "px": 1, "": 1}
_DEGREES_IN = {"deg": 1, "rad": 180 / math.pi, "grad": 0.9, "turn": 360, "": 1}
_SIDES = {"left": "0%", "top": "0%", "center": "50%", "right": "100%", "bottom": "100%"}
_ALIGNMENTS = {"Min": 0, "Mid": 0.5, "Max": 1}


class UnreadableError(Exception):
    """Its text names a part of the drawing that cannot be followed."""


class Rect(NamedTuple):
    x: float
    y: float
    w: float
    h: float


def numbers(text: str) -> list[float]:
    if re.sub(NUMBER, "", text).strip(", \t\r\n"):
        raise UnreadableError(f"the numbers “{text[:40]}”")
    return [float(number) for number in re.findall(NUMBER, text)]


def length(text: str, whole: float) -> float:
    """In pixels. A percentage is of `whole`."""
    return _measure(text, {**PIXELS_IN, "%": whole / 100}, "length")


def _measure(text: str, units: Mapping[str, float], noun: str) -> float:
    match = re.fullmatch(rf"({NUMBER})(\D*)", text.strip().lower())
    if not match or match[2] not in units:
        raise UnreadableError(f"the {noun} “{text[:40]}”")
    return float(match[1]) * units[match[2]]


def matrix(a: float, b: float, c: float, d: float, e: float, f: float) -> Floats:
    return np.array([[a, c, e], [b, d, f], [0, 0, 1]], dtype=float)


def shift(x: float, y: float) -> Floats:
    return matrix(1, 0, 0, 1, x, y)


def transform(text: str, origin: str, box: Rect, *, is_css: bool) -> Floats:
    """Percentages are of `box`, and the `origin` is measured from its corner."""
    function = r"(\w+)\s*\(([^()]*)\)"
    if re.sub(function, "", text).strip(", \t\r\n"):
        raise UnreadableError(f"the transform “{text[:40]}”")
    x, y = _origin(origin, box)
    whole = shift(x, y)
    for name, inside in re.findall(function, text):
        values = inside.split(",") if is_css else [repr(number) for number in numbers(inside)]
        # A browser ignores a CSS transform whose lengths or angles lack their units, and an
        # attribute whose names are in capitals.
        lacks_unit = any(re.fullmatch(NUMBER, v.strip()) and float(v) for v in values)
        is_void = is_css and lacks_unit and not name.lower().startswith(("scale", "matrix"))
        is_void |= not is_css and not re.fullmatch(r"[a-z]+|skew[XY]", name)
        if is_void or (step := _step(name.lower(), values, box)) is None:
            raise UnreadableError(f"the transform “{name}({inside[:40]})”")
        whole = whole @ step
    return whole @ shift(-x, -y)


def _step(name: str, values: list[str], box: Rect) -> Floats | None:
    def angle(text: str) -> float:
        return math.radians(_measure(text, _DEGREES_IN, "angle"))

    match name, values:
        case "matrix", [_, _, _, _, _, _]:
            return matrix(*(length(value, 1) for value in values))
        case "translate" | "translatex", [x]:
            return shift(length(x, box.w), 0)
        case "translatey", [y]:
            return shift(0, length(y, box.h))
        case "translate", [x, y]:
            return shift(length(x, box.w), length(y, box.h))
        case "scale", [_] | [_, _]:
            return matrix(length(values[0], 1), 0, 0, length(values[-1], 1), 0, 0)
        case "scalex", [x]:
            return matrix(length(x, 1), 0, 0, 1, 0, 0)
        case "scaley", [y]:
            return matrix(1, 0, 0, length(y, 1), 0, 0)
        case "rotate", [turn, *centre] if len(centre) in (0, 2):
            cos, sin = math.cos(angle(turn)), math.sin(angle(turn))
            across, down = [length(value, 1) for value in centre] or (0, 0)
            return shift(across, down) @ matrix(cos, sin, -sin, cos, 0, 0) @ shift(-across, -down)
        case "skewx", [turn]:
            return matrix(1, 0, math.tan(angle(turn)), 1, 0, 0)
        case "skewy", [turn]:
            return matrix(1, math.tan(angle(turn)), 0, 1, 0, 0)
    return None


def _origin(text: str, box: Rect) -> tuple[float, float]:
    x, y, *_ = *text.lower().split(), "center", "center"
    if x in ("top", "bottom") or y in ("left", "right"):
        x, y = y, x
    return box.x + length(_SIDES.get(x, x), box.w), box.y + length(_SIDES.get(y, y), box.h)


def view_box(text: str | None) -> Rect | None:
    if text is None:
        return None
    if len(values := numbers(text)) != 4 or min(values[2:]) <= 0:
        raise UnreadableError(f"the viewBox “{text[:40]}”")
    return Rect(*values)


def fitting(view: Rect, port: Rect, aspect: str) -> Floats:
    """The matrix that shows `view` in `port`. `aspect` is a preserveAspectRatio."""
    across, down = port.w / view.w, port.h / view.h
    if "none" not in aspect:
        across = down = max(across, down) if "slice" in aspect else min(across, down)
    named = re.search(r"x(Min|Mid|Max)Y(Min|Mid|Max)", aspect)
    left, top = (_ALIGNMENTS[name] for name in (named.groups() if named else ("Mid", "Mid")))
    x = port.x + left * (port.w - across * view.w) - across * view.x
    y = port.y + top * (port.h - down * view.h) - down * view.y
    return matrix(across, 0, 0, down, x, y)
