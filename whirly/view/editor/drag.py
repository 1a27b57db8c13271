"""A handle under the mouse, from press to release: one step to undo."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress

from whirly.errors import WhirlyError
from whirly.track.geometry import Point
from whirly.view.editor.grid import Grid
from whirly.view.editor.handles import Handle
from whirly.view.editor.state import EditorState

Mapper = Callable[[Point], Point]

# In layout units: how near a press must be to a handle, and how far it must move to be a drag.
REACH = 8
SLACK = 3
# A longer text takes more than a frame or two to read, so it is changed at the release alone.
_LIVE_CHARACTERS = 12_000


class Drag:
    """A handle selects its part, unless it carries whatever is selected already."""

    def __init__(
        self, state: EditorState, handle: Handle, press: Point, to_world: Mapper, grid: Grid
    ):
        self.handle = handle
        self.has_moved = False
        self.at = handle.at
        self._state, self._press, self._to_world, self._grid = state, press, to_world, grid
        grabbed = to_world(press)
        self._offset = handle.at[0] - grabbed[0], handle.at[1] - grabbed[1]
        self._edit = handle.move(handle.at, grid)
        self._is_behind = False
        self.is_live = len(state.now.text) <= _LIVE_CHARACTERS
        if not handle.carries_selection:
            state.select(handle.part, () if handle.shape == "add" else handle.point)

    def move(self, mouse: Point) -> None:
        self.has_moved |= math.dist(mouse, self._press) > SLACK
        if self.has_moved:
            x, y = self._to_world(mouse)
            self.at = x + self._offset[0], y + self._offset[1]
            self._edit, self._is_behind = self.handle.move(self.at, self._grid), True

    def update(self) -> None:
        """Once a frame, however many moves there were."""
        if self._is_behind and self.is_live:
            self._apply()

    def finish(self) -> None:
        if self._is_behind or (self.handle.shape == "add" and not self.has_moved):
            self._apply()

    def abandon(self) -> None:
        self._state.document.abandon(self)

    def _apply(self) -> None:
        self._is_behind = False
        # Past one of the format's limits the handle just stops following.
        with suppress(WhirlyError):
            self._state.edit(self._edit, self)
            if not self.handle.carries_selection:
                self._state.select(self.handle.part, self.handle.point)


def nearest(handles: Sequence[Handle], mouse: Point, to_screen: Mapper) -> Handle | None:
    distances = [math.dist(to_screen(handle.at), mouse) for handle in handles]
    least = min(distances, default=math.inf)
    return handles[distances.index(least)] if least <= REACH else None
