"""Adding, copying, moving and removing the stages after the first."""

from functools import reduce

from whirly.formats.faults import KeyPath
from whirly.formats.yaml.splice.emit import Spread
from whirly.track.stages import MAX_STAGES, BowlStage
from whirly.view.editor.edits import Keys, adding, changing, deleting, exchanging, setting
from whirly.view.editor.stages import STAGE_EDITORS
from whirly.view.editor.state import EditorState

_STAGES = ("stages",)


def has_room(state: EditorState) -> bool:
    return len(state.sketch.stages) < MAX_STAGES and not state.is_locked


def add(state: EditorState, kind: str) -> None:
    """At the end of the course."""
    _insert(state, STAGE_EDITORS[kind].new(state.sketch), state.last_stage)


def duplicate(state: EditorState) -> None:
    keys = state.stage_keys.model_dump(mode="json", exclude_unset=True)
    # The floor reads best first, and then the lists of parts.
    first = {name: keys[name] for name in ("kind", *state.stage_editor.floor_keys) if name in keys}
    _insert(state, first | keys, state.stage)


def can_move(state: EditorState, step: int) -> bool:
    """The first stage holds the launcher, so it stays first."""
    return state.stage > 0 and 0 < state.stage + step <= state.last_stage


def move(state: EditorState, step: int) -> None:
    """One place earlier or later."""
    if can_move(state, step):
        index = state.stage
        state.edit(exchanging(_STAGES, _listed(state, min(index, index + step))))
        state.open_stage(index + step)


def remove(state: EditorState) -> None:
    if index := state.stage:
        state.edit(deleting(state.stage_path))
        state.open_stage(min(index, state.last_stage))


def change_launcher(state: EditorState, kind: str) -> None:
    """A grid needs a ramp and the others a bowl, so a new first stage goes before the old one."""
    track = state.sketch
    if track.on_grid == (kind == "grid"):
        state.edit(changing(("launcher",), kind=kind))
        return
    if kind == "grid":
        bowl = {"kind": "bowl"} | track.bowl.model_dump(mode="json", exclude_defaults=True)
        steps = [
            *(deleting((name,)) for name in BowlStage.model_fields if _is_typed(state, name)),
            adding(_STAGES, Spread(bowl), 0),
            adding(_STAGES, Spread(STAGE_EDITORS["ramp"].new(track)), 0),
            setting({("launcher",): {"kind": kind}}),
        ]
    else:
        new = STAGE_EDITORS["bowl"].new(track)
        floor = BowlStage.model_validate(new).floor(())
        radius = round(floor.radius - 1.5 * track.marble.largest_radius, 1)
        launcher = {
            "kind": kind,
            "radius": radius,
            "speed": round(floor.inlet_motion((radius, 0))[1]),
        }
        floor_keys: dict[KeyPath, object] = {
            (name,): value for name, value in new.items() if name != "kind"
        }
        steps = [setting({**floor_keys, ("launcher",): launcher})]
    state.edit(lambda text: reduce(lambda done, step: step(done), steps, text))
    state.select(("launcher",))


def _is_typed(state: EditorState, name: str) -> bool:
    return bool(state.shown.root and state.shown.root.find((name,)))


def _listed(state: EditorState, index: int) -> int:
    """A stage's place in the file's list, in which a first bowl would be -1."""
    return index - (not state.sketch.on_grid)


def _insert(state: EditorState, keys: Keys, after: int) -> None:
    if has_room(state):
        state.edit(adding(_STAGES, Spread(keys), _listed(state, after) + 1))
        state.open_stage(min(after + 1, state.last_stage))
