"""The table of the kinds of part that can be edited, by their keys in `track.parts`.

The tools, their keys and the inspector's list all come from it, in this order.
"""

from typing import Any

from whirly.view.editor.parts.gates import GateEditor
from whirly.view.editor.parts.paddles import PaddleEditor
from whirly.view.editor.parts.part import PartEditor
from whirly.view.editor.parts.patches import PatchEditor
from whirly.view.editor.parts.pegs import PegEditor
from whirly.view.editor.parts.spinners import SpinnerEditor
from whirly.view.editor.parts.spirals import SpiralEditor
from whirly.view.editor.parts.walls import WallEditor

PART_EDITORS: dict[str, PartEditor[Any]] = {
    "pegs": PegEditor(),
    "walls": WallEditor(),
    "spirals": SpiralEditor(),
    "spinners": SpinnerEditor(),
    "paddles": PaddleEditor(),
    "gates": GateEditor(),
    "patches": PatchEditor(),
}
