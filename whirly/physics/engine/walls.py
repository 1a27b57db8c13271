"""How near a ball is to a fixed wall, and the guarantee that it never passes one."""

from math import sqrt

from whirly.physics.engine.model import Edge, Model, StageModel
from whirly.physics.engine.state import BallState

# However hard a ball is pressed, its centre stays this share of its radius from any wall.
CORE = 0.25
_HALVINGS = 6


def keep_inside(ball: BallState, room_before: float, stage: StageModel, model: Model) -> None:
    """Shorten the ball's move until the clear discs round its two ends cover all of it."""
    least = min(CORE * ball.radius, room_before)
    for _ in range(_HALVINGS):
        room = find_room(ball, stage, model)
        dx, dy, covered = ball.x - ball.last_x, ball.y - ball.last_y, room + room_before
        if room >= least and dx * dx + dy * dy < covered * covered:
            ball.room = room
            return
        ball.x, ball.y = ball.last_x + 0.5 * dx, ball.last_y + 0.5 * dy
    ball.x, ball.y, ball.room = ball.last_x, ball.last_y, room_before


def find_room(ball: BallState, stage: StageModel, model: Model) -> float:
    """The distance from its centre to the nearest wall's face, or less if it touches none."""
    x, y = ball.x, ball.y
    if x * x + y * y < stage.open_squared:
        return stage.sight
    column, row = (x - stage.grid_x) * stage.per_cell, (y - stage.grid_y) * stage.per_cell
    if not (0 <= column < stage.columns and 0 <= row < stage.rows):
        return -1.0
    cell = model.cells[stage.first_cell + int(row) * stage.columns + int(column)]
    if cell.room >= ball.radius:
        return cell.room
    room, nearest = stage.sight, 0
    for i in range(cell.first, cell.end):
        edge = model.edges[model.near[i]]
        right, up = from_edge(x, y, edge, edge.dx, edge.dy)
        gap = sqrt(right * right + up * up) - edge.reach
        room, nearest = (gap, model.near[i]) if gap < room else (room, nearest)
    if room < ball.radius:
        edge = model.edges[nearest]
        right, up = from_edge(x, y, edge, edge.dx, edge.dy)
        note_wall(ball, right, up, room + edge.reach, edge)
    return room


def from_edge(x: float, y: float, edge: Edge, dx: float, dy: float) -> tuple[float, float]:
    """The way to a point from the nearest point of an edge that points along (dx, dy)."""
    right, up = x - edge.x, y - edge.y
    along = min(1.0, max(0.0, (right * dx + up * dy) * edge.per_length_squared))
    return right - along * dx, up - along * dy


def note_wall(ball: BallState, right: float, up: float, distance: float, edge: Edge) -> None:
    per_distance = 1 / (distance + 1e-12)
    ball.wall_x, ball.wall_y, ball.wall_grip = right * per_distance, up * per_distance, edge.grip
    ball.wall_kick = edge.kick
