"""What a comparison found, as the blocks that people are shown."""

from collections.abc import Sequence
from functools import partial
from typing import Literal, NamedTuple, get_args

from whirly.lab.comparison.plan import BIASES
from whirly.lab.comparison.run import Contest, Row
from whirly.lab.fairness.jury import Jury
from whirly.lab.fields import field_label, field_words, fields_words
from whirly.lab.intervals import Estimate
from whirly.lab.questions import QUESTIONS
from whirly.lab.report import blocks as b
from whirly.lab.report import charts
from whirly.lab.share_tests import DEFAULT_TOLERANCE
from whirly.racing.field import Field
from whirly.words import listed

Word = Literal["better", "worse", "mixed", "neither"]
Sides = tuple[str, str]

SIDES = "A", "B"
_LEGEND = (
    "A bias is how far the worst slot is from its share. The story is how well the standings "
    "foretell the finish: 0 in a lottery and 1 in a procession. Duration is a median, and lead "
    "changes and taps are means per race. The intervals hold together at 95%, and a difference is "
    "real if its interval leaves out 0."
)
_TONES: dict[Word, b.Tone] = {
    "better": "good",
    "worse": "bad",
    "mixed": "unsure",
    "neither": "unsure",
}
_MOST_CHARTED_FIELDS = 4


class Preference(NamedTuple):
    word: Word
    headline: str
    detail: str


def preference(contests: Sequence[Contest]) -> Preference:
    """Better with one field and worse with another is mixed."""
    found = [_field_preference(contest.rows()) for contest in contests]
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


def juries(contest: Contest) -> list[Jury]:
    """Each track's own verdicts, as `fairness --races` gives them."""
    both = [Jury(contest.field, contest.judged, sequential=False) for _ in contest.tallies]
    for jury, tally in zip(both, contest.tallies, strict=True):
        jury.look(tally)
    return both


def blocks(contests: Sequence[Contest], names: Sides, *, several: bool) -> list[b.Block]:
    found, last = preference(contests), contests[-1]
    key = [f"{side} is {name}" for side, name in zip(SIDES, names, strict=True)]
    answer = b.Answer(f"{found.headline}.", _TONES[found.word], [found.detail, f"{listed(key)}."])
    pictures = b.Columns(
        [b.Picture(*each, last.field) for each in zip(last.tracks, key, strict=True)]
    )
    if not several:
        return [answer, *_field_blocks(last, [pictures], charted=True)]
    rows, folded = [], []
    for contest in contests:
        each, real = preference([contest]), [row.phrase for row in contest.rows() if row.direction]
        has = listed(real) if real else "no real difference"
        rows.append([field_label(contest.field), *_standings(contest), each.word, has])
        title = f"With {field_words(contest.field)}: {each.headline}"
        inside = _field_blocks(contest, [], charted=len(contests) <= _MOST_CHARTED_FIELDS)
        folded.append(b.Folded(title, _TONES[each.word], inside))
    by_field = b.Table(["marbles", "A is", "B is", "verdict", "B has"], rows, prose=True)
    overview: list[b.Block] = [by_field, bias_chart(contests, SIDES), pictures]
    return [answer, b.Section("Bias by the size of the field", overview), *folded]


def table(contest: Contest, names: Sides) -> b.Table:
    """A figure that is 0 on both tracks, or was measured on neither, is left out."""
    rows = [
        [
            row.measure.label,
            row.measure.show(row.a),
            row.measure.show(row.b),
            row.measure.show(row.change, signed=True),
            "yes" if row.direction else "no",
        ]
        for row in contest.rows()
        if any(side and side.value for side in (row.a, row.b))
    ]
    return b.Table(["", *names, f"{names[1]} - {names[0]}", "real"], rows)


def legend(more: str = "") -> b.Block:
    brief = "A bias is how far the worst slot is from its share. Ranges are 95% intervals."
    full, short = (b.Sentence(f"{text} {more}".strip(), note=True) for text in (_LEGEND, brief))
    return b.Abridged(full, [short])


def slot_charts(contest: Contest, names: Sides) -> list[b.Block]:
    slots = [str(slot + 1) for slot in range(len(contest.field.entrants))]
    drawn: list[b.Block] = []
    for question in contest.judged:
        sides = zip(names, contest.tallies, strict=True)
        if series := {name: ratios for name, t in sides if (ratios := t.counts[question].ratios())}:
            chart = QUESTIONS[question].title, slots, series, DEFAULT_TOLERANCE, "slot"
            drawn.append(b.Chart(partial(charts.ratio_chart, *chart)))
    return drawn


def bias_chart(contests: Sequence[Contest], names: Sides) -> b.Chart:
    """Each track's bias with each field, on the question where it is surely greatest."""
    series: dict[str, list[tuple[int, Estimate]]] = {name: [] for name in names}
    for contest in contests:
        rows = [row for row in contest.rows() if row.measure in BIASES.values()]
        for name, side in zip(
            names, zip(*((row.a, row.b) for row in rows), strict=True), strict=True
        ):
            if biases := [bias for bias in side if bias]:
                surest = max(biases, key=lambda bias: (bias.low, bias.high))
                series[name].append((len(contest.field.entrants), surest))
    key = "The true bias lies within each bar, so a bar that starts at 0 shows none."
    return b.Chart(partial(charts.bias_by_size, series, DEFAULT_TOLERANCE), key)


def _field_preference(rows: list[Row]) -> Preference:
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


def _standings(contest: Contest) -> list[str]:
    pairs = zip(juries(contest), contest.tallies, strict=True)
    return [jury.overall if tally.sound else "not sound" for jury, tally in pairs]


def _field_blocks(contest: Contest, pictures: list[b.Block], *, charted: bool) -> list[b.Block]:
    both, (one, other) = juries(contest), contest.tallies
    verdicts = [[QUESTIONS[q].title, *(jury.on(q) for jury in both)] for q in contest.judged]
    fairness = b.Table(["", *SIDES], [*verdicts, ["Overall", *_standings(contest)]], prose=True)
    spreads = [
        ("Durations", "seconds", one.duration, other.duration),
        ("Lead changes", "lead changes", one.lead_changes, other.lead_changes),
        ("The Thunderball's stops", "marbles stopped", one.stopped, other.stopped),
    ]
    spreads = [each for each in spreads if charted and any(sample.total for sample in each[2:])]
    histogram = partial(charts.histogram, width=charts.WIDE / max(len(spreads), 1))
    return [
        b.Section("Side by side", [*pictures, table(contest, SIDES), legend()]),
        b.Section("Is each fair?", [fairness, *(slot_charts(contest, SIDES) if charted else ())]),
        b.Columns(
            [
                b.Section(title, [b.Chart(partial(histogram, {"A": x, "B": y}, x_label=label))])
                for title, label, x, y in spreads
            ]
        ),
    ]
