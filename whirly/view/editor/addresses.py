"""Which stage, and which block of it, a key of the file belongs to."""

import re

from whirly.formats.faults import KeyPath
from whirly.track.model import StageKeys, Track
from whirly.track.parts import PART_KINDS
from whirly.view.editor.parts import PART_EDITORS
from whirly.view.editor.stages import stage_editor

# The inspector's tabs for what every stage shares.
TRACK_TABS: dict[str, KeyPath] = {
    "Track": (),
    "Marble": ("marble",),
    "Thunderball": ("thunderball",),
}
# Not a key: within a stage, it stands for the list of its parts, with none selected.
PARTS = "parts"

_PART_KEY = re.compile(rf"\b(?:stages\.\d+\.)?({'|'.join(PART_KINDS)})\.(\d+)(\.(?=[a-z]))?")
_STAGE_KEY = re.compile(r"\bstages\.(\d+)(\.(?=[a-z]))?")


def stage_path(index: int) -> KeyPath:
    """Stages count from 0, which is the first bowl."""
    return ("stages", index - 1) if index else ()


def stage_of(path: KeyPath) -> int:
    return int(path[1]) + 1 if path[:1] == ("stages",) and len(path) > 1 else 0


def keys_of(track: Track, index: int) -> StageKeys:
    return track.stages[index - 1] if index else track.bowl


def is_part(path: KeyPath) -> bool:
    inner = path[len(stage_path(stage_of(path))) :]
    return len(inner) == 2 and inner[0] in PART_EDITORS and isinstance(inner[1], int)


def kind_of(part: KeyPath) -> str:
    return str(part[-2])


def as_on_screen(message: str) -> str:
    """The file counts parts and later stages from 0. The editor counts all of them from 1."""

    def named(noun: str, number: int, has_key: str | None) -> str:
        return f"{noun} {number}" + "'s " * bool(has_key)

    message = _PART_KEY.sub(lambda m: named(PART_KINDS[m[1]].noun, int(m[2]) + 1, m[3]), message)
    return _STAGE_KEY.sub(lambda m: named("stage", int(m[1]) + 2, m[2]), message)


def stage_tabs(track: Track, index: int) -> dict[str, KeyPath]:
    """The blocks of a stage that are not parts: those of its floor, then its way in."""
    way_in: dict[str, KeyPath] = {"Inlet": ("inlet",)} if index else {"Launcher": ("launcher",)}
    tabs = {**stage_editor(keys_of(track, index)).tabs, **way_in}
    return {title: (*stage_path(index), *inner) for title, inner in tabs.items()}


def floor_tab(track: Track, index: int) -> KeyPath:
    """The first of a stage's tabs, which stands for the stage itself."""
    return next(iter(stage_tabs(track, index).values()))


def block_of(track: Track, path: KeyPath) -> KeyPath:
    """The part or the tab that a key belongs to, or the nearest thing to it that there is."""
    index = stage_of(path)
    if index > len(track.stages):
        index, path = len(track.stages), ()
    stage = stage_path(index)
    inner = path[len(stage) :]
    if inner and (inner[0] == PARTS or inner[0] in PART_EDITORS):
        part = path[: len(stage) + 2]
        exists = is_part(part) and int(part[-1]) < len(
            getattr(keys_of(track, index), kind_of(part))
        )
        return part if exists else (*stage, PARTS)
    tabs = [*stage_tabs(track, index).values(), *(() if index else TRACK_TABS.values())]
    return max((tab for tab in tabs if path[: len(tab)] == tab), key=len, default=tabs[0])
