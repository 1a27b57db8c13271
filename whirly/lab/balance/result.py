"""What a batch of board games comes to."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import InitVar, asdict, dataclass, field, replace
from functools import partial
from itertools import zip_longest

from whirly.formats.records import Record
from whirly.games.rule_files import RuleChange, rule_changes, rule_text
from whirly.lab.balance.differences import PLAYERS, SEATS, Differences, is_clear
from whirly.lab.balance.metrics import Estimates
from whirly.lab.balance.plan import BLIND_LEVELS, SIDES, BalancePlan
from whirly.lab.balance.tally import BalanceTally
from whirly.lab.balance.topic_tables import TopicTable, topic_tables
from whirly.lab.report.blocks import (
    Abridged,
    Answer,
    Block,
    Chart,
    Columns,
    Section,
    Sentence,
    Table,
)
from whirly.lab.report.charts import histogram
from whirly.lab.report.result import StudyResult
from whirly.racing.build import new_record
from whirly.words import listed, plural

_METHOD = (
    "The intervals in each table of wins hold together, by Clopper–Pearson with Bonferroni's "
    "correction. The others hold one at a time, and treat each game as one observation."
)
_METHOD_OF_DIFFERENCES = (
    " A difference is Tested less Against, from games with the same seed and seating. The "
    "intervals of all the differences hold together, and ◆ marks those that exclude zero."
)
_LONGEST_RULE = 24


@dataclass(frozen=True)
class SeatRate:
    seat: int
    rate: float
    low: float
    high: float


@dataclass(frozen=True)
class PlayerRate:
    player: str
    rate: float
    low: float
    high: float


@dataclass(frozen=True)
class RulesFigures:
    """What one set of rules came to. `figures` is by topic, then by key, as in the record."""

    house_rules: tuple[RuleChange, ...]
    shared_wins: int
    seats: tuple[SeatRate, ...]
    players: tuple[PlayerRate, ...]
    figures: Mapping[str, Estimates]

    def _side_record(self) -> Record:
        return {
            "house_rules": [
                {"key": change.key, "value": change.after, "box": change.before}
                for change in self.house_rules
            ],
            "shared_wins": self.shared_wins,
            SEATS: list(map(asdict, self.seats)),
            PLAYERS: list(map(asdict, self.players)),
            **_topics_record(self.figures),
        }


@dataclass(frozen=True)
class BalanceResult(RulesFigures, StudyResult):
    """`differences` are these figures less those of `against`, keyed as `figures` is.

    They have two more topics, `seats` and `players`, whose keys are "1", "2" and so on.
    """

    seed: int
    games: int
    against: RulesFigures | None
    differences: Mapping[str, Estimates] | None
    notes: tuple[str, ...]
    summary: str = field(init=False)
    # What the report is drawn from. These are not fields, so they stay out of `asdict`.
    plan: InitVar[BalancePlan]
    tallies: InitVar[Sequence[BalanceTally]]
    tables: InitVar[Sequence[TopicTable]]

    def __post_init__(
        self, plan: BalancePlan, tallies: Sequence[BalanceTally], tables: Sequence[TopicTable]
    ) -> None:
        self._plan: BalancePlan
        self._tallies: Sequence[BalanceTally]
        self._tables: Sequence[TopicTable]
        vars(self).update(_plan=plan, _tallies=tallies, _tables=tables)
        lines = (" ".join([each.headline, *each.details]) for each in self._answers())
        vars(self).update(summary="\n".join(lines))

    @property
    def interrupted(self) -> bool:
        return self.games < self._plan.games

    def blocks(self) -> list[Block]:
        names = SIDES if self.against else ("",)
        scores = {name: t.winning_scores for name, t in zip(names, self._tallies, strict=True)}
        shared = f"The win was shared in {plural(self.shared_wins, 'game')}, and is split evenly. "
        method = shared * bool(self.shared_wins) + _METHOD
        ending: list[Block] = [
            Chart(partial(histogram, scores, x_label="winning score", unit="games")),
            Sentence(method + _METHOD_OF_DIFFERENCES * bool(self.against), note=True),
        ]
        return [
            Columns(self._answers()),
            Section("Rules that differ from the box", [self._rules_table()]),
            *map(self._topic_section, self._tables),
            *(Sentence(f"* {note}", note=True) for note in self.notes[-1:]),
            Abridged(Section("Winning scores", ending)),
        ]

    def _topic_section(self, table: TopicTable) -> Section:
        """A star marks the figures that the notes on bonuses apply to."""
        topic, chart = table.topic, Chart(partial(table.chart, self._tallies[0].fair_share))
        shown: list[Block] = [chart, table.table()]
        return Section(
            topic.title + " *" * (topic.on_bonuses and bool(self.notes)),
            [Sentence(topic.note, note=True), *(shown if self.against else [Columns(shown)])],
        )

    def _rules_table(self) -> Table:
        """A long value, such as the faces of the dice, runs on down its column."""
        sides = [{c.key: c for c in job.game.house_rules()} for job in self._plan.jobs]
        box = {key: change.before for side in sides for key, change in side.items()}
        rows: list[Sequence[str]] = []
        for key, usual in box.items():
            values = *(side[key].after if key in side else usual for side in sides), usual
            columns = (textwrap.wrap(rule_text(value), _LONGEST_RULE) for value in values)
            rows += zip_longest([key], *columns, fillvalue="")
        headings = ["Rule", *(SIDES if self.against else ["Played"]), "In the box"]
        return Table(headings, rows, prose=True)

    def _answers(self) -> list[Answer]:
        own = self._tallies[0].verdicts()
        if not self.against:
            return own
        tested = (replace(each, details=[f"{each.details[0]} (Tested rules.)"]) for each in own)
        return [self._judge_differences(), *tested]

    def _judge_differences(self) -> Answer:
        tested, other = (job.game.components()["rules"] for job in self._plan.jobs)
        if not rule_changes(other, tested):
            reason = "So each pair is one game played twice. Change a rule on one side."
            return Answer("The two sets of rules are the same.", "unsure", [reason])
        clear = [
            table.topic.title
            for table in self._tables
            for difference in (table.differences or {}).values()
            if is_clear(difference)
        ]
        if not clear:
            reason = "Every difference could be chance. More games would narrow the intervals."
            return Answer("No clear difference.", "unsure", [reason])
        topics = listed(dict.fromkeys(f"“{title}”" for title in clear))
        headline = f"The rules change {plural(len(clear), 'figure')}."
        return Answer(headline, "good", [f"Look for ◆ under {topics}."])

    def _heading(self) -> tuple[str, str]:
        title = self._plan.jobs[0].game.title
        twice = " Each game was played under both sets of rules." * bool(self.against)
        cut = f" Interrupted before all {self._plan.games:,} were played." * self.interrupted
        setting = self._tallies[0].setting()
        return f"Balance of {title}", f"{title}: {setting}. Intervals are 95%.{twice}{cut}"

    def _record(self) -> Record:
        job = self._plan.jobs[0]
        options = {"game": job.game.kind, "players": job.players, "games": self._plan.games}
        record = new_record(
            "balance",
            seed=job.seed,
            options=options | job.game.options(),
            **job.game.components(),
            games=self.games,
            interrupted=self.interrupted,
            notes=list(self.notes),
            **self._side_record(),
        )
        if self.against and self.differences:
            rules = self._plan.jobs[1].game.components()["rules"]
            record["against"] = {"rules": rules, **self.against._side_record()}
            topics = _topics_record(self.differences)
            seats, players = topics[SEATS].items(), topics[PLAYERS].values()
            record["differences"] = topics | {
                SEATS: [{"seat": int(seat), **each} for seat, each in seats],
                PLAYERS: [{"player": p, **e} for p, e in zip(job.players, players, strict=True)],
            }
        return record


def balance_result(
    plan: BalancePlan, tallies: Sequence[BalanceTally], differences: Differences | None
) -> BalanceResult:
    """`tallies` has one for each set of rules, the tested ones first."""
    (tested, *others), tables = map(_rules_figures, tallies), topic_tables(tallies, differences)
    return BalanceResult(
        **vars(tested),
        seed=plan.jobs[0].seed,
        games=tallies[0].games,
        against=others[0] if others else None,
        differences={t.topic.key: t.differences or {} for t in tables} if others else None,
        notes=tuple(_notes_on_bonuses(plan)),
        plan=plan,
        tallies=tallies,
        tables=tables,
    )


def _rules_figures(tally: BalanceTally) -> RulesFigures:
    job = tally.job
    return RulesFigures(
        house_rules=job.game.house_rules(),
        shared_wins=tally.shared_wins,
        seats=tuple(
            SeatRate(seat, rate.value, rate.low, rate.high)
            for seat, rate in enumerate(tally.seat_rates(), 1)
        ),
        players=tuple(
            PlayerRate(player, rate.value, rate.low, rate.high)
            for player, rate in zip(job.players, tally.player_rates(), strict=True)
        ),
        figures={topic.key: tally.estimates(topic) for topic in job.metrics.topics},
    )


def _notes_on_bonuses(plan: BalancePlan) -> Iterator[str]:
    job = plan.jobs[0]
    if warning := plan.unheeded_bonuses:
        yield warning
    levels = [level for level in BLIND_LEVELS if any(s.level == level for s in job.seats)]
    if levels and any(topic.on_bonuses for topic in job.metrics.topics):
        yield (
            f"The {listed(levels)} bots ignore bonuses, so these figures do not show what players"
            " who chase them would do. Expert bots adapt."
        )


def _topics_record(topics: Mapping[str, Estimates]) -> Record:
    unknown = dict.fromkeys(("value", "low", "high"))
    return {
        topic: {key: asdict(each) if each else unknown for key, each in estimates.items()}
        for topic, estimates in topics.items()
    }
