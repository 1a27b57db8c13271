"""A stage's parts as lines in the plan, to point at and to draw round. Faults or not."""

from collections.abc import Hashable
from functools import cached_property, lru_cache
from typing import assert_never

import numpy as np

from whirly.formats.faults import KeyPath, dotted
from whirly.track.course import compile_course
from whirly.track.geometry import Floats, Point, lengths, nearest_on, polar_point
from whirly.track.limits import size_faults
from whirly.track.model import Track, stage_keys
from whirly.track.parts import PART_KINDS
from whirly.track.parts.part import Part
from whirly.track.primitives import Coating, Paddle, Post, Primitive, Rail, Rotor, Shutter, Wheel
from whirly.view.editor.addresses import keys_of, kind_of, stage_path
from whirly.view.editor.parts import PART_EDITORS
from whirly.view.editor.stages import stage_editor
from whirly.view.editor.version import Version, with_value

# A post's outline stands clear of it, to show whatever its colour.
_HALO = 1.4
_CIRCLE = np.array([polar_point(1, degrees) for degrees in range(0, 361, 10)])


def circle(radius: float, centre: Point = (0, 0)) -> Floats:
    return np.asarray(_CIRCLE * radius + centre)


@lru_cache(maxsize=2)
def drawable(version: Version) -> Track:
    """The sketch, less the parts that cannot be drawn."""
    if version.track:
        return version.track
    track = sketch = version.sketch
    assert sketch
    for path, keys in stage_keys(sketch):
        for kind in PART_KINDS:
            parts = enumerate(getattr(keys, kind))
            kept = tuple(part for i, part in parts if _is_known(version, (*path, kind, i)))
            track = with_value(track, (*path, kind), kept)
    assert track
    return track


class Outlines:
    """Of one stage, in its own coordinates. They come from primitives, whatever made those."""

    def __init__(self, version: Version, index: int) -> None:
        assert version.sketch
        self._version, self._index = version, index
        self._keys = keys_of(version.sketch, index)
        self.parts: dict[KeyPath, Part] = {
            path: part
            for path, part in self._keys.parts(stage_path(version.sketch, index))
            if kind_of(path) in PART_EDITORS and _is_known(version, path)
        }
        self._shapes: dict[KeyPath, tuple[Primitive, ...]] = {}

    @cached_property
    def blocks(self) -> dict[KeyPath, Floats]:
        """The floor's edges, and the way in."""
        track = drawable(self._version)
        stage, launcher = compile_course(track).stages[self._index], track.launcher
        found = stage_editor(self._keys).outlines(stage.path, self._keys)
        if stage.path and stage.arrival:
            found[(*stage.path, "inlet")] = circle(track.marble.radius, stage.arrival.at)
        if stage.grid:
            (left, y), (right, _) = stage.grid[0], stage.grid[-1]
            xs = left + y, right - y, right - y, left + y, left + y
            found[("launcher",)] = np.column_stack([xs, (0, 0, 2 * y, 2 * y, 0)])
        elif not self._index:
            at = polar_point(launcher.radius, launcher.angle)
            found[("launcher",)] = circle(track.marble.radius, at)
        return found

    def lines(self, block: KeyPath) -> list[Floats]:
        """Nothing for a block that is not on this stage, or has no place."""
        if block in self.parts:
            return [line for shape in self._shapes_of(block) for line in _outline(shape)]
        return [self.blocks[block]] if block in self.blocks else []

    def line_at(self, point: Point, reach: float) -> KeyPath | None:
        """The part whose solid, arm or edge is nearest, if within `reach` millimetres."""
        if not self.parts:
            return None
        at, (starts, ends, reaches, owners) = np.array(point), self._segments
        room = lengths(nearest_on(starts, ends, at) - at) - reaches
        nearest = int(room.argmin())
        return owners[nearest] if room[nearest] <= reach else None

    def area_at(self, point: Point) -> KeyPath | None:
        """The last part that sweeps or covers a point."""
        return next((path for path, edge in reversed(self._areas) if _encloses(edge, point)), None)

    def within(self, one: Point, other: Point) -> list[KeyPath]:
        """The parts that lie wholly in the rectangle between two corners."""
        low, high = np.minimum(one, other), np.maximum(one, other)
        if not self.parts:
            return []
        starts, ends, _, owners = self._segments
        inside = ((np.minimum(starts, ends) >= low) & (np.maximum(starts, ends) <= high)).all(
            axis=1
        )
        outside = {owners[i] for i in np.flatnonzero(~inside).tolist()}
        return [path for path in self.parts if path not in outside]

    def _shapes_of(self, path: KeyPath) -> tuple[Primitive, ...]:
        if path not in self._shapes:
            self._shapes[path] = tuple(self.parts[path].shapes(dotted(path)))
        return self._shapes[path]

    @cached_property
    def _segments(self) -> tuple[Floats, Floats, Floats, list[KeyPath]]:
        rows = [(path, *_spine(shape)) for path in self.parts for shape in self._shapes_of(path)]
        owners = [path for path, starts, _, _ in rows for _ in range(len(starts))]
        reaches = np.concatenate([np.full(len(starts), reach) for _, starts, _, reach in rows])
        starts, ends = (np.concatenate([row[column] for row in rows]) for column in (1, 2))
        return starts, ends, reaches, owners

    @cached_property
    def _areas(self) -> list[tuple[KeyPath, Floats]]:
        shapes = [(path, shape) for path in self.parts for shape in self._shapes_of(path)]
        layers = Coating, Wheel
        return [(p, _outline(s)[0]) for layer in layers for p, s in shapes if isinstance(s, layer)]


