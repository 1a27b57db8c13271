"""Each stage's plan and profile at true scale, as an SVG whose unit is the millimetre."""

import math
from collections.abc import Iterator
from typing import assert_never

import numpy as np

from whirly.lab.exporting.dimensions import AXLE, RIM, floor_line, wall_height
from whirly.track.course import Stage, compile_course
from whirly.track.geometry import Floats, Point, polar_point
from whirly.track.model import Track, lane_radii
from whirly.track.primitives import Coating, Paddle, Post, Primitive, Rail, Rotor, Shutter, Wheel
from whirly.track.stages.bowl import Bowl
from whirly.track.svg.markup import circle, document, element, line, moved, polygon, text

_INK, _SOLID, _MOVING, _GUIDE = "#000", "#c9ced6", "#c23b3b", "#2a6fb5"
_FINE, _LETTERS, _MARGIN, _RULER = 0.3, 4.0, 15.0, 100
_NARROWEST = 190.0  # a stage's column, which must hold its captions
_OUTLINED = {"stroke": _INK, "stroke_width": _FINE}
_ORIGIN = 0.0, 0.0


def course_template(track: Track) -> str:
    columns, right, bottom = [], _MARGIN, 0.0
    top = -_MARGIN - 38
    for number, stage in enumerate(compile_course(track).stages, 1):
        drawing, width, height = _column(track, stage, number)
        columns.append(moved((right, top), drawing, id=f"stage{number}"))
        right, bottom = right + max(width, _NARROWEST) + _MARGIN, min(bottom, top - height)
    right, bottom = math.ceil(right), math.floor(bottom - _MARGIN)
    paper = element("rect", width=right, height=-bottom, fill="#fff")
    heading = moved((_MARGIN, -_MARGIN), *_heading(track.name))
    size = f"{right}mm", f"{-bottom}mm"
    return document(track.name, (0, bottom, right, 0), size, paper, heading, *columns)


def _heading(name: str) -> Iterator[str]:
    yield text((0, -5), name, 7, font_weight="bold")
    yield text(
        (0, -13), "Black is fixed, red moves, and blue is a guide. Sizes are in plan.", _LETTERS
    )
    yield line([(0, -22), (_RULER, -22)], _INK, _FINE)
    for x in range(0, _RULER + 1, 10):
        yield line([(x, -22), (x, -18 if x % 50 == 0 else -20)], _INK, _FINE)
    yield text((_RULER + 4, -22), f"{_RULER} mm, if printed at actual size", _LETTERS)


def _column(track: Track, stage: Stage, number: int) -> tuple[str, float, float]:
    """A stage below its caption, and the room that it takes. The profile lines up with the plan."""
    floor, walls = stage.floor, wall_height(track, stage)
    left, bottom, right, top = floor.bounds
    width, height = right - left + 2 * RIM, top - bottom + 2 * RIM
    section = _section(floor_line(floor, beyond=RIM), floor_line(floor), walls)
    tall = float(section[:, 1].max())
    if isinstance(floor, Bowl):
        halves = [section * (side, 1) + (0, bottom - RIM - _MARGIN - tall) for side in (1, -1)]
        sizes = f"{2 * right:g} mm across with a hole of {2 * floor.hole_radius:g}"
        height += _MARGIN + tall
    else:
        halves = [section[:, ::-1] + (right + RIM + _MARGIN, 0)]
        sizes = f"{2 * right:g} by {-bottom:g} mm"
        width += _MARGIN + tall
    caption = (
        f"{number}. A {floor.noun} {sizes}; it falls {floor.fall:.1f}, and walls stand {walls:g}"
    )
    plan = element("g", "\n".join([*_plan(stage), *_start(track, stage)]), id=f"plan{number}")
    cut = "".join(polygon(half, fill=_SOLID, **_OUTLINED) for half in halves)
    drawing = moved((RIM - left, -RIM - top), plan, element("g", cut, id=f"profile{number}"))
    return text((0, 4), caption, _LETTERS) + drawing, width, height


def _section(to_outside: Floats, to_edge: Floats, walls: float) -> Floats:
    rim = np.array([to_edge[-1], to_outside[-1]]) + np.array([0, walls])
    return np.vstack([to_edge, rim, (rim[1, 0], 0), (to_edge[0, 0], 0)])


def _plan(stage: Stage) -> Iterator[str]:
    floor = stage.floor
    if isinstance(floor, Bowl):
        for radius, fill in ((floor.radius + RIM, _SOLID), (floor.radius, "#fff")):
            yield circle(_ORIGIN, radius, fill=fill, **_OUTLINED)
        yield circle(_ORIGIN, floor.hole_radius, fill="none", **_OUTLINED)
        yield _cross(_ORIGIN, _GUIDE)
        if floor.opens:
            yield _label((0, -floor.hole_radius - 5), f"lid opens at {floor.opens:g} s", _MOVING)
    else:
        yield polygon(floor.edge(RIM).points, fill=_SOLID, **_OUTLINED)
        yield polygon(floor.outline, fill="#fff", **_OUTLINED)
    # A wall's outline goes under every wall, so that two which meet are outlined as one.
    outlines = (line(rail.points, _INK, 2 * rail.reach + _FINE) for rail in stage.all(Rail))
    yield from (markup for coating in stage.coatings for markup in _part(coating))
    yield from outlines
    yield from (m for shape in stage.shapes if not isinstance(shape, Coating) for m in _part(shape))


