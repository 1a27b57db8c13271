"""Painted shapes, and which parts of their lines can be seen past clips and later shapes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from whirly.formats.svg.coordinates import Floats, Rect
from whirly.formats.svg.outlines import Line


@dataclass(frozen=True, eq=False)
class Shape:
    """It shows only within each of its `clips`, and a clip is the inside of any of its shapes."""

    lines: list[Line]
    is_stroked: bool = False
    is_filled: bool = True
    is_opaque: bool = False  # its fill hides what lies under it
    is_even_odd: bool = False
    clips: tuple[tuple["Shape", ...], ...] = ()

    def moved(self, matrix: Floats) -> "Shape":
        turn, shift = matrix[:2, :2].T, matrix[:2, 2]
        lines = [[piece @ turn + shift for piece in line] for line in self.lines]
        clips = tuple(tuple(shape.moved(matrix) for shape in clip) for clip in self.clips)
        return replace(self, lines=lines, clips=clips)

    def clipped(self, clip: Sequence["Shape"]) -> "Shape":
        return replace(self, clips=(*self.clips, tuple(clip)))

    @cached_property
    def rings(self) -> list[Line]:
        """Its lines as a fill closes them."""
        return [[*line, np.array([line[-1][-1], line[0][0]])] for line in self.lines]

    @cached_property
    def edges(self) -> Floats:
        """Indexed by edge, end and axis."""
        pieces = [piece for ring in self.rings for piece in ring]
        return np.concatenate([np.stack([piece[:-1], piece[1:]], axis=1) for piece in pieces])

    @cached_property
    def corners(self) -> Floats:
        return np.array([self.edges.min(axis=(0, 1)), self.edges.max(axis=(0, 1))])

    def with_clips(self) -> Iterator["Shape"]:
        yield self
        for clip in self.clips:
            for shape in clip:
                yield from shape.with_clips()

    def depth(self, points: Floats) -> Floats:
        """How far inside what shows of it each point is. Outside, that is negative."""
        start, span = self.edges[:, 0], self.edges[:, 1] - self.edges[:, 0]
        offsets = points[:, None] - start
        along = ((offsets * span).sum(axis=2) / np.maximum((span**2).sum(axis=1), 1e-30)).clip(0, 1)
        distance = np.linalg.norm(offsets - along[..., None] * span, axis=2).min(axis=1)
        passes = np.diff((self.edges[..., 1] > points[:, 1, None, None]).astype(int))[..., 0]
        winding = (passes * (passes * _cross(span, offsets) > 0)).sum(axis=1)
        own = np.where(winding % 2 if self.is_even_odd else winding, distance, -distance)
        return np.asarray(np.minimum(own, _clip_depth(self.clips, points)))


def bounds(shapes: Sequence[Shape]) -> Rect:
    corners = np.concatenate([shape.corners for shape in shapes])
    return Rect(*corners.min(axis=0), *np.ptp(corners, axis=0))


def visible_lines(shapes: Sequence[Shape], page: Rect | None) -> list[Line]:
    """`shapes` are in the order of painting. A fill with no stroke shows as its edge."""
    whole = bounds(shapes)
    slack = min(max(box.w, box.h) for box in (whole, page or whole)) / 3000
    corners = np.array([shape.corners for shape in shapes])
    is_opaque = np.array([shape.is_opaque for shape in shapes])
    seen = []
    for index, shape in enumerate(shapes):
        touches = ((corners[:, 0] < corners[index, 1]) & (corners[:, 1] > corners[index, 0])).all(1)
        covers = [shapes[i] for i in np.flatnonzero(touches & is_opaque).tolist() if i > index]
        view = _View(shape, covers, slack)
        if shape.is_stroked:
            seen += [part for line in shape.lines for part in view.parts(line)]
        elif shape.is_filled:
            for source in shape.with_clips():
                rings = (ring for ring in source.rings if not _is_flat(ring, slack))
                parts = (p for ring in rings for p in view.parts(ring, is_clip=source is not shape))
                # Programs put a rectangle the size of the page behind a drawing.
                seen += [part for part in parts if not (page and _follows_edge(part, page))]
    return seen


class _View:
    """What shows of one shape. A line within `slack` of an edge that would hide it still shows."""

    def __init__(self, shape: Shape, covers: list[Shape], slack: float) -> None:
        self._shape, self._covers, self._slack = shape, covers, slack

    def parts(self, line: Line, *, is_clip: bool = False) -> list[Line]:
        """A clip's own edge shows where it cuts through the shape's fill."""
        parts: list[Line] = []
        for piece in line:
            for stretch in self._stretches(piece, is_clip):
                if np.ptp(stretch, axis=0).max() < self._slack / 1000:
                    continue
                if parts and self._meet(parts[-1], stretch):
                    parts[-1].append(stretch)
                else:
                    parts.append([stretch])
        if len(parts) > 1 and self._meet(parts[-1], parts[0][0]):
            parts[0] = parts.pop() + parts[0]
        return parts

    def _meet(self, line: Line, piece: Floats) -> bool:
        return bool(np.abs(line[-1][-1] - piece[0]).max() < self._slack / 100)

    def _stretches(self, piece: Floats, is_clip: bool) -> Iterator[Floats]:
        shape, slack, steps = self._shape, self._slack, np.arange(len(piece))
        low, high = piece.min(axis=0), piece.max(axis=0)
        covers = [c for c in self._covers if ((c.corners[0] < high) & (c.corners[1] > low)).all()]
        cutters = [each for one in (shape, *covers) for each in one.with_clips()][not is_clip :]
        cuts = np.unique(np.concatenate([steps, *(_crossings(piece, c.edges) for c in cutters)]))

        def at(places: Floats) -> Floats:
            return np.column_stack([np.interp(places, steps, axis) for axis in piece.T])

        middles = at(np.asarray(cuts[:-1] + cuts[1:], dtype=float) / 2)
        depth = _clip_depth(shape.clips, middles)
        shows = depth > -slack
        if is_clip:
            shows &= (depth < slack) & (replace(shape, clips=()).depth(middles) > slack)
        for cover in covers:
            if shows.any():
                shows &= cover.depth(middles) < slack
        for first, last in cuts[np.flatnonzero(np.diff(np.r_[0, shows, 0]))].reshape(-1, 2):
            yield at(np.r_[first, steps[(first + 0.01 < steps) & (steps < last - 0.01)], last])


def _clip_depth(clips: Sequence[Sequence[Shape]], points: Floats) -> Floats:
    depth, nowhere = np.full(len(points), np.inf), np.full(len(points), -np.inf)
    for clip in clips:
        depth = np.minimum(depth, np.max([nowhere, *(each.depth(points) for each in clip)], axis=0))
    return depth


def _crossings(piece: Floats, edges: Floats) -> Floats:
    """Where the edges cross the piece, counted in its steps."""
    steps, spans = np.diff(piece, axis=0)[:, None], edges[:, 1] - edges[:, 0]
    offsets, turn = edges[:, 0] - piece[:-1, None], _cross(steps, spans)
    along, across = _cross(offsets, spans) / turn, _cross(offsets, steps) / turn
    hits = (along > 0) & (along < 1) & (across > -1e-9) & (across < 1 + 1e-9)
    return np.asarray(np.nonzero(hits)[0] + along[hits])


def _cross(one: Floats, other: Floats) -> Floats:
    return one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0]


def _is_flat(ring: Line, slack: float) -> bool:
    points = np.concatenate(ring)
    points = points - points.mean(axis=0)
    return bool(np.abs(_cross(points[:-1], points[1:])).sum() < slack**2)


def _follows_edge(line: Line, page: Rect) -> bool:
    points = np.concatenate([*line, [piece.mean(axis=0) for piece in line]]) / (page.w, page.h)
    return bool((np.abs(points - 0.5).max(axis=1) > 0.495).all())
