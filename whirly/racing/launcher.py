"""Where each ball starts. Places allow for the largest ball that the tolerances permit."""

import math
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from whirly.errors import WhirlyError
from whirly.formats.faults import dotted
from whirly.physics.engine.state import NOBODY
from whirly.racing.berth import Berth
from whirly.racing.field import Field
from whirly.racing.grid import grid_berths
from whirly.track.course import TOUCHING, compile_course
from whirly.track.geometry import polar_point
from whirly.track.model import LAUNCHER_GAP, Track, lane_radii
from whirly.track.stages.bowl import Bowl
from whirly.track.trig import arcsine

# A cup lays out rows over at most this many degrees. Later rows are poured at the last one's place.
_CUP_ARC = 90.0


@dataclass(frozen=True)
class _Spot:
    """A berth in a bowl."""

    radius: float
    degrees: float
    row: int


def check_field(track: Track, field: Field) -> None:
    """Refuse a field that could not start on this track, wherever the Thunderball is loaded."""
    count = len(field.entrants) + field.thunderball
    if not field.thunderball:
        berths(track, count, NOBODY)
    elif track.launcher.kind != "ring":
        berths(track, 1, 0)
    else:
        for thunderball in range(count):
            berths(track, count, thunderball)
    if field.thunderball:
        _check_thunderball_inlets(track)


@lru_cache(maxsize=8)
def _check_thunderball_inlets(track: Track) -> None:
    ball, course = track.thunderball, compile_course(track)
    for before, stage in pairwise(course.stages + course.stages[: course.laps > 1]):
        if isinstance(before.floor, Bowl) and ball.smallest_radius >= before.floor.hole_radius:
            return
        if stage.arrival_place(ball.largest_radius) is None:
            raise WhirlyError(
                f"the Thunderball, {2 * ball.largest_radius:g} mm wide, does not fit at the inlet "
                f"of {dotted(stage.path) or 'the first bowl'}; make room there, or lower "
                "thunderball.radius"
            )


@lru_cache(maxsize=64)
def berths(track: Track, count: int, thunderball: int) -> tuple[Berth, ...]:
    """Places for `count` balls, front first. `thunderball` is its index, or NOBODY."""
    if track.on_grid:
        return tuple(grid_berths(track, count, thunderball))
    lay_out = _cup if track.launcher.kind == "cup" else _ring
    return tuple(map(_in_plan, lay_out(track, count, thunderball)))


def _in_plan(spot: _Spot) -> Berth:
    out_x, out_y = polar_point(1.0, spot.degrees)
    return Berth((spot.radius * out_x, spot.radius * out_y), (-out_y, out_x), spot.row)


def _cup(track: Track, count: int, thunderball: int) -> list[_Spot]:
    lanes, front = lane_radii(track), track.launcher.angle
    small, large = track.marble.largest_radius, track.thunderball.largest_radius
    found: list[_Spot] = []
    degrees, last_size, row, laying = front, 0.0, 0, track.launcher.interval == 0
    while len(found) < count:
        # The Thunderball has a row to itself.
        wide = len(found) == thunderball
        size = large if wide else small
        if row and laying:
            behind = degrees - _arc(last_size + size + LAUNCHER_GAP * small, lanes[-1], track, wide)
            laying = front - behind <= _CUP_ARC and _row_fits(track, behind, wide)
            degrees = behind if laying else degrees
        if wide:
            found.append(_thunderball_spot(track, (degrees, front), row))
        else:
            end = thunderball if thunderball > len(found) else count
            found += [_Spot(lane, degrees, row) for lane in lanes[: end - len(found)]]
        last_size, row = size, row + 1
    return found


def _arc(distance: float, lane: float, track: Track, wide: bool) -> float:
    """Degrees between two rows that keep the given distance on their innermost lane."""
    radius = min(lane, _thunderball_lane(track)) if wide else lane
    return 2 * arcsine(min(1.0, distance / (2 * max(radius, TOUCHING))))


