"""The blocks of a race, a trace, odds, a draw, a season, a game or a checked record."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from whirly.events.api import DrawResult, SeasonResult
from whirly.games.game import GameResult
from whirly.lab.report import blocks as b
from whirly.lab.report import charts
from whirly.lab.report.result import Report
from whirly.lab.wording import NO_VALUE, sentence_case
from whirly.racing.odds import OddsResult
from whirly.racing.result import RaceResult
from whirly.racing.trace import TraceResult
from whirly.store.verification import Verification
from whirly.words import listed, ordinal, plural

_VERIFIED: dict[str, tuple[str, b.Tone]] = {
    "holds": ("The record holds.", "good"),
    "changed": ("The record has been changed.", "bad"),
    "unknown": ("This build cannot check the record.", "unsure"),
}
_MOST_NAMED_PATHS = 4


@dataclass(frozen=True)
class _View(Report):
    title: str
    subtitle: str
    shown: Sequence[b.Block]

    def _heading(self) -> tuple[str, str]:
        return self.title, self.subtitle

    def blocks(self) -> list[b.Block]:
        return list(self.shown)


def outcome_view(result: object) -> Report:
    match result:
        case RaceResult():
            about = f"{plural(len(result.marbles), 'marble')}, seed {result.seed}"
            return _View("A race", about, [_winner(result), b.Section("", [_places(result)])])
        case TraceResult():
            race = outcome_view(result.race)
            stages = [int(stage) for stage in np.unique(result.stage) if stage]
            paths = [b.Chart(partial(_paths, result, stage), f"Stage {stage}") for stage in stages]
            section = b.Section("Where the marbles went", [b.Columns(paths)])
            return _View(*race._heading(), [*race.blocks(), section])
        case OddsResult():
            race = outcome_view(result.race)
            section = b.Section("Each marble's chance", [b.Chart(partial(_chances, result))])
            return _View(*race._heading(), [*race.blocks(), section])
        case DrawResult():
            about = f"{plural(result.entries, 'ticket')}, seed {result.seed}"
            rows = [[ordinal(place), name] for place, name in enumerate(result.winners, 1)]
            answer = b.Answer(f"Drawn: {listed(result.winners)}.", "good")
            table = b.Table(["", "winner"], rows * (len(rows) > 1), prose=True)
            fingerprint = b.Sentence(f"Fingerprint {result.fingerprint}", note=True)
            return _View("A draw", about, [answer, b.Section("", [table, fingerprint])])
        case SeasonResult():
            about = f"{plural(len(result.races), 'race')}, seed {result.seed}"
            rows = [[f"{s.place}. {s.name}", str(s.points), str(s.wins)] for s in result.standings]
            answer = b.Answer(f"The champion is {result.standings[0].name}.", "good")
            standings = b.Section("", [b.Table(["", "points", "wins"], rows)])
            return _View("A season", about, [answer, standings])
        case GameResult():
            seats = [f"{name} (seat {seat})" for seat, name in enumerate(result.players, 1)]
            answer = b.Answer(
                f"Won by {listed(seats[seat - 1] for seat in result.winners)}.", "good"
            )
            scores = b.Table(["", "score"], list(zip(seats, map(str, result.scores), strict=True)))
            return _View("A game", f"Seed {result.seed}", [answer, b.Section("", [scores])])
        case Verification():
            answer = b.Answer(*_VERIFIED[result.outcome], [sentence_case(result.reason)])
            return _View("Does the record hold?", "", [answer])
    raise TypeError(f"no view of a {type(result).__name__}")


def _winner(race: RaceResult) -> b.Answer:
    if (first := race.marbles[0]).time is None:
        return b.Answer("No marble finished.", "unsure")
    return b.Answer(f"Won by {first.name}, from slot {first.slot}, in {first.time:.2f} s.", "good")


def _places(race: RaceResult) -> b.Table:
    rows = [
        [
            marble.name,
            ordinal(marble.place) if marble.place else marble.outcome.replace("_", " "),
            str(marble.slot),
            NO_VALUE if marble.time is None else f"{marble.time:.3f} s",
        ]
        for marble in race.marbles
    ]
    return b.Table(["marble", "place", "slot", "time"], rows)


def _paths(trace: TraceResult, stage: int) -> str:
    """The first few marbles to finish are in colour, above the rest."""
    first = [marble.name for marble in trace.race.marbles[:_MOST_NAMED_PATHS] if marble.place]
    with charts.chart(charts.HALF * (2 if trace.stage.max() == 1 else 1), charts.HALF) as drawn:
        x, y = (np.where(trace.stage == stage, axis, np.nan) for axis in (trace.x, trace.y))
        drawn.axes.plot(x, y, color=charts.RULE, linewidth=0.5)
        for place, name in enumerate(first, 1):
            ball = trace.names.index(name)
            drawn.axes.plot(x[:, ball], y[:, ball], lw=0.8, label=ordinal(place), zorder=9 - place)
        drawn.axes.set(aspect="equal", xlabel="mm")
        drawn.axes.grid(visible=False)
        return drawn.svg()


def _chances(odds: OddsResult) -> str:
    """The first few marbles to finish are in colour, above the rest."""
    first = [marble.name for marble in odds.race.marbles[:_MOST_NAMED_PATHS] if marble.place]
    with charts.chart() as drawn:
        drawn.axes.plot(odds.time, odds.win, color=charts.RULE, linewidth=1)
        for place, name in enumerate(first, 1):
            chances = odds.win[:, odds.names.index(name)]
            drawn.axes.plot(odds.time, chances, label=ordinal(place), zorder=9 - place)
        drawn.axes.set(xlabel="seconds", ylabel="chance of winning", ylim=(0, 1.02))
        charts.percent_ticks(drawn.axes.yaxis)
        return drawn.svg()
