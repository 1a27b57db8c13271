"""The editor's keys: what the help says of them, and what they do."""

from collections.abc import Callable
from functools import partial

import pygame

from whirly.view.editor import selection
from whirly.view.editor.commands import Commands
from whirly.view.editor.heatmaps import LAYERS
from whirly.view.editor.tools import TOOLS
from whirly.view.kit.controls import COMMAND, ENTER_KEYS

Action = Callable[[], object]

KEYS = (
    ("Space", "Test race"),
    ("F2", "Plan alone"),
    ("T", "With the Thunderball"),
    ("Shift", "Select more"),
    ("Right drag", "Pan"),
    ("Del", "Delete"),
    ("G", "Snap"),
    ("Ctrl+Z", "Undo"),
    ("Ctrl+S", "Save"),
    ("Ctrl+Y", "Redo"),
    ("V " + " ".join(tool.key for tool in TOOLS), "The tools, from the top"),
    ("I", "Import walls from a drawing"),
    ("Ctrl+A", "Select every part of the stage"),
    ("Ctrl+C V", "Copy, and paste on any stage"),
    ("Ctrl+D", "Duplicate"),
    ("Ctrl+F", "Mirror"),
    ("Ctrl+T R", "Turn and scale, or repeat"),
    ("Arrows", "Nudge; further with Shift"),
    ("PgUp PgDn", "Previous or next stage"),
    ("Home", "The whole course"),
    ("Wheel + - 0", "Zoom, or fit"),
    ("1 2 3", "Travel, collide and stall overlays"),
    ("Enter", "End a line, or set a value"),
    ("[ ]", "Slower or faster test race"),
    ("Esc", "Cancel, then go back"),
)

_TOOL_KEYS = {pygame.K_v: None, **{ord(tool.key.lower()): tool for tool in TOOLS}}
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


def key_action(commands: Commands, key: int, mod: int) -> Action | None:
    return _command(commands, key, mod) if mod & COMMAND else _plain_key(commands, key, mod)


def _command(commands: Commands, key: int, mod: int) -> Action | None:
    document = commands.state.document
    actions: dict[int, Action] = {
        pygame.K_s: commands.save,
        pygame.K_z: document.redo if mod & pygame.KMOD_SHIFT else document.undo,
        pygame.K_y: document.redo,
        pygame.K_a: commands.select_all,
        pygame.K_c: commands.copy,
        pygame.K_v: commands.paste,
        pygame.K_d: partial(selection.duplicate, commands.state),
        pygame.K_f: commands.mirror,
        pygame.K_t: commands.turn,
        pygame.K_r: commands.repeat,
    }
    return actions.get(key)


def _plain_key(commands: Commands, key: int, mod: int) -> Action | None:
    state, plan, trial = commands.state, commands.plan, commands.trial
    if key in _TOOL_KEYS or (key in ENTER_KEYS and commands.pointer.placing):
        return partial(commands.choose_tool, _TOOL_KEYS.get(key))
    if key in _ZOOM_KEYS:
        return partial(plan.zoom, _ZOOM_KEYS[key])
    if key in _ARROWS:
        step = (plan.grid.step if state.snap else 1) * (10 if mod & pygame.KMOD_SHIFT else 1)
        return partial(selection.nudge, state, *(step * way for way in _ARROWS[key]))
    if pygame.K_1 <= key <= pygame.K_3:
        return partial(state.layers.symmetric_difference_update, {LAYERS[key - pygame.K_1]})
    if trial and key in (pygame.K_LEFTBRACKET, pygame.K_RIGHTBRACKET):
        return partial(trial.change_speed, 1 if key == pygame.K_RIGHTBRACKET else -1)
    delete = partial(selection.delete, state)
    actions: dict[int, Action] = {
        pygame.K_SPACE: commands.toggle_trial,
        pygame.K_t: partial(commands.start_trial, thunderball=True),
        pygame.K_g: lambda: setattr(state, "snap", not state.snap),
        pygame.K_i: commands.ask_for_drawing,
        pygame.K_F2: commands.panels.toggle_all,
        pygame.K_0: plan.fit,
        pygame.K_PAGEUP: partial(commands.show_stage, state.stage - 1),
        pygame.K_PAGEDOWN: partial(commands.show_stage, state.stage + 1),
        pygame.K_HOME: commands.show_course,
        pygame.K_DELETE: delete,
        pygame.K_BACKSPACE: delete,
    }
    return actions.get(key)
