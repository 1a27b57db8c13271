"""How loud each kind of sound is, in the window and in video. The window remembers them."""

from collections.abc import Mapping

from whirly.store import settings

KINDS = {"marbles": "Marbles", "crowd": "Crowd", "signals": "Start and fanfare", "music": "Music"}
FULL = 100

_for_this_run: dict[str, int] = {}


def volume(kind: str) -> int:
    return _for_this_run.get(kind, min(max(settings.recall(f"{kind}_volume", FULL), 0), FULL))


def gain(kind: str) -> float:
    """The ear hears ratios, so half the volume is a quarter of the amplitude."""
    return (volume(kind) / FULL) ** 2


def set_volume(kind: str, level: int) -> None:
    _for_this_run.pop(kind, None)
    settings.remember(f"{kind}_volume", level)


def use_for_this_run(levels: Mapping[str, int]) -> None:
    _for_this_run.clear()
    _for_this_run.update(levels)
