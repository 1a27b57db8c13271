"""Editing patches and boosters."""

from collections.abc import Iterator, Sequence

from whirly.formats.faults import KeyPath
from whirly.track.geometry import Point
from whirly.track.parts.patches import Patch
from whirly.view.editor.edits import Edit, Keys, changing
from whirly.view.editor.glyphs import dot, line
from whirly.view.editor.grid import Grid
from whirly.view.editor.handles import Handle, beside, midway
from whirly.view.editor.motion import Motion, bearing
from whirly.view.editor.parts.lines import LineEditor
from whirly.view.editor.parts.part import Site, Tool, two_ends

_ADVICE = "Drag a patch, or click its corners and press Enter"
_GLYPH = (
    line([(-0.8, -0.6), (-0.6, 0.6), (0.7, 0.7), (0.8, -0.55), (-0.8, -0.6)], 0.16),
    *(
        dot(at, 0.24)
        for at in ((-0.3, 0.22), (0.3, 0.28), (0.02, 0), (-0.36, -0.25), (0.38, -0.22))
    ),
)
_CHEVRONS = tuple(
    line([(x - 0.25, 0.6), (x + 0.25, 0), (x - 0.25, -0.6)], 0.24) for x in (-0.4, 0.4)
)


def _new(points: Sequence[Point], site: Site) -> Keys:
    """Felt. A polygon closes by itself, so its first corner is not given twice."""
    return {"points": list(dict.fromkeys(points)), "rolling_resistance": 0.05}


def _new_booster(points: Sequence[Point], site: Site) -> Keys:
    """It pushes the way that marbles go: down a ramp, or round a bowl."""
    corners = list(dict.fromkeys(points))
    x, y = (sum(axis) / len(corners) for axis in zip(*corners, strict=True))
    heading, _ = site.floor.inlet_motion((x, y))
    return {"points": corners, "push": 1500, "toward": round(bearing(heading))}


def _rectangle(stroke: Sequence[Point], grid: Grid) -> list[Point]:
    (left, top), (right, bottom) = two_ends(stroke, grid)
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


class PatchEditor(LineEditor[Patch]):
    tools = (
        Tool("Patch", "F", _ADVICE, _GLYPH, _new, 3, _rectangle),
        Tool(
            "Booster",
            "O",
            _ADVICE.replace("patch", "booster"),
            _CHEVRONS,
            _new_booster,
            3,
            _rectangle,
            carries=False,
        ),
    )
    carried_keys = ("rolling_resistance",)

    def is_plain(self, part: Patch) -> bool:
        return not part.push and part.rolling_resistance is not None

    def moved(self, part: Patch, motion: Motion) -> Keys:
        keys = super().moved(part, motion)
        return keys | {"toward": motion.angle(part.toward)} if part.push else keys

    def handles(self, path: KeyPath, part: Patch, gap: float) -> Iterator[Handle]:
        yield from super().handles(path, part, gap)
        if part.push:
            x, y = (sum(axis) / len(part.points) for axis in zip(*part.points, strict=True))

            def aim(to: Point, grid: Grid) -> Edit:
                return changing(path, toward=grid.angle(bearing(to, (x, y))))

            tip = beside((x, y), 4 * gap, part.toward)
            yield Handle(path, "Direction", tip, aim, "size", tail=(x, y))

    def middles(self, part: Patch) -> Sequence[Point]:
        return [*super().middles(part), midway(part.points[-1], part.points[0])]
