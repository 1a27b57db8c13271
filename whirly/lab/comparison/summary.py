"""A comparison in words and as a record."""

from dataclasses import asdict
from typing import Literal, NamedTuple

from whirly.files.records import Record, new_record
from whirly.lab.comparison.contest import Contest, Row
from whirly.lab.intervals import Estimate
from whirly.lab.wording import Grid
from whirly.racing.field import Field, field_options
from whirly.track.model import track_record
from whirly.words import listed, plural

LEGEND = (
    "Slot bias is how far the worst slot's win rate is from its share. Duration is a median, "
    "lead changes and taps are means per race, and stops are a share of the marbles. "
    "The intervals hold together at 95%; a difference is real if its interval leaves out 0."
)


class Preference(NamedTuple):
    word: Literal["better", "worse", "mixed", "neither"]
    headline: str
    detail: str


def verdict(rows: list[Row]) -> Preference:
    """Bias, taps and time-outs can make a track better or worse. The rest are taste."""
    real = [row for row in rows if row.direction]
    judged = {row.direction for row in real if row.measure.lower_is_better}
    if not real:
        detail = "Every difference may be chance. More races would show smaller ones."
        return Preference("neither", "No real difference between A and B", detail)
    detail = f"Real differences: B has {listed([row.phrase for row in real])}."
    if not judged:
        return Preference("neither", "B differs from A, but is not clearly better or worse", detail)
    if len(judged) == 2:
        return Preference("mixed", "B is better than A in one way, and worse in another", detail)
    word: Literal["better", "worse"] = "worse" if judged == {1} else "better"
    return Preference(word, f"B is {word} than A", detail)


def field_words(field: Field) -> str:
    return plural(len(field.entrants), "marble") + " and the Thunderball" * field.thunderball


def description(contest: Contest, planned: int) -> str:
    races = plural(planned, "race")
    if contest.races < planned:
        races = f"interrupted after {contest.races:,} of {races}"
    field = contest.field
    return f"{races} on each track, {field_words(field)}, {field.load} loading, seed {contest.seed}"


def grid(rows: list[Row], names: tuple[str, str] = ("A", "B")) -> Grid:
    cells = [
        [
            row.measure.label,
            row.measure.show(row.a),
            row.measure.show(row.b),
            row.measure.show(row.change, signed=True),
            "yes" if row.direction else "no",
        ]
        for row in rows
    ]
    return Grid(["", *names, f"{names[1]} - {names[0]}", "real"], cells)


def estimate_record(estimate: Estimate | None) -> Record | None:
    return asdict(estimate) if estimate else None


def figures_record(contest: Contest, names: tuple[str, str]) -> Record:
    figures = {
        row.measure.key: {
            names[0]: estimate_record(row.a),
            names[1]: estimate_record(row.b),
            "difference": estimate_record(row.change),
            "real": bool(row.direction),
        }
        for row in contest.rows()
    }
    slots = {
        name: [
            {"slot": slot, "wins": wins, "rate": rate.value, "low": rate.low, "high": rate.high}
            for slot, (wins, rate) in enumerate(zip(t.slot_wins, t.slot_rates(), strict=True), 1)
        ]
        for name, t in zip(names, contest.tallies, strict=True)
    }
    return {"races": contest.races, "figures": figures, "slots": slots}


def compare_record(contest: Contest, planned: int) -> Record:
    found = verdict(contest.rows())
    return new_record(
        "compare",
        seed=contest.seed,
        options={**field_options(contest.field), "races": planned},
        track=track_record(contest.tracks[0]),
        track_b=track_record(contest.tracks[1]),
        complete=contest.races == planned,
        verdict=found.word,
        summary=f"{found.headline}. {found.detail}",
        **figures_record(contest, ("a", "b")),
    )
