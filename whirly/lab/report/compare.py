"""The comparison report."""

from collections.abc import Sequence

from markupsafe import Markup

from whirly.lab.comparison import summary
from whirly.lab.comparison.contest import Contest
from whirly.lab.comparison.measures import SLOT_BIAS
from whirly.lab.fields import field_words
from whirly.lab.report import charts
from whirly.lab.report.page import render_page
from whirly.lab.win_tests import DEFAULT_TOLERANCE

_TONES = {"better": "good", "worse": "bad", "mixed": "unsure", "neither": "unsure"}
_MOST_CHARTED_FIELDS = 4


def compare_report(
    contests: Sequence[Contest], planned: int, sources: tuple[str, str], command: str
) -> str:
    raced = [contest for contest in contests if contest.races]
    return render_page(
        "compare.html",
        command=command,
        tracks=raced[0].tracks,
        sources=sources,
        description=summary.description(contests, planned),
        verdict=summary.overall_verdict(raced),
        tones=_TONES,
        legend=summary.LEGEND,
        field_words=field_words,
        size_chart=len(raced) > 1 and size_chart(raced, ("A", "B")),
        fields_grid=summary.fields_grid(raced),
        pages=[_page(each, charted=len(raced) <= _MOST_CHARTED_FIELDS) for each in raced],
    )


def _page(contest: Contest, *, charted: bool) -> dict[str, object]:
    rows, (a, b) = contest.rows(), contest.tallies
    spreads = {
        "Durations": ("seconds", a.duration, b.duration),
        "Lead changes": ("lead changes", a.lead_changes, b.lead_changes),
    }
    if contest.field.thunderball:
        spreads["The Thunderball's stops"] = ("marbles stopped", a.stopped, b.stopped)
    width = charts.HALF if len(spreads) == 2 else charts.THIRD
    return {
        "field": contest.field,
        "verdict": summary.verdict(rows),
        "grid": summary.grid(rows),
        "slots": charted and slot_chart(contest, ("A", "B")),
        "spreads": {
            title: charts.histogram({"A": one, "B": other}, x_label=label, width=width)
            for title, (label, one, other) in spreads.items()
            if charted
        },
    }


def size_chart(contests: Sequence[Contest], names: tuple[str, str]) -> Markup:
    rows = [
        (len(contest.field.entrants), row)
        for contest in contests
        for row in contest.rows()
        if row.measure is SLOT_BIAS
    ]
    series = {
        names[0]: [(size, row.a) for size, row in rows if row.a],
        names[1]: [(size, row.b) for size, row in rows if row.b],
    }
    return charts.bias_by_size(series, DEFAULT_TOLERANCE)


def slot_chart(contest: Contest, names: tuple[str, str]) -> Markup | None:
    """None if neither track had a winner."""
    rates = {
        name: tally.slot_rates()
        for name, tally in zip(names, contest.tallies, strict=True)
        if tally.decided
    }
    if not rates:
        return None
    count = len(contest.field.entrants)
    slots = [str(slot) for slot in range(1, count + 1)]
    shares = [1 / count] * count
    return charts.interval_chart(
        slots, rates, shares=shares, tolerance=DEFAULT_TOLERANCE, x_label="slot"
    )
