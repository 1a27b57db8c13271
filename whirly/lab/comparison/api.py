"""A comparison of two tracks for Python programs."""

from whirly.lab.batches import open_pool
from whirly.lab.comparison.plan import DEFAULT_RACES
from whirly.lab.comparison.result import CompareResult, compare_result
from whirly.lab.comparison.run import make_contests
from whirly.lab.fairness.plan import checked_races
from whirly.lab.fields import Fields, make_fields, several
from whirly.lab.questions import Judge
from whirly.racing.field import Load
from whirly.seeds import settle_seed
from whirly.track.load import TrackSource, load_track


def compare(
    a: TrackSource,
    b: TrackSource,
    *,
    marbles: Fields = 12,
    thunderball: bool = False,
    load: Load = "shuffled",
    judge: Judge = None,
    races: int = DEFAULT_RACES,
    seed: int | None = None,
    workers: int | None = None,
) -> CompareResult:
    """Race two tracks on the same seeds, and say whether `b` is better than `a`."""
    fields = make_fields(several(marbles), thunderball=thunderball, load=load)
    races = checked_races(races)
    contests = make_contests(load_track(a), load_track(b), fields, settle_seed(seed), judge)
    with open_pool(workers) as pool:
        for contest in contests:
            contest.run(pool, races)
    return compare_result(*contests)
