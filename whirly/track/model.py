"""The track file's schema. Millimetres, grams, seconds and degrees throughout.

docs/track-reference.md is generated from the descriptions here. A required key's example is also
what error messages suggest.
"""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

TRACK_FORMAT = 1
MAX_LENGTH = 10_000
MAX_NAME = 200
MAX_PROFILE_POINTS = 1000
MAX_SLOPE = 50
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")

Point = tuple[float, float]
_Coordinate = Annotated[float, Field(ge=-MAX_LENGTH, le=MAX_LENGTH)]
_Place = tuple[_Coordinate, _Coordinate]
_Level = tuple[Annotated[float, Field(ge=0, le=MAX_LENGTH)], _Coordinate]


def _key(description: str, unit: str = "", **limits: Any) -> Any:
    return Field(description=description, json_schema_extra={"unit": unit}, **limits)


def _length(description: str, **limits: Any) -> Any:
    return _key(description, "mm", **({"gt": 0, "le": MAX_LENGTH} | limits))


def _angle(description: str) -> Any:
    return _key(f"{description}, anticlockwise from the x axis.", "°", ge=-3600, le=3600)


def _one_line(name: str) -> str:
    if UNPRINTABLE.search(name):
        raise ValueError("must be one line of visible characters; remove the others")
    return name


_Thickness = Annotated[float, _length("From face to face. The ends are round.")]
_BallRadius = Annotated[float, _key("Half its width.", "mm", ge=0.1, le=1000)]
_Mass = Annotated[float, _key("It matters only when balls collide.", "g", ge=0.001, le=100_000)]


class _Part(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, validate_default=True
    )


class _Solid(_Part):
    restitution: Annotated[
        float, _key("Bounce, from none at 0 to perfect at 1. Rolling glass is 0.39.", ge=0, le=1)
    ] = 0.39
    friction: Annotated[float, _key("Grip in a sideways rub.", ge=0, le=10)] = 0.1


class Surface(_Solid):
    """The bowl. Give it a `slope` or a `profile`. Its restitution and friction are the rim's."""

    radius: Annotated[float, _length("Where the rim's inner face stands.", examples=[150])]
    slope: Annotated[
        float | None, _key("Rise over run of a cone. Steeper is faster.", ge=0, le=MAX_SLOPE)
    ] = None
    profile: Annotated[
        tuple[_Level, ...] | None,
        _key(
            "`[radius, height]` points in order of radius. A monotone cubic joins them, and runs "
            "straight on past either end.",
            "mm",
            min_length=2,
            max_length=MAX_PROFILE_POINTS,
            examples=[[[13, 0], [60, 15], [150, 30]]],
        ),
    ] = None
    rolling_resistance: Annotated[
        float,
        _key("Higher makes a shorter race. A marble can rest where the slope is less.", ge=0, le=1),
    ] = 0.008


class Hole(_Part):
    """The finish, at the origin."""

    radius: Annotated[float, _length("Wider than a marble, narrower than the Thunderball.")] = 13


class Spiral(_Solid):
    """A wall whose distance from the hole changes evenly as it turns."""

    start_radius: Annotated[float, _length("Where it starts.", examples=[150])]
    end_radius: Annotated[float, _length("Where it ends.", examples=[90])]
    turns: Annotated[
        float, _key("Anticlockwise, as marbles travel; negative for clockwise.", examples=[1.5])
    ]
    start_angle: Annotated[float, _angle("Where it starts")] = 0
    thickness: _Thickness = 2


class Wall(_Solid):
    """Straight pieces from point to point."""

    points: Annotated[
        tuple[_Place, ...],
        _key("`[x, y]` points.", "mm", min_length=2, examples=[[[60, 0], [90, 20]]]),
    ]
    thickness: _Thickness = 2


class Peg(_Solid):
    """A round post."""

    at: Annotated[_Place, _key("`[x, y]` of its centre.", "mm", examples=[[60, 0]])]
    radius: Annotated[float, _length("Half its width.")] = 4


class Launcher(_Part):
    """Where and how the balls start. They set off anticlockwise."""

    kind: Annotated[
        Literal["cup", "ring"],
        _key(
            "A `cup` pours rows of `lanes` marbles. A `ring` spaces them evenly round the bowl, "
            "and refuses more than fit."
        ),
    ] = "cup"
    radius: Annotated[float, _length("Where the outer lane's front marble starts.", examples=[138])]
    angle: Annotated[float, _angle("Where that marble starts")] = 0
    speed: Annotated[float, _key("Along the tangent.", "mm/s", ge=0, le=20_000, examples=[430])]
    lanes: Annotated[
        int, _key("Marbles abreast in a cup, each lane inside the last.", ge=1, le=500)
    ] = 2
    speed_jitter: Annotated[
        float, _key("Relative standard deviation of each marble's speed.", ge=0, le=1)
    ] = 0.05
    interval: Annotated[
        float,
        _key(
            "Above 0, a cup lets its rows go one at a time from the front place, this long apart, "
            "to the nearest 1/60 s. Fewer knocks and a head start both help the front slots.",
            "s",
            ge=0,
            le=10,
        ),
    ] = 0.0


class Marble(_Solid):
    """Every ordinary marble."""

    radius: _BallRadius = 8
    mass: _Mass = 5.4
    rolling_resistance: Annotated[
        float | None, _key("Its own, in place of the surface's.", ge=0, le=1)
    ] = None
    radius_tolerance: Annotated[
        float, _key("Each ball's radius is drawn uniformly within ± this fraction.", ge=0, le=0.9)
    ] = 0
    mass_tolerance: Annotated[
        float, _key("Each ball's mass is drawn uniformly within ± this fraction.", ge=0, le=0.9)
    ] = 0

    @property
    def largest_radius(self) -> float:
        return self.radius * (1 + self.radius_tolerance)

    @property
    def smallest_radius(self) -> float:
        return self.radius * (1 - self.radius_tolerance)


class Thunderball(Marble):
    """The ball that `--thunderball` loads. It plugs the hole if it is the wider of the two."""

    radius: _BallRadius = 16
    mass: _Mass = 43


class Track(_Part):
    """A speedway. It never changes; `load_track` takes overrides to make a different one."""

    format: Annotated[int, _key("The file format.", ge=1, le=TRACK_FORMAT)] = TRACK_FORMAT
    name: Annotated[
        str,
        _key("A title. A file without one is named after itself.", max_length=MAX_NAME),
        AfterValidator(_one_line),
    ] = "Untitled"
    time_limit: Annotated[
        float, _key("Marbles still on the track by then are `stuck`.", "s", gt=0, le=600)
    ] = 120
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
