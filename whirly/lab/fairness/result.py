"""What a fairness batch found: one frozen result, which gives its JSON and its blocks."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, InitVar, asdict, dataclass, field

from whirly.formats.records import Record
from whirly.lab.fairness import summary
from whirly.lab.fairness.figures import cause_figures, race_figures, rate_record
from whirly.lab.fairness.groups import Grain
from whirly.lab.fairness.run import FairnessBatch, FieldRaces, Standing, Survey
from whirly.lab.fairness.table import MarbleRow
from whirly.lab.fairness.verdict import Contender, Verdicts, worst_verdicts
from whirly.lab.fields import common_options
from whirly.lab.intervals import Estimate, estimate_record, rate_interval
from whirly.lab.questions import QUESTIONS, Question
from whirly.lab.report.blocks import Block, Figure
from whirly.lab.report.result import StudyResult
from whirly.lab.share_tests import Verdict
from whirly.lab.story import Story


@dataclass(frozen=True)
class SlotRate:
    slot: int
    wins: int
    rate: float
    low: float
    high: float


@dataclass(frozen=True)
class TeamRate:
    team: str
    share: float
    wins: int
    rate: float
    low: float
    high: float


@dataclass(frozen=True)
class GroupRate:
    """The wins of the slots from `first` to `last`. `verdict` is on all groups of that `grain`."""

    grain: Grain
    verdict: Verdict
    first: int
    last: int
    share: float
    wins: int
    rate: float
    low: float
    high: float


@dataclass(frozen=True)
class DepartureVerdict:
    departure: str
    races: int
    verdict: Verdict
    sound: bool
    standing: Standing


@dataclass(frozen=True)
class FairnessResult(StudyResult):
    """Win rates are over the races that had a winner. `timed_out` counts among the whole races.

    `biases` and `ratios` are by question: the worst slot's departure from its share, and each
    slot's rate as a multiple of it. With several fields, the figures stand in `fields` alone, and
    the counts, `verdicts`, `summary`, `sound` and `complete` cover them all.
    """

    seed: int
    races: int
    no_winner: int
    verdicts: Verdicts
    slots: tuple[SlotRate, ...] = ()
    teams: tuple[TeamRate, ...] = ()
    summary: str = ""
    sound: bool = True
    timed_out: int = 0
    bias: Estimate | None = None
    trend: Estimate | None = None
    groups: tuple[GroupRate, ...] = ()
    real_table: tuple[DepartureVerdict, ...] = ()
    durations: tuple[float, ...] = field(default=(), repr=False)
    rows: tuple[MarbleRow, ...] = field(default=(), repr=False)
    fields: tuple["FairnessResult", ...] = field(default=(), repr=False)
    complete: bool = True
    story: Story | None = None
    biases: Mapping[Question, Estimate] = field(default_factory=dict)
    ratios: Mapping[Question, tuple[Estimate, ...]] = field(default_factory=dict, repr=False)
    _: KW_ONLY
    source: InitVar[FieldRaces | Survey]

    def __post_init__(self, source: FieldRaces | Survey) -> None:
        self._source: FieldRaces | Survey
        object.__setattr__(self, "_source", source)

    @property
    def standing(self) -> str:
        """The overall verdict, or "not sound"."""
        return self.verdicts.overall if self.sound else "not sound"

    @property
    def fair(self) -> bool:
        """Whether the track is sound and fair, with every field and under every departure."""
        tried = (each for result in self.fields or [self] for each in result.real_table)
        held = all(each.sound and each.verdict == "fair" for each in tried)
        return self.complete and self.standing == "fair" and held

    @property
    def answer(self) -> str:
        """The whole verdict in one sentence."""
        return self.summary.partition("\n")[0]

    def blocks(self) -> list[Block]:
        if isinstance(self._source, Survey):
            return summary.survey_blocks(self._source.raced())
        return summary.field_blocks(self._source)

    def _heading(self) -> tuple[str, str]:
        source = self._source
        if isinstance(source, Survey):
            track, description = source.plans[0].track, summary.survey_description(source)
        else:
            track, description = source.batch.plan.track, summary.description(source.batch)
        return f"Is {summary.track_title(track)} fair?", description

    def _engine(self) -> Record:
        return self._source.raced_by or super()._engine()

    def _figures(self) -> list[Figure]:
        if isinstance(self._source, Survey):
            return []
        return race_figures(self._source.batch) + cause_figures(self._source.batch)

    def _record(self) -> Record:
        source = self._source
        plans = source.plans if isinstance(source, Survey) else [source.batch.plan]
        record = plans[0].record("fairness") | {
            "options": common_options([plan.options for plan in plans]),
            "engine": self._engine(),
            "complete": self.complete,
            "sound": self.sound,
            "verdicts": asdict(self.verdicts),
        }
        if isinstance(source, Survey):
            documents = [each.document() for each in self.fields]
            return record | {"summary": {"overall": self.answer}, "fields": documents}
        return record | self._field_record(source)

    def _field_record(self, raced: FieldRaces) -> Record:
        jury, tally = raced.batch.jury, raced.batch.tally
        rulings = {"slot": jury.ruling("win", "slot"), "team": jury.team_ruling()}
        rulings |= {q: ruling for q, ruling in jury.rulings().items() if q != "win"}
        keys = [*(terms.key for terms in QUESTIONS.values()), "team"]
        sentences = dict.fromkeys(keys) | {key: each.sentence for key, each in rulings.items()}
        sentences["slot"] = f"{summary.unsoundness(raced.batch)} {sentences['slot']}".lstrip()
        needed = {key: each.forecast and each.forecast.likely for key, each in rulings.items()}
        podium, last = (tally.counts[q].rates() for q in ("podium", "last"))
        retrials = zip(self.real_table, raced.retrials or (), strict=True)

        def team_rate(count: int) -> Record:
            return rate_record(rate_interval(count, tally.whole_decided, together=len(self.teams)))

        return {
            "races": self.races,
            "whole_races": tally.whole,
            "gave_up": raced.batch.gave_up,
            "summary": {"overall": self.answer, **sentences},
            "races_needed": dict.fromkeys(keys) | needed,
            "bias": estimate_record(self.bias),
            "biases": {question: asdict(bias) for question, bias in self.biases.items()},
            "slots": [
                asdict(each)
                | {"share": 1 / tally.marbles}
                | {"top_three": rate_record(podium[i]), "last": rate_record(last[i])}
                | {"stopped": int(tally.counts["stopped"].hits[i])}
                | {"ratios": {question: asdict(of[i]) for question, of in self.ratios.items()}}
                for i, each in enumerate(self.slots)
            ],
            "teams": [
                asdict(each)
                | {"top_three": team_rate(tally.team_podiums[each.team])}
                | {"last": team_rate(tally.team_last[each.team])}
                for each in self.teams
            ],
            "groups": {
                grain: {
                    "verdict": jury.verdict("win", grain),
                    "summary": jury.ruling("win", grain).sentence,
                    "groups": [
                        {k: v for k, v in asdict(each).items() if k not in ("grain", "verdict")}
                        for each in self.groups
                        if each.grain == grain
                    ],
                }
                for grain in list(jury.groupings)[1:]
            },
            "watch": {
                "closest": tally.closest and asdict(tally.closest),
                "longest": tally.longest and asdict(tally.longest),
                "timed_out": [asdict(race) for race in tally.time_outs],
            },
            "real_table": None
            if raced.retrials is None
            else [
                asdict(each)
                | {"set": again.departure.overrides, "bias": estimate_record(_bias(again.batch))}
                for each, again in retrials
            ],
        }


def fairness_result(batch: FairnessBatch) -> FairnessResult:
    """The result of one batch, from the races that it has run."""
    return _field_result(FieldRaces(batch.as_it_stands(), batch.finished))


def survey_result(survey: Survey) -> FairnessResult:
    """The result of every field that has raced."""
    results = tuple(map(_field_result, survey.raced()))
    if len(survey.plans) == 1:
        return results[0]
    unraced = [Verdicts("inconclusive", "inconclusive")] * (len(survey.plans) - len(results))
    return FairnessResult(
        seed=results[0].seed,
        races=survey.races,
        no_winner=sum(each.no_winner for each in results),
        verdicts=worst_verdicts([each.verdicts for each in results] + unraced),
        summary=summary.survey_answer(survey.raced()),
        sound=all(each.sound for each in results),
        timed_out=sum(each.timed_out for each in results),
        fields=results,
        complete=survey.complete,
        source=survey,
    )


def _field_result(raced: FieldRaces) -> FairnessResult:
    batch = raced.batch
    jury, tally = batch.jury, batch.tally
    by_slot = {question: jury.ruling(question, "slot") for question in jury.tests}
    biases = {question: jury.ruling(question, batch.plan.by).bias for question in jury.tests}
    return FairnessResult(
        seed=batch.plan.seed,
        races=tally.races,
        no_winner=tally.races - tally.decided,
        verdicts=jury.verdicts,
        slots=tuple(SlotRate(n, *_wins(c)) for n, c in enumerate(by_slot["win"].contenders, 1)),
        teams=tuple(TeamRate(c.label, c.share, *_wins(c)) for c in jury.team_ruling().contenders),
        summary="\n".join(summary.sentences(raced)),
        sound=tally.sound,
        timed_out=tally.timed_out,
        bias=biases["win"],
        trend=tally.trend.rise(),
        groups=tuple(
            GroupRate(grain, jury.verdict("win", grain), span[0] + 1, span.stop, c.share, *_wins(c))
            for grain, grouping in list(jury.groupings.items())[1:]
            for span, c in zip(grouping.spans, jury.ruling("win", grain).contenders, strict=True)
        ),
        real_table=tuple(
            DepartureVerdict(departure.name, b.tally.races, b.overall, b.tally.sound, standing)
            for departure, b, standing in raced.retrials or ()
        ),
        durations=tuple(batch.durations),
        rows=tuple(batch.rows),
        complete=raced.complete,
        story=tally.story.measured(),
        biases={question: bias for question, bias in biases.items() if bias},
        ratios={q: tuple(c.ratio for c in r.contenders) for q, r in by_slot.items() if r.bias},
        source=raced,
    )


def _wins(contender: Contender) -> tuple[int, float, float, float]:
    return contender.hits, contender.rate.value, contender.rate.low, contender.rate.high


def _bias(batch: FairnessBatch) -> Estimate | None:
    return batch.jury.ruling("win", batch.plan.by).bias
