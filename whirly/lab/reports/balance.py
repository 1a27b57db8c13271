"""The report of a batch of board games."""

from markupsafe import Markup

from whirly.lab.balance.metrics import Topic
from whirly.lab.balance.tally import BalanceTally
from whirly.lab.reports.charts import HALF, histogram, interval_chart
from whirly.lab.reports.page import render_page


def balance_page(tally: BalanceTally, *, asked_for: int, command: str) -> str:
    players = tally.job.players
    shares = [tally.fair_share] * len(players)
    seat_labels = [f"Seat {seat}" for seat in range(1, len(players) + 1)]
    player_labels = [seat.name.replace(" bot", "") for seat in tally.job.seats]
    return render_page(
        "balance.html",
        command=command,
        tally=tally,
        asked_for=asked_for,
        seat_chart=interval_chart(seat_labels, {"": tally.seat_rates()}, shares=shares, width=HALF),
        player_chart=interval_chart(
            player_labels, {"": tally.player_rates()}, shares=shares, width=HALF
        ),
        topics=[(topic, _topic_chart(tally, topic)) for topic in tally.job.study.topics],
        score_chart=histogram({"": tally.winning_scores}, x_label="winning score", unit="games"),
    )


def _topic_chart(tally: BalanceTally, topic: Topic) -> Markup | None:
    estimates = tally.estimates(topic)
    measures = [measure for measure in topic.measures if measure.key in topic.drawn]
    drawn = [estimate for measure in measures if (estimate := estimates[measure.key])]
    if len(drawn) < len(measures):
        return None
    return interval_chart(
        [measure.label.rpartition(", ")[2] for measure in measures],
        {"": drawn},
        shares=[tally.fair_share] * len(drawn) if topic.judge else None,
        y_label=topic.axis,
        as_percent=measures[0].spec.endswith("%"),
        width=HALF,
    )
