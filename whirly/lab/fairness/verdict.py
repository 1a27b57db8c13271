"""A test's verdict in plain words."""

from collections.abc import Sequence
from dataclasses import dataclass

from whirly.lab.fairness.power import Forecast, forecast
from whirly.lab.intervals import Estimate
from whirly.lab.win_tests import Verdict, WinTest
from whirly.words import plural


@dataclass(frozen=True)
class Contender:
    """A slot, a team or a group of slots. It may have been shown to be in its band, or outside."""

    label: str
    share: float
    wins: int
    rate: Estimate
    inside: bool
    outside: bool

    @property
    def ratio(self) -> float:
        return self.rate.value / self.share

    @property
    def has_real_edge(self) -> bool:
        return self.rate.excludes(self.share)


@dataclass(frozen=True)
class Ruling:
    """`races_needed` is the size of a batch with a 95% chance of deciding an inconclusive case."""

    subject: str
    verdict: Verdict
    contenders: tuple[Contender, ...]
    reason: str
    races_needed: int | None = None

    @property
    def headline(self) -> str:
        return f"{self.verdict.capitalize()} by {self.subject}"

    @property
    def sentence(self) -> str:
        return f"{self.headline}: {self.reason}"


def contenders_of(test: WinTest, labels: Sequence[str]) -> tuple[Contender, ...]:
    columns = test.shares.tolist(), map(int, test.wins), test.rates()
    return tuple(map(Contender, labels, *columns, test.inside.tolist(), test.outside.tolist()))


def rule(subject: str, labels: Sequence[str], test: WinTest, races: int) -> Ruling:
    """What the test's last look found. `races` includes those that had no winner."""
    contenders, band = contenders_of(test, labels), f"{100 * test.tolerance:g}%"
    if not test.trials:
        reason = "no race had a winner, so there are no win rates to judge."
        return Ruling(subject, "inconclusive", contenders, reason)
    if test.verdict == "biased":
        outside = [each for each in contenders if each.outside]
        reason = f"{_extremes(outside)}, where fair is within {band}."
        return Ruling(subject, "biased", contenders, reason)
    claim = f"every {subject} wins within {band} of its share."
    if test.verdict == "fair":
        return Ruling(subject, "fair", contenders, claim + _edges(contenders))
    needed = forecast(test, races=races)
    reason = f"{plural(races, 'race')} cannot tell whether {claim} {_outlook(needed)}"
    return Ruling(subject, "inconclusive", contenders, reason + _edges(contenders), needed.likely)


def times_its_share(ratio: float) -> str:
    """Two significant figures, and more when those would hide the departure."""
    gap = abs(ratio - 1)
    decimals = 3 if gap < 0.01 or ratio < 0.01 else 2 if ratio < 1.5 else 1
    return f"{ratio:.{decimals}f} times its share"


def _outlook(needed: Forecast) -> str:
    if needed.even is None:
        return "No practical number of races would decide."
    likely = f", and {needed.likely:,} a 95% chance" if needed.likely else ""
    return f"About {needed.even:,} races have an even chance of deciding{likely}."


def _edges(contenders: Sequence[Contender]) -> str:
    edges = [each for each in contenders if each.has_real_edge]
    if not edges:
        return ""
    inside = all(each.inside for each in edges)
    size = "though inside the fair band" if inside else "and it may be outside the fair band"
    return f" There is a real edge, {size}: {_extremes(edges)}."


def _extremes(contenders: Sequence[Contender]) -> str:
    """The most favoured and the least."""
    best = max(contenders, key=lambda each: each.ratio)
    worst = min(contenders, key=lambda each: each.ratio)
    named = [each for each, apt in ((best, best.ratio > 1), (worst, worst.ratio < 1)) if apt]
    return " and ".join(
        f"{each.label} wins {times_its_share(each.ratio)}"
        if each.wins
        else f"{each.label} never won"
        for each in named
    )
