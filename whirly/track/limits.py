"""How much a track may hold."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from whirly.formats.faults import Fault, FaultsError, KeyPath
from whirly.formats.yaml.load import Document
from whirly.formats.yaml.nodes import Node
from whirly.formats.yaml.schema import shape_of
from whirly.formats.yaml.values import Reader
from whirly.track.geometry import SEGMENTS_PER_SPAN, SEGMENTS_PER_TURN
from whirly.track.model import Track, stage_keys
from whirly.track.parts import PART_KINDS
from whirly.track.parts.part import Part
from whirly.track.stages import MAX_STAGES
from whirly.track.stages.bowl import MAX_PROFILE_POINTS

MAX_PARTS = 5_000
MAX_SEGMENTS = 100_000
MAX_SPINNERS = 200
MAX_PADDLES = 200

_SLOW_TO_READ = 10_000  # points


def refuse_outsize(document: Document) -> None:
    """Count before any value is read, so that the refusal comes at once."""
    later = _items(document.root, "stages")
    stages: list[tuple[KeyPath, Node]] = [((), document.root)]
    stages += [(("stages", i), node) for i, node in enumerate(later[:MAX_STAGES])]
    faults = []
    if len(later) > MAX_STAGES:
        message = f"{len(later):,} stages are over the limit of {MAX_STAGES}; use fewer"
        faults.append(Fault(("stages",), message))
    lists = {(*path, kind): _items(stage, kind) for path, stage in stages for kind in PART_KINDS}
    parts = Counter({path: len(items) for path, items in lists.items()})
    segments: Counter[KeyPath] = Counter()
    # A short file waits for the full check, where `--set` or the editor can mend it.
    points = (len(_items(item, "points")) for items in lists.values() for item in items)
    if parts.total() <= MAX_PARTS and sum(points) > _SLOW_TO_READ:
        for path, items in lists.items():
            segments[path] = sum(_segment_count(PART_KINDS[str(path[-1])], item) for item in items)
    for path, stage in stages:
        if (levels := len(_items(stage, "surface", "profile"))) > _SLOW_TO_READ:
            message = f"{levels:,} points are over the limit of {MAX_PROFILE_POINTS:,}; use fewer"
            faults.append(Fault((*path, "surface", "profile"), message))
    if faults := [*_size_faults(parts, segments), *faults]:
        raise FaultsError(replace(f, where=document.locate_key(f.path)) for f in faults)


def size_faults(track: Track) -> Iterator[Fault]:
    parts: Counter[KeyPath] = Counter()
    segments: Counter[KeyPath] = Counter()
    for path, keys in stage_keys(track):
        for place, part in keys.parts(path):
            parts[place[:-1]] += 1
            segments[place[:-1]] += part.segment_count()
    return _size_faults(parts, segments)


def _size_faults(parts: Counter[KeyPath], segments: Counter[KeyPath]) -> Iterator[Fault]:
    """Each names the list that holds the most."""
    if parts.total() > MAX_PARTS:
        message = f"{parts.total():,} parts are over the limit of {MAX_PARTS:,}; remove some"
        yield Fault(parts.most_common(1)[0][0], message)
    for kind, most in (("spinners", MAX_SPINNERS), ("paddles", MAX_PADDLES)):
        counts = Counter({path: count for path, count in parts.items() if path[-1] == kind})
        if counts.total() > most:
            message = f"{counts.total():,} {kind} are over the limit of {most}; remove some"
            yield Fault(counts.most_common(1)[0][0], message)
    if segments.total() > MAX_SEGMENTS:
        message = (
            f"the track is over the limit of {MAX_SEGMENTS:,} wall segments, with "
            f"{segments.total():,}; use fewer points or fewer turns (a spiral has "
            f"{SEGMENTS_PER_TURN} in each turn, a smooth wall {SEGMENTS_PER_SPAN} a point)"
        )
        yield Fault(segments.most_common(1)[0][0], message)


def _segment_count(kind: type[Part], item: Node) -> int:
    """From its single values and the lengths of its lists, or 0 if those cannot be read."""
    shape, values = shape_of(kind), dict[str, Any]()
    with suppress(AttributeError, TypeError, FaultsError):
        for name in shape.fields:
            if node := item.find((name,)):
                inner = shape.inside(name) or shape
                values[name] = node.resolved.children or Reader(kind, str).read(node, inner)
        return kind.model_construct(**values).segment_count()
    return 0


def _items(holder: Node, *keys: str) -> list[Node]:
    node = holder.find(keys)
    return list(node.resolved.children) if node and node.resolved.kind == "list" else []
