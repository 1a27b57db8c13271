"""The yardstick: the loop one would first write, setting one force per body from Python."""

import math
from itertools import pairwise

import pymunk

from whirly.racing.field import Field
from whirly.racing.start import draw_start
from whirly.track.model import Track

_DT = 1 / 240
_GRAVITY = 9810.0
_RIM_SEGMENTS = 90


def plain_loop_race(track: Track, field: Field, seed: int) -> float:
    """Race a small field on a cone, and return when the last marble dropped.

    It keeps no standings, taps or record, so it errs on the fast side.
    """
    space = _bowl(track)
    rolling = []
    for ball in draw_start(track, field, seed).balls:
        body = pymunk.Body(ball.mass, 2 / 7 * ball.mass * ball.radius**2)
        body.position, body.velocity = (ball.x, ball.y), (ball.vx, ball.vy)
        shape = pymunk.Circle(body, ball.radius)
        shape.elasticity, shape.friction = _material(track)
        space.add(body, shape)
        rolling.append((body, shape))

    cone, hole, size = track.bowl.surface.slope, track.bowl.hole.radius, track.marble.radius
    mass, resistance = track.marble.mass, track.bowl.surface.rolling_resistance
    time = 0.0
    while rolling and time < track.time_limit:
        for body, shape in rolling[:]:
            (x, y), (vx, vy) = body.position, body.velocity
            x, y = x + vx * _DT, y + vy * _DT
            radius, slope, rough = math.hypot(x, y), cone, resistance
            if radius < hole - size:
                space.remove(body, shape)
                rolling.remove((body, shape))
                continue
            if radius < hole:
                past = hole - radius
                slope = min(2.0, max(cone, past / math.sqrt(size * size - past * past + 1e-9)))
                rough = 0.05
                shape.unsafe_set_radius(size - 0.5 * past)
            around = (vy * x - vx * y) / radius
            curve = slope * around * around / radius
            radial = -slope / (1 + slope * slope) * (5 / 7 * _GRAVITY + curve) / radius
            drag = 5 / 7 * rough * (_GRAVITY + curve) / math.hypot(1, slope)
            drag /= math.hypot(vx, vy) + 1e-9
            body.force = mass * (radial * x - drag * vx), mass * (radial * y - drag * vy)
        space.step(_DT)
        time += _DT
    return time


def _bowl(track: Track) -> pymunk.Space:
    space = pymunk.Space()
    space.collision_slop = track.marble.radius / 160
    corner = pymunk.Vec2d(track.bowl.surface.radius + 1, 0)
    corners = [corner.rotated(math.tau * i / _RIM_SEGMENTS) for i in range(_RIM_SEGMENTS + 1)]
    for a, b in pairwise(corners):
        segment = pymunk.Segment(space.static_body, a, b, 1)
        segment.elasticity, segment.friction = _material(track)
        space.add(segment)
    return space


def _material(track: Track) -> tuple[float, float]:
    return math.sqrt(track.marble.restitution), math.sqrt(track.marble.friction)
