"""The ground under a ball: the bowl, then the lip of the hole. Compiled with step.py."""

from collections.abc import Sequence
from math import sqrt

from whirly.physics.engine.state import BallState, Piece

LIP_SLOPE_CAP = 2.0
# Within this share of the hole's radius a wide ball meets the far edge too, and levels out.
SEAT_SHARE = 3 / 13


def bowl_height(pieces: Sequence[Piece], radius: float) -> float:
    piece = _piece_at(pieces, radius)
    t = radius - piece.start
    return piece.c0 + t * (piece.c1 + t * (piece.c2 + t * piece.c3))


def slope_under(ball: BallState, radius: float, hole: float, pieces: Sequence[Piece]) -> float:
    """Rise over run of the path of the ball's centre. Past the hole's edge it rides the lip."""
    piece = _piece_at(pieces, radius)
    t = radius - piece.start
    slope = piece.c1 + t * (2 * piece.c2 + 3 * piece.c3 * t)
    past_edge = hole - radius
    if past_edge <= 0:
        return slope
    upright = ball.radius * ball.radius - past_edge * past_edge
    if past_edge * past_edge >= LIP_SLOPE_CAP * LIP_SLOPE_CAP * upright:
        slope = max(slope, LIP_SLOPE_CAP)
    else:
        slope = max(slope, past_edge / sqrt(upright))
    if ball.radius >= hole:
        slope *= min(1.0, radius / (SEAT_SHARE * hole))
    return slope


def _piece_at(pieces: Sequence[Piece], radius: float) -> Piece:
    low, high = 0, len(pieces) - 1
    while low < high:
        middle = (low + high + 1) // 2
        if pieces[middle].start <= radius:
            low = middle
        else:
            high = middle - 1
    return pieces[low]
