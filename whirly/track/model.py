"""The track file's top level. Its parts are in parts/, and its floors in stages/."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Self

from pydantic import AfterValidator, ValidationInfo, field_validator, model_validator

from whirly.errors import WhirlyError
from whirly.formats.faults import KeyPath
from whirly.track import keys
from whirly.track.geometry import Point
from whirly.track.keys import MAX_TILT, MAX_TIME, Block, Solid, key
from whirly.track.launcher import Launcher as Launcher
from whirly.track.launcher import may_be_grid
from whirly.track.parts import PART_KINDS, PartLists
from whirly.track.stages import MAX_STAGES, BowlStage, LaterStage, RampStage
from whirly.track.stages.bowl import Hole, Surface
from whirly.track.stages.floor import Inlet
from whirly.track.themes import ThemeName

TRACK_FORMAT = 3
MAX_LAPS = 50
MAX_NAME = 200
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")

# Air between neighbours in the launcher, as a share of a marble's radius.
LAUNCHER_GAP = 0.125
_NO_INLET = Inlet()

_BallRadius = Annotated[float, key("Half its width.", "mm", ge=0.1, le=1000)]
_Mass = Annotated[float, key("It matters only when balls collide.", "g", ge=0.001, le=100_000)]


def _one_line(name: str) -> str:
    if UNPRINTABLE.search(name):
        raise ValueError("must be one line of visible characters; remove the others")
    return name


class Tilt(Block):
    """A table that is off level. Every stage leans with it."""

    angle: Annotated[float, key("How far off level.", "°", ge=0, le=MAX_TILT)] = 0
    toward: Annotated[float, keys.angle("The direction of downhill")] = 0


class Marble(Solid):
    """Every ordinary marble."""

    radius: _BallRadius = 8
    mass: _Mass = 5.4
    rolling_resistance: Annotated[
        float | None, keys.resistance("Its own, in place of the first stage's.")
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
    laps: Annotated[
        int,
        key(
            "A lift takes a ball from the last stage back to the first. Leaving the last stage on "
            "the last lap is the finish.",
            ge=1,
            le=MAX_LAPS,
        ),
    ] = 1
    knockout: Annotated[
        int,
        key(
            "How many of the last to end each lap but the final one go out, as `knocked_out`. At "
            "least two always race on.",
            ge=0,
            le=500,
        ),
    ] = 0
    duel: Annotated[
        bool,
        key(
            "Fits the knock-outs to the field, so that two race the final lap. The lap before has "
            "3 or 4, the one before that 4 to 8, then 5 to 16, and so on."
        ),
    ] = False
    tilt: Tilt = Tilt()

    def lap_places(self, marbles: int) -> list[int]:
        """How many marbles may start each lap."""
        places = [marbles]
        for lap in range(1, self.laps):
            count, laps_left = max(marbles - self.knockout * lap, 2), self.laps - lap
            if self.duel:
                count = min(max(count, laps_left + 1), 2**laps_left)
            places.append(min(count, marbles))
        return places


class _FirstBowl(Block):
    surface: Surface | None
    hole: Hole | None = Hole()


class Track(PartLists, _FirstBowl, _Heading):
    """A course of one stage or several. It never changes; `load_track` takes overrides.

    The top level holds the first bowl, unless the track starts on a grid.
    """

    launcher: Launcher
    marble: Marble = Marble()
    thunderball: Thunderball = Thunderball()
    stages: Annotated[
        tuple[LaterStage, ...], key("What follows a first bowl, in order.", max_length=MAX_STAGES)
    ] = ()

    @property
    def on_grid(self) -> bool:
        return self.launcher.kind == "grid"

    @property
    def bowl(self) -> BowlStage:
        """The first bowl, with its parts. Asking it of a track on a grid is a WhirlyError."""
        if self.on_grid:
            raise WhirlyError(f"{self.name} starts on a grid, and this needs a first bowl")
        own = {name: getattr(self, name) for name in ("surface", "hole", *PART_KINDS)}
        return BowlStage.model_construct(kind="bowl", inlet=_NO_INLET, **own)

    def _repr_svg_(self) -> str:
        """A notebook shows the track from above."""
        from whirly.track.load import load_track
        from whirly.track.svg import track_svg

        return track_svg(load_track(self))

    @model_validator(mode="before")
    @classmethod
    def _fill_in_the_first_bowl(cls, given: Any) -> Any:
        if not isinstance(given, Mapping):
            return given
        if may_be_grid(given.get("launcher")):
            return {"surface": None, "hole": None, **given}
        return {**given, **{k: {} for k in ("surface", "hole") if given.get(k, {}) is None}}

    @field_validator("stages")
    @classmethod
    def _start_a_grid_on_a_ramp(
        cls, stages: tuple[LaterStage, ...], info: ValidationInfo
    ) -> tuple[LaterStage, ...]:
        if may_be_grid(info.data.get("launcher")) and not (stages and stages[0].kind == "ramp"):
            raise ValueError(
                "must begin with a ramp for the grid to stand on, as in "
                "`- {kind: ramp, width: 240, length: 600, slope: 0.08}`; or use another launcher"
            )
        return stages

    @model_validator(mode="after")
    def _settle_format(self) -> Self:
        """Fingerprints include the format, so it rises only with the keys that a track uses."""
        self.__dict__["format"] = max(self.format, _least_format(self))
        return self


StageKeys = BowlStage | RampStage


def stage_keys(track: Track) -> Iterator[tuple[KeyPath, StageKeys]]:
    """Each stage as the file gives it, with its place there. A first bowl is the top level."""
    if not track.on_grid:
        yield (), track.bowl
    for i, stage in enumerate(track.stages):
        yield ("stages", i), stage


def lane_radii(track: Track) -> list[float]:
    """How far from the axis each of the launcher's lanes runs, outermost first."""
    launcher = track.launcher
    pitch = (2 + LAUNCHER_GAP) * track.marble.largest_radius
    lanes = launcher.lanes if launcher.kind == "cup" else 1
    return [launcher.radius - lane * pitch for lane in range(lanes)]


