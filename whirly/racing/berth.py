"""Where one ball starts."""

from typing import NamedTuple

from whirly.track.geometry import Point


class Berth(NamedTuple):
    """The ball may stand up to `play` from `at` along each axis. `heading` is a unit vector."""

    at: Point
    heading: Point
    row: int  # balls of one row leave the launcher together
    play: float = 0.0
