"""How much a track may hold."""

from collections.abc import Iterator

from whirly.files.faults import Fault
from whirly.files.nodes import Node
from whirly.track.geometry import SEGMENTS_PER_TURN, spiral_segment_count
from whirly.track.model import Track

MAX_BARRIERS = 5_000
MAX_SEGMENTS = 100_000

_LISTS = ("spirals", "walls", "pegs")


def typed_size_faults(root: Node) -> Iterator[Fault]:
    """Counted before any value is read, so that an outsize file is refused at once."""
    items = {key: _items(root, key) for key in _LISTS}
    walls = items["walls"][:MAX_BARRIERS]
    segments = sum(max(len(_items(wall, "points")) - 1, 0) for wall in walls)
    return _size_faults({key: len(found) for key, found in items.items()}, segments, 0)


def size_faults(track: Track) -> Iterator[Fault]:
    straight = sum(len(wall.points) - 1 for wall in track.walls)
    curved = sum(
        spiral_segment_count(spiral) if abs(spiral.turns) < MAX_SEGMENTS else MAX_SEGMENTS + 1
        for spiral in track.spirals
    )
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


def _items(holder: Node, key: str) -> list[Node]:
    node = holder.find((key,))
    return list(node.resolved.children) if node and node.resolved.kind == "list" else []
