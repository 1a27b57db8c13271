"""The values and remarks that either way of fitting gathers as it goes."""

from dataclasses import dataclass, field

from whirly.track.geometry import Floats

SLOPE, RESISTANCE, SPEED = "surface.slope", "surface.rolling_resistance", "launcher.speed"
TILT, TOWARD = "tilt.angle", "tilt.toward"


@dataclass(frozen=True)
class FittedValue:
    """The best value, and a 95% interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Retraced:
    """One path beside the model's, in millimetres from the axis, for drawing."""

    name: str
    unit: str
    noise: float
    speed: float
    times: Floats
    measured: Floats
    fitted: Floats
    left_out: Floats
    curve: Floats


@dataclass
class Findings:
    """`poor` says that the model does not match the measurements."""

    values: dict[str, FittedValue] = field(default_factory=dict)
    residual: float | None = None
    poor: bool = False
    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    paths: list[Retraced] = field(default_factory=list)


def rounded(value: float, low: float, high: float) -> FittedValue:
    """Four figures are more than any film supports, and read well in a track file."""
    return FittedValue(*(float(f"{number:.4g}") for number in (value, low, high)))


def within(value: float, margin: float, most: float) -> FittedValue:
    """For a key that runs from 0 to `most`."""
    return rounded(*(min(max(v, 0), most) for v in (value, value - margin, value + margin)))
