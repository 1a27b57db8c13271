"""Which balls press on something in this step, and so need pymunk."""

from math import sqrt

from whirly.physics.engine.model import Model
from whirly.physics.engine.state import NOBODY, State

LISTED, IN_WORLD = 1, 2


def find_wall(index: int, model: Model, state: State) -> None:
    ball = state.balls[index]
    if ball.room < ball.radius or ball.bar_step == state.race.step:
        parting = ball.vx * ball.wall_x + ball.vy * ball.wall_y
        if ball.bar_step == state.race.step or _presses(ball.radius - ball.room, parting, model):
            _note_contact(index, NOBODY, ball.wall_x, ball.wall_y, state)


def find_pairs(model: Model, state: State) -> None:
    """Sweep from left to right. The order hardly changes in a step, so insertion sorts it fast."""
    balls, order, places = state.balls, state.order, state.places
    count, widest = state.race.rolling, state.race.widest
    for k in range(1, count):
        index, place = order[k], places[k]
        if places[k - 1] > place:
            while k > 0 and places[k - 1] > place:
                order[k], places[k] = order[k - 1], places[k - 1]
                k -= 1
            order[k], places[k] = index, place
    for k in range(count - 1):
        ball = balls[order[k]]
        place, y, size = places[k], ball.y, ball.contact_radius
        furthest = place + size + widest
        for m in range(k + 1, count):
            if places[m] >= furthest:
                break
            other = balls[order[m]]
            dx, dy, apart = places[m] - place, other.y - y, size + other.contact_radius
            if dx * dx + dy * dy < apart * apart:
                _meet(order[k], order[m], dx, dy, model, state)


def _meet(first: int, second: int, dx: float, dy: float, model: Model, state: State) -> None:
    ball, other = state.balls[first], state.balls[second]
    distance = sqrt(dx * dx + dy * dy)
    nx, ny = (dx / distance, dy / distance) if distance > 0 else (1.0, 0.0)
    parting = (other.vx - ball.vx) * nx + (other.vy - ball.vy) * ny
    if _presses(ball.contact_radius + other.contact_radius - distance, parting, model):
        ball.pair_step = other.pair_step = state.race.step
        _note_contact(second, first, nx, ny, state)
        _touch(first, state)


def _presses(overlap: float, parting: float, model: Model) -> bool:
    """Whether two shapes that overlap are parting more slowly than pymunk would part them."""
    return parting * model.dt < model.easing * overlap


def _note_contact(first: int, second: int, nx: float, ny: float, state: State) -> None:
    _touch(first, state)
    if state.race.contacts < len(state.contacts):
        contact = state.contacts[state.race.contacts]
        contact.first, contact.second, contact.nx, contact.ny = first, second, nx, ny
        contact.grip, contact.impulse = state.balls[first].wall_grip, 0.0
        state.race.contacts += 1


def _touch(index: int, state: State) -> None:
    ball, race = state.balls[index], state.race
    ball.touch_step = race.step
    if not ball.in_world:
        ball.in_world = LISTED
        state.touching[race.touching] = index
        race.touching += 1
