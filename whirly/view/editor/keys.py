"""The editor's keys: what the help says of them, and what they do."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import pygame

from whirly.view.editor import prompts
from whirly.view.editor.heatmaps import LAYERS
from whirly.view.editor.tools import Tool
from whirly.view.kit.controls import COMMAND, ENTER_KEYS

if TYPE_CHECKING:
    from whirly.view.editor.screen import EditorScreen

Action = Callable[[], object]

KEYS = (
    ("Space", "Test race"),
    ("T", "With the Thunderball"),
    ("P W S", "Peg, wall, spiral"),
    ("V", "Select"),
    ("Del", "Delete"),
    ("G", "Snap"),
    ("Ctrl+Z", "Undo"),
    ("Ctrl+S", "Save"),
    ("1 2 3", "Travel, collide and stall overlays"),
    ("Ctrl+Y", "Redo"),
    ("Ctrl+D", "Duplicate"),
    ("Arrows", "Nudge; further with Shift"),
    ("Wheel + -", "Zoom"),
    ("Right drag", "Pan"),
    ("0", "Fit the track"),
    ("Enter", "End a wall, or set a value"),
    ("[ ]", "Slower or faster test race"),
    ("Esc", "Cancel, then go back"),
)

_TOOL_KEYS: dict[int, Tool] = {
    pygame.K_v: "Select", pygame.K_p: "Peg", pygame.K_w: "Wall", pygame.K_s: "Spiral",
}  # fmt: skip
_ARROWS = {
    pygame.K_LEFT: (-1, 0),
    pygame.K_RIGHT: (1, 0),
    pygame.K_UP: (0, 1),
    pygame.K_DOWN: (0, -1),
}
_ZOOM_KEYS = {
    pygame.K_EQUALS: 1, pygame.K_PLUS: 1, pygame.K_KP_PLUS: 1,
    pygame.K_MINUS: -1, pygame.K_KP_MINUS: -1,
}  # fmt: skip


def key_action(screen: "EditorScreen", key: int, mod: int) -> Action | None:
    return _command(screen, key, mod) if mod & COMMAND else _plain_key(screen, key, mod)


def _command(screen: "EditorScreen", key: int, mod: int) -> Action | None:
    undo, redo = (
        partial(screen.restructure, step) for step in (screen.document.undo, screen.document.redo)
    )
    actions: dict[int, Action] = {
        pygame.K_s: partial(prompts.save, screen.app, screen.document),
        pygame.K_z: redo if mod & pygame.KMOD_SHIFT else undo,
        pygame.K_y: redo,
        pygame.K_d: screen.state.duplicate,
    }
    return actions.get(key)


def _plain_key(screen: "EditorScreen", key: int, mod: int) -> Action | None:
    state, plan, trial = screen.state, screen.plan, screen.plan_panel.trial
    if key in _TOOL_KEYS or (key in ENTER_KEYS and plan.new_wall):
        return partial(screen.choose_tool, _TOOL_KEYS.get(key, "Select"))
    if key in _ZOOM_KEYS:
        return partial(plan.zoom, _ZOOM_KEYS[key])
    if key in _ARROWS:
        step = (plan.grid.step if state.snap else 1) * (10 if mod & pygame.KMOD_SHIFT else 1)
        return partial(state.nudge, *(step * way for way in _ARROWS[key]))
    if pygame.K_1 <= key <= pygame.K_3:
        return partial(state.layers.symmetric_difference_update, {LAYERS[key - pygame.K_1]})
    if trial and key in (pygame.K_LEFTBRACKET, pygame.K_RIGHTBRACKET):
        return partial(trial.change_speed, 1 if key == pygame.K_RIGHTBRACKET else -1)
    actions: dict[int, Action] = {
        pygame.K_SPACE: screen.toggle_trial,
        pygame.K_t: partial(screen.start_trial, thunderball=True),
        pygame.K_g: lambda: setattr(state, "snap", not state.snap),
        pygame.K_0: plan.fit,
        pygame.K_DELETE: partial(screen.restructure, state.delete),
        pygame.K_BACKSPACE: partial(screen.restructure, state.delete),
    }
    return actions.get(key)
