"""The track file's top level. Its parts are in parts/, and its floors in stages/."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, model_validator

from whirly.formats.faults import KeyPath
from whirly.track import keys
from whirly.track.keys import MAX_SPEED, MAX_TILT, MAX_TIME, Block, Solid, key, length
from whirly.track.parts import PART_KINDS, PartLists
from whirly.track.stages import MAX_STAGES, BowlStage, LaterStage, RampStage
from whirly.track.stages.bowl import BowlKeys
from whirly.track.themes import ThemeName

TRACK_FORMAT = 2
MAX_NAME = 200
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")

# Air between neighbours in the launcher, as a share of a marble's radius.
LAUNCHER_GAP = 0.125
_FORMAT_1_KINDS = ("spirals", "walls", "pegs")

_BallRadius = Annotated[float, key("Half its width.", "mm", ge=0.1, le=1000)]
_Mass = Annotated[float, key("It matters only when balls collide.", "g", ge=0.001, le=100_000)]


def _one_line(name: str) -> str:
    if UNPRINTABLE.search(name):
        raise ValueError("must be one line of visible characters; remove the others")
    return name


class Launcher(Block):
    """Where and how the balls start. They set off anticlockwise."""

    kind: Annotated[
        Literal["cup", "ring"],
        key(
            "A `cup` pours rows of `lanes` marbles. A `ring` spaces them evenly round the bowl, "
            "and refuses more than fit."
        ),
    ] = "cup"
    radius: Annotated[float, length("Where the outer lane's front marble starts.", examples=[138])]
    angle: Annotated[float, keys.angle("Where that marble starts")] = 0
    speed: Annotated[float, key("Along the tangent.", "mm/s", ge=0, le=MAX_SPEED, examples=[430])]
    lanes: Annotated[
        int, key("Marbles abreast in a cup, each lane inside the last.", ge=1, le=500)
    ] = 2
    speed_jitter: Annotated[
        float, key("Relative standard deviation of each marble's speed.", ge=0, le=1)
    ] = 0.05
    pour_jitter: Annotated[
        float,
        key(
            "Relative standard deviation of one speed factor that a whole pour shares.", ge=0, le=1
        ),
    ] = 0.0
    interval: Annotated[
        float,
        key(
            "Above 0, a cup lets its rows go one at a time from the front place, this long apart, "
            "to the nearest 1/60 s. Fewer knocks and a head start both help the front slots.",
            "s",
            ge=0,
            le=10,
        ),
    ] = 0.0


class Tilt(Block):
    """A table that is off level. Every stage leans with it."""

    angle: Annotated[float, key("How far off level.", "°", ge=0, le=MAX_TILT)] = 0
    toward: Annotated[float, keys.angle("The direction of downhill")] = 0


class Marble(Solid):
    """Every ordinary marble."""

    radius: _BallRadius = 8
    mass: _Mass = 5.4
    rolling_resistance: Annotated[
        float | None, keys.resistance("Its own, in place of the first bowl's.")
    ] = None
    radius_tolerance: Annotated[
        float, key("Each ball's radius is drawn uniformly within ± this fraction.", ge=0, le=0.9)
    ] = 0
    mass_tolerance: Annotated[
        float, key("Each ball's mass is drawn uniformly within ± this fraction.", ge=0, le=0.9)
    ] = 0

    @property
    def largest_radius(self) -> float:
        return self.radius * (1 + self.radius_tolerance)

    @property
    def smallest_radius(self) -> float:
        return self.radius * (1 - self.radius_tolerance)


class Thunderball(Marble):
    """The ball that `--thunderball` loads. It plugs the first hole that is narrower."""

    radius: _BallRadius = 16
    mass: _Mass = 43


class _Heading(Block):
    format: Annotated[
        int, key("The file format. It rises by itself with the keys used.", ge=1, le=TRACK_FORMAT)
    ] = 1
    name: Annotated[
        str,
        key("A title. A file without one is named after itself.", max_length=MAX_NAME),
        AfterValidator(_one_line),
    ] = "Untitled"
    theme: Annotated[
        ThemeName, key("The look of the floor, rim and parts. It changes no result.")
    ] = "steel"
    time_limit: Annotated[
        float, key("Marbles still on the track by then are `stuck`.", "s", gt=0, le=MAX_TIME)
    ] = 120
    tilt: Tilt = Tilt()


class Track(PartLists, BowlKeys, _Heading):
    """A first bowl and what follows it. It never changes; `load_track` takes overrides."""

    launcher: Launcher
    marble: Marble = Marble()
    thunderball: Thunderball = Thunderball()
    stages: Annotated[
        tuple[LaterStage, ...], key("What follows the first bowl, in order.", max_length=MAX_STAGES)
    ] = ()

    @model_validator(mode="after")
    def _settle_format(self) -> Self:
        """Fingerprints include the format, so it rises only with the keys that a track uses."""
        if _uses_format_2(self):
            self.__dict__["format"] = TRACK_FORMAT
        return self


StageKeys = Track | BowlStage | RampStage


def stage_keys(track: Track) -> Iterator[tuple[KeyPath, StageKeys]]:
    """Each stage as the file gives it, with its place there. The first bowl is the top level."""
    yield (), track
    for i, stage in enumerate(track.stages):
        yield ("stages", i), stage


def lane_radii(track: Track) -> list[float]:
    """How far from the axis each of the launcher's lanes runs, outermost first."""
    launcher = track.launcher
    pitch = (2 + LAUNCHER_GAP) * track.marble.largest_radius
    lanes = launcher.lanes if launcher.kind == "cup" else 1
    return [launcher.radius - lane * pitch for lane in range(lanes)]


def rolling_resistance(track: Track, ball: Marble) -> float:
    own = ball.rolling_resistance
    return track.surface.rolling_resistance if own is None else own


def track_record(track: Track) -> dict[str, Any]:
    """The track as plain data with its defaults filled in, which loads again as a track."""
    data = track.model_dump(mode="json", exclude_none=True)
    for name, ball in (("marble", track.marble), ("thunderball", track.thunderball)):
        data[name]["rolling_resistance"] = rolling_resistance(track, ball)
    return data


def _uses_format_2(track: Track) -> bool:
    """Whether any key that format 1 lacks is off its default."""
    names = ("theme", "tilt", "stages", *(k for k in PART_KINDS if k not in _FORMAT_1_KINDS))
    return (
        any(getattr(track, name) != Track.model_fields[name].default for name in names)
        or bool(track.hole.opens or track.launcher.pour_jitter)
        or any(wall.smooth for wall in track.walls)
    )
