"""What a batch of games comes to."""

import math

from whirly.lab.balance.metrics import Estimates, Measure, Topic
from whirly.lab.balance.plan import GameJob, Played
from whirly.lab.intervals import Estimate, Sample, rate_intervals, worst_departure
from whirly.lab.report.blocks import Answer
from whirly.lab.share_tests import DEFAULT_TOLERANCE
from whirly.lab.wording import percent
from whirly.words import plural


class BalanceTally:
    """Add games in order, and the figures do not depend on where they were played."""

    def __init__(self, job: GameJob) -> None:
        self.job = job
        self.games = 0
        self.shared_wins = 0
        self.winning_scores = Sample()
        self._seat_wins = [0.0] * len(job.players)
        self._player_wins = [0.0] * len(job.players)
        self._figures = {
            topic.key: {measure.key: measure.figure() for measure in topic.measures}
            for topic in job.metrics.topics
        }

    def add(self, played: Played) -> None:
        self.games += 1
        self.shared_wins += max(played.wins) < 1
        self.winning_scores.add(max(played.scores))
        for seat, (entry, win) in enumerate(zip(played.entries, played.wins, strict=True)):
            self._seat_wins[seat] += win
            self._player_wins[entry] += win
        for topic, pairs in played.observation.pairs.items():
            for key, pair in pairs.items():
                self._figures[topic][key].add(pair)

    @property
    def fair_share(self) -> float:
        return 1 / len(self.job.players)

    def seat_rates(self) -> list[Estimate]:
        """Splitting a win only lowers the variance, so the binomial intervals stay safe."""
        return rate_intervals(self._seat_wins, self.games)

    def player_rates(self) -> list[Estimate]:
        return rate_intervals(self._player_wins, self.games)

    def estimates(self, topic: Topic) -> Estimates:
        figures = self._figures[topic.key]
        return {m.key: _within_bounds(figures[m.key].estimate(), m) for m in topic.measures}

    def setting(self) -> str:
        """What was played, in words."""
        game = self.job.game
        words = [plural(self.games, "game"), f"{len(self.job.players)} players"]
        chosen = (name for name, is_on in game.options().items() if is_on)
        words += ["races by lot" if name == "quick" else name.replace("_", " ") for name in chosen]
        if track := game.components().get("track"):
            words.append(f"on {track['name']}")
        return ", ".join([*words, f"seed {self.job.seed}"])

    def verdicts(self) -> list[Answer]:
        seats = len(self.job.players)
        topics = self.job.metrics.topics
        judged = [topic.judge(self.estimates(topic), seats) for topic in topics if topic.judge]
        return [self._judge_seats(), *judged]

    def _judge_seats(self) -> Answer:
        rates = self.seat_rates()
        worst = worst_departure(rates, self.fair_share)
        best, last = (pick(range(len(rates)), key=lambda s: rates[s].value) for pick in (max, min))
        if worst.low > 0:
            ends = (f"seat {s + 1} wins {percent(rates[s].value)}" for s in (best, last))
            reason = f"Against a fair share of {percent(self.fair_share)}, {' and '.join(ends)}."
            return Answer("The seat matters.", "bad", [reason])
        if worst.high <= DEFAULT_TOLERANCE:
            band = f"{DEFAULT_TOLERANCE:.0%} of that share"
            reason = f"Every seat wins its fair share, give or take {band}."
            return Answer("The seats are even.", "good", [reason])
        widest = math.ceil(1000 * worst.high * self.fair_share) / 10
        reason = (
            f"One might still be up to {widest:g} percentage points off its fair share."
            " More games would narrow that."
        )
        return Answer("No seat has a clear edge.", "unsure", [reason])


def _within_bounds(estimate: Estimate | None, measure: Measure) -> Estimate | None:
    if estimate is None:
        return None
    low, high = measure.bounds
    return Estimate(estimate.value, max(estimate.low, low), min(estimate.high, high))
