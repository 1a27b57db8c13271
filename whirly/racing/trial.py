"""One small fixed race, whose outcome tells one build of the engine from another."""

import hashlib

from whirly.physics.drivers.simulation import Simulation
from whirly.racing.field import make_field
from whirly.racing.start import draw_start
from whirly.track.model import Track

# Two seconds in which balls meet the rim, a peg, a spinner, a gate and each other, and drop.
_TRACK = {
    "time_limit": 2,
    "surface": {"radius": 80, "slope": 0.5, "rolling_resistance": 0.1},
    "pegs": [{"at": [-30, 0], "radius": 3}],
    "spinners": [{"at": [0, 45], "length": 14, "until": 1}],
    "gates": [{"points": [[20, 10], [70, 35]], "opens": 0.2}],
    "launcher": {"radius": 71, "speed": 500, "lanes": 2},
}


def trial_hash(driver: type[Simulation]) -> str:
    """Run the race, and hash every bit of where its balls end up and when."""
    race, balls = driver(draw_start(Track.model_validate(_TRACK), make_field(6), 1)).run()
    numbers = [race.duration, *(n for b in balls for n in (b.x, b.y, b.vx, b.vy, b.exit_time))]
    return hashlib.sha256(" ".join(float(n).hex() for n in numbers).encode()).hexdigest()[:16]
