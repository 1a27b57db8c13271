"""Adding, copying, moving and removing the stages after the first bowl."""

from whirly.formats.yaml.splice.emit import Spread
from whirly.track.stages import MAX_STAGES
from whirly.view.editor.edits import Keys, adding, deleting, exchanging
from whirly.view.editor.stages import STAGE_EDITORS
from whirly.view.editor.state import EditorState

_STAGES = ("stages",)


def has_room(state: EditorState) -> bool:
    return len(state.sketch.stages) < MAX_STAGES and not state.is_locked


def add(state: EditorState, kind: str) -> None:
    """At the end of the course."""
    _insert(state, STAGE_EDITORS[kind].new(state.sketch), len(state.sketch.stages))


def duplicate(state: EditorState) -> None:
    keys = state.stage_keys.model_dump(mode="json", exclude_unset=True)
    # The floor reads best first, and then the lists of parts.
    first = {name: keys[name] for name in ("kind", *state.stage_editor.floor_keys) if name in keys}
    _insert(state, first | keys, state.stage)


def can_move(state: EditorState, step: int) -> bool:
    return state.stage > 0 and 0 < state.stage + step <= len(state.sketch.stages)


def move(state: EditorState, step: int) -> None:
    """One place earlier or later."""
    if can_move(state, step):
        index = state.stage
        state.edit(exchanging(_STAGES, min(index, index + step) - 1))
        state.open_stage(index + step)


def remove(state: EditorState) -> None:
    if index := state.stage:
        state.edit(deleting(state.stage_path))
        state.open_stage(min(index, len(state.sketch.stages)))


def _insert(state: EditorState, keys: Keys, after: int) -> None:
    if has_room(state):
        state.edit(adding(_STAGES, Spread(keys), after))
        state.open_stage(min(after + 1, len(state.sketch.stages)))
