"""A batch's figures as tables and sentences, the same in a terminal, a report and a program."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from whirly.games.rule_files import rule_changes, rule_text
from whirly.lab.balance.differences import PLAYERS, SEATS, Differences, is_clear
from whirly.lab.balance.job import BalancePlan, Played
from whirly.lab.balance.metrics import Estimates, Finding, Measure, Topic
from whirly.lab.balance.tally import BalanceTally
from whirly.lab.intervals import Estimate
from whirly.lab.wording import Grid, interval
from whirly.words import listed, plural

SIDES = ("Tested", "Against")
_BONUS_KEYS = ("cactus_bonus", "lava_lamp_bonus", "food_bonus")
_BLIND_LEVELS = ("random", "casual")


class FigureTable(NamedTuple):
    """One topic: `sides` has its estimates under each set of rules."""

    topic: Topic
    sides: Sequence[Estimates]
    differences: Estimates | None

    def grid(self) -> Grid:
        if self.differences is None:
            rows = [[m.label, interval(self.sides[0][m.key], m.spec)] for m in self.topic.measures]
            return Grid(["", "Estimate (95% interval)"], rows)
        rows = [
            [
                measure.label,
                *(interval(side.get(measure.key), measure.spec) for side in self.sides),
                _difference(self.differences.get(measure.key), measure),
            ]
            for measure in self.topic.measures
        ]
        return Grid(["", *SIDES, "Difference"], rows)


class BalanceSummary:
    """Add games in order. `tallies` has one for each set of rules, the tested ones first."""

    def __init__(self, plan: BalancePlan) -> None:
        self.plan = plan
        self.tallies = [BalanceTally(job) for job in plan.jobs]
        self.tested = self.tallies[0]
        self.differences = Differences(*plan.jobs) if len(plan.jobs) > 1 else None

    def add(self, played: Sequence[Played]) -> None:
        for tally, game in zip(self.tallies, played, strict=True):
            tally.add(game)
        if self.differences:
            self.differences.add(*played)

    @property
    def interrupted(self) -> bool:
        return self.tested.games < self.plan.games

    def tables(self) -> list[FigureTable]:
        """Wins by seat and by player, then the game's own topics."""
        job = self.tested.job
        seats = [f"Seat {number}" for number in range(1, len(job.seats) + 1)]
        tables = [
            self._wins(
                SEATS,
                "Wins by seat",
                "The players rotate, so this is the effect of the seat alone.",
                seats,
                [tally.seat_rates() for tally in self.tallies],
            ),
            self._wins(
                PLAYERS,
                "Wins by player",
                "Each takes every seat, so this is the effect of how they play.",
                [seat.name for seat in job.seats],
                [tally.player_rates() for tally in self.tallies],
            ),
        ]
        for topics in zip(*(each.metrics.topics for each in self.plan.jobs), strict=True):
            sides = [tally.estimates(t) for tally, t in zip(self.tallies, topics, strict=True)]
            # One set of rules may have kinds of card or bear that the other lacks.
            measures = {measure.key: measure for topic in topics for measure in topic.measures}
            drawn = dict.fromkeys(key for topic in topics for key in topic.drawn)
            topic = topics[0]._replace(measures=tuple(measures.values()), drawn=tuple(drawn))
            tables.append(self._table(topic, sides))
        return tables

    def rules_grid(self) -> Grid:
        """Every rule that differs from the box on either side. It has no rows if none does."""
        sides = [{c.key: c for c in job.game.house_rules()} for job in self.plan.jobs]
        box = {key: change.before for side in sides for key, change in side.items()}
        rows = [
            [key, *map(rule_text, (*(s[key].after if key in s else usual for s in sides), usual))]
            for key, usual in box.items()
        ]
        return Grid(["Rule", *(SIDES if self.differences else ["Played"]), "In the box"], rows)

    def verdicts(self) -> list[Finding]:
        own, compared = self.tested.verdicts(), self._judge_differences()
        if compared is None:
            return own
        return [compared, *(f._replace(reason=f"{f.reason} (Tested rules.)") for f in own)]

    def bonus_note(self) -> str | None:
        """What must be said beside every figure that hangs on the bonuses."""
        job = self.tested.job
        if not any(topic.on_bonuses for topic in job.metrics.topics):
            return None
        levels = [level for level in _BLIND_LEVELS if any(s.level == level for s in job.seats)]
        if not levels:
            return None
        return (
            f"The {listed(levels)} bots ignore bonuses, so these figures do not show what players"
            " who chase them would do. Expert bots adapt."
        )

    def lines(self) -> Iterator[str]:
        return (f"{finding.headline}. {finding.reason}" for finding in self.verdicts())

    def _wins(
        self, key: str, title: str, note: str, labels: list[str], sides: list[list[Estimate]]
    ) -> FigureTable:
        measures = tuple(Measure(str(n), label, spec=".1%") for n, label in enumerate(labels, 1))
        keys = tuple(measure.key for measure in measures)
        topic = Topic(key, title, note, measures, keys, "win rate")
        return self._table(topic, [dict(zip(keys, rates, strict=True)) for rates in sides])

    def _table(self, topic: Topic, sides: Sequence[Estimates]) -> FigureTable:
        differences = self.differences.estimates(topic.key) if self.differences else None
        return FigureTable(topic, sides, differences)

    def _judge_differences(self) -> Finding | None:
        if not self.differences:
            return None
        tested, other = (job.game.components()["rules"] for job in self.plan.jobs)
        if not rule_changes(other, tested):
            reason = "So each pair is one game played twice. Change a rule on one side."
            return Finding("unsure", "The two sets of rules are the same", reason)
        clear = [
            table.topic.title
            for table in self.tables()
            for difference in (table.differences or {}).values()
            if is_clear(difference)
        ]
        if not clear:
            reason = "Every difference could be chance. More games would narrow the intervals."
            return Finding("unsure", "No clear difference", reason)
        topics = listed(dict.fromkeys(f"“{title}”" for title in clear))
        headline = f"The rules change {plural(len(clear), 'figure')}"
        return Finding("good", headline, f"Look for ◆ under {topics}.")


def unheeded_bonuses(plan: BalancePlan) -> str | None:
    """A warning, if a bonus has been changed and no seat can respond to that."""
    changed = {change.key for job in plan.jobs for change in job.game.house_rules()}
    keys = [key for key in _BONUS_KEYS if key in changed]
    if not keys or any(seat.level not in _BLIND_LEVELS for seat in plan.jobs[0].seats):
        return None
    return (
        f"these bots ignore bonuses, so changing {listed(keys)} changes their scores but not their"
        " play; seat bot:expert, which adapts"
    )


def _difference(difference: Estimate | None, measure: Measure) -> str:
    return "◆ " * is_clear(difference) + interval(difference, "+" + measure.spec.lstrip("+"))