def _row_fits(track: Track, degrees: float, wide: bool) -> bool:
    if wide and _room_for_thunderball(track, degrees) is None:
        return False
    return _obstacle(track, degrees) is None


def _ring(track: Track, count: int, thunderball: int) -> list[_Spot]:
    launcher = track.launcher
    found = []
    for i in range(count):
        degrees = launcher.angle - 360 * i / count
        if i == thunderball:
            found.append(_thunderball_spot(track, (degrees,), 0))
        elif obstacle := _obstacle(track, degrees):
            raise WhirlyError(
                f"a ring of {count} puts a marble into {obstacle}; move it, change "
                "launcher.radius, or race another number of marbles"
            )
        else:
            found.append(_Spot(launcher.radius, degrees, 0))
    if not _ring_has_room(track, found, thunderball):
        raise WhirlyError(_ring_refusal(track, count, thunderball != NOBODY))
    return found


def _ring_has_room(track: Track, ring: list[_Spot], thunderball: int) -> bool:
    small, large = track.marble.largest_radius, track.thunderball.largest_radius
    points = [polar_point(spot.radius, spot.degrees) for spot in ring]
    marbles = [point for i, point in enumerate(points) if i != thunderball]
    if any(math.dist(a, b) < 2 * small for a, b in pairwise(marbles)):
        return False
    return thunderball == NOBODY or all(
        math.dist(points[thunderball], marble) >= small + large for marble in marbles
    )


def _ring_refusal(track: Track, count: int, with_thunderball: bool) -> str:
    launcher, marbles = track.launcher, count - with_thunderball

    def fits(balls: int) -> bool:
        ring = [_Spot(launcher.radius, launcher.angle - 360 * i / balls, 0) for i in range(balls)]
        if with_thunderball:
            ring[0] = _Spot(_thunderball_lane(track), launcher.angle, 0)
        return _ring_has_room(track, ring, 0 if with_thunderball else NOBODY)

    most = next((balls for balls in range(count - 1, 0, -1) if fits(balls)), 1) - with_thunderball
    beside = " beside the Thunderball" if with_thunderball else ""
    return (
        f"this track's ring launcher fits {most} marbles{beside}, not {marbles}; "
        "race fewer, or pour them with --set launcher.kind=cup"
    )


@lru_cache(maxsize=1024)
def _obstacle(track: Track, degrees: float) -> str | None:
    """The key of whatever is in the way of a row of marbles at this angle."""
    for lane in lane_radii(track):
        room, key = compile_course(track).stages[0].clearance(polar_point(lane, degrees))
        if room < track.marble.largest_radius - TOUCHING:
            return key
    return None


def _thunderball_spot(track: Track, angles: tuple[float, ...], row: int) -> _Spot:
    for degrees in angles:
        if (radius := _room_for_thunderball(track, degrees)) is not None:
            return _Spot(radius, degrees, row)
    raise WhirlyError(
        f"the Thunderball, {2 * track.thunderball.largest_radius:g} mm wide, does not fit at this "
        "track's launcher; make room there, or lower thunderball.radius"
    )


def _thunderball_lane(track: Track) -> float:
    """It is moved inward until it reaches no further out than a marble would."""
    extra = track.thunderball.largest_radius - track.marble.largest_radius
    return track.launcher.radius - max(extra, 0.0)


@lru_cache(maxsize=1024)
def _room_for_thunderball(track: Track, degrees: float) -> float | None:
    """The clear radius nearest to its lane, near enough to be in the marbles' channel."""
    size, lane = track.thunderball.largest_radius, _thunderball_lane(track)
    bowl = compile_course(track).stages[0]
    for sixteenths in sorted(range(-15, 32), key=abs):
        radius = lane + size * sixteenths / 16
        clear = bowl.clearance(polar_point(radius, degrees))[0] >= size - TOUCHING
        if clear and track.bowl.hole.radius < radius < track.launcher.radius + size:
            return radius
    return None
