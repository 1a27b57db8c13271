"""How each shipped track races, and whether it is fair: the table in docs/methods/fairness.md.

python tools/measure_tracks.py [--races N] [--marbles N] [--max-races N] [TRACK ...]
"""

import argparse
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

import whirly
from whirly.lab.story import LATE, race_story, snapshots_to_the_win
from whirly.racing.drivers import batch_driver
from whirly.racing.field import make_field
from whirly.racing.finish import race_result
from whirly.racing.result import RaceResult
from whirly.racing.standings import snapshot_ranks
from whirly.racing.start import draw_start
from whirly.track.catalog import shipped_tracks
from whirly.track.course import compile_course
from whirly.track.load import load_track
from whirly.track.pace import FRAME_RATE

RACES, MARBLES, MAX_RACES = 200, 12, 1000
FIRST_SEED, VERDICT_SEED = 1_000_000, 2026  # far from the seeds that the courses were tuned on
HEADINGS = (
    "track", "winner, s", "last follows, s", "halfway", "late pass", "wins", "podium", "last",
    "races",
)  # fmt: skip


class Followed(NamedTuple):
    """In a `late_pass`, the winner was not leading at nine tenths of its time."""

    result: RaceResult
    winner: float
    follows: float
    halfway: float
    late_pass: bool


def races_on(name: str, races: int, marbles: int = MARBLES) -> list[Followed]:
    track, field, followed = load_track(name), make_field(marbles), []
    for seed in range(FIRST_SEED, FIRST_SEED + races):
        start = draw_start(track, field, seed)
        simulation = batch_driver()(start)
        snapshots = snapshots_to_the_win(simulation)
        result = race_result(field, start, *simulation.run())
        story, winner = race_story(track, start, snapshots, result), result.marbles[0]
        if not story or winner.time is None:
            raise SystemExit(f"{name} had no winner with seed {seed}")
        frames = np.array(list(snapshots))
        frame = frames[abs(frames - LATE * winner.time * FRAME_RATE).argmin()]
        late = snapshot_ranks(compile_course(track), start, snapshots[frame], frame / FRAME_RATE)
        follows, passed = result.duration - winner.time, late[winner.slot - 1] > late.min()
        followed.append(Followed(result, winner.time, follows, story.halfway, bool(passed)))
    return followed


def row(name: str, races: int, marbles: int, max_races: int) -> list[str]:
    _, winner, follows, halfway, late_pass = zip(*races_on(name, races, marbles), strict=True)
    judged = whirly.fairness(
        name, marbles=marbles, max_races=max_races, seed=VERDICT_SEED, workers=1
    )
    verdicts = judged.verdicts.slot, judged.verdicts.podium, judged.verdicts.last
    return [
        f"`{name}`",
        _usual_range(winner),
        _usual_range(follows),
        f"{np.mean(halfway):.2f}",
        f"{np.mean(late_pass):.0%}",
        *(verdict if verdict in ("fair", "biased") else "–" for verdict in verdicts),
        f"{judged.races:,}",
    ]


def _usual_range(seconds: Sequence[float]) -> str:
    low, high = np.percentile(seconds, [5, 95], method="nearest")
    return f"{low:.0f} to {high:.0f}"


def _line(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("tracks", nargs="*", metavar="TRACK")
    parser.add_argument("--races", type=int, default=RACES, help="for the times and the story")
    parser.add_argument("--marbles", type=int, default=MARBLES)
    parser.add_argument("--max-races", type=int, default=MAX_RACES, help="for the verdicts")
    asked = parser.parse_args()
    if asked.races < 1 or asked.marbles < 2:
        parser.error("it takes at least one race, of at least two marbles")
    print(_line(HEADINGS), "|---" * len(HEADINGS) + "|", sep="\n")
    for name in asked.tracks or [entry.name for entry in shipped_tracks()]:
        print(_line(row(name, asked.races, asked.marbles, asked.max_races)), flush=True)


if __name__ == "__main__":
    main()
