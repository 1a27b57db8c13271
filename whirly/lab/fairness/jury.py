"""Every test that one field's races face, and the verdicts that they come to together."""

import math
from collections.abc import Sequence

from whirly.lab.fairness.groups import Grain, asked_for, groupings
from whirly.lab.fairness.plan import team_shares
from whirly.lab.fairness.power import chances_after
from whirly.lab.fairness.verdict import Ruling, Verdicts, worst
from whirly.lab.questions import PODIUM, QUESTIONS, Counts, Question
from whirly.lab.share_tests import (
    DEFAULT_TOLERANCE,
    BettingTest,
    FixedTest,
    SequentialTest,
    ShareTest,
    Verdict,
)
from whirly.lab.tally import RaceTally
from whirly.racing.field import Field

_ALIKE = (
    "shuffled loading gives every team the same chance of each slot. "
    "To test the order of loading, add --load listed."
)


class Jury:
    """Each question has a 95% of its own, so that asking more of them slows none.

    Wins are always tested, but count towards the overall verdict only if they are `judged`.
    """

    def __init__(
        self,
        field: Field,
        judged: Sequence[Question],
        tolerance: float = DEFAULT_TOLERANCE,
        by: Grain = "slot",
        *,
        sequential: bool = True,
    ) -> None:
        self._field, self._judged, self._by, self._races = field, judged, by, 0
        marbles, teams = len(field.entrants), team_shares(field)
        self.groupings = groupings(marbles, by)
        grouped = sum(len(each.spans) for each in self.groupings.values()) - marbles
        kind = SequentialTest if sequential else FixedTest

        def together(question: Question, grain: Grain) -> int:
            """Groups get half of the 5% that the intervals may miss by, if there are any."""
            singles = marbles + len(teams) * (question == "win")
            return (singles if grain == "slot" else grouped) * (2 if grouped else 1)

        def test(question: Question, grain: Grain) -> ShareTest:
            grouping, intervals = self.groupings[grain], together(question, grain)
            if question in ("win", "last"):
                return kind(grouping.shares, tolerance, intervals)
            most = PODIUM if question == "podium" else marbles
            return BettingTest(list(map(len, grouping.spans)), tolerance, intervals, most)

        self.team_test = kind(teams, tolerance, together("win", "slot"))
        self.tests = {
            question: {grain: test(question, grain) for grain in self.groupings}
            for question in QUESTIONS
            if question == "win" or question in judged
        }

    def look(self, tally: RaceTally) -> None:
        self._races = tally.races
        self.team_test.look(Counts.of(tally.team_wins.values()))
        for question, tests in self.tests.items():
            for grain, test in tests.items():
                counts = tally.counts[question]
                test.look(
                    counts if grain == "slot" else counts.grouped(self.groupings[grain].spans)
                )

    @property
    def judged(self) -> list[Question]:
        """A Thunderball that never stops a marble favours no slot, and holds up no verdict."""
        counted = [q for q in self._judged if q != "stopped" or self.tests[q]["slot"].trials]
        return counted or list(self._judged)

    @property
    def judges_teams(self) -> bool:
        """Shuffled loading gives every marble the same chance of each slot."""
        listed = self._field.load == "listed" and len(self.team_test.shares) > 1
        return listed and "win" in self._judged

    def verdict(self, question: Question, grain: Grain) -> Verdict:
        """A group outside its band holds a slot that is, and fair slots make fair groups."""
        tests = self.tests[question]
        if (own := tests[grain].verdict) != "inconclusive":
            return own
        if grain == "slot":
            return worst(test.verdict for test in tests.values())
        return "fair" if tests["slot"].verdict == "fair" else own

    def on(self, question: Question) -> Verdict:
        """The verdict on one question, at the grain that was asked for."""
        return worst(self.verdict(question, grain) for grain in asked_for(self._by))

    def at(self, grain: Grain) -> Verdict:
        """The verdict on every question, at one grain."""
        return worst(self.verdict(question, grain) for question in self.judged)

    @property
    def overall(self) -> Verdict:
        return worst([*map(self.on, self.judged), *[self.team_test.verdict] * self.judges_teams])

    @property
    def verdicts(self) -> Verdicts:
        others = {q: self.on(q) for q in self.judged if q != "win"}
        slot, team = self.verdict("win", "slot"), self.team_ruling().verdict
        return Verdicts(slot, team, **others, overall=self.overall)

    def chances_after(self, growth: float, questions: Sequence[Question]) -> tuple[float, float]:
        """The chances that all their open verdicts end as `fair`, and that any ends as `biased`."""
        tests = [
            self.tests[question][grain]
            for question in questions
            for grain in asked_for(self._by)
            if self.verdict(question, grain) == "inconclusive"
        ]
        chances = [chances_after(test, growth) if test.trials else (0, 0) for test in tests]
        return math.prod(each[0] for each in chances), 1 - math.prod(
            1 - each[1] for each in chances
        )

    def ruling(self, question: Question, grain: Grain) -> Ruling:
        test, verdict, proof = self.tests[question][grain], self.verdict(question, grain), ""
        if verdict == "fair" != test.verdict:
            proof = "so is every slot."
        elif verdict != test.verdict:
            shown = next(g for g, each in self.tests[question].items() if each.verdict == verdict)
            proof = self.ruling(question, shown).reason
        labels = self.groupings[grain].labels
        return Ruling(question, grain, verdict, labels, test, self._races, proof)

    def team_ruling(self) -> Ruling:
        test, teams = self.team_test, list(self._field.teams)
        if test.trials and (self._field.load == "shuffled" or len(teams) == 1):
            proof = _ALIKE if len(teams) > 1 else "there is only one team."
            return Ruling("win", "team", "fair", teams, test, self._races, proof)
        return Ruling("win", "team", test.verdict, teams, test, self._races)

    def rulings(self) -> dict[Question, Ruling]:
        """For each question that is judged, the ruling that gave its verdict."""
        return {
            q: self.ruling(
                q, next(g for g in asked_for(self._by) if self.verdict(q, g) == self.on(q))
            )
            for q in self.judged
        }
