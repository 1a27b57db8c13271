"""A word beforehand, where the compiler or a batch's races may take long."""

import sys
from collections.abc import Iterable

from whirly.cli import output
from whirly.lab.fields import field_words
from whirly.racing.cost import worst_seconds
from whirly.racing.drivers import is_compiled
from whirly.racing.field import Field
from whirly.track.model import Track

# Quicker races soon give the progress bar a time left, which is far nearer the truth.
_LONG_RACE_SECONDS = 10


def state_build() -> None:
    """Before work that needs the compiled driver. A built program comes with it compiled."""
    if not is_compiled() and not hasattr(sys, "frozen"):
        output.note("The first batch on a machine compiles the engine, which can take a minute.")


def state_cost(
    work: Iterable[tuple[Track, Field, int]],
    workers: int,
    *,
    on_interrupt: str = "reports what is done",
) -> None:
    """`work` is the races to run of each track and field."""
    costs = [(worst_seconds(track, field), field, races) for track, field, races in work]
    longest, field, _ = max(costs, key=lambda cost: cost[0])
    if longest < _LONG_RACE_SECONDS:
        return
    total = max(sum(seconds * races for seconds, _, races in costs) / max(workers, 1), longest)
    several = sum(races for _, _, races in costs) > 1
    in_all = f", and all of them {_span(total)}" if several else ""
    output.note(
        f"This may be long: if marbles roll until the time limit, a race of {field_words(field)} "
        f"takes about {_span(longest)}{in_all}. Fewer marbles or a lower "
        f"time_limit cost less. Ctrl-C {on_interrupt}."
    )


def _span(seconds: float) -> str:
    for unit, size in (("days", 86_400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * size:
            return f"{seconds / size:,.0f} {unit}"
    return f"{seconds:.0f} seconds"
