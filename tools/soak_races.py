"""Many races on every shipped track: none may lose a ball, reach NaN or run out of time.

    python tools/soak_races.py [--races 100000] [--seed 1] [--workers N]

Fields run from 1 to 100, spread evenly on a logarithmic scale, and half have the Thunderball; a
ring takes as many as fit. Every race's final state is checked. One race in a thousand is also
run on the plain driver, with every frame checked, and must end in the same state.
"""

import argparse
import math
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from tools.invariants import record, violations
from whirly.cli.progress import ProgressBar
from whirly.errors import WhirlyError
from whirly.lab.batches import open_pool
from whirly.physics.drivers.compiled import run_compiled
from whirly.physics.engine.state import TIME_LIMIT
from whirly.racing.field import Field, make_field
from whirly.racing.launcher import check_field
from whirly.racing.start import draw_start
from whirly.seeds import Stream, child_seed, generator
from whirly.track.catalog import shipped_tracks
from whirly.track.load import load_track

LARGEST_FIELD, SMALL_FIELD, WATCH_EVERY = 100, 30, 1000

_track = cache(load_track)


class Outcome(NamedTuple):
    track: str
    marbles: int
    tapped: bool
    faults: list[str]


@dataclass(frozen=True)
class Soak:
    tracks: tuple[str, ...]
    seed: int
    races: int

    def __call__(self, index: int) -> Outcome:
        name = self.tracks[index * len(self.tracks) // self.races]
        wanted = int((LARGEST_FIELD + 1) ** generator(self.seed, Stream.LOTS, index).random())
        track, field = _track(name), _field(name, wanted, thunderball=index % 2 == 1)
        seed = child_seed(self.seed, Stream.RACES, index)
        race, balls = run_compiled(track, draw_start(track, field, seed))

        faults = ["ran out of time"] if race.ending == TIME_LIMIT else []
        if not all(math.isfinite(ball.x + ball.y + ball.vx + ball.vy) for ball in balls):
            faults.append("a number is not finite")
        if any(math.hypot(ball.x, ball.y) > track.surface.radius for ball in balls):
            faults.append("a ball left the bowl")
        if index % WATCH_EVERY == index // WATCH_EVERY % 2:
            seen = record(track, field, seed)
            faults += violations(seen)
            faults += [] if (seen.race, seen.balls) == (race, balls) else ["the drivers disagree"]
        marbles, ball = len(field.entrants), " --thunderball" * field.thunderball
        watch = f"whirly race {name} --marbles {marbles}{ball} --seed {seed}"
        return Outcome(name, marbles, race.taps > 0, [f"{watch}: {fault}" for fault in faults])


@cache
def _field(name: str, marbles: int, *, thunderball: bool) -> Field:
    field = make_field(marbles, thunderball=thunderball)
    try:
        check_field(_track(name), field)
    except WhirlyError:
        return _field(name, marbles - 1, thunderball=thunderball)
    return field


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    tracks = tuple(entry.name for entry in shipped_tracks())
    counts: defaultdict[tuple[str, bool], Counter[bool]] = defaultdict(Counter)
    faults: list[str] = []
    with open_pool(options.workers) as pool, ProgressBar(options.races) as progress:
        for outcome in pool.map(Soak(tracks, options.seed, options.races), range(options.races)):
            counts[outcome.track, outcome.marbles > SMALL_FIELD][outcome.tapped] += 1
            faults += outcome.faults
            progress.advance()
    for (track, large), tapped in sorted(counts.items()):
        size = f"{'over' if large else 'up to'} {SMALL_FIELD} marbles"
        share = tapped[True] / tapped.total()
        print(f"{track}, {size}: {tapped[True]} of {tapped.total()} races tapped ({share:.2%})")
    print(*faults, f"{len(faults)} faults in {options.races:,} races", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    # Workers find the job by its module's name, which must not be __main__.
    from tools import soak_races

    sys.exit(soak_races.main())
