"""What the editor needs of each kind of part. Its outline and inspector come from the schema."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from whirly.formats.faults import KeyPath
from whirly.track.geometry import Point
from whirly.track.model import Track
from whirly.track.parts.part import Part
from whirly.track.stages.floor import Floor
from whirly.view.editor.edits import Keys
from whirly.view.editor.glyphs import Glyph
from whirly.view.editor.grid import Grid
from whirly.view.editor.handles import Handle
from whirly.view.editor.motion import Motion

P = TypeVar("P", bound=Part)


@dataclass(frozen=True)
class Site:
    """Where a new part is being put down."""

    track: Track
    floor: Floor
    grid: Grid


def two_ends(stroke: Sequence[Point], grid: Grid) -> list[Point]:
    return [grid.point(stroke[0]), grid.point(stroke[-1])]


@dataclass(frozen=True)
class Tool:
    """`make` gives a new part's keys from the points given to it, which are at least `fewest`.

    A tool that takes one point works by a click. Any other takes a click for each, or one stroke
    of the mouse, which `traced` turns into points.
    """

    name: str
    key: str  # the letter that chooses it
    advice: str
    glyph: Glyph
    make: Callable[[Sequence[Point], Site], Keys]
    fewest: int = 1
    traced: Callable[[Sequence[Point], Grid], list[Point]] = two_ends
    stays: bool = False  # in hand after it has been used
    carries: bool = True  # its parts take the editor's `carried_keys`


class PartEditor(ABC, Generic[P]):
    tools: tuple[Tool, ...]
    # The keys that say where it is. It is neither drawn nor moved while one cannot be read.
    place_keys: tuple[str, ...]
    # The keys that a new part takes from the stage's last of its kind.
    carried_keys: tuple[str, ...] = ()
    # Whether it is bound to the stage's origin, so that it can turn and scale only about that.
    is_centred = False

    @abstractmethod
    def moved(self, part: P, motion: Motion) -> Keys:
        """The keys that moving, turning, mirroring or scaling may change, with their new values."""

    @abstractmethod
    def anchor(self, part: P) -> Point:
        """The point that snaps to the grid as the whole part is dragged."""

    def is_plain(self, part: P) -> bool:
        """Whether the next new part may take its `carried_keys` from this one."""
        return True

    def handles(self, path: KeyPath, part: P, gap: float) -> Iterable[Handle]:
        """Those that it has when selected. `gap` is about a handle's width, in millimetres."""
        return ()

    def dragged(self, part: P, grabbed: Point, to: Point, grid: Grid) -> Motion:
        x, y = self.anchor(part)
        new_x, new_y = grid.point((x + to[0] - grabbed[0], y + to[1] - grabbed[1]))
        return Motion((new_x - x, new_y - y))

    def aside(self, distance: float) -> Motion:
        """What puts a copy where it can be seen."""
        return Motion((0, -distance))
