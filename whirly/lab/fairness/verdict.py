"""A test's verdict in plain words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from whirly.lab.fairness.power import Forecast, forecast
from whirly.lab.intervals import Estimate, worst_departure
from whirly.lab.questions import QUESTIONS, Question
from whirly.lab.report.blocks import Tone
from whirly.lab.share_tests import BettingTest, ShareTest, Verdict
from whirly.lab.wording import percent_up
from whirly.words import listed, plural

TONES: dict[str, Tone] = {
    "fair": "good",
    "biased": "bad",
    "inconclusive": "unsure",
    "not sound": "bad",
}


@dataclass(frozen=True)
class Verdicts:
    """`slot` and `team` are the verdicts on wins. A question that was not judged has None."""

    slot: Verdict
    team: Verdict
    podium: Verdict | None = None
    last: Verdict | None = None
    stopped: Verdict | None = None
    overall: Verdict = "inconclusive"


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    return max(verdicts, key=("fair", "inconclusive", "biased").index, default="inconclusive")


def worst_verdicts(several: Sequence[Verdicts]) -> Verdicts:
    given = {key: [v for each in several if (v := getattr(each, key))] for key in vars(several[0])}
    return replace(several[0], **{key: worst(each) for key, each in given.items() if each})


@dataclass(frozen=True)
class Contender:
    """A slot, a team or a group of slots. It may have been shown to be in its band, or outside."""

    label: str
    share: float
    hits: int
    rate: Estimate
    inside: bool
    outside: bool

    @property
    def ratio(self) -> Estimate:
        return self.rate.scaled(1 / self.share)


@dataclass(frozen=True)
class Ruling:
    """What a test's last look found, about each slot, team or group: its `subject`.

    `races` includes those that named nobody. A `proof` is a reason that came from outside the test.
    """

    question: Question
    subject: str
    verdict: Verdict
    labels: Sequence[str]
    test: ShareTest
    races: int
    proof: str = ""

    @cached_property
    def contenders(self) -> tuple[Contender, ...]:
        test = self.test
        columns = self.labels, test.shares.tolist(), map(int, test.hits), test.rates()
        return tuple(map(Contender, *columns, test.inside.tolist(), test.outside.tolist()))

    @cached_property
    def bias(self) -> Estimate | None:
        """How far the worst contender is from its share, relative to it."""
        ratios = [each.ratio for each in self.contenders]
        return worst_departure(ratios, 1) if self.test.trials else None

    @property
    def least_bias(self) -> float:
        """The bias that has been shown, or 0 unless the verdict is `biased`."""
        return self.bias.low if self.bias and self.verdict == "biased" else 0

    @property
    def bounds(self) -> Estimate | None:
        """The bias as it is shown. `fair` is proved before the intervals shrink into the band."""
        bias, most = self.bias, self.test.tolerance
        if bias is None or self.verdict != "fair":
            return bias
        return Estimate(*(min(each, most) for each in (bias.value, bias.low, bias.high)))

    @cached_property
    def forecast(self) -> Forecast | None:
        """It is made for an open verdict on wins or last places."""
        if self.verdict != "inconclusive" or not self.test.trials:
            return None
        return None if isinstance(self.test, BettingTest) else forecast(self.test, races=self.races)

    @property
    def title(self) -> str:
        return "Teams" if self.subject == "team" else QUESTIONS[self.question].title

    @property
    def sentence(self) -> str:
        noun = QUESTIONS[self.question].noun
        return f"{self.verdict.capitalize()} by {self.subject} for {noun}: {self.reason}"

    @property
    def reason(self) -> str:
        return self.proof or " ".join(
            filter(None, [f"{finding([self])}.", self.outlook, self.edge])
        )

    @property
    def edge(self) -> str:
        """A sentence on any advantage that is real, but has not been shown to be unfair."""
        edges = [each for each in self.contenders if each.rate.excludes(each.share)]
        if self.proof or self.verdict == "biased" or not edges:
            return ""
        inside = all(each.inside for each in edges)
        size = "though inside the fair band" if inside else "and it may be outside the fair band"
        return f"There is a real edge, {size}: {self.extremes(edges)}."

    @property
    def gist(self) -> str:
        """The reason in a few words, to stand beside its question and its verdict."""
        if self.proof:
            return self.proof.removesuffix(".")
        if self.verdict == "biased":
            return self.extremes([each for each in self.contenders if each.outside])
        if self.bounds is None:
            return finding([self])
        if not self.is_bounded:
            return "too few races to tell"
        reach = self.band if self.verdict == "fair" else percent_up(self.bounds.high)
        return f"every {self.subject} is within {reach} of its share"

    @property
    def band(self) -> str:
        return f"{100 * self.test.tolerance:g}%"

    @property
    def is_bounded(self) -> bool:
        """Whether the races have narrowed the bias enough for its bound to be worth giving."""
        return self.bounds is not None and self.bounds.high <= max(0.5, 2 * self.test.tolerance)

    def extremes(self, contenders: Sequence[Contender]) -> str:
        """The most favoured of them, and the least."""
        low, *_, high = sorted([*contenders] * 2, key=lambda each: each.ratio.value)
        named = [high] * (high.ratio.value > 1) + [low] * (low.ratio.value <= 1)
        terms = QUESTIONS[self.question]
        return listed(
            f"{each.label} {terms.verb} {times_its_share(each.ratio.value)}"
            if each.hits
            else f"{each.label} {terms.never}"
            for each in named
        )

    @property
    def outlook(self) -> str:
        if (needed := self.forecast) is None:
            return ""
        if needed.even is None:
            return "No practical number of races would decide."
        likely = f", and {needed.likely:,} a 95% chance" if needed.likely else ""
        return f"About {needed.even:,} races have an even chance of deciding{likely}."


def finding(rulings: Sequence[Ruling]) -> str:
    """What some rulings come to, as a clause. It names no contender that chance may explain."""
    first, verdict = rulings[0], worst(each.verdict for each in rulings)
    band = first.band
    if verdict == "biased":
        return first.gist if first.proof else f"{first.gist}, where fair is within {band}"
    claim = f"of its share of {listed(dict.fromkeys(QUESTIONS[r.question].noun for r in rulings))}"
    every = f"every {first.subject} is within"
    if verdict == "fair":
        return f"{every} {band} {claim}"
    if len(reaches := [bounds.high for each in rulings if (bounds := each.bounds)]) < len(rulings):
        return "no marble was stopped" if first.question == "stopped" else "no race had a winner"
    races = plural(first.races, "race")
    if not all(each.is_bounded for each in rulings):
        return f"{races} cannot tell whether {every} {band} {claim}"
    return f"{every} {percent_up(max(reaches))} {claim}, but {races} cannot show {band}"


def times_its_share(ratio: float) -> str:
    """Two significant figures, and more when those would hide the departure."""
    gap = abs(ratio - 1)
    decimals = 3 if gap < 0.01 or ratio < 0.01 else 2 if ratio < 1.5 else 1
    return f"{ratio:.{decimals}f} times its share"
