"""The ground under a ball: a ramp, or a bowl with its hole's lip or lid, and any coating."""

from math import sqrt

from whirly.physics.engine.model import BALLS_OWN, RAMP, Coat, Model, StageModel
from whirly.physics.engine.state import BallState
from whirly.track.rolling import GRAVITY, ROLLING_SHARE

LIP_SLOPE_CAP = 2.0
# Within this share of the hole's radius a wide ball meets the far edge too, and levels out.
SEAT_SHARE = 3 / 13
_ALL_BUT_ZERO = 1e-18


def root_and_inverse(squared: float) -> tuple[float, float]:
    """The division need not wait for the root, and each ball's step is mostly such waiting."""
    root = sqrt(squared + _ALL_BUT_ZERO)
    return root, root * (1 / (squared + _ALL_BUT_ZERO))


def survey(ball: BallState, stage: StageModel, lidded: int, model: Model) -> None:
    """Note the lie of the ground where the ball is."""
    x, y = ball.x, ball.y
    if stage.kind == RAMP:
        ball.distance, ball.out_x, ball.out_y, ball.curl = stage.length, 0.0, 1.0, 0.0
        height, ball.slope = stage.slope * (y + stage.length), stage.slope
    else:
        distance, curl = root_and_inverse(x * x + y * y)
        ball.distance, ball.out_x, ball.out_y, ball.curl = distance, x * curl, y * curl, curl
        if distance > stage.even_from:
            height, ball.slope = stage.slope * (distance - stage.hole_radius), stage.slope
        else:
            height, ball.slope = bowl_ground(ball, distance, stage, lidded, model)
    ball.level = model.upright * height - model.lean_x * x - model.lean_y * y


def slope_parts(ball: BallState, x: float, y: float) -> tuple[float, float]:
    """Of a vector, where a surveyed ball is: up the slope, and across it."""
    return x * ball.out_x + y * ball.out_y, y * ball.out_x - x * ball.out_y


def bowl_ground(
    ball: BallState, distance: float, stage: StageModel, lidded: int, model: Model
) -> tuple[float, float]:
    """The height and the slope of the path of a ball's centre."""
    hole, radius = stage.hole_radius, ball.radius
    if distance >= hole:
        return _profile(ball, distance, stage, model)
    if lidded:
        return _levelling_out(distance, hole, 0.0, stage.slope)
    seat = SEAT_SHARE * hole if radius >= hole else 0.0
    height, slope = _lip(radius, hole - max(distance, seat), stage.slope)
    return _levelling_out(distance, seat, height, slope) if distance < seat else (height, slope)


def _profile(
    ball: BallState, distance: float, stage: StageModel, model: Model
) -> tuple[float, float]:
    first, last = stage.first_piece, stage.end_piece - 1
    if last < first:
        return stage.slope * (distance - stage.hole_radius), stage.slope
    if not first <= ball.piece <= last:
        ball.piece = last
    while ball.piece > first and model.pieces[ball.piece].start > distance:
        ball.piece -= 1
    while ball.piece < last and model.pieces[ball.piece + 1].start <= distance:
        ball.piece += 1
    piece = model.pieces[ball.piece]
    t = distance - piece.start
    height = piece.c0 + t * (piece.c1 + t * (piece.c2 + t * piece.c3))
    return height, piece.c1 + t * (2 * piece.c2 + 3 * piece.c3 * t)


def _lip(radius: float, past_edge: float, floor_slope: float) -> tuple[float, float]:
    """The ball follows the floor's slope, then an arc about the hole's edge, then the cap's slope.

    On that arc its centre is √(radius² − past_edge²) above the edge.
    """
    first, last = max(floor_slope, 0.0), max(floor_slope, LIP_SLOPE_CAP)
    first_rise = radius / sqrt(1 + first * first)
    if past_edge <= first * first_rise:
        return -first * past_edge, first
    top = -first * first * first_rise - first_rise
    last_rise = radius / sqrt(1 + last * last)
    if past_edge >= last * last_rise:
        return top + last_rise - last * (past_edge - last * last_rise), last
    rise = sqrt(radius * radius - past_edge * past_edge)
    return top + rise, past_edge / rise


def _levelling_out(
    distance: float, edge: float, height: float, slope: float
) -> tuple[float, float]:
    """A parabolic dish that has this height and slope at its edge."""
    share = distance / edge
    return height - 0.5 * slope * edge * (1 - share * share), slope * share


def feel_coats(ball: BallState, stage: StageModel, model: Model) -> None:
    """Note the resistance and the push of the last coating that it is on, or of the bare floor."""
    resistance, ball.push_x, ball.push_y = stage.resistance, 0.0, 0.0
    for i in range(stage.end_coat - 1, stage.first_coat - 1, -1):
        coat = model.coats[i]
        if _covers(coat, ball.x, ball.y, model):
            resistance, ball.push_x, ball.push_y = coat.resistance, coat.push_x, coat.push_y
            break
    ball.resistance = resistance_of(ball, resistance)


def resistance_of(ball: BallState, floors: float) -> float:
    return ball.rolling_resistance if floors == BALLS_OWN else floors


def downhill(ball: BallState, model: Model) -> tuple[float, float]:
    """The way in which a surveyed ball would set off from rest. The vector's length is no speed."""
    weight, slope = ROLLING_SHARE * GRAVITY, model.upright * ball.slope
    return (
        weight * (model.lean_x - slope * ball.out_x) + ball.push_x,
        weight * (model.lean_y - slope * ball.out_y) + ball.push_y,
    )


def _covers(coat: Coat, x: float, y: float, model: Model) -> bool:
    """A ray to the right crosses the outline an odd number of times."""
    if not (coat.left <= x <= coat.right and coat.bottom <= y <= coat.top):
        return False
    inside = False
    for i in range(coat.first_edge, coat.end_edge):
        edge = model.edges[i]
        next_y = model.edges[i + 1 if i + 1 < coat.end_edge else coat.first_edge].y
        if (edge.y > y) != (next_y > y) and x < edge.x + (y - edge.y) * edge.dx / edge.dy:
            inside = not inside
    return inside
