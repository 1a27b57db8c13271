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


def stage_count(track: Track) -> int:
    return len(track.stages) + (not track.on_grid)


def stage_path(track: Track, index: int) -> KeyPath:
    """Stages count from 0, which is the first bowl or the ramp that a grid stands on."""
    listed = index - (not track.on_grid)
    return ("stages", listed) if listed >= 0 else ()


def stage_of(track: Track, path: KeyPath) -> int:
    is_listed = path[:1] == ("stages",) and len(path) > 1
    return int(path[1]) + (not track.on_grid) if is_listed else 0


def keys_of(track: Track, index: int) -> StageKeys:
    path = stage_path(track, index)
    return track.stages[int(path[1])] if path else track.bowl


def is_part(path: KeyPath) -> bool:
    inner = path[2:] if path[:1] == ("stages",) else path
    return len(inner) == 2 and inner[0] in PART_EDITORS and isinstance(inner[1], int)


def kind_of(part: KeyPath) -> str:
    return str(part[-2])


def as_on_screen(track: Track, message: str) -> str:
    """The file counts parts and later stages from 0. The editor counts all of them from 1."""

    def named(noun: str, number: int, has_key: str | None) -> str:
        return f"{noun} {number}" + "'s " * bool(has_key)

    message = _PART_KEY.sub(lambda m: named(PART_KINDS[m[1]].noun, int(m[2]) + 1, m[3]), message)
    return _STAGE_KEY.sub(lambda m: named("stage", int(m[1]) + 2 - track.on_grid, m[2]), message)


def stage_tabs(track: Track, index: int) -> dict[str, KeyPath]:
    """The blocks of a stage that are not parts: those of its floor, then its way in."""
    path, floor = stage_path(track, index), stage_editor(keys_of(track, index)).tabs
    tabs = {title: (*path, *inner) for title, inner in floor.items()}
    if not index:
        tabs["Launcher"] = ("launcher",)
    if index or (path and track.laps > 1):
        tabs["Inlet"] = (*path, "inlet")
    return tabs


def floor_tab(track: Track, index: int) -> KeyPath:
    """The first of a stage's tabs, which stands for the stage itself."""
    return next(iter(stage_tabs(track, index).values()))


def block_of(track: Track, path: KeyPath) -> KeyPath:
    """The part or the tab that a key belongs to, or the nearest thing to it that there is."""
    index = stage_of(track, path)
    if index >= stage_count(track):
        index, path = stage_count(track) - 1, ()
    stage = stage_path(track, index)
    inner = path[len(stage) :] if path[: len(stage)] == stage else ()
    if inner and (inner[0] == PARTS or inner[0] in PART_EDITORS):
        part = path[: len(stage) + 2]
        exists = is_part(part) and int(part[-1]) < len(
            getattr(keys_of(track, index), kind_of(part))
        )
        return part if exists else (*stage, PARTS)
    tabs = [*stage_tabs(track, index).values(), *(() if index else TRACK_TABS.values())]
    return max((tab for tab in tabs if path[: len(tab)] == tab), key=len, default=tabs[0])
