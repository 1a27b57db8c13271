"""The report of a batch of board games."""

from markupsafe import Markup

from whirly.lab.balance.differences import PLAYERS, SEATS
from whirly.lab.balance.summary import SIDES, BalanceSummary, FigureTable, unheeded_bonuses
from whirly.lab.report.charts import HALF, WIDE, histogram, interval_chart
from whirly.lab.report.page import render_page


def balance_page(summary: BalanceSummary, *, command: str) -> str:
    names = SIDES if summary.differences else ("",)
    scores = {name: t.winning_scores for name, t in zip(names, summary.tallies, strict=True)}
    return render_page(
        "balance.html",
        command=command,
        summary=summary,
        warning=unheeded_bonuses(summary.plan),
        tables=[(table, _chart(summary, table, names)) for table in summary.tables()],
        score_chart=histogram(scores, x_label="winning score", unit="games"),
    )


def _chart(summary: BalanceSummary, table: FigureTable, names: tuple[str, ...]) -> Markup | None:
    """Of the measures that have an estimate on every side."""
    topic = table.topic
    measures = [
        measure
        for measure in topic.measures
        if measure.key in topic.drawn and all(side.get(measure.key) for side in table.sides)
    ]
    if not measures:
        return None
    has_fair_share = topic.judge or topic.key in (SEATS, PLAYERS)
    return interval_chart(
        [measure.label.rpartition(", ")[2].replace(" bot", "") for measure in measures],
        {
            name: [estimate for measure in measures if (estimate := side[measure.key])]
            for name, side in zip(names, table.sides, strict=True)
        },
        shares=[summary.tested.fair_share] * len(measures) if has_fair_share else None,
        y_label=topic.axis,
        as_percent=measures[0].spec.endswith("%"),
        width=WIDE if summary.differences else HALF,
    )
