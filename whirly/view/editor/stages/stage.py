"""What the editor needs of each kind of stage. `path` is always the stage's place in the file."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from whirly.formats.faults import KeyPath
from whirly.track.geometry import Floats, Point
from whirly.track.model import Track
from whirly.track.stages.floor import FloorKeys
from whirly.view.editor.edits import Keys
from whirly.view.editor.glyphs import Glyph
from whirly.view.editor.handles import Handle
from whirly.view.editor.motion import Motion
from whirly.view.editor.version import Version

K = TypeVar("K", bound=FloorKeys)
# The motions that turn some parts, whose middle is at a point, into so many sets in all.
Pattern = Callable[[Point, int], list[Motion]]


@dataclass(frozen=True)
class Section:
    """A floor from the side: heights against distances, rising from the way out."""

    curve: Sequence[Point]
    points: Sequence[Point]  # others that the chart must take in
    edge: float  # the distance of the rim, or of the top
    hole: float = 0  # how far the way out reaches
    is_sound: bool = True


class StageEditor(ABC, Generic[K]):
    title: str
    about: str
    glyph: Glyph
    floor_keys: tuple[str, ...]
    # The inspector's tabs for the floor, each with the path of its block within the stage.
    tabs: Mapping[str, KeyPath]

    @abstractmethod
    def new(self, track: Track) -> Keys:
        """A sound stage for this track's marbles, with its `kind`."""

    @abstractmethod
    def handles(self, path: KeyPath, keys: K, gap: float) -> Iterable[Handle]: ...

    @abstractmethod
    def edge_at(self, path: KeyPath, keys: K, point: Point, reach: float) -> Handle | None:
        """The edge of the floor that lies within `reach` of a point, held there."""

    @abstractmethod
    def outlines(self, path: KeyPath, keys: K) -> dict[KeyPath, Floats]:
        """A line in the plan for each of the floor's blocks."""

    @abstractmethod
    def section(self, path: KeyPath, keys: K, version: Version) -> Section | None:
        """None if its numbers cannot be read."""

    @abstractmethod
    def section_handles(self, path: KeyPath, keys: K, version: Version, gap: float) -> list[Handle]:
        """`gap` is the least distance between two points that leaves room for a third."""

    @abstractmethod
    def patterns(self, keys: K) -> dict[str, Pattern]:
        """The ways in which parts can be repeated on it."""
