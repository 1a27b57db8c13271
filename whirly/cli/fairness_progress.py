"""What a fairness batch says while it runs."""

from functools import partial

from whirly.cli import output
from whirly.cli.cost import state_build, state_cost
from whirly.cli.progress import ProgressBar
from whirly.lab.batches import Pool
from whirly.lab.fairness.groups import LARGE_FIELD
from whirly.lab.fairness.output_files import OutputFiles
from whirly.lab.fairness.run import FairnessBatch, Survey
from whirly.words import plural


def announce(survey: Survey, pool: Pool) -> None:
    plans = survey.plans
    first, many = plans[0], len(plans) > 1
    each = f" with each of {len(plans)} fields" * many
    if first.sequential:
        expected, cap = sum(p.expected_races for p in plans), sum(p.races for p in plans)
        output.note(
            f"Racing{each} until the verdict is known: about {plural(expected, 'race')} if the "
            f"track is fair, far fewer if it is plainly biased, and at most {cap:,}. "
            f"Seed {first.seed}."
        )
        if first.by == "slot" and max(len(p.field.entrants) for p in plans) > 2 * LARGE_FIELD:
            output.note("For a field this large, --by tenth or --by quarter needs far fewer.")
    else:
        output.note(f"Running {plural(first.races, 'race')}{each}. Seed {first.seed}.")
    if survey.departures:
        output.note(f"Then as many again for each of {len(survey.departures)} departures.")
    rounds = 1 + len(survey.departures)
    state_build()
    state_cost([(p.track, p.field, rounds * p.expected_races) for p in plans], pool.workers)


def run_batch(batch: FairnessBatch, pool: Pool, files: OutputFiles | None = None) -> None:
    """Groups of slots are cleared long before the slots, and that is said when it happens."""
    untold = list(batch.jury.groupings)[1:] if batch.plan.by == "slot" else []
    with ProgressBar(batch.expected_races, done=batch.tally.races) as bar:

        def advance(count: int) -> None:
            if batch.plan.sequential:
                bar.expect(batch.expected_races)
            bar.advance(count)
            for grain in [grain for grain in untold if batch.jury.at(grain) == "fair"]:
                untold.remove(grain)
                output.note(f"Fair by {grain} after {plural(batch.tally.races, 'race')}.")

        batch.run(pool, advance, partial(files.add, batch) if files else lambda _: None)
