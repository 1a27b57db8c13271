"""Whether a heavier or a larger marble has an edge.

Sizes are drawn afresh for each race, whatever the slot. So without an effect, the upper half of
the field wins half the races and the greatest marble wins its share, even on a biased track.
"""

from dataclasses import dataclass

from whirly.lab.fairness.counts import FairnessTally, Trait
from whirly.lab.fairness.verdict import times_its_share
from whirly.lab.intervals import Estimate, rate_interval
from whirly.lab.wording import interval

_WORDS = {"mass": ("heavier", "heaviest", "lighter"), "radius": ("larger", "largest", "smaller")}
_INTERVALS_PER_TRAIT = 2


@dataclass(frozen=True)
class Effect:
    """The win rates are None unless the marbles differ in this trait."""

    trait: Trait
    sentence: str
    real: bool = False
    upper_half: Estimate | None = None
    greatest: Estimate | None = None


def measure_effect(tally: FairnessTally, trait: Trait) -> Effect:
    if tally.marbles == 1 or not tally.whole_decided:
        return Effect(trait, "Not measured: that takes two marbles and a winner.")
    if trait not in tally.traits:
        advice = f"To vary it, set marble.{trait}_tolerance."
        return Effect(trait, f"Not tested: every marble has the same {trait}. {advice}")
    counts, share = tally.traits[trait], 1 / tally.marbles
    together = _INTERVALS_PER_TRAIT * len(tally.traits)
    half = rate_interval(
        counts.upper_half, counts.upper_half + counts.lower_half, together=together
    )
    greatest = rate_interval(counts.greatest, tally.whole_decided, together=together)
    more, most, less = _WORDS[trait]
    real = half.excludes(0.5) or greatest.excludes(share)
    helps = half.value > 0.5 if half.excludes(0.5) else greatest.value > share
    finding = f"A {more if helps else less} marble has a real edge" if real else "No edge shows"
    sentence = (
        f"{finding}: the {more} half of the field takes {interval(half)} of the wins, "
        f"and the {most} marble wins {times_its_share(greatest.value / share)}."
    )
    return Effect(trait, sentence, real, half, greatest)
