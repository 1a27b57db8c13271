"""What a batch found. The summary, the JSON document and the report all read it from here."""

from dataclasses import dataclass

from whirly.lab.fairness.counts import PODIUM, FairnessTally, NotableRace
from whirly.lab.fairness.effects import Effect, measure_effect
from whirly.lab.fairness.plan import FairnessPlan, fair_shares
from whirly.lab.fairness.verdict import Judge, Ruling
from whirly.lab.intervals import Estimate, rate_interval
from whirly.lab.wording import percent


@dataclass(frozen=True)
class Placings:
    """One slot's or team's rates, over the races with a winner. `last` is the last marble out."""

    top_three: Estimate
    last: Estimate


class Findings:
    def __init__(self, plan: FairnessPlan, tally: FairnessTally) -> None:
        self.plan, self.tally = plan, tally
        slot_shares, team_shares = fair_shares(plan.field)
        slots, teams = range(1, tally.marbles + 1), plan.field.teams
        judge = Judge(tally.races, tally.decided, plan.tolerance, len(slots) + len(teams))
        self.slot = judge.rule("slot", [f"slot {n}" for n in slots], tally.slot_wins, slot_shares)
        self.team = judge.rule("team", list(teams), list(tally.team_wins.values()), team_shares)
        self.slot_placings = self._placings(
            [(sum(tally.places[n - 1][:PODIUM]), tally.slot_last[n]) for n in slots]
        )
        self.team_placings = self._placings(
            [(tally.team_podiums[team], tally.team_last[team]) for team in teams]
        )
        self.effects: list[Effect] = [
            measure_effect(tally, "mass"),
            measure_effect(tally, "radius"),
        ]

    @property
    def rulings(self) -> tuple[Ruling, Ruling]:
        return self.slot, self.team

    @property
    def fair(self) -> bool:
        return self.slot.verdict == self.team.verdict == "fair"

    @property
    def complete(self) -> bool:
        return self.tally.races == self.plan.races

    def cause(self, ruling: Ruling) -> str:
        """What lies behind a verdict, as far as the batch shows. It may be empty."""
        return self._slot_cause() if ruling is self.slot else self._team_cause()

    def races_to_watch(self) -> list[tuple[str, NotableRace]]:
        closest, longest = self.tally.closest, self.tally.longest
        races = []
        if closest:
            races.append((f"Closest finish, by {1000 * closest.seconds:.1f} ms", closest))
        if longest:
            races.append((f"Longest race, {longest.seconds:.1f} s", longest))
        return races + [("Timed out", race) for race in self.tally.time_outs]

    def _placings(self, counts: list[tuple[int, int]]) -> list[Placings]:
        decided, together = self.tally.decided, len(counts)
        return [
            Placings(*(rate_interval(hits, decided, together=together) for hits in pair))
            for pair in counts
        ]

    def _slot_cause(self) -> str:
        tally = self.tally
        if self.slot.verdict != "biased":
            return ""
        causes = []
        if self.plan.track.launcher.kind == "cup":
            half = tally.marbles // 2
            front, back = sum(tally.slot_wins[:half]), sum(tally.slot_wins[-half:])
            causes.append(
                f"The front half of the cup wins {percent(front / tally.decided)} of the races, "
                f"and the back half {percent(back / tally.decided)}"
                f"{', leaving out the middle slot' if tally.marbles % 2 else ''}."
            )
        if tally.early_drops:
            causes.append(
                f"In {percent(tally.early_drops / tally.races)} of the races, "
                "a marble drops in before it has made a lap."
            )
        return " ".join(causes)

    def _team_cause(self) -> str:
        if len(self.plan.field.teams) == 1:
            return "There is only one team."
        if self.plan.field.load == "shuffled":
            return (
                "Shuffled loading gives every team the same chance of each slot, so this says "
                "nothing about the track; --load listed tests the order of loading."
            )
        if self.team.verdict == "biased":
            return "Loaded in the order listed, each team keeps the same slots, with their luck."
        return ""
