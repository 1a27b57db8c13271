"""Walls, spirals and pegs as lines and points in the plane."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from whirly.track.model import Spiral, Track
from whirly.track.profile import Floats

# A marble loses a little speed at every corner of a curved wall, in proportion to its angle.
SEGMENTS_PER_TURN = 240
# Air between neighbours in the launcher, as a share of a marble's radius.
LAUNCHER_GAP = 0.125


@dataclass(frozen=True)
class Barrier:
    """Everything within `reach` of a line through `points`. A peg has a single point."""

    key: str  # its place in the track file, such as "pegs.0"
    points: Floats
    reach: float
    restitution: float
    friction: float


def polar_point(radius: float, degrees: float) -> tuple[float, float]:
    angle = math.radians(degrees)
    return radius * math.cos(angle), radius * math.sin(angle)


def spiral_segment_count(turns: float) -> int:
    return max(1, math.ceil(abs(turns) * SEGMENTS_PER_TURN))


def spiral_points(spiral: Spiral) -> Floats:
    count = spiral_segment_count(spiral.turns)
    rise, sweep = spiral.end_radius - spiral.start_radius, 360 * spiral.turns
    return np.array(
        [
            polar_point(spiral.start_radius + rise * along, spiral.start_angle + sweep * along)
            for along in (i / count for i in range(count + 1))
        ]
    )


@lru_cache(maxsize=8)
def barriers(track: Track) -> tuple[Barrier, ...]:
    """Every spiral, wall and peg. The rim is not among them."""
    found = []
    for i, spiral in enumerate(track.spirals):
        found.append((f"spirals.{i}", spiral_points(spiral), spiral.thickness / 2, spiral))
    lines = [
        *found,
        *((f"walls.{i}", w.points, w.thickness / 2, w) for i, w in enumerate(track.walls)),
        *((f"pegs.{i}", [peg.at], peg.radius, peg) for i, peg in enumerate(track.pegs)),
    ]
    return tuple(
        Barrier(key, np.array(points, dtype=np.float64), reach, part.restitution, part.friction)
        for key, points, reach, part in lines
    )


def clearance(track: Track, point: ArrayLike) -> tuple[float, str]:
    """The radius of the largest ball that fits at a point, and the key of what it would touch."""
    at = np.asarray(point, dtype=np.float64)
    to_rim = track.surface.radius - math.hypot(*at), "surface.radius"
    if not barriers(track):
        return to_rim
    starts, spans, reaches, owners = _all_segments(track)
    lengths = np.maximum((spans * spans).sum(axis=1), 1e-18)
    along = np.clip(((at - starts) * spans).sum(axis=1) / lengths, 0, 1)
    room = np.hypot(*(starts + along[:, None] * spans - at).T) - reaches
    nearest = int(room.argmin())
    return min(to_rim, (float(room[nearest]), owners[nearest]))


def lane_radii(track: Track) -> list[float]:
    """How far from the axis each of the launcher's lanes runs, outermost first."""
    launcher = track.launcher
    pitch = (2 + LAUNCHER_GAP) * track.marble.largest_radius
    lanes = launcher.lanes if launcher.kind == "cup" else 1
    return [launcher.radius - lane * pitch for lane in range(lanes)]


@lru_cache(maxsize=8)
def _all_segments(track: Track) -> tuple[Floats, Floats, Floats, list[str]]:
    starts, spans, reaches, owners = [], [], [], []
    for barrier in barriers(track):
        line = barrier.points if len(barrier.points) > 1 else barrier.points[[0, 0]]
        starts.append(line[:-1])
        spans.append(np.diff(line, axis=0))
        reaches.append(np.full(len(line) - 1, barrier.reach))
        owners += [barrier.key] * (len(line) - 1)
    return np.concatenate(starts), np.concatenate(spans), np.concatenate(reaches), owners
