"""How much a track may hold."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from whirly.files.faults import Fault, FaultsError
from whirly.files.load import Document
from whirly.files.nodes import Node
from whirly.files.scalars import read_number
from whirly.track.geometry import SEGMENTS_PER_TURN, spiral_segment_count
from whirly.track.model import MAX_PROFILE_POINTS, Track

MAX_BARRIERS = 5_000
MAX_SEGMENTS = 100_000

_SLOW_TO_READ = 10_000  # points
_LISTS = ("spirals", "walls", "pegs")
_PROFILE = ("surface", "profile")


def refuse_outsize(document: Document) -> None:
    """Count before any value is read, so that the refusal comes at once."""
    items = {key: _items(document.root, key) for key in _LISTS}
    walls = items["walls"][:MAX_BARRIERS]
    segments = sum(max(len(_items(wall, "points")) - 1, 0) for wall in walls)
    counts = {key: len(found) for key, found in items.items()}
    # Otherwise the spirals wait for the full check, where `--set` or the editor can mend them.
    spirals = items["spirals"][:MAX_BARRIERS] if segments > _SLOW_TO_READ else []
    faults = list(_size_faults(counts, segments, _curved(map(_turns, spirals))))
    if (levels := len(_items(document.root, *_PROFILE))) > _SLOW_TO_READ:
        message = f"{levels:,} points are over the limit of {MAX_PROFILE_POINTS:,}; use fewer"
        faults.append(Fault(_PROFILE, message))
    if faults:
        raise FaultsError(replace(f, where=document.locate_key(f.path)) for f in faults)


def size_faults(track: Track) -> Iterator[Fault]:
    straight = sum(len(wall.points) - 1 for wall in track.walls)
    curved = _curved(spiral.turns for spiral in track.spirals)
    return _size_faults({key: len(getattr(track, key)) for key in _LISTS}, straight, curved)


def _size_faults(counts: dict[str, int], straight: int, curved: int) -> Iterator[Fault]:
    if (total := sum(counts.values())) > MAX_BARRIERS:
        message = f"{total:,} walls and pegs are over the limit of {MAX_BARRIERS:,}; remove some"
        yield Fault((max(counts, key=counts.__getitem__),), message)
    if straight + curved > MAX_SEGMENTS:
        cause = f"the track is over the limit of {MAX_SEGMENTS:,} wall segments"
        if curved > straight:
            cure = f"a spiral has {SEGMENTS_PER_TURN} in each turn, so use fewer turns"
            yield Fault(("spirals",), f"{cause}; {cure}")
        else:
            yield Fault(("walls",), f"{cause}, with {straight + curved:,}; use fewer points")


def _curved(turns: Iterable[float]) -> int:
    return sum(spiral_segment_count(min(abs(each), MAX_SEGMENTS)) for each in turns)


def _turns(spiral: Node) -> float:
    node = spiral.find(("turns",))
    try:
        return read_number(node.resolved.text) if node else 0
    except ValueError:
        return 0


def _items(holder: Node, *keys: str) -> list[Node]:
    node = holder.find(keys)
    return list(node.resolved.children) if node and node.resolved.kind == "list" else []
