"""Ways in which a real table may differ from a track's file. The sizes are plausible guesses."""

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from whirly.errors import WhirlyError, WhirlyWarning
from whirly.formats.faults import dotted
from whirly.lab.fairness.plan import FairnessPlan
from whirly.lab.track_numbers import track_numbers
from whirly.racing.launcher import check_field
from whirly.track.load import with_overrides
from whirly.track.model import Track

_MATERIALS = (
    ("less bounce", "restitution", 0.75, 1),
    ("more bounce", "restitution", 1.25, 1),
    ("less grip", "friction", 0.5, 10),
    ("more grip", "friction", 2, 10),
    ("a smoother floor", "rolling_resistance", 0.8, 1),
    ("a rougher floor", "rolling_resistance", 1.25, 1),
)
_RADIUS_TOLERANCE, _MASS_TOLERANCE = 0.02, 0.06
_TILT, _POUR_JITTER = 1.0, 0.1


@dataclass(frozen=True)
class Departure:
    name: str
    change: str
    overrides: dict[str, float]

    def applied(self, plan: FairnessPlan) -> FairnessPlan:
        """Raises a WhirlyError if the track, or its field, cannot take it."""
        track = with_overrides(plan.track, self.overrides)
        check_field(track, plan.field)
        return replace(plan, track=track, every_row=False)


def departures(plans: Sequence[FairnessPlan]) -> list[Departure]:
    """Those that would change the plans' track. One that it cannot take is left out, aloud."""
    possible = []
    for each in departures_from(plans[0].track):
        try:
            for plan in plans:
                each.applied(plan)
        except WhirlyError as error:
            warnings.warn(f"cannot try {each.name}: {error}", WhirlyWarning, stacklevel=2)
        else:
            possible.append(each)
    return possible


def departures_from(track: Track) -> Iterator[Departure]:
    """Those that would change the track, whether or not it can take them."""
    numbers = {dotted(path): value for path, value in track_numbers(track)}
    for each in _departures(track, numbers):
        if any(numbers.get(key) != value for key, value in each.overrides.items()):
            yield each


def _departures(track: Track, numbers: dict[str, float]) -> Iterator[Departure]:
    for name, key, factor, most in _MATERIALS:
        scaled = {
            path: min(round(value * factor, 12), most)
            for path, value in numbers.items()
            if path.endswith(f".{key}")
        }
        yield Departure(name, f"every {key} × {factor:g}", scaled)
    sizes = {
        "marble.radius_tolerance": max(track.marble.radius_tolerance, _RADIUS_TOLERANCE),
        "marble.mass_tolerance": max(track.marble.mass_tolerance, _MASS_TOLERANCE),
    }
    change = f"radius ±{_RADIUS_TOLERANCE:.0%}, mass ±{_MASS_TOLERANCE:.0%}"
    yield Departure("unequal marbles", change, sizes)
    for side, turn in (("towards", 0), ("away from", 180)):
        tilt = {"tilt.angle": _TILT, "tilt.toward": (track.launcher.angle + turn) % 360}
        yield Departure(f"a tilt {side} the launcher", f"{_TILT:g}° off level", tilt)
    pour = {"launcher.pour_jitter": max(track.launcher.pour_jitter, _POUR_JITTER)}
    yield Departure("an uneven pour", f"each pour's speed ±{_POUR_JITTER:.0%}", pour)