@lru_cache(maxsize=4)
def outlines(version: Version, index: int) -> Outlines:
    return Outlines(version, index)


def footprint(part: Part) -> Hashable:
    """The same for two parts of one kind that take up the same place."""
    points = np.concatenate([_outline(shape)[0] for shape in part.shapes("")])
    return type(part), frozenset(map(tuple, points.round(2).tolist()))


def _outline(shape: Primitive) -> list[Floats]:
    """The first line is the one round the whole of it."""
    match shape:
        case Post():
            return [circle(_HALO * shape.reach, shape.at)]
        case Rotor() | Paddle():
            arms = (np.array([shape.at, tip]) for tip in shape.tips_at(shape.start_angle))
            fans = shape.fans if isinstance(shape, Paddle) else []
            petals = [np.vstack([shape.at, fan, shape.at]) for fan in fans]
            return [np.vstack(petals) if petals else circle(shape.span, shape.at), *arms]
        case Coating():
            return [np.vstack([shape.points, shape.points[:1]])]
        case Rail() | Shutter():
            return [shape.points]
        case _:
            assert_never(shape)


def _spine(shape: Primitive) -> tuple[Floats, Floats, float]:
    """The starts and the ends of its segments, and how far it reaches from them."""
    if isinstance(shape, Wheel):
        return np.tile(shape.at, (shape.arms, 1)), shape.tips_at(shape.start_angle), shape.reach
    if isinstance(shape, Coating):
        return shape.points, np.roll(shape.points, -1, axis=0), 0
    return *shape.segments, shape.reach


def _encloses(loop: Floats, point: Point) -> bool:
    """Whether a ray to the right crosses the loop an odd number of times."""
    (x0, y0), (x1, y1) = (loop[:-1] - point).T, (loop[1:] - point).T
    return bool((((y0 > 0) != (y1 > 0)) & ((x0 * y1 - x1 * y0 > 0) == (y1 > 0))).sum() % 2)


def _is_known(version: Version, part: KeyPath) -> bool:
    if version.track:
        return True
    editor = PART_EDITORS.get(kind_of(part))
    place = [(*part, name) for name in editor.place_keys] if editor else [part]
    return kind_of(part) not in _outsize_kinds(version) and not any(map(version.is_guessed, place))


@lru_cache(maxsize=2)
def _outsize_kinds(version: Version) -> set[str | int]:
    assert version.sketch
    return {fault.path[-1] for fault in size_faults(version.sketch)}
