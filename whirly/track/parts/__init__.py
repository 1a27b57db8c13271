"""The table of kinds of part. The loader, the limits, the reference and the editor read it."""

from collections.abc import Iterator
from typing import get_args

from whirly.formats.faults import KeyPath
from whirly.track.keys import Block
from whirly.track.parts.gates import Gate
from whirly.track.parts.paddles import Paddle
from whirly.track.parts.part import Part
from whirly.track.parts.patches import Patch
from whirly.track.parts.pegs import Peg
from whirly.track.parts.spinners import Spinner
from whirly.track.parts.spirals import Spiral
from whirly.track.parts.walls import Wall


class PartLists(Block):
    """What any stage may hold. The order is that of the shapes in the world."""

    spirals: tuple[Spiral, ...] = ()
    walls: tuple[Wall, ...] = ()
    pegs: tuple[Peg, ...] = ()
    spinners: tuple[Spinner, ...] = ()
    gates: tuple[Gate, ...] = ()
    patches: tuple[Patch, ...] = ()
    paddles: tuple[Paddle, ...] = ()

    def parts(self, path: KeyPath = ()) -> Iterator[tuple[KeyPath, Part]]:
        """Each with its place in the file. `path` is that of the stage."""
        for kind in PART_KINDS:
            for i, part in enumerate(getattr(self, kind)):
                yield (*path, kind, i), part


PART_KINDS: dict[str, type[Part]] = {
    name: get_args(field.annotation)[0] for name, field in PartLists.model_fields.items()
}
