"""The changes that the editor makes to a track's text."""

from collections.abc import Callable, Mapping
from typing import Any

from whirly.files.faults import KeyPath, dotted
from whirly.files.splice import delete_value, insert_item, set_value
from whirly.track.model import Point, Track
from whirly.track.stages.bowl import Surface, surface_profile

Edit = Callable[[str], str]

BARRIERS = ("pegs", "walls", "spirals")
PROFILE: KeyPath = ("surface", "profile")


def setting(values: Mapping[KeyPath, object]) -> Edit:
    def edit(text: str) -> str:
        for path, value in values.items():
            text = set_value(text, dotted(path), value)
        return text

    return edit


def adding(path: KeyPath, value: object, index: int | None = None) -> Edit:
    return lambda text: insert_item(text, dotted(path), value, index)


def deleting(path: KeyPath) -> Edit:
    return lambda text: delete_value(text, dotted(path))


def shaping(name: str, value: object) -> Edit:
    """Give the surface a `slope` or a `profile`, where the other one stood."""
    other = "profile" if name == "slope" else "slope"
    return lambda text: delete_value(
        set_value(text, f"surface.{name}", value, after=other), f"surface.{other}"
    )


def as_points(surface: Surface) -> list[Point]:
    """A profile's points, or a cone's two ends."""
    if surface.profile:
        return list(surface.profile)
    return [(0, 0), (surface.radius, round((surface.slope or 0) * surface.radius, 4))]


def mean_slope(surface: Surface) -> float:
    low, high = surface_profile(surface).height([0, surface.radius])
    return round(max(float(high - low) / surface.radius, 0), 3)


def like_the_last(track: Track, kind: str) -> dict[str, Any]:
    """The size that a new peg, wall or spiral takes: that of the one before, or the default."""
    size = "radius" if kind == "pegs" else "thickness"
    earlier = getattr(track, kind)
    return {size: getattr(earlier[-1], size) if earlier else 4 if kind == "pegs" else 2}
