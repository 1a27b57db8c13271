"""A batch's figures. Each is written once, here, for the JSON, the terminal and the page.

A figure with nothing to say, such as a count of zero, has no text and is in the JSON alone.
"""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial

from whirly.formats.records import Record
from whirly.lab.fairness.counts import FairnessTally, Trait
from whirly.lab.fairness.openings import Explanation, Influence
from whirly.lab.fairness.run import FairnessBatch
from whirly.lab.fairness.verdict import times_its_share
from whirly.lab.intervals import Estimate, Sample, burst_interval, mean_interval, rate_interval
from whirly.lab.report.blocks import Figure
from whirly.lab.story import Story, story_record
from whirly.lab.wording import interval, percent
from whirly.words import plural

_TRAIT_WORDS: dict[Trait, tuple[str, str, str]] = {
    "mass": ("heavier", "heaviest", "lighter"),
    "radius": ("larger", "largest", "smaller"),
}
_INTERVALS_PER_TRAIT = 2


def race_figures(batch: FairnessBatch) -> list[Figure]:
    """What the races were like."""
    tally = batch.tally
    tapped = plural(tally.whole - tally.taps.counts[0], "race")
    taps = f"{tally.taps.total:,.0f}" if tally.taps.total else ""
    return [
        *_story(tally.story.measured(), tally.marbles),
        _seconds("winning_time", "Winner's time", tally.winning_time),
        _seconds("duration", "Duration", tally.duration),
        _average("lead_changes", "Lead changes", tally.lead_changes),
        _average("stopped", "Marbles stopped", tally.stopped)
        if batch.plan.field.thunderball
        else Figure("stopped", None),
        Figure("taps", _spread(tally.taps, burst_interval), "Taps", taps, f"in {tapped}"),
        _count("timed_out", "Time-outs", tally.timed_out, tally.whole),
        _count("no_winner", "No winner", tally.races - tally.decided, tally.races),
    ]


def cause_figures(batch: FairnessBatch) -> list[Figure]:
    """What goes with winning."""
    return [_trend(batch.tally), _explained(batch.openings.explain()), _effects(batch.tally)]


def rate_record(estimate: Estimate) -> Record:
    return {"rate": estimate.value, "low": estimate.low, "high": estimate.high}


def _story(story: Story | None, marbles: int) -> list[Figure]:
    """People read two figures, which share one key in the JSON."""
    figure = partial(Figure, "story", story_record(story))
    if story is None:
        return [figure()]
    halfway, leader = story.halfway, story.halfway_leader_wins
    doubt = f"give or take {max(halfway.high - halfway.value, halfway.value - halfway.low):.2f}"
    scale = f"{doubt}; {story.late.value:z.2f} near the end; 0 is a lottery and 1 a procession"
    odds = f"in {plural(story.races, 'race')}; {1 / marbles:.0%} by chance"
    return [
        figure("Story at halfway", f"{halfway.value:z.2f}", scale),
        figure("Halfway leader wins", f"{leader.value:.0%}", odds),
    ]


def _seconds(key: str, label: str, sample: Sample) -> Figure:
    if not sample:
        return Figure(key, None)
    reach = f"median; from {min(sample.counts):.1f} to {max(sample.counts):.1f}"
    return Figure(key, _spread(sample), label, f"{sample.median:.1f} s", reach)


def _average(key: str, label: str, sample: Sample) -> Figure:
    if not sample.total:
        return Figure(key, _spread(sample))
    reach = f"mean; from {min(sample.counts)} to {max(sample.counts)}"
    return Figure(key, _spread(sample), label, f"{sample.mean:.{1 + (sample.mean < 1)}f}", reach)


def _count(key: str, label: str, count: int, races: int) -> Figure:
    if not count:
        return Figure(key, 0)
    note = f"{percent(count / races)} of {plural(races, 'race')}"
    return Figure(key, count, label, f"{count:,}", note)


def _spread(
    sample: Sample, interval: Callable[[Sample], Estimate | None] = mean_interval
) -> Record | None:
    if not sample:
        return None
    mean = interval(sample)
    return {
        "mean": sample.mean,
        "low": mean and mean.low,
        "high": mean and mean.high,
        "median": sample.median,
        "min": min(sample.counts),
        "max": max(sample.counts),
    }


def _trend(tally: FairnessTally) -> Figure:
    trend = tally.trend
    if (rise := trend.rise()) is None:
        return Figure("trend", None)
    data = {"races": trend.races, **asdict(rise), "places": list(map(asdict, trend.mean_places()))}
    if not rise.excludes(0):
        return Figure("trend", data)
    size, side = (rise.scaled(-1), "ahead of") if rise.value < 0 else (rise, "behind")
    note = f"the back slot finishes {size.low:.2f} to {size.high:.2f} places {side} the front"
    return Figure("trend", data, "Place follows slot", f"{size.value:.2f} places", note)


def _explained(found: Explanation | None) -> Figure:
    if found is None:
        return Figure("explained", None)
    data = {"races": found.races, "together": found.together} | {
        each.factor.key: None
        if each.explained is None
        else {"share": each.explained, "favours": each.favours}
        for each in found.influences
    }
    parts = "; ".join(_influence(each) for each in found.influences if each.favours)
    text = f"{found.together:.0%}" if parts and found.together >= 0.005 else ""
    return Figure("explained", data, "Winning explained by the start", text, parts)


def _influence(influence: Influence) -> str:
    factor = influence.factor
    helps = {
        "higher": f"{factor.higher} helps",
        "lower": f"{factor.lower} helps",
        "middle": "the middling do best",
        "extremes": "both extremes do best",
    }
    return f"{factor.label} alone {influence.explained:.0%}, and {helps[str(influence.favours)]}"


def _effects(tally: FairnessTally) -> Figure:
    """Sizes are drawn afresh for each race, whatever the slot. So without an effect, the upper half
    of the field wins half the races, and the greatest marble its share, even on a biased track."""
    untested: Record = {"real": False, "upper_half": None, "greatest": None}
    data, edges, notes = dict.fromkeys(_TRAIT_WORDS, untested), [], []
    together, share = _INTERVALS_PER_TRAIT * len(tally.traits), 1 / tally.marbles
    for trait, counts in tally.traits.items() if tally.whole_decided else ():
        halves = counts.upper_half + counts.lower_half
        half = rate_interval(counts.upper_half, halves, together=together)
        greatest = rate_interval(counts.greatest, tally.whole_decided, together=together)
        real = half.excludes(0.5) or greatest.excludes(share)
        helps = half.value > 0.5 if half.excludes(0.5) else greatest.value > share
        more, most, less = _TRAIT_WORDS[trait]
        rates = {"upper_half": rate_record(half), "greatest": rate_record(greatest)}
        data[trait] = {"real": real, **rates}
        edges += [more if helps else less] * real
        notes.append(
            f"the {more} half of the field takes {interval(half)} of the wins, "
            f"and the {most} marble wins {times_its_share(greatest.value / share)}"
        )
    text = f"{' or '.join(edges).capitalize()} has an edge" if edges else "No edge shows"
    label = " and ".join(tally.traits).capitalize()
    return Figure("effects", data, label, text if notes else "", "; ".join(notes))
