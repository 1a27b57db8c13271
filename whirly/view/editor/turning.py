"""Turning and scaling the selected parts, by two handles on a frame round them."""

import math

import numpy as np

from whirly.track.geometry import Floats, Point
from whirly.view.editor import selection
from whirly.view.editor.addresses import kind_of
from whirly.view.editor.edits import Edit
from whirly.view.editor.grid import Grid, to_multiple
from whirly.view.editor.handles import Handle
from whirly.view.editor.motion import Motion, bearing
from whirly.view.editor.parts import PART_EDITORS
from whirly.view.editor.state import EditorState

SMALLEST_SCALE, LARGEST_SCALE = 0.05, 20


def pivot(state: EditorState) -> Point:
    """The selection's middle, unless one of its parts is bound to the stage's origin."""
    is_bound = any(PART_EDITORS[kind_of(path)].is_centred for path in selection.held(state))
    return (0, 0) if is_bound else selection.middle(state)


def frame(state: EditorState, gap: float) -> Floats | None:
    """The frame's corners, clockwise from top left. A lone peg or the like has its own handles."""
    held = selection.held(state)
    if len(held) < 2 and not any(hasattr(part, "points") for part in held.values()):
        return None
    (left, bottom), (right, top) = selection.bounds(state) + np.array([[-2], [2]]) * gap
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)])


def frame_handles(state: EditorState, gap: float) -> list[Handle]:
    if (corners := frame(state, gap)) is None:
        return []
    held, centre = selection.held(state), pivot(state)
    knob, grip = map(tuple, corners[1:3].tolist())

    def turn(to: Point, grid: Grid) -> Edit:
        degrees = grid.angle(bearing(to, centre) - bearing(knob, centre))
        return selection.moving(held, Motion.about(centre, degrees=degrees))

    def scale(to: Point, grid: Grid) -> Edit:
        times = math.dist(to, centre) / max(math.dist(grip, centre), gap)
        times = to_multiple(times, 0.05 if grid.snap else 0.005)
        times = min(max(times, SMALLEST_SCALE), LARGEST_SCALE)
        return selection.moving(held, Motion.about(centre, scale=times))

    return [
        Handle(state.block, "Turn", knob, turn, "turn"),
        Handle(state.block, "Scale", grip, scale, "scale"),
    ]
