"""A comparison in words and as a record."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from whirly.formats.records import Record
from whirly.lab.comparison.contest import Contest, Row
from whirly.lab.comparison.measures import SLOT_BIAS
from whirly.lab.fields import field_label, fields_words
from whirly.lab.intervals import estimate_record
from whirly.lab.wording import Grid
from whirly.racing.build import new_record
from whirly.racing.field import Field, field_options
from whirly.track.model import track_record
from whirly.words import listed, plural

Word = Literal["better", "worse", "mixed", "neither"]

LEGEND = (
    "Slot bias is how far the worst slot's win rate is from its share. Duration is a median, "
    "lead changes and taps are means per race, and stops are a share of the marbles. "
    "The intervals hold together at 95%; a difference is real if its interval leaves out 0."
)


class Preference(NamedTuple):
    word: Word
    headline: str
    detail: str

    @property
    def summary(self) -> str:
        return f"{self.headline}. {self.detail}"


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
    word: Word = "worse" if judged == {1} else "better"
    return Preference(word, f"B is {word} than A", detail)


def overall_verdict(contests: Sequence[Contest]) -> Preference:
    """Better for one field and worse for another is mixed."""
    found = [verdict(contest.rows()) for contest in contests]
    if len(found) == 1:
        return found[0]
    fields: dict[str, list[Field]] = {}
    for contest, each in zip(contests, found, strict=True):
        fields.setdefault(each.word, []).append(contest.field)
    detail = " ".join(
        f"B is {'not clearly better or worse' if word == 'neither' else word} with "
        f"{fields_words(fields[word])}."
        for word in get_args(Word)
        if word in fields
    )
    judged = fields.keys() - {"neither"}
    if not judged:
        real = dict.fromkeys(r.phrase for each in contests for r in each.rows() if r.direction)
        detail = f"With at least one field, B has {listed(real)}." if real else found[0].detail
        return Preference("neither", "B is not clearly better or worse with any field", detail)
    if judged >= {"better", "worse"}:
        headline = "B is better than A with one field, and worse with another"
        return Preference("mixed", headline, detail)
    word = "mixed" if "mixed" in judged else judged.pop()
    return next(each for each in found if each.word == word)._replace(detail=detail)


def description(contests: Sequence[Contest], planned: int) -> str:
    races, done = plural(planned, "race"), sum(contest.races for contest in contests)
    if done < planned * len(contests):
        races = f"interrupted after {done:,} of {plural(planned * len(contests), 'race')}"
    field, seed = contests[0].field, contests[0].seed
    fields = fields_words([contest.field for contest in contests])
    return f"{races} on each track, {fields}, {field.load} loading, seed {seed}"


def fields_grid(contests: Sequence[Contest]) -> Grid:
    """A line for each field."""
    lines = []
    for contest in contests:
        rows = contest.rows()
        bias = next(row for row in rows if row.measure is SLOT_BIAS)
        real = [row.phrase for row in rows if row.direction]
        figures = map(SLOT_BIAS.show, (bias.a, bias.b))
        has = listed(real) if real else "no real difference"
        lines.append([field_label(contest.field), *figures, verdict(rows).word, has])
    return Grid(["marbles", "A's slot bias", "B's slot bias", "verdict", "B has"], lines)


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


def compare_record(contests: Sequence[Contest], planned: int) -> Record:
    """With several fields, the verdict covers them all, and the figures describe the last."""
    raced = [contest for contest in contests if contest.races]
    fields = [_field_record(contest, planned) for contest in raced]
    if len(contests) == 1:
        return fields[0]
    found = overall_verdict(raced)
    return fields[-1] | {
        "complete": contests[-1].races == planned,
        "verdict": found.word,
        "summary": found.summary,
        "fields": fields,
    }


def _field_record(contest: Contest, planned: int) -> Record:
    found = verdict(contest.rows())
    return new_record(
        "compare",
        seed=contest.seed,
        options={**field_options(contest.field), "races": planned},
        track=track_record(contest.tracks[0]),
        track_b=track_record(contest.tracks[1]),
        complete=contest.races == planned,
        verdict=found.word,
        summary=found.summary,
        **figures_record(contest, ("a", "b")),
    )