def _part(shape: Primitive) -> Iterator[str]:
    match shape:
        case Coating():
            yield polygon(shape.points, fill=_GUIDE, fill_opacity=0.06, **_dashed(_GUIDE))
            yield _label(tuple(shape.points.mean(axis=0)), _coating_words(shape), _GUIDE)
        case Rail():
            yield line(shape.points, _SOLID, max(2 * shape.reach - _FINE, 0.0))
        case Post():
            yield circle(shape.at, shape.reach, fill=_SOLID, **_OUTLINED) + _cross(shape.at, _INK)
            if shape.kick:
                under = shape.at[0], shape.at[1] - shape.reach - 4
                yield _label(under, f"kicks at {shape.kick:g} mm/s", _MOVING)
        case Shutter():
            yield from _gate(shape)
        case Rotor():
            way = "anticlockwise" if shape.speed >= 0 else "clockwise"
            until = f", until {shape.until:g} s" if shape.until < math.inf else ""
            yield from _wheel(shape, f"{abs(shape.speed) / 6:.3g} rpm {way}{until}")
        case Paddle():
            turns = "swings {:g}° to {:g}°".format(*shape.swing) if shape.swing else "turns freely"
            yield from _wheel(shape, f"{shape.mass:g} g, {turns}")
        case _:
            assert_never(shape)


def _coating_words(coating: Coating) -> str:
    (x, y), own = coating.push, coating.rolling_resistance
    words = [] if own is None else [f"resistance {own:g}"]
    if x or y:
        degrees = math.degrees(math.atan2(y, x)) % 360
        words.append(f"pushes at {math.hypot(x, y):.0f} mm/s² toward {degrees:.0f}°")
    return ", ".join(words)


def _gate(gate: Shutter) -> Iterator[str]:
    yield line(gate.points, _MOVING, 2 * gate.reach, opacity=0.5)
    x, y = gate.points[:2].mean(axis=0)
    again = f", for {gate.open_for:g} s in every {gate.period:g}" if gate.period < math.inf else ""
    yield _label((x, y + gate.reach + 2), f"gate opens at {gate.opens:g} s{again}", _MOVING)


def _wheel(wheel: Wheel, words: str) -> Iterator[str]:
    for tip in wheel.tips_at(wheel.start_angle):
        yield line([wheel.at, tip], _MOVING, 2 * wheel.reach, opacity=0.3)
    fans = wheel.fans if isinstance(wheel, Paddle) else []
    yield from (polygon([wheel.at, *fan], fill="none", **_dashed(_MOVING)) for fan in fans)
    if not fans:
        yield circle(wheel.at, wheel.span, fill="none", **_dashed(_MOVING))
    yield circle(wheel.at, AXLE / 2, fill="#fff", stroke=_MOVING, stroke_width=_FINE)
    yield _cross(wheel.at, _MOVING)
    yield _label(
        (wheel.at[0], wheel.sweep.points[:, 1].min() - wheel.sweep.reach - 5), words, _MOVING
    )


def _start(track: Track, stage: Stage) -> Iterator[str]:
    """Where balls set off, which way, and how fast."""
    size, angle = track.marble.radius, track.launcher.angle
    if stage.grid:
        places, heading, speed = list(stage.grid), (0.0, -1.0), track.launcher.speed
    elif stage.path and (arrival := stage.arrival):
        places, heading, speed = [arrival.at], arrival.heading, arrival.speed
    else:
        places = [polar_point(lane, angle) for lane in lane_radii(track)]
        heading, speed = polar_point(1, angle + 90), track.launcher.speed
    yield from (circle(at, size, fill="none", **_dashed(_GUIDE)) for at in places)
    start, way = np.array(places[-1]), np.array(heading)
    tip, side = start + (size + 10) * way, 1.2 * way[::-1] * (1, -1)
    yield line([start, tip, tip - 3 * way + side, tip, tip - 3 * way - side], _GUIDE, _FINE)
    inward = 1 if start[0] <= 0 else -1
    at = float(start[0] + inward * (size + 2)), float(start[1] - 1)
    anchor = "start" if inward > 0 else "end"
    if stage.grid:
        at = at[0], at[1] - size - 4
    yield text(
        at, f"{speed:.0f} mm/s" if speed else "standing start", 3, fill=_GUIDE, text_anchor=anchor
    )


def _dashed(colour: str) -> dict[str, object]:
    return {"stroke": colour, "stroke_width": _FINE, "stroke_dasharray": "1.5 1.2"}


def _cross(at: Point, colour: str) -> str:
    return "".join(line([at + arm, at - arm], colour, _FINE / 2) for arm in 2.5 * np.eye(2))


def _label(at: Point, words: str, colour: str) -> str:
    return text(at, words, 3, fill=colour, text_anchor="middle")
