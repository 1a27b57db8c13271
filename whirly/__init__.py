"""Marble races decided by physics. The names in `__all__` are the whole Python interface."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from whirly.errors import WhirlyError, WhirlyWarning
    from whirly.games.bots import Bot
    from whirly.games.derby.actions import Enter, Pick, Reload
    from whirly.games.derby.game import DerbyMove, DerbyResult, DerbyView, play_derby
    from whirly.games.polar.actions import Roll, Stop, Take
    from whirly.games.polar.game import PolarMove, PolarResult, PolarView, play_polar
    from whirly.lab.fairness.api import FairnessResult, fairness
    from whirly.racing.api import race
    from whirly.racing.result import MarbleResult, RaceResult
    from whirly.track.load import load_track
    from whirly.track.model import Track

__all__ = [
    "Bot",
    "DerbyMove",
    "DerbyResult",
    "DerbyView",
    "Enter",
    "FairnessResult",
    "MarbleResult",
    "Pick",
    "PolarMove",
    "PolarResult",
    "PolarView",
    "RaceResult",
    "Reload",
    "Roll",
    "Stop",
    "Take",
    "Track",
    "WhirlyError",
    "WhirlyWarning",
    "fairness",
    "load_track",
    "play_derby",
    "play_polar",
    "race",
]

# Every command and batch worker imports this package, so each name loads only when it is used.
_HOMES = {
    "errors": ("WhirlyError", "WhirlyWarning"),
    "games.bots": ("Bot",),
    "games.derby.actions": ("Enter", "Pick", "Reload"),
    "games.derby.game": ("DerbyMove", "DerbyResult", "DerbyView", "play_derby"),
    "games.polar.actions": ("Roll", "Stop", "Take"),
    "games.polar.game": ("PolarMove", "PolarResult", "PolarView", "play_polar"),
    "lab.fairness.api": ("FairnessResult", "fairness"),
    "racing.api": ("race",),
    "racing.result": ("MarbleResult", "RaceResult"),
    "track.load": ("load_track",),
    "track.model": ("Track",),
}

if not TYPE_CHECKING:  # or a type checker would accept any misspelt name

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
