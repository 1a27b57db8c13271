"""From wins to a verdict, and the verdict in plain words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from whirly.lab.fairness.power import races_to_decide, round_up
from whirly.lab.intervals import Estimate, rate_interval
from whirly.words import plural

Verdict = Literal["fair", "biased", "inconclusive"]
Position = Literal["inside", "outside", "across"]


@dataclass(frozen=True)
class Contender:
    """A slot or a team. `position` is where its interval lies against its band."""

    label: str
    share: float
    wins: int
    rate: Estimate
    position: Position

    @property
    def ratio(self) -> float:
        return self.rate.value / self.share

    @property
    def has_real_edge(self) -> bool:
        return self.rate.excludes(self.share)


@dataclass(frozen=True)
class Ruling:
    """`races_needed` forecasts the size of a batch that would decide an inconclusive case."""

    subject: str
    verdict: Verdict
    contenders: tuple[Contender, ...]
    races_needed: int | None
    reason: str

    @property
    def headline(self) -> str:
        return f"{self.verdict.capitalize()} by {self.subject}"

    @property
    def sentence(self) -> str:
        return f"{self.headline}: {self.reason}"


@dataclass(frozen=True)
class Judge:
    """`decided` races had a winner. `together` intervals, slots' and teams', share the 95%."""

    races: int
    decided: int
    tolerance: float
    together: int

    def rule(
        self, subject: str, labels: Sequence[str], wins: Sequence[int], shares: Sequence[float]
    ) -> Ruling:
        contenders = tuple(map(self._contender, labels, wins, shares))
        positions = {contender.position for contender in contenders}
        if not self.decided:
            reason = "no race had a winner, so there are no win rates to judge."
            return Ruling(subject, "inconclusive", contenders, None, reason)
        if "outside" in positions:
            outside = [each for each in contenders if each.position == "outside"]
            reason = f"{_extremes(outside)}, where fair is within {self._band}."
            return Ruling(subject, "biased", contenders, None, reason)
        if positions == {"inside"}:
            reason = f"every {subject} wins within {self._band} of its share."
            return Ruling(subject, "fair", contenders, None, reason + _edges(contenders))
        needed = self._races_needed(contenders)
        reason = self._undecided(subject, needed) + _edges(contenders)
        return Ruling(subject, "inconclusive", contenders, needed, reason)

    @property
    def _band(self) -> str:
        return f"{100 * self.tolerance:g}%"

    def _contender(self, label: str, wins: int, share: float) -> Contender:
        rate = rate_interval(wins, self.decided, together=self.together)
        low, high = share * (1 - self.tolerance), share * (1 + self.tolerance)
        position: Position = "across"
        if low <= rate.low and rate.high <= high:
            position = "inside"
        elif rate.high < low or rate.low > high:
            position = "outside"
        return Contender(label, share, wins, rate, position)

    def _races_needed(self, contenders: Sequence[Contender]) -> int | None:
        decided = races_to_decide(
            [self._likely_rate(each) for each in contenders],
            [each.share for each in contenders],
            tolerance=self.tolerance,
            together=self.together,
            more_than=self.decided,
        )
        return decided and round_up(decided * self.races / self.decided)

    def _likely_rate(self, contender: Contender) -> float:
        """Noise at face value would promise a verdict far too soon, so draw it in to the share."""
        share, rate = contender.share, contender.rate.value
        if contender.has_real_edge:
            return rate
        plausible, noise = (share * self.tolerance / 2) ** 2, share * (1 - share) / self.decided
        return share + (rate - share) * plausible / (plausible + noise)

    def _undecided(self, subject: str, needed: int | None) -> str:
        forecast = f"About {needed:,} races" if needed else "No practical number of races"
        return (
            f"{plural(self.races, 'race')} cannot tell whether every {subject} wins within "
            f"{self._band} of its share. {forecast} would decide."
        )


def times_its_share(ratio: float) -> str:
    """Two significant figures, and more when those would hide the departure."""
    gap = abs(ratio - 1)
    decimals = 3 if gap < 0.01 or ratio < 0.01 else 2 if ratio < 1.5 else 1
    return f"{ratio:.{decimals}f} times its share"


def _edges(contenders: Sequence[Contender]) -> str:
    edges = [each for each in contenders if each.has_real_edge]
    if not edges:
        return ""
    inside = all(each.position == "inside" for each in edges)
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
