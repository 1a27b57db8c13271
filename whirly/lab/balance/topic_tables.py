"""One topic's figures under each set of rules, as a table and a chart."""

from collections.abc import Sequence
from typing import NamedTuple

from whirly.lab.balance.differences import PLAYERS, SEATS, Differences, is_clear
from whirly.lab.balance.metrics import Estimates, Measure, Topic
from whirly.lab.balance.plan import SIDES
from whirly.lab.balance.tally import BalanceTally
from whirly.lab.intervals import Estimate
from whirly.lab.report.blocks import Table
from whirly.lab.report.charts import HALF, WIDE, interval_chart
from whirly.lab.wording import interval


class TopicTable(NamedTuple):
    """`sides` has the topic's estimates under each set of rules."""

    topic: Topic
    sides: Sequence[Estimates]
    differences: Estimates | None

    def table(self) -> Table:
        if self.differences is None:
            rows = [[m.label, interval(self.sides[0][m.key], m.spec)] for m in self.topic.measures]
            return Table(["", ""], rows)
        rows = [
            [
                measure.label,
                *(interval(side.get(measure.key), measure.spec) for side in self.sides),
                _difference(self.differences.get(measure.key), measure),
            ]
            for measure in self.topic.measures
        ]
        return Table(["", *SIDES, "Difference"], rows)

    def chart(self, fair_share: float) -> str:
        """The chart has the measures with an estimate on every side, and is empty if none has."""
        topic, compared = self.topic, self.differences is not None
        measures = [
            measure
            for measure in topic.measures
            if measure.key in topic.drawn and all(side.get(measure.key) for side in self.sides)
        ]
        if not measures:
            return ""
        has_fair_share = topic.judge or topic.key in (SEATS, PLAYERS)
        return interval_chart(
            [measure.label.rpartition(", ")[2].replace(" bot", "") for measure in measures],
            {
                name * compared: [each for measure in measures if (each := side[measure.key])]
                for name, side in zip(SIDES, self.sides, strict=False)
            },
            shares=[fair_share] * len(measures) if has_fair_share else None,
            y_label=topic.axis,
            as_percent=measures[0].spec.endswith("%"),
            width=WIDE if compared else HALF,
        )


def topic_tables(
    tallies: Sequence[BalanceTally], differences: Differences | None
) -> list[TopicTable]:
    """Wins by seat and by player come first, and then the game's own topics."""

    def table(topic: Topic, sides: Sequence[Estimates]) -> TopicTable:
        return TopicTable(topic, sides, differences.estimates(topic.key) if differences else None)

    def wins(key: str, title: str, note: str, labels: list[str]) -> TopicTable:
        measures = tuple(Measure(str(n), label, spec=".1%") for n, label in enumerate(labels, 1))
        keys = tuple(measure.key for measure in measures)
        rates = (tally.seat_rates() if key == SEATS else tally.player_rates() for tally in tallies)
        sides = [dict(zip(keys, each, strict=True)) for each in rates]
        return table(Topic(key, title, note, measures, keys, "win rate"), sides)

    names = [seat.name for seat in tallies[0].job.seats]
    seats = [f"Seat {number}" for number in range(1, len(names) + 1)]
    tables = [
        wins(SEATS, "Wins by seat", "The players rotate, so only the seat counts here.", seats),
        wins(PLAYERS, "Wins by player", "Each takes every seat, so only skill counts here.", names),
    ]
    for topics in zip(*(tally.job.metrics.topics for tally in tallies), strict=True):
        sides = [tally.estimates(topic) for tally, topic in zip(tallies, topics, strict=True)]
        # One set of rules may have kinds of card or bear that the other lacks.
        measures = {measure.key: measure for topic in topics for measure in topic.measures}
        drawn = tuple(dict.fromkeys(key for topic in topics for key in topic.drawn))
        tables.append(
            table(topics[0]._replace(measures=tuple(measures.values()), drawn=drawn), sides)
        )
    return tables


def _difference(difference: Estimate | None, measure: Measure) -> str:
    return "◆ " * is_clear(difference) + interval(difference, "+" + measure.spec.lstrip("+"))
