"""What every kind of part provides."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar

from whirly.formats.faults import Fault, KeyPath
from whirly.track.geometry import Point
from whirly.track.keys import Block
from whirly.track.primitives import Primitive


class Part(Block):
    """A subclass's fields are its keys in the file, and its docstring goes into the reference."""

    noun: ClassVar[str]

    @abstractmethod
    def shapes(self, key: str) -> Iterable[Primitive]:
        """The editor asks for these even if the part has faults."""

    def segment_count(self) -> int:
        """Towards the track's limit, which is checked before any shape is made."""
        return 0

    def faults(self, path: KeyPath) -> Iterable[Fault]:
        """Those that lie between its own keys."""
        return ()


def line_faults(points: Sequence[Point], path: KeyPath, cure: str) -> Iterator[Fault]:
    if len(set(points)) == 1:
        message = f"the points are all in one place; {cure}"
        yield Fault((*path, "points"), message, position=points[0])
