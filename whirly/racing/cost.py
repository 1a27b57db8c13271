"""How long races may take to compute, so that long work can say so first."""

from whirly.racing.field import Field
from whirly.track.model import Track
from whirly.track.pace import step_rate

# One ball's step in a crowd, on the compiled driver. Open racing costs a fifth of this.
_SECONDS_A_MOVE = 0.3e-6


def worst_seconds(track: Track, field: Field) -> float:
    """Of CPU, roughly, for one race in which every ball rolls until the time limit."""
    balls = len(field.entrants) + field.thunderball
    return track.time_limit * step_rate(track) * balls * _SECONDS_A_MOVE
