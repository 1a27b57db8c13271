"""A comparison of two tracks for Python programs."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from whirly.lab.batches import open_pool
from whirly.lab.comparison.contest import Contest, make_contests
from whirly.lab.comparison.summary import Word, overall_verdict
from whirly.lab.fairness.plan import checked_races
from whirly.lab.fields import Fields, make_fields, several
from whirly.lab.intervals import Estimate
from whirly.racing.field import Load
from whirly.seeds import settle_seed
from whirly.track.load import TrackSource, load_track

DEFAULT_RACES = 2000


@dataclass(frozen=True)
class Difference:
    """One figure on both tracks, and `b` less `a`. Each is None if there were too few races."""

    a: Estimate | None
    b: Estimate | None
    difference: Estimate | None
    real: bool


@dataclass(frozen=True)
class CompareResult:
    """With several fields, `fields` holds a result for each, `verdict` and `summary` cover them
    all, and the rest describes the last."""

    seed: int
    marbles: int
    races: int
    verdict: Word
    summary: str
    figures: Mapping[str, Difference]
    fields: tuple["CompareResult", ...] = field(default=(), repr=False)


def compare(
    a: TrackSource,
    b: TrackSource,
    *,
    marbles: Fields = 12,
    thunderball: bool = False,
    load: Load = "shuffled",
    races: int = DEFAULT_RACES,
    seed: int | None = None,
    workers: int | None = None,
) -> CompareResult:
    """Race two tracks on the same seeds, and say whether `b` is better than `a`."""
    fields = make_fields(several(marbles), thunderball=thunderball, load=load)
    races = checked_races(races)
    contests = make_contests(load_track(a), load_track(b), fields, settle_seed(seed))
    with open_pool(workers) as pool:
        for contest in contests:
            contest.run(pool, races, lambda _: None)
    results = tuple(map(compare_result, contests))
    if len(results) == 1:
        return results[0]
    found = overall_verdict(contests)
    return replace(results[-1], verdict=found.word, summary=found.summary, fields=results)


def compare_result(contest: Contest) -> CompareResult:
    found = overall_verdict([contest])
    figures = {
        row.measure.key: Difference(row.a, row.b, row.change, bool(row.direction))
        for row in contest.rows()
    }
    marbles = len(contest.field.entrants)
    return CompareResult(contest.seed, marbles, contest.races, found.word, found.summary, figures)
