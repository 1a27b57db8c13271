"""Fresh chance for a clone, so that it cannot foresee how the race that it came from goes on."""

from math import sqrt

from whirly.physics.engine.chance import draw_bell
from whirly.physics.engine.energy import recharge
from whirly.physics.engine.model import Model
from whirly.physics.engine.state import ROLLING, WAITING, State

# A slower ball is disturbed as much as one of this speed, in mm/s, or a grid would not be at all.
_LEAST_SPEED = 50.0


def disturb(model: Model, state: State, share: float) -> None:
    """Blur each rolling ball's velocity by this share, and draw the launches still to come anew."""
    race = state.race
    for i in range(len(state.balls)):
        ball = state.balls[i]
        race.tap_chance, first = draw_bell(race.tap_chance)
        race.tap_chance, second = draw_bell(race.tap_chance)
        speed = sqrt(ball.vx * ball.vx + ball.vy * ball.vy)
        if ball.status == ROLLING and share > 0:
            blur = share * max(speed, _LEAST_SPEED)
            ball.vx, ball.vy = ball.vx + blur * first, ball.vy + blur * second
            recharge(ball, model)
        elif ball.status == WAITING and speed > 0:
            change = race.launch_speed * max(0.0, 1 + race.launch_jitter * first) / speed
            ball.vx, ball.vy = ball.vx * change, ball.vy * change
