"""A fairness batch for Python programs."""

from whirly.lab.batches import open_pool
from whirly.lab.fairness.groups import Grain
from whirly.lab.fairness.plan import make_plans
from whirly.lab.fairness.result import FairnessResult, survey_result
from whirly.lab.fairness.run import Survey
from whirly.lab.fields import Fields, make_fields, several
from whirly.lab.questions import Judge
from whirly.lab.share_tests import DEFAULT_TOLERANCE
from whirly.racing.field import Load
from whirly.track.load import TrackSource, load_track


def fairness(
    track: TrackSource,
    *,
    marbles: Fields = 12,
    thunderball: bool = False,
    load: Load = "shuffled",
    judge: Judge = None,
    races: int | None = None,
    max_races: int | None = None,
    tolerance: float = DEFAULT_TOLERANCE,
    by: Grain = "slot",
    real_table: bool = False,
    rows: bool = False,
    seed: int | None = None,
    workers: int | None = None,
) -> FairnessResult:
    """Run a batch of races, and judge whether any slot or team gets more or less than its share.

    Without `races`, it stops when the verdict is known. `marbles` may be several fields, as
    `range(4, 21)` or `[6, 12]`. With `rows`, every race runs to its end and every marble's result
    is kept. The result does not depend on `workers`, which is one per core by default.
    """
    fields = make_fields(several(marbles), thunderball=thunderball, load=load)
    plans = make_plans(
        load_track(track),
        fields,
        seed=seed,
        races=races,
        max_races=max_races,
        tolerance=tolerance,
        by=by,
        judge=judge,
        every_row=bool(rows),
    )
    survey = Survey(plans, real_table=real_table)
    with open_pool(workers) as pool:
        for batch in survey.batches:
            batch.run(pool, keep=batch.remember)
        for _, batch in survey.retrials():
            batch.run(pool)
    return survey_result(survey)
