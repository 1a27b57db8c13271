"""The comparison report."""

from markupsafe import Markup

from whirly.lab.comparison import summary
from whirly.lab.comparison.contest import Contest
from whirly.lab.fairness.plan import DEFAULT_TOLERANCE
from whirly.lab.reports import charts
from whirly.lab.reports.page import render_page

_TONES = {"better": "good", "worse": "bad", "mixed": "unsure", "neither": "unsure"}


def compare_report(contest: Contest, planned: int, sources: tuple[str, str], command: str) -> str:
    rows = contest.rows()
    verdict = summary.verdict(rows)
    a, b = contest.tallies
    spreads = {
        "Durations": ("seconds", a.duration, b.duration),
        "Lead changes": ("lead changes", a.lead_changes, b.lead_changes),
    }
    if contest.field.thunderball:
        spreads["The Thunderball's stops"] = ("marbles stopped", a.stopped, b.stopped)
    width = charts.HALF if len(spreads) == 2 else charts.THIRD
    return render_page(
        "compare.html",
        command=command,
        tracks=contest.tracks,
        sources=sources,
        description=summary.description(contest, planned),
        verdict=verdict,
        tone=_TONES[verdict.word],
        grid=summary.grid(rows),
        legend=summary.LEGEND,
        slots=slot_chart(contest, ("A", "B")),
        spreads={
            title: charts.histogram({"A": one, "B": other}, x_label=label, width=width)
            for title, (label, one, other) in spreads.items()
        },
    )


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
