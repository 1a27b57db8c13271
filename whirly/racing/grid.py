"""A standing start: rows of balls across the top of a ramp, with the front row furthest down."""

import math
from functools import lru_cache
from itertools import accumulate

from whirly.errors import WhirlyError
from whirly.physics.engine.state import NOBODY
from whirly.racing.berth import Berth
from whirly.track.course import TOUCHING, Stage, compile_course
from whirly.track.geometry import Point
from whirly.track.model import LAUNCHER_GAP, Track, grid_row

# Rows stand on at most this share of the ramp. Later ones are set down at its top as room frees up.
_SHARE_OF_RAMP = 1 / 3
# Nobody sets a marble exactly on its mark. This share of a radius keeps neighbours clear.
_PLAY = LAUNCHER_GAP / 4.2
_DOWN = (0.0, -1.0)


def grid_berths(track: Track, count: int, thunderball: int) -> list[Berth]:
    ramp, small = compile_course(track).stages[0], track.marble.largest_radius
    (lanes, depth), gap = _clear_floor(track), LAUNCHER_GAP * small
    rows = _rows(count, thunderball, len(lanes))
    sizes = [track.thunderball.largest_radius if thunderball in row else small for row in rows]
    backs = list(accumulate(2 * size + gap for size in sizes))
    standing = [] if track.launcher.interval else [b for b in backs if b <= depth + TOUCHING]
    front = max(standing, default=0.0)
    found = []
    for number, (row, size, back) in enumerate(zip(rows, sizes, backs, strict=True)):
        top = -size - gap / 2
        y = top - max(front - back, 0.0)
        if thunderball in row:
            places = [_thunderball_place(track, ramp, [0.0, *sorted(lanes, key=abs)], (y, top))]
        else:
            first = (len(lanes) - len(row)) // 2
            places = [(x, y) for x in lanes[first : first + len(row)]]
        for at in places:
            spare = max(ramp.clearance(at)[0] - size, 0.0) / math.sqrt(2)
            found.append(Berth(at, _DOWN, number, min(_PLAY * min(size, small), spare)))
    return found


def _rows(count: int, thunderball: int, lanes: int) -> list[range]:
    """The balls of each row, front first. The Thunderball has a row to itself."""
    ahead = count if thunderball == NOBODY else thunderball
    groups = range(ahead), range(ahead, count)[:1], range(ahead + 1, count)
    return [group[i : i + lanes] for group in groups for i in range(0, len(group), lanes)]


@lru_cache(maxsize=8)
def _clear_floor(track: Track) -> tuple[list[float], float]:
    """The lanes that are clear in the top row, and how far down the ramp they all stay so."""
    ramp, size = compile_course(track).stages[0], track.marble.largest_radius
    top_row = [at for at in grid_row(track) if ramp.first_clear([at], size)]
    depth, most = (2 + LAUNCHER_GAP) * size, -_SHARE_OF_RAMP * ramp.floor.bounds.bottom
    further = size / 2
    while depth + size / 2 <= most and all(
        ramp.clearance((x, y - further))[0] >= (1 + LAUNCHER_GAP / 4) * size for x, y in top_row
    ):
        depth, further = depth + size / 2, further + size / 2
    return [x for x, _ in top_row], depth


def _thunderball_place(
    track: Track, ramp: Stage, across: list[float], down: tuple[float, float]
) -> Point:
    size = track.thunderball.largest_radius
    if at := ramp.first_clear(((x, y) for y in down for x in across), size):
        return at
    raise WhirlyError(
        f"the Thunderball, {2 * size:g} mm wide, does not fit on this track's grid; make room at "
        "the top of stages.0, or lower thunderball.radius"
    )
