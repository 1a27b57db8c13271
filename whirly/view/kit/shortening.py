"""Names cut to a width so that different names stay different."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from whirly.view.kit import fonts
from whirly.view.kit.theme import Face

Fits = Callable[[str], bool]


@lru_cache(maxsize=64)
def shorten_names(names: tuple[str, ...], face: Face, size: int, room: int) -> Mapping[str, str]:
    """Each name as it is shown in `room` pixels."""
    return distinct_cuts(names, lambda text: fonts.width(text, face, size) <= room)


def distinct_cuts(names: Iterable[str], fits: Fits) -> dict[str, str]:
    """A name that fits stays whole. Others lose their end, or else what they have in common."""
    shown = {name: name if fits(name) else _cut(name, "", fits) for name in names}
    taken = set(shown.values())
    for group in _alike(shown):
        for name in group:
            if shown[name] != name:
                cuts = (cut for cut in _telling_cuts(name, group, fits) if cut not in taken)
                shown[name] = next(cuts, shown[name])
                taken.add(shown[name])
    return shown


def _alike(shown: Mapping[str, str]) -> list[list[str]]:
    """Groups of names of which one, once cut, could be taken for another."""
    groups: dict[str, list[str]] = defaultdict(list)
    stem = None
    for start, name in sorted((cut.removesuffix("…"), name) for name, cut in shown.items()):
        if stem is None or not start.startswith(stem):
            stem = start if shown[name] != name else None
        groups[name if stem is None else stem].append(name)
    return [sorted(group) for group in groups.values() if len(group) > 1]


def _telling_cuts(name: str, group: Sequence[str], fits: Fits) -> Iterator[str]:
    """Cuts that show where `name` parts from its nearest neighbours, the best first."""
    place = group.index(name)
    neighbours = [*group[max(place - 1, 0) : place], *group[place + 1 : place + 2]]
    first = min(_shared(group[0], group[-1]), len(name) - 1)
    last = min(max(_shared(name, other) for other in neighbours), len(name) - 1)
    word, last_word = (name.rfind(" ", 0, at + 1) + 1 for at in (first, last))
    tails = [name[word:]]
    tails += [_kept(name[word:], last + 1 - word, "", fits)]
    if last_word > word:  # as in "…Otters 2", beside "…Otters 1" and "…Herons 2"
        tails += [_kept(name[word:last_word], first + 1 - word, name[last_word:], fits)]
    tails += [name[last_word:], _kept(name[last_word:], last + 1 - last_word, "", fits)]
    tails += [_kept(name[fonts.letter_start(name, last) :], 1, "", fits)]
    for tail in tails:
        if tail and fits(f"…{tail}"):
            yield _cut(name[: word or first], tail, fits)
    for number in range(place + 1, place + 2 + 20 * len(group), len(group)):
        yield _cut(name, f"#{number}", fits)


def _shared(one: str, other: str) -> int:
    """How many characters they start with in common."""
    differences = (i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))


def _kept(text: str, least: int, tail: str, fits: Fits) -> str:
    """`text` cut to fit after an ellipsis and before `tail`, unless fewer than `least` would."""
    cut = _cut(text, tail, lambda shorter: fits(f"…{shorter}"))
    return cut if len(cut) - len(tail) - 1 >= least else ""


def _cut(text: str, tail: str, fits: Fits) -> str:
    """As much of `text` as fits before an ellipsis and `tail`."""
    low, high = 0, len(text)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if fits(f"{text[:middle]}…{tail}") else (low, middle - 1)
    return f"{text[: fonts.letter_start(text, low)].rstrip()}…{tail}"