def grid_row(track: Track) -> list[Point]:
    """Where marbles stand in a grid's top row, from left to right."""
    ramp, size = track.stages[0], track.marble.largest_radius
    assert isinstance(ramp, RampStage)
    pitch = (2 + LAUNCHER_GAP) * size
    lanes = max(1, min(track.launcher.lanes, int(ramp.width / pitch)))
    return [(pitch * (lane - (lanes - 1) / 2), -pitch / 2) for lane in range(lanes)]


def rolling_resistance(track: Track, ball: Marble) -> float:
    """On the first stage: the ball's own, or else the floor's."""
    if ball.rolling_resistance is not None:
        return ball.rolling_resistance
    _, first = next(stage_keys(track))
    return (first.surface if isinstance(first, BowlStage) else first).rolling_resistance


def track_record(track: Track) -> dict[str, Any]:
    """The track as plain data with its defaults filled in, which loads again as a track."""
    data = track.model_dump(mode="json", exclude_none=True)
    for name, ball in (("marble", track.marble), ("thunderball", track.thunderball)):
        data[name]["rolling_resistance"] = rolling_resistance(track, ball)
    return data


def _least_format(track: Track) -> int:
    """The earliest format that has every key which is off its default."""
    holders: list[PartLists] = [track, *track.stages]
    if (
        track.on_grid
        or track.laps > 1
        or track.knockout
        or track.duel
        or any(holder.paddles for holder in holders)
        or any(peg.kick for holder in holders for peg in holder.pegs)
        or any(
            patch.push or patch.toward or patch.rolling_resistance is None
            for holder in holders
            for patch in holder.patches
        )
    ):
        return 3
    names = "theme", "tilt", "stages", "spinners", "gates", "patches"
    if (
        any(getattr(track, name) != Track.model_fields[name].default for name in names)
        or (track.hole and track.hole.opens)
        or track.launcher.pour_jitter
        or any(wall.smooth for wall in track.walls)
    ):
        return 2
    return 1
