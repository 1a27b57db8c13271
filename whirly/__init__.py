"""Marble races decided by physics. The names in `__all__` are the whole Python interface."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from whirly.errors import WhirlyError, WhirlyWarning
    from whirly.events.api import DrawResult, SeasonResult, draw, season
    from whirly.events.standings import Standing
    from whirly.games.bots import Bot
    from whirly.games.derby.actions import Enter, Pick, Reload
    from whirly.games.derby.game import DerbyMove, DerbyResult, DerbyView, play_derby
    from whirly.games.polar.actions import Roll, Stop, Take
    from whirly.games.polar.game import PolarMove, PolarResult, PolarView, play_polar
    from whirly.history.entrants import read_names
    from whirly.history.opening import verify
    from whirly.lab.balance.result import BalanceResult
    from whirly.lab.balance.run import balance
    from whirly.lab.checking import CheckResult, check
    from whirly.lab.comparison.api import compare
    from whirly.lab.comparison.result import CompareResult
    from whirly.lab.exporting.api import export
    from whirly.lab.fairness.api import fairness
    from whirly.lab.fairness.result import FairnessResult
    from whirly.lab.fitting.findings import FittedValue
    from whirly.lab.fitting.result import FitResult
    from whirly.lab.fitting.run import fit
    from whirly.lab.sweeping import SweepResult, sweep
    from whirly.lab.tuning.result import TuneResult
    from whirly.lab.tuning.run import tune
    from whirly.racing.api import odds, race, trace
    from whirly.racing.odds import OddsResult
    from whirly.racing.result import MarbleResult, RaceResult
    from whirly.racing.trace import TraceResult
    from whirly.store.verification import Verification
    from whirly.track.load import load_track
    from whirly.track.model import Track
    from whirly.track.save import save_track

__all__ = [
    "BalanceResult",
    "Bot",
    "CheckResult",
    "CompareResult",
    "DerbyMove",
    "DerbyResult",
    "DerbyView",
    "DrawResult",
    "Enter",
    "FairnessResult",
    "FitResult",
    "FittedValue",
    "MarbleResult",
    "OddsResult",
    "Pick",
    "PolarMove",
    "PolarResult",
    "PolarView",
    "RaceResult",
    "Reload",
    "Roll",
    "SeasonResult",
    "Standing",
    "Stop",
    "SweepResult",
    "Take",
    "TraceResult",
    "Track",
    "TuneResult",
    "Verification",
    "WhirlyError",
    "WhirlyWarning",
    "balance",
    "check",
    "compare",
    "draw",
    "export",
    "fairness",
    "fit",
    "load_track",
    "odds",
    "play_derby",
    "play_polar",
    "race",
    "read_names",
    "save_track",
    "season",
    "sweep",
    "trace",
    "tune",
    "verify",
]

if not TYPE_CHECKING:  # or a type checker would accept any misspelt name

    def __getattr__(name: str) -> object:
        """Every command and batch worker imports this package, so a name loads only when used."""
        match name:
            case "WhirlyError" | "WhirlyWarning":
                import whirly.errors as home
            case "DrawResult" | "SeasonResult" | "draw" | "season":
                import whirly.events.api as home
            case "verify":
                import whirly.history.opening as home
            case "Verification":
                import whirly.store.verification as home
            case "read_names":
                import whirly.history.entrants as home
            case "Standing":
                import whirly.events.standings as home
            case "Bot":
                import whirly.games.bots as home
            case "Enter" | "Pick" | "Reload":
                import whirly.games.derby.actions as home
            case "DerbyMove" | "DerbyResult" | "DerbyView" | "play_derby":
                import whirly.games.derby.game as home
            case "Roll" | "Stop" | "Take":
                import whirly.games.polar.actions as home
            case "PolarMove" | "PolarResult" | "PolarView" | "play_polar":
                import whirly.games.polar.game as home
            case "CompareResult":
                import whirly.lab.comparison.result as home
            case "compare":
                import whirly.lab.comparison.api as home
            case "BalanceResult":
                import whirly.lab.balance.result as home
            case "balance":
                import whirly.lab.balance.run as home
            case "FairnessResult":
                import whirly.lab.fairness.result as home
            case "fairness":
                import whirly.lab.fairness.api as home
            case "fit":
                import whirly.lab.fitting.run as home
            case "FittedValue":
                import whirly.lab.fitting.findings as home
            case "FitResult":
                import whirly.lab.fitting.result as home
            case "TuneResult":
                import whirly.lab.tuning.result as home
            case "tune":
                import whirly.lab.tuning.run as home
            case "CheckResult" | "check":
                import whirly.lab.checking as home
            case "export":
                import whirly.lab.exporting.api as home
            case "SweepResult" | "sweep":
                import whirly.lab.sweeping as home
            case "odds" | "race" | "trace":
                import whirly.racing.api as home
            case "OddsResult":
                import whirly.racing.odds as home
            case "MarbleResult" | "RaceResult":
                import whirly.racing.result as home
            case "TraceResult":
                import whirly.racing.trace as home
            case "save_track":
                import whirly.track.save as home
            case "load_track":
                import whirly.track.load as home
            case "Track":
                import whirly.track.model as home
            case _:
                raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from whirly.checks import public

        found = getattr(home, name)
        globals()[name] = public(found) if name.islower() else found
        return globals()[name]


def __dir__() -> list[str]:
    return list(__all__)
