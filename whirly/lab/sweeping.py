"""One or two of a track's keys, varied over given values, with a batch's figures for each."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice, product
from typing import Any

from whirly.errors import WhirlyError
from whirly.lab.batches import open_pool
from whirly.lab.comparison.plan import BIASES, Measure, measures
from whirly.lab.fairness.plan import checked_races, make_plan
from whirly.lab.fairness.run import FairnessBatch
from whirly.lab.fairness.verdict import TONES
from whirly.lab.fields import field_words
from whirly.lab.intervals import Estimate
from whirly.lab.questions import Judge
from whirly.lab.report import blocks as b
from whirly.lab.report import charts
from whirly.lab.report.result import Report
from whirly.lab.wording import NO_VALUE, figure
from whirly.racing.field import Load, Marbles, make_field
from whirly.racing.launcher import check_field
from whirly.seeds import settle_seed
from whirly.track.load import TrackSource, load_track
from whirly.words import listed, plural

MOST_POINTS = 400
_BIAS_KEY = (
    "A bias is how far the worst slot is from its share, and only its bounds are shown. Luck "
    "flatters the best of many rows, so confirm that one on fresh seeds."
)
_RACES_KEY = "The story is 0 in a lottery and 1 in a procession. Times are medians."


@dataclass(frozen=True)
class SweepResult(Report):
    """`rows` has a mapping for each track, and `pandas.DataFrame(result.rows)` is their table.

    A row holds the `keys`, the `verdict`, and each figure of a comparison with its bounds, as
    `duration`, `duration_low` and `duration_high`.
    """

    seed: int
    races: int
    keys: tuple[str, ...]
    rows: tuple[Mapping[str, Any], ...] = field(repr=False)
    description: str = field(repr=False)

    def _heading(self) -> tuple[str, str]:
        return f"A sweep of {listed(self.keys)}", self.description

    def blocks(self) -> list[b.Block]:
        known = measures(list(BIASES), thunderball=True)
        shown = [each for each in known if any(row.get(each.key) for row in self.rows)]
        biases = [each for each in shown if each in BIASES.values()]
        others = [each for each in shown if each not in biases]
        verdicts, races = [], []
        for row in self.rows:
            start = [_label(row[key]) for key in self.keys]
            verdicts.append([*start, row["verdict"], *(m.show(_estimate(row, m)) for m in biases)])
            values = ((row[measure.key], measure.spec) for measure in others)
            races.append(
                [*start, *(NO_VALUE if v is None else figure(v, spec) for v, spec in values)]
            )
        return [
            self._answer(),
            self._section("Is it fair?", ["verdict"], biases, verdicts, _BIAS_KEY),
            self._section("The races", [], others, races, _RACES_KEY),
        ]

    def _answer(self) -> b.Answer:
        counts = Counter(row["verdict"] for row in self.rows)
        found = listed(
            f"{count} {'is' if count == 1 else 'are'} {verdict}"
            for verdict, count in counts.most_common()
        )
        best = next(verdict for verdict in ("fair", "inconclusive", *counts) if verdict in counts)
        return b.Answer(f"Of {plural(len(self.rows), 'version')}, {found}.", TONES[best])

    def _section(
        self, title: str, first: list[str], shown: list[Measure], rows: list[list[str]], key: str
    ) -> b.Section:
        table = b.Table([*self.keys, *first, *(measure.label for measure in shown)], rows)
        plots = [b.Chart(partial(self._plot, measure)) for measure in shown]
        pairs = [b.Columns(plots[i : i + 2]) for i in range(0, len(plots), 2)]
        return b.Section(title, [table, b.Sentence(key, note=True), *pairs])

    def _plot(self, measure: Measure) -> str:
        """The first key runs along the chart, and each value of the second has a line."""
        across, *other = self.keys
        series: dict[str, list[tuple[Any, Estimate]]] = {}
        for row in self.rows:
            if estimate := _estimate(row, measure):
                name = ", ".join(f"{key} {_label(row[key])}" for key in other)
                at = row[across] if isinstance(row[across], int | float) else _label(row[across])
                series.setdefault(name, []).append((at, estimate))
        with charts.chart(charts.HALF, 2.8) as drawn:
            for number, (name, points) in enumerate(series.items()):
                if all(isinstance(at, int | float) for at, _ in points):
                    points.sort(key=lambda point: point[0])
                x, values, *ends = zip(
                    *((at, e.value, e.low, e.high) for at, e in points), strict=True
                )
                style: dict[str, Any] = {
                    "color": f"C{number}",
                    "linestyle": ("-", "--", ":")[number // 4 % 3],
                }
                drawn.axes.fill_between(x, *ends, alpha=0.2, linewidth=0, color=style["color"])
                # A bias's value is mostly noise, so its line follows its lower bound.
                line = ends[0] if measure in BIASES.values() else values
                drawn.axes.plot(x, line, marker="osD^"[number % 4], ms=4, label=name, **style)
            drawn.axes.set(xlabel=across, title=measure.label)
            if measure.spec.endswith("%"):
                charts.percent_ticks(drawn.axes.yaxis)
            return drawn.svg(columns=2)


def sweep(
    track: TrackSource,
    vary: Mapping[str, Iterable[object]],
    *,
    marbles: Marbles = 12,
    thunderball: bool = False,
    load: Load = "shuffled",
    judge: Judge = None,
    races: int = 500,
    seed: int | None = None,
    workers: int | None = None,
) -> SweepResult:
    """Race the track with every value of one or two keys, as `{"hole.radius": [12, 14, 16]}`.

    Every version runs the same `races` seeds. A value that the track cannot take is refused before
    the first race.
    """
    original, seed = load_track(track), settle_seed(seed)
    entered = make_field(marbles, thunderball=thunderball, load=load)
    points, races = _points(vary), checked_races(races)
    plans = []
    for point in points:
        try:
            version = load_track(original, overrides=point)
            check_field(version, entered)
        except WhirlyError as error:
            where = listed(f"{key}={value}" for key, value in point.items())
            raise WhirlyError(f"with {where}: {error}") from None
        plans.append(make_plan(version, entered, seed=seed, races=races, judge=judge))
    rows = []
    with open_pool(workers) as pool:
        for point, plan in zip(points, plans, strict=True):
            batch = FairnessBatch(plan)
            batch.run(pool)
            rows.append(point | {"verdict": batch.standing} | _figures(batch))
    about = f"{original.name}: {plural(races, 'race')} each, {field_words(entered)}, seed {seed}"
    return SweepResult(seed, races, tuple(vary), tuple(rows), about)


def _points(vary: object) -> list[dict[str, object]]:
    sample = 'vary must give one or two keys their values, as {"hole.radius": [12, 14, 16]}'
    if not isinstance(vary, Mapping) or len(vary) not in (1, 2):
        raise WhirlyError(sample)
    lists: list[Sequence[object]] = []
    for values in vary.values():
        if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
            raise WhirlyError(f"{sample}, not {values!r}")
        lists.append(list(islice(values, MOST_POINTS + 1)))
    combinations = list(islice(product(*lists), MOST_POINTS + 1))
    if not 1 <= len(combinations) <= MOST_POINTS:
        raise WhirlyError(f"a sweep takes from 1 to {MOST_POINTS} combinations of values")
    return [dict(zip(vary, each, strict=True)) for each in combinations]


def _figures(batch: FairnessBatch) -> dict[str, float | None]:
    """The biases are those that the verdict rests on."""
    biases = {BIASES[question]: each.bias for question, each in batch.jury.rulings().items()}
    figures: dict[str, float | None] = {}
    for each in measures(batch.plan.judged, thunderball=batch.plan.field.thunderball):
        found = biases[each] if each in biases else each.estimate(batch.tally, 1)
        numbers = (found.value, found.low, found.high) if found else (None,) * 3
        figures |= dict(zip(_columns(each), numbers, strict=True))
    return figures


def _columns(measure: Measure) -> tuple[str, str, str]:
    return measure.key, f"{measure.key}_low", f"{measure.key}_high"


def _estimate(row: Mapping[str, Any], measure: Measure) -> Estimate | None:
    return None if row[measure.key] is None else Estimate(*(row[key] for key in _columns(measure)))


def _label(value: object) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value)
