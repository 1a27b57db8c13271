"""What a batch found. The summary, the JSON document and the report all read it from here."""

from dataclasses import dataclass
from functools import cached_property

from whirly.lab.fairness.batch import FairnessBatch
from whirly.lab.fairness.counts import PODIUM, NotableRace
from whirly.lab.fairness.effects import Effect, measure_effect
from whirly.lab.fairness.groups import Grain, asked_for
from whirly.lab.fairness.openings import Explanation
from whirly.lab.fairness.verdict import Ruling, contenders_of, rule
from whirly.lab.intervals import Estimate, rate_interval
from whirly.lab.tally import laps_matter
from whirly.lab.wording import percent
from whirly.words import plural

_ALIKE = (
    "shuffled loading gives every team the same chance of each slot. "
    "To test the order of loading, add --load listed."
)


@dataclass(frozen=True)
class Placings:
    """One slot's or team's rates, over the whole races with a winner. `last` is the last out."""

    top_three: Estimate
    last: Estimate


class Findings:
    def __init__(self, batch: FairnessBatch) -> None:
        batch = batch.as_it_stands()
        self.batch, self.plan, self.tally = batch, batch.plan, batch.tally
        self.complete = batch.finished
        tally = self.tally
        self.groups = {grain: self._group_ruling(grain) for grain in batch.groupings}
        self.slot, self.team = self._slot_ruling(), self._team_ruling()
        self.slot_placings = self._placings(
            [(sum(row[:PODIUM]), tally.slot_last[n]) for n, row in enumerate(tally.places, 1)]
        )
        self.team_placings = self._placings(
            [(tally.team_podiums[team], tally.team_last[team]) for team in tally.team_wins]
        )
        self.effects: list[Effect] = [
            measure_effect(tally, "mass"),
            measure_effect(tally, "radius"),
        ]

    @property
    def rulings(self) -> tuple[Ruling, Ruling]:
        return self.slot, self.team

    @property
    def asked(self) -> list[Ruling]:
        """The rulings on the slots at the grain that was asked for."""
        return [self.groups.get(grain, self.slot) for grain in asked_for(self.plan.by)]

    @property
    def shows_teams(self) -> bool:
        """Teams that are fair by symmetry need one line, and no table."""
        return not self.batch.teams_are_alike

    @property
    def standing(self) -> str:
        """The worst of the verdicts that were asked for, unless the track is not sound."""
        return self.batch.overall if self.tally.sound else "not sound"

    @property
    def fair(self) -> bool:
        return self.standing == "fair"

    @property
    def bias(self) -> Estimate | None:
        """The worst slot's, or group's, departure from its share."""
        return self.batch.tests[self.plan.by].bias() if self.tally.decided else None

    @property
    def unsoundness(self) -> str:
        """Empty for a sound track."""
        tally = self.tally
        if tally.sound:
            return ""
        return (
            f"{tally.timed_out:,} of {plural(tally.whole, 'whole race')} "
            f"({percent(tally.timed_out / tally.whole)}) timed out after "
            f"{self.plan.track.time_limit:g} s, where a sound track has at most 1 in 100. "
            "Watch one to see where marbles stick, or raise time_limit if they are only slow."
        )

    def caveated(self, sentence: str) -> str:
        """Nobody should read a verdict on a track that times out without learning that first."""
        return sentence if self.tally.sound else f"Not sound: {self.unsoundness} {sentence}"

    @cached_property
    def explanation(self) -> Explanation | None:
        return self.batch.openings.explain()

    def cause(self, ruling: Ruling) -> str:
        """What lies behind a verdict, as far as the batch shows. It may be empty."""
        if ruling.verdict != "biased":
            return ""
        if ruling is self.team:
            return "Loaded in the order listed, each team keeps the same slots, with their luck."
        return self._slot_cause() if ruling is self.slot else ""

    def races_to_watch(self) -> list[tuple[str, NotableRace]]:
        closest, longest = self.tally.closest, self.tally.longest
        races = []
        if closest:
            races.append((f"Closest finish, by {1000 * closest.seconds:.1f} ms", closest))
        if longest:
            races.append((f"Longest race, {longest.seconds:.1f} s", longest))
        return races + [("Timed out", race) for race in self.tally.time_outs]

    def _group_ruling(self, grain: Grain) -> Ruling:
        test, labels = self.batch.tests[grain], self.batch.groupings[grain].labels
        if self.batch.verdict(grain) == test.verdict:
            return rule(grain, labels, test, self.tally.races)
        return Ruling(grain, "fair", contenders_of(test, labels), "so is every slot.")

    def _slot_ruling(self) -> Ruling:
        test = self.batch.tests["slot"]
        labels = [f"slot {n}" for n in range(1, self.tally.marbles + 1)]
        if self.batch.verdict("slot") == test.verdict:
            return rule("slot", labels, test, self.tally.races)
        proof = next(each for each in self.groups.values() if each.verdict == "biased")
        return Ruling("slot", "biased", contenders_of(test, labels), proof.reason)

    def _team_ruling(self) -> Ruling:
        test, teams = self.batch.team_test, list(self.tally.team_wins)
        if not (self.batch.teams_are_alike and self.tally.decided):
            return rule("team", teams, test, self.tally.races)
        reason = _ALIKE if len(teams) > 1 else "there is only one team."
        return Ruling("team", "fair", contenders_of(test, teams), reason)

    def _placings(self, counts: list[tuple[int, int]]) -> list[Placings]:
        decided, together = self.tally.whole_decided, len(counts)
        return [
            Placings(*(rate_interval(hits, decided, together=together) for hits in pair))
            for pair in counts
        ]

    def _slot_cause(self) -> str:
        tally, causes = self.tally, []
        if self.plan.track.launcher.kind == "cup":
            half = tally.marbles // 2
            front, back = sum(tally.slot_wins[:half]), sum(tally.slot_wins[-half:])
            causes.append(
                f"The front half of the cup wins {percent(front / tally.decided)} of the races, "
                f"and the back half {percent(back / tally.decided)}"
                f"{', leaving out the middle slot' if tally.marbles % 2 else ''}."
            )
        if tally.early_drops and laps_matter(self.plan.track):
            causes.append(
                f"In {percent(tally.early_drops / tally.whole)} of the races, "
                "a marble drops in before it has made a lap."
            )
        return " ".join(causes)
