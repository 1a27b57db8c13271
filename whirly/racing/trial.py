"""One small fixed race, whose outcome tells one build of the engine from another."""

import hashlib

from whirly.physics.drivers.simulation import Simulation
from whirly.racing.field import make_field
from whirly.racing.start import draw_start
from whirly.track.model import Track

# Balls meet the rim, each other and every kind of mover, so that each call into pymunk is tried.
TRIAL_TRACK = {
    "time_limit": 1.5,
    "surface": {"radius": 100, "slope": 0.3, "rolling_resistance": 0.05},
    "pegs": [{"at": [-88, 20], "radius": 3, "kick": 50}],
    "spinners": [{"at": [-10, 52], "length": 22, "until": 1}],
    "paddles": [{"at": [-40, -20], "length": 20}],
    "gates": [{"points": [[60, 35], [85, 50]], "opens": 0.15}],
    "launcher": {"radius": 91, "speed": 500, "lanes": 2},
}


def trial_hash(driver: type[Simulation]) -> str:
    """Run the race, and hash every bit of where its balls end up and when."""
    race, balls = driver(draw_start(Track.model_validate(TRIAL_TRACK), make_field(6), 1)).run()
    numbers = [race.duration, *(n for b in balls for n in (b.x, b.y, b.vx, b.vy, b.exit_time))]
    return hashlib.sha256(" ".join(float(n).hex() for n in numbers).encode()).hexdigest()[:16]
