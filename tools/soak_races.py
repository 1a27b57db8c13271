"""Many races on every shipped track and two others. None may lose a ball or run out of time.

    python tools/soak_races.py [--races 100000] [--seed 1] [--workers N]

Fields run from 1 to 100, spread evenly on a logarithmic scale, and half have the Thunderball; a
ring takes as many as fit. The engine itself watches every race for an escape. In one race in 500
every frame is checked too, and both drivers must agree on the first eight seconds.
"""

import argparse
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tools.invariants import record, violations
from whirly.cli.progress import ProgressBar
from whirly.errors import WhirlyError
from whirly.lab.batches import open_pool
from whirly.physics.drivers.plain import PlainSimulation
from whirly.physics.engine.state import ESCAPED, TIME_LIMIT
from whirly.racing.drivers import batch_driver
from whirly.racing.field import Field, make_field
from whirly.racing.launcher import check_field
from whirly.racing.start import draw_start
from whirly.seeds import Stream, child_seed, generator
from whirly.track.catalog import shipped_tracks
from whirly.track.load import load_track

LARGEST_FIELD, SMALL_FIELD, WATCH_EVERY = 100, 30, 500
_RUN = 100  # races on one track, before the next has its turn
BOTH_FOR = 8  # seconds
_BAD_ENDINGS = {TIME_LIMIT: "ran out of time", ESCAPED: "a ball escaped, or is not finite"}

WALLS = Path(__file__).parents[1] / "tests" / "fixtures" / "tracks" / "walls.yaml"
CIRCUIT = WALLS.with_name("circuit.yaml")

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

    def __call__(self, index: int) -> Outcome:
        name = self.tracks[index // _RUN % len(self.tracks)]
        wanted = int((LARGEST_FIELD + 1) ** generator(self.seed, Stream.LOTS, index).random())
        track, field = _track(name), _field(name, wanted, thunderball=index % 2 == 1)
        seed = child_seed(self.seed, Stream.RACES, index)
        race, _ = batch_driver()(draw_start(track, field, seed)).run()

        faults = [_BAD_ENDINGS[race.ending]] if race.ending in _BAD_ENDINGS else []
        if index % WATCH_EVERY == index // WATCH_EVERY % 2:
            faults += violations(record(track, field, seed))
            ends = [record(track, field, seed, BOTH_FOR, d) for d in (None, PlainSimulation)]
            faults += [] if ends[0].balls == ends[1].balls else ["the drivers disagree"]
        marbles, ball = len(field.entrants), " --thunderball" * field.thunderball
        watch = f"whirly race {name} --marbles {marbles}{ball} --seed {seed}"
        return Outcome(
            Path(name).name, marbles, race.taps > 0, [f"{watch}: {fault}" for fault in faults]
        )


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
    tracks = (*(entry.name for entry in shipped_tracks()), str(WALLS), str(CIRCUIT))
    counts: defaultdict[tuple[str, bool], Counter[bool]] = defaultdict(Counter)
    faults: list[str] = []
    with open_pool(options.workers) as pool, ProgressBar(options.races) as progress:
        for outcome in pool.map(Soak(tracks, options.seed), range(options.races)):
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
