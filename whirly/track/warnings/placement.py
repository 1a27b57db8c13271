"""Things that are not where they can do their job."""

from collections.abc import Iterator

import numpy as np

from whirly.track.course import compile_course
from whirly.track.geometry import Floats, Point, nearest_on
from whirly.track.model import Track
from whirly.track.primitives import Barrier, Post
from whirly.track.stages.bowl import Bowl
from whirly.track.warnings.ground import Ground
from whirly.track.warnings.warning import TrackWarning, near


def thunderball_warning(track: Track) -> TrackWarning | None:
    """Says so if the Thunderball cannot be relied on to plug any hole."""
    floors = enumerate(stage.floor for stage in compile_course(track).stages)
    holes = [(floor.hole_radius, i) for i, floor in floors if isinstance(floor, Bowl)]
    if not holes:
        return None
    ball, (hole, stage) = track.thunderball, min(holes)
    if ball.smallest_radius > hole:
        return None
    always = ball.largest_radius <= hole
    size = f"radius {ball.radius:g}" if always else f"radius as small as {ball.smallest_radius:g}"
    message = (
        f"the Thunderball ({size}) is no wider than the {'narrowest ' * (len(holes) > 1)}hole "
        f"({hole:g}), so it {'falls' if always else 'may fall'} through and stop{'s' * always} no "
        f"marbles{'; make it larger, or the hole smaller' * (track.laps == 1)}"
    )
    return TrackWarning("thunderball", "thunderball.radius", message, radius=hole, stage=stage)


def is_bumper(ground: Ground, barrier: Barrier) -> bool:
    """A peg set so close to a ramp's side that marbles running down that side glance off it."""
    if isinstance(ground.floor, Bowl) or not isinstance(barrier, Post):
        return False
    return bool(-barrier.reach < ground.floor.room(*barrier.at) < ground.size / 2)


def placement_warnings(ground: Ground) -> Iterator[TrackWarning]:
    floor, stage = ground.floor, ground.stage
    for i, barrier in enumerate(stage.obstacles):
        if _is_outside(ground, *barrier.segments, barrier.reach):
            yield _outside(ground, barrier.key, barrier.points)
        elif i < len(stage.solids):  # what moves may reach over the hole
            yield from _overlaps(ground, barrier)
    inside = np.array([floor.exit, *ground.starts])
    covering = set(ground.coating_at(inside).tolist())
    for i, coating in enumerate(stage.coatings):
        corners = coating.points
        if i not in covering and _is_outside(ground, corners, np.roll(corners, 1, axis=0), 0):
            yield _outside(ground, coating.key, corners)


def _is_outside(ground: Ground, starts: Floats, ends: Floats, reach: float) -> bool:
    floor = ground.floor
    x, y = np.concatenate(
        [nearest_on(starts, ends, np.array(floor.exit)), *np.linspace(starts, ends, 17)]
    ).T
    return not ((floor.room(x, y) > -reach) & (y > floor.bounds.bottom - reach)).any()


def _outside(ground: Ground, key: str, points: Floats) -> TrackWarning:
    message = (
        f"is outside the {ground.floor.noun}, where no marble goes; move it inside, or remove it"
    )
    return TrackWarning("placement", key, message, _least(points, -ground.floor.room(*points.T)))


def _overlaps(ground: Ground, barrier: Barrier) -> Iterator[TrackWarning]:
    floor = ground.floor
    rooms = floor.room(*barrier.points.T)
    # A wall may be sunk into the edge, to leave no step where the two meet.
    sunk = -barrier.reach if isinstance(barrier, Post) else ground.size
    if rooms.min() < -sunk and not is_bumper(ground, barrier):
        at = _least(barrier.points, rooms)
        message = (
            f"overlaps {floor.edge_noun} and reaches outside the {floor.noun} {near(at)}; "
            "move it in"
        )
        yield TrackWarning("overlap", barrier.key, message, at)
    if isinstance(floor, Bowl):
        closest = nearest_on(*barrier.segments, np.array(floor.exit))
        to_go = floor.way_to_go(*closest.T)
        if to_go.min() < barrier.reach:
            at = _least(closest, to_go)
            message = f"overlaps the hole {near(at)} and may block it; move it out"
            yield TrackWarning("overlap", barrier.key, message, at)


def _least(points: Floats, values: Floats) -> Point:
    x, y = points[values.argmin()].tolist()
    return x, y
