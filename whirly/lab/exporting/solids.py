"""Each stage as one closed shell on legs, in a binary STL.

A stage is carved from a block whose top is a wall's height above the floor. Adding walls to a floor
instead would lay faces on faces, which rounding to an STL's single precision can tear apart.
"""

from typing import assert_never

import numpy as np
import shapely
from manifold3d import CrossSection, Manifold

from whirly.lab.exporting.dimensions import (
    AXLE,
    BASE,
    GROOVE,
    LEG_WIDTH,
    LEGS,
    MARK_DEPTH,
    RIM,
    floor_line,
    wall_height,
)
from whirly.track.course import Stage, compile_course
from whirly.track.geometry import SEGMENTS_PER_TURN, Floats
from whirly.track.model import Track
from whirly.track.primitives import Coating, Paddle, Post, Primitive, Rail, Rotor, Shutter
from whirly.track.stages.bowl import Bowl
from whirly.track.stages.floor import Floor

_TOLERANCE = 0.01  # mm
# Parts that just touch are joined, or the solid would be pinched to a line between them.
_WELD = 0.01
_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("unused", "<u2")])


def course_stl(track: Track) -> bytes:
    """The stages stand on z = 0 as they lie on the table, with the first hole on the z axis."""
    triangles = []
    for i, stage in enumerate(compile_course(track).stages):
        mesh = _solid(stage, wall_height(track, stage)).to_mesh64()
        place = stage.origin[0] + 2 * RIM * i, stage.origin[1], 0
        triangles.append((mesh.vert_properties[:, :3] + place)[mesh.tri_verts])
    corners = np.concatenate(triangles)
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    facets = np.zeros(len(corners), _FACET)
    facets["corners"] = corners
    facets["normal"] = normals / np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-30)
    header = b"Whirly course, in millimetres".ljust(80)
    return header + len(facets).to_bytes(4, "little") + facets.tobytes()


def _solid(stage: Stage, height: float) -> Manifold:
    floor = stage.floor
    tops = floor_line(floor, beyond=RIM) + np.array([0, height])
    block = _swept(floor, _under(tops, 0), RIM)
    overhang = floor.hole_radius / 2 if isinstance(floor, Bowl) else RIM
    line = floor_line(floor, before=overhang, beyond=2 * RIM)
    # Turned by half a facet, so that none of its edges meets one of the block's.
    turn = 180 / SEGMENTS_PER_TURN if isinstance(floor, Bowl) else 0
    earth = _under(line, min(line[:, 1].min(), 0) - 10)
    ground, hollow = (
        _swept(floor, section, 2 * RIM).rotate((0, 0, turn))
        for section in (earth, earth - _around(line, BASE).simplify(_TOLERANCE))
    )
    top = block.bounding_box()[5] + 1
    open_floor = _open_floor(stage)
    carved = block - (_prism(open_floor, top) - ground) - (hollow - _prism(_legs(floor), top))
    marks = _marks(stage) & open_floor.buffer(-GROOVE / 4)
    if not marks.is_empty:
        carved -= _prism(marks, top) - ground.translate((0, 0, -MARK_DEPTH))
    return carved.simplify(_TOLERANCE / 5)


def _under(line: Floats, bottom: float) -> shapely.Geometry:
    """All that lies between a line through the floor and the height `bottom`."""
    line = shapely.get_coordinates(shapely.LineString(line).simplify(_TOLERANCE))
    return shapely.Polygon(np.vstack([(line[0, 0], bottom), (line[-1, 0], bottom), line[::-1]]))


def _swept(floor: Floor, area: shapely.Geometry, sideways: float) -> Manifold:
    """An upright section, carried round a bowl or across a ramp."""
    section = _section(area)
    if isinstance(floor, Bowl):
        return Manifold.revolve(section, SEGMENTS_PER_TURN)
    half = floor.bounds.right + sideways
    return Manifold.extrude(section, 2 * half).transform(
        [[0, 0, 1, -half], [1, 0, 0, 0], [0, 1, 0, 0]]
    )


def _open_floor(stage: Stage) -> shapely.Geometry:
    """Where a ball may be, carried on past an open end."""
    outline = stage.floor.edge(0).points.copy()
    if not isinstance(stage.floor, Bowl):
        outline[[0, -1], 1] -= RIM / 2
    parts = shapely.union_all([_around(s.points, s.reach + _WELD) for s in stage.solids])
    return (shapely.Polygon(outline) - parts).simplify(_TOLERANCE)


def _legs(floor: Floor) -> shapely.Geometry:
    """Where the rim runs down to the table."""
    edge = shapely.LineString(floor.edge(0).points)
    places = edge.interpolate((np.arange(LEGS) + 0.5) / LEGS, normalized=True)
    return shapely.union_all(shapely.buffer(places, LEG_WIDTH / 2)) - edge.convex_hull


def _marks(stage: Stage) -> shapely.Geometry:
    return shapely.union_all([_mark(shape) for shape in stage.shapes])


def _mark(shape: Primitive) -> shapely.Geometry | None:
    """What is cut into the floor where a moving part goes."""
    match shape:
        case Shutter():
            return _around(shape.points, GROOVE / 2)
        case Rotor() | Paddle():
            return _around(np.array([shape.at]), AXLE / 2)
        case Post() | Rail() | Coating():
            return None
        case _:
            assert_never(shape)


def _around(points: Floats, reach: float) -> shapely.Geometry:
    middle = shapely.LineString(points) if len(points) > 1 else shapely.Point(points[0])
    return middle.buffer(reach, quad_segs=int(np.clip(6 * np.sqrt(reach), 4, 60)))


def _prism(area: shapely.Geometry, top: float) -> Manifold:
    return Manifold.extrude(_section(area), top + 1).translate((0, 0, -1))


def _section(area: shapely.Geometry) -> CrossSection:
    # In shapely's normal form an outline runs clockwise, and manifold wants the opposite.
    rings = shapely.get_rings(shapely.get_parts(area.normalize()))
    return CrossSection([shapely.get_coordinates(ring)[:0:-1].copy() for ring in rings])
