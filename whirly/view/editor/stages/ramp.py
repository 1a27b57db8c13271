"""Editing a ramp: its width and its length from above, and its slope from the side."""

from collections.abc import Iterator

from whirly.formats.faults import KeyPath
from whirly.track.geometry import Floats, Point
from whirly.track.model import Track
from whirly.track.stages.ramp import RampKeys
from whirly.view.editor.edits import Edit, Keys, changing
from whirly.view.editor.glyphs import line
from whirly.view.editor.grid import Grid
from whirly.view.editor.handles import Handle
from whirly.view.editor.motion import Motion
from whirly.view.editor.stages.stage import Pattern, Section, StageEditor
from whirly.view.editor.version import Version


class RampEditor(StageEditor[RampKeys]):
    title = "Ramp"
    about = "On a ramp, marbles roll down a flat board."
    glyph = (
        line([(-0.55, -0.8), (-0.55, 0.8), (0.55, 0.8), (0.55, -0.8)], 0.2),
        line([(-0.22, 0), (0, -0.28), (0.22, 0)], 0.18),
    )
    floor_keys = tuple(RampKeys.model_fields)
    tabs = {"Ramp": ()}  # noqa: RUF012

    def new(self, track: Track) -> Keys:
        size = track.marble.largest_radius
        return {
            "kind": "ramp",
            "width": round(30 * size, 1),
            "length": round(60 * size, 1),
            "slope": 0.08,
        }

    def handles(self, path: KeyPath, keys: RampKeys, gap: float) -> Iterator[Handle]:
        yield _width_handle(path, "Width", (keys.width / 2, -keys.length / 2))
        yield _length_handle(path, "Length", (0, -keys.length))

    def edge_at(self, path: KeyPath, keys: RampKeys, point: Point, reach: float) -> Handle | None:
        (x, y), half = point, keys.width / 2
        if -reach <= abs(x) - half <= 2 * reach and -keys.length <= y <= 0:
            return _width_handle(path, "", (half if x > 0 else -half, y))
        if abs(x) <= half and abs(y + keys.length) <= reach:
            return _length_handle(path, "", (x, -keys.length))
        return None

    def outlines(self, path: KeyPath, keys: RampKeys) -> dict[KeyPath, Floats]:
        return {path: keys.floor(path).outline}

    def section(self, path: KeyPath, keys: RampKeys, version: Version) -> Section | None:
        if any(version.is_guessed((*path, name)) for name in ("length", "slope")):
            return None
        return Section([(0, 0), (keys.length, keys.slope * keys.length)], (), keys.length)

    def section_handles(
        self, path: KeyPath, keys: RampKeys, version: Version, gap: float
    ) -> list[Handle]:
        def move(to: Point, grid: Grid) -> Edit:
            return changing(path, slope=grid.slope(to[1] / keys.length))

        top = keys.length, keys.slope * keys.length
        return [Handle(path, f"Slope {keys.slope:g}", top, move, "size")]

    def patterns(self, keys: RampKeys) -> dict[str, Pattern]:
        def across(middle: Point, count: int) -> list[Motion]:
            """Evenly over the whole width, wherever in it the first set stands."""
            step = round(keys.width / count, 3)
            own = min(max(int((middle[0] + keys.width / 2) // max(step, 1e-3)), 0), count - 1)
            return [Motion((step * (i - own), 0)) for i in range(count) if i != own]

        def down(middle: Point, count: int) -> list[Motion]:
            step = round((keys.length + middle[1]) / count, 3)
            return [Motion((0, -step * i)) for i in range(1, count)]

        return {"Across": across, "Down": down}


def _width_handle(path: KeyPath, name: str, at: Point) -> Handle:
    def move(to: Point, grid: Grid) -> Edit:
        return changing(path, width=2 * grid.extent(abs(to[0])))

    return Handle(path, name, at, move, "size")


def _length_handle(path: KeyPath, name: str, at: Point) -> Handle:
    def move(to: Point, grid: Grid) -> Edit:
        return changing(path, length=grid.extent(-to[1]))

    return Handle(path, name, at, move, "size")
