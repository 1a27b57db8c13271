"""The track file's schema. Millimetres, grams, seconds and degrees throughout."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

Point = tuple[float, float]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class _Solid(_Part):
    restitution: float = 0.39
    friction: float = 0.1


class Surface(_Solid):
    radius: float
    slope: float | None = None
    profile: tuple[Point, ...] | None = None
    rolling_resistance: float = 0.008


class Hole(_Part):
    radius: float = 13


class Spiral(_Solid):
    start_radius: float
    end_radius: float
    turns: float
    start_angle: float = 0
    thickness: float = 2


class Wall(_Solid):
    points: tuple[Point, ...]
    thickness: float = 2


class Peg(_Solid):
    at: Point
    radius: float = 4


class Launcher(_Part):
    kind: Literal["cup", "ring"] = "cup"
    radius: float
    angle: float = 0
    speed: float
    lanes: int = 2
    speed_jitter: float = 0.05


class Marble(_Solid):
    radius: float = 8
    mass: float = 5.4
    rolling_resistance: float | None = None
    radius_tolerance: float = 0
    mass_tolerance: float = 0

    @property
    def largest_radius(self) -> float:
        return self.radius * (1 + self.radius_tolerance)

    @property
    def smallest_radius(self) -> float:
        return self.radius * (1 - self.radius_tolerance)


class Thunderball(Marble):
    radius: float = 16
    mass: float = 43


class Track(_Part):
    format: int = 1
    name: str = "Untitled"
    time_limit: float = 120
    surface: Surface
    hole: Hole = Hole()
    spirals: tuple[Spiral, ...] = ()
    walls: tuple[Wall, ...] = ()
    pegs: tuple[Peg, ...] = ()
    launcher: Launcher
    marble: Marble = Marble()
    thunderball: Thunderball = Thunderball()


def rolling_resistance(track: Track, ball: Marble) -> float:
    own = ball.rolling_resistance
    return track.surface.rolling_resistance if own is None else own


def track_record(track: Track) -> dict[str, Any]:
    """The track as plain data with every default filled in. It loads again as a track."""
    data = track.model_dump(mode="json", exclude_none=True)
    for key, ball in (("marble", track.marble), ("thunderball", track.thunderball)):
        data[key]["rolling_resistance"] = rolling_resistance(track, ball)
    return data
