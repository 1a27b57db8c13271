"""What a comparison found: one frozen result, which gives its JSON and its blocks."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, InitVar, asdict, dataclass, field

from whirly.formats.records import Record
from whirly.lab.comparison import summary
from whirly.lab.comparison.run import Contest
from whirly.lab.comparison.summary import SIDES, Sides, Word
from whirly.lab.fairness.figures import rate_record
from whirly.lab.fairness.verdict import Verdicts, worst_verdicts
from whirly.lab.fields import common_options, fields_words
from whirly.lab.intervals import Estimate, estimate_record
from whirly.lab.report.blocks import Block, Table
from whirly.lab.report.result import StudyResult
from whirly.lab.story import Story, story_record
from whirly.racing.build import new_record
from whirly.racing.field import field_options
from whirly.track.model import track_record
from whirly.words import plural


@dataclass(frozen=True)
class Difference:
    """One figure on both tracks, and `b` less `a`. Each is None if there were too few races."""

    a: Estimate | None
    b: Estimate | None
    difference: Estimate | None
    real: bool


@dataclass(frozen=True)
class _Source:
    contests: Sequence[Contest]
    planned: int
    names: Sides


@dataclass(frozen=True)
class CompareResult(StudyResult):
    """`verdicts` and `story` are each track's own, under "a" and "b".

    With several fields, the figures stand in `fields` alone, `marbles` is None, and `verdict`,
    `verdicts`, `summary`, `sound` and `complete` cover them all.
    """

    seed: int
    marbles: int | None
    races: int
    verdict: Word
    summary: str
    figures: Mapping[str, Difference]
    fields: tuple["CompareResult", ...] = field(repr=False)
    verdicts: Mapping[str, Verdicts]
    story: Mapping[str, Story | None]
    sound: bool
    complete: bool
    _: KW_ONLY
    source: InitVar[_Source]

    def __post_init__(self, source: _Source) -> None:
        self._source: _Source
        object.__setattr__(self, "_source", source)

    def blocks(self) -> list[Block]:
        raced = [contest for contest in self._source.contests if contest.races]
        return summary.blocks(raced, self._source.names, several=bool(self.fields))

    def table(self, names: Sides = SIDES) -> Table:
        """One field's figures, side by side."""
        return summary.table(self._source.contests[0], names)

    def slot_charts(self, names: Sides = SIDES) -> list[Block]:
        return summary.slot_charts(self._source.contests[0], names)

    def figures_record(self, names: Sides = ("a", "b")) -> Record:
        """One field's part of the JSON document."""
        figures = {
            key: dict(zip(names, map(estimate_record, (each.a, each.b)), strict=True))
            | {"difference": estimate_record(each.difference), "real": each.real}
            for key, each in self.figures.items()
        }
        slots = {
            name: [
                {"slot": slot, "wins": wins, **rate_record(rate)}
                for slot, (wins, rate) in enumerate(
                    zip(t.slot_wins, t.slot_rates(), strict=True), 1
                )
            ]
            for name, t in zip(names, self._source.contests[0].tallies, strict=True)
        }
        story = dict(zip(names, map(story_record, self.story.values()), strict=True))
        return {"races": self.races, "figures": figures, "slots": slots, "story": story}

    def _heading(self) -> tuple[str, str]:
        contests, planned = self._source.contests, self._source.planned * len(self._source.contests)
        (a, b), races = contests[0].tracks, plural(self._source.planned, "race")
        if not self.complete:
            races = f"Interrupted after {self.races:,} of {plural(planned, 'race')}"
        fields = (
            f"{fields_words([each.field for each in contests])}, {contests[0].field.load} loading"
        )
        title = f"Is {b.name} (B) better than {a.name} (A)?"
        return title, f"{races} on each track, {fields}, seed {self.seed}"

    def _record(self) -> Record:
        contests = self._source.contests
        options = [
            field_options(each.field) | {"races": self._source.planned, "judge": list(each.judged)}
            for each in contests
        ]
        return new_record(
            "compare",
            seed=self.seed,
            options=common_options(options),
            track=track_record(contests[0].tracks[0]),
            track_b=track_record(contests[0].tracks[1]),
            complete=self.complete,
            sound=self.sound,
            verdict=self.verdict,
            summary=self.summary,
            verdicts={side: asdict(each) for side, each in self.verdicts.items()},
        ) | (
            {"fields": [each.document() for each in self.fields]}
            if self.fields
            else self.figures_record()
        )


def compare_result(
    *contests: Contest, planned: int | None = None, names: Sides | None = None
) -> CompareResult:
    """`planned` is the races that each contest was to run, and `names` say what the tracks are."""
    first, raced = contests[0], [contest for contest in contests if contest.races]
    planned, found = planned or first.races, summary.preference(raced)
    source = _Source(contests, planned, names or (first.tracks[0].name, first.tracks[1].name))
    several, juries = len(contests) > 1, [summary.juries(contest) for contest in raced]
    rows, tallies = ((), ()) if several else (first.rows(), first.tallies)
    return CompareResult(
        seed=first.seed,
        marbles=None if several else len(first.field.entrants),
        races=sum(contest.races for contest in contests),
        verdict=found.word,
        summary=f"{found.headline}. {found.detail}",
        figures={r.measure.key: Difference(r.a, r.b, r.change, bool(r.direction)) for r in rows},
        fields=tuple(
            compare_result(each, planned=planned, names=names) for each in raced if several
        ),
        verdicts={
            side: worst_verdicts([pair[i].verdicts for pair in juries])
            for i, side in enumerate("ab")
        },
        story={side: tally.story.measured() for side, tally in zip("ab", tallies, strict=False)},
        sound=all(tally.sound for contest in raced for tally in contest.tallies),
        complete=contests[-1].races == planned,
        source=source,
    )
