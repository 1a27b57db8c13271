"""Which balls press on something in this step, and so need pymunk."""

from math import inf, sqrt

from whirly.physics.engine.model import Model
from whirly.physics.engine.state import LOOK_AHEAD, NOBODY, State

LISTED, IN_WORLD = 1, 2


def find_wall(index: int, model: Model, state: State) -> None:
    ball = state.balls[index]
    on_a_bar = ball.bar_press_step == state.race.step
    if ball.room < ball.radius or on_a_bar:
        parting = ball.vx * ball.wall_x + ball.vy * ball.wall_y
        if on_a_bar or _presses(ball.radius - ball.room, parting, model):
            _note_contact(index, NOBODY, ball.wall_x, ball.wall_y, state)


def find_pairs(model: Model, state: State) -> None:
    """Sweep from left to right."""
    _sort(state)
    balls, order, xs = state.balls, state.order, state.xs
    count, widest = state.race.rolling, state.race.widest
    for k in range(count - 1):
        if _is_clear(k, 2 * widest, state):
            continue
        ball = balls[order[k]]
        x, y, size = xs[k], ball.y, ball.contact_radius
        furthest = x + size + widest
        for m in range(k + 1, count):
            if xs[m] >= furthest:
                break
            other = balls[order[m]]
            dx, dy, apart = xs[m] - x, other.y - y, size + other.contact_radius
            if dx * dx + dy * dy < apart * apart:
                _meet(order[k], order[m], dx, dy, model, state)


def _sort(state: State) -> None:
    """The order hardly changes in a step, so insertion is fast."""
    order, xs, count = state.order, state.xs, state.race.rolling
    for k in range(1, count):
        index, x = order[k], xs[k]
        if xs[k - 1] > x:
            while k > 0 and xs[k - 1] > x:
                order[k], xs[k] = order[k - 1], xs[k - 1]
                k -= 1
            order[k], xs[k] = index, x
    for k in range(count):
        state.ys[k] = state.balls[order[k]].y
    for k in range(count, count + LOOK_AHEAD):
        xs[k] = inf


def _is_clear(k: int, reach: float, state: State) -> bool:
    """Whether the next few balls show that none to its right is within reach, as is usual.

    It has no branch, because the sweep's chief cost is the processor's wrong guesses.
    """
    xs, ys = state.xs, state.ys
    clear = xs[k + LOOK_AHEAD] - xs[k] >= reach
    for ahead in range(1, LOOK_AHEAD):
        dx, dy = xs[k + ahead] - xs[k], ys[k + ahead] - ys[k]
        clear &= dx * dx + dy * dy >= reach * reach
    return clear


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
        contact.kick = state.balls[first].wall_kick
        state.race.contacts += 1


def _touch(index: int, state: State) -> None:
    ball, race = state.balls[index], state.race
    ball.touch_step = race.step
    if not ball.in_world:
        ball.in_world = LISTED
        state.touching[race.touching] = index
        race.touching += 1
