"""What a tuning comes to. Its verdict rests only on races that the search never saw."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import InitVar, dataclass, field
from functools import partial
from importlib.metadata import version
from typing import Literal

from whirly.formats.records import Record
from whirly.lab.comparison.plan import STORY
from whirly.lab.comparison.result import CompareResult, compare_result
from whirly.lab.comparison.summary import legend
from whirly.lab.fields import fields_words
from whirly.lab.intervals import estimate_record
from whirly.lab.report import blocks as b
from whirly.lab.report.result import StudyResult
from whirly.lab.tuning import charts
from whirly.lab.tuning.confirmation import Confirmation, GoalStatus
from whirly.lab.tuning.goals import has_goal
from whirly.lab.tuning.screening import Screening
from whirly.lab.tuning.search import LIBRARY, Search
from whirly.lab.tuning.shape import Changes, change_rows
from whirly.racing.build import new_record
from whirly.racing.field import field_options
from whirly.track.model import Track, track_record
from whirly.words import listed, plural

Conclusion = Literal["better", "mixed", "no_better", "none_found", "unconfirmed"]

_SIDES = ("before", "after")
_MOST_SCREENED_SHOWN = 10
_HEADLINES: dict[Conclusion, tuple[str, b.Tone]] = {
    "better": ("The tuned track is better", "good"),
    "mixed": ("The tuned track is better in one way, and worse in another", "unsure"),
    "no_better": ("The tuned track is not clearly better", "unsure"),
    "none_found": ("The goal is out of reach: every candidate was rejected", "bad"),
    "unconfirmed": ("Interrupted: the best so far is not confirmed", "unsure"),
}
_REJECTIONS = {
    "invalid": "could not be built",
    "jams": "jammed",
    "early_drop": "let a marble drop in before it had made a lap",
    "length": "changed the race's length by over a quarter",
}
_STATUS_CELLS = {"met": "met", "unsettled": "not known", "out_of_reach": "not met"}


@dataclass(frozen=True)
class TuneResult(StudyResult):
    """`best` is empty, and `track` is None, if every candidate was rejected.

    `confirmation` compares the original (`a`) and the tuned track (`b`) with each field.
    `screened` gives each screened key's effect, greatest first.
    """

    seed: int
    verdict: Conclusion
    summary: str = field(init=False)
    best: Changes
    goals: tuple[GoalStatus, ...]
    track: Track | None = field(repr=False)
    confirmation: tuple[CompareResult, ...] = field(repr=False)
    screened: Mapping[str, float] = field(repr=False)
    complete: bool
    # What the report is drawn from. These are not fields, so they stay out of `asdict`.
    search: InitVar[Search]
    screening: InitVar[Screening | None]
    raced: InitVar[Sequence[Confirmation]]

    def __post_init__(
        self, search: Search, screening: Screening | None, raced: Sequence[Confirmation]
    ) -> None:
        self._search: Search
        self._screening: Screening | None
        self._raced: Sequence[Confirmation]
        vars(self).update(_search=search, _screening=screening, _raced=raced)
        vars(self).update(summary=" ".join([self.headline, *self.findings]))

    @property
    def headline(self) -> str:
        words, statuses = _HEADLINES[self.verdict][0], {each.status for each in self.goals}
        goal = "its goal" if len(self._search.plan.goals) == 1 else "its goals"
        if self.verdict == "unconfirmed" or not statuses:
            return f"{words}."
        joint = "and" if (statuses == {"met"}) == (self.verdict == "better") else "but"
        if statuses == {"met"}:
            return f"{words}, {joint} it meets {goal}."
        if "out_of_reach" in statuses:
            return f"{words}, {joint} it falls short of {goal}."
        return f"{words}, {joint} it is not shown to meet {goal}."

    @property
    def findings(self) -> list[str]:
        """The sentences that follow the headline."""
        plan = self._search.plan
        if self.track is None:
            advice = (
                "Try more trials, or other goals." if plan.shape else "Try other ranges or keys."
            )
            return [advice] * (self.verdict == "none_found")
        sentences = [each.sentence for each in self.goals if not each.departure]
        if departed := [each for each in self.goals if each.departure]:
            counts = Counter(_STATUS_CELLS[each.status] for each in departed)
            cases = listed([f"{status} in {count}" for status, count in counts.items()])
            sentences.append(f"Of {len(departed)} checks on a real table, the goal is {cases}.")
        for each in self._raced if self.goals else ():
            if each.flaw:
                sentences.append(
                    f"With {each.condition}, it {_REJECTIONS[each.flaw]} in the fresh races, "
                    "which would have had a candidate rejected."
                )
        stories = (each.figures[STORY.key] for each in self.confirmation if self.goals)
        lost = [(s.a.value, s.b.value) for s in stories if s.real and s.a and s.b]
        if lost and lost[0][1] < lost[0][0] and not has_goal(plan.goals, "story"):
            sentences.append(
                "The race is more of a lottery: its story fell from {:.2f} to {:.2f}. "
                "A goal for the story would protect it.".format(*lost[0])
            )
        ends = [k.key for k in plan.knobs if k.could_go_further(self.track, self.best[k.key])]
        if ends and any(each.status == "out_of_reach" for each in self.goals):
            sentences.append(f"Try a wider range for {listed(ends)}: the best is near an end.")
        fields = fields_words(plan.fields)
        return [
            *sentences,
            f"The result holds only for {fields}. Other fields may race differently.",
        ]

    def blocks(self) -> list[b.Block]:
        tone, statuses = _HEADLINES[self.verdict][1], {each.status for each in self.goals}
        if self.verdict == "better" and statuses != {"met"}:
            tone = "unsure"
        elif self.verdict == "no_better" and "out_of_reach" in statuses:
            tone = "bad"
        return [
            b.Answer(self.headline, tone, self.findings),
            b.Section("What changed", self._changes()),
            *map(_before_and_after, self._raced, self.confirmation),
            b.Section("On a real table", [self._real_table()]),
            b.Section("What moves the goal", self._screening_blocks()),
            b.Section("The search", [b.Sentence(self._rejections()), *self._search_charts()]),
        ]

    def _changes(self) -> list[b.Block]:
        plan = self._search.plan
        if self.track is None:
            return []
        pictures = [
            b.Picture(track, side.capitalize(), plan.fields[-1])
            for side, track in zip(_SIDES, (plan.track, self.track), strict=True)
        ]
        turned = [
            [k.key, f"{k.was:.12g}", f"{self.best[k.key]:z.12g}", f"{k.low:g} to {k.high:g}"]
            for k in plan.knobs
        ]
        shaped = change_rows(plan.track, self.track) if plan.shape else []
        return [
            b.Columns(pictures),
            b.Table(["", *_SIDES], shaped, prose=True),
            b.Table(["key", *_SIDES, "searched"], turned),
        ]

    def _real_table(self) -> b.Table:
        cells: dict[str, list[str]] = {}
        for each in self.goals:
            cells.setdefault(each.departure or "as drawn", []).append(_STATUS_CELLS[each.status])
        headings = [f"{each.goal} with {each.marbles}" for each in self.goals if not each.departure]
        rows = [[name, *row] for name, row in cells.items()]
        return b.Table(["", *headings], rows if len(rows) > 1 else [], prose=True)

    def _screening_blocks(self) -> list[b.Block]:
        if not (screening := self._screening):
            return []
        rows = [
            [
                each.knob.key,
                f"{each.knob.was:.12g}",
                f"{each.knob.low:g} to {each.knob.high:g}",
                f"{each.effect:.1f}" if each.real else "too little to tell",
                "yes" if each.knob in screening.chosen else "no",
            ]
            for each in screening.leverages[:_MOST_SCREENED_SHOWN]
        ]
        more = f", and {screening.left_out:,} more were left out" if screening.left_out else ""
        basis = (
            f"Screened {plural(len(screening.leverages), 'number')}, each alone, on "
            f"{plural(screening.batch, 'race')} for each value{more}. A move is counted in the "
            "goal's tolerance, such as 10% of a slot's share."
        )
        headings = ["key", "now", "tried", "moves the goal by", "searched"]
        return [b.Table(headings, rows), b.Sentence(basis, note=True)]

    def _rejections(self) -> str:
        trials = [each for ranked in self._search.rounds for each in ranked]
        counts = Counter(each.rejection for each in trials if each.rejection)
        reasons = ", ".join(f"{count} {_REJECTIONS[why]}" for why, count in counts.most_common())
        rejected = (
            f"the search rejected {counts.total()}, of which {reasons}"
            if counts
            else "none was rejected"
        )
        fault = next((f" For example, {each.fault}." for each in trials if each.fault), "")
        return f"Of {plural(len(trials), 'candidate')}, {rejected}.{fault}"

    def _search_charts(self) -> list[b.Block]:
        search = self._search
        caption = (
            "A lower score is nearer the goals, and a larger dot had more races. These scores "
            "guided the search, so the best of them are flattered by luck."
        )
        by_key = [b.Chart(partial(charts.by_key, search, knob)) for knob in search.plan.knobs]
        return [b.Chart(partial(charts.by_round, search), caption), b.Columns(by_key)]

    def _heading(self) -> tuple[str, str]:
        search, name = self._search, self._search.plan.track.name
        effort = f"{plural(search.trials, 'trial')} and {plural(search.races, 'race')}"
        goals = listed([str(goal) for goal in search.plan.goals])
        return f"Tuning {name}", f"{name}: {effort} in search of {goals}, seed {self.seed}."

    def _record(self) -> Record:
        plan, screening = self._search.plan, self._screening
        options = {
            "fields": [field_options(each) for each in plan.fields],
            "vary": [{"key": knob.key, "low": knob.low, "high": knob.high} for knob in plan.knobs],
            "shape": plan.shape,
            "goals": [str(goal) for goal in plan.goals],
            "judge": plan.judge and list(plan.judge),
            "real_table": plan.real_table,
            "trials": plan.trials,
            "races": plan.races,
            "by": plan.by,
        }
        return new_record(
            "tune",
            seed=self.seed,
            options=options,
            optimiser={"library": LIBRARY, "version": version(LIBRARY)},
            track=track_record(plan.track),
            tuned_track=self.track and track_record(self.track),
            best=self.track and self.best,
            complete=self.complete,
            verdict=self.verdict,
            summary=self.summary,
            goals=[
                {"goal": g.goal, "marbles": g.marbles, "status": g.status, "departure": g.departure}
                for g in self.goals
            ],
            confirmation=list(map(_confirmation_record, self._raced, self.confirmation)),
            screening=screening and [each.record() for each in screening.leverages],
            candidates=[
                {
                    "values": each.values,
                    "races": each.races_run,
                    "score": None if each.rejection else estimate_record(each.score),
                    "rejected": each.rejection,
                }
                for each in self._search.candidates
            ],
        )


def tune_result(
    search: Search,
    screening: Screening | None,
    confirmations: Sequence[Confirmation],
    *,
    complete: bool,
) -> TuneResult:
    """The confirmations on the track as drawn come first, as the plan's conditions do."""
    best, raced = search.best, [each for each in confirmations if each.contest.races]
    confirmed = bool(confirmations) and all(each.compared for each in confirmations)
    goals = tuple(status for each in raced if confirmed for status in each.statuses())
    verdict: Conclusion = "unconfirmed"
    if search.finished and not best:
        verdict = "none_found"
    elif confirmed:
        changes = {each.change for each in goals}
        spoilt = -1 in changes or any(each.is_spoilt for each in raced)
        verdict = "no_better" if 1 not in changes else "mixed" if spoilt else "better"
    return TuneResult(
        seed=search.plan.seed,
        verdict=verdict,
        best=best.values if best else {},
        goals=goals,
        complete=complete,
        track=best.track if best else None,
        confirmation=tuple(compare_result(c.contest) for c in raced if not c.condition.departure),
        screened={each.knob.key: each.effect for each in screening.leverages} if screening else {},
        search=search,
        screening=screening,
        raced=raced,
    )


def _before_and_after(confirmation: Confirmation, compared: CompareResult) -> b.Section:
    title = (
        f"With {confirmation.condition}, on {plural(compared.races, 'fresh race')} of each track"
    )
    story, batch, counts = compared.story["b"], confirmation.batch, []
    if story and story.races < compared.races:
        counts.append(f"The story rests on {story.races:,} of the races.")
    if batch and batch.tally.races > compared.races:
        counts.append(f"The verdict rests on {batch.tally.races:,}, so its bounds are tighter.")
    key = legend(" ".join(counts))
    blocks = compared.table(_SIDES), key, *compared.slot_charts(_SIDES)
    return b.Section(title, blocks)


def _confirmation_record(confirmation: Confirmation, compared: CompareResult) -> Record:
    batch = confirmation.batch and confirmation.batch.as_it_stands()
    return {
        "marbles": compared.marbles,
        "whole_races": compared.races,
        **compared.figures_record(_SIDES),
        "fairness": batch and {"verdict": batch.overall, "races": batch.tally.races},
    }
