"""Odd but legal tracks, to try the engine's guarantees on: `python -m tools.odd_tracks [COUNT]`."""

import sys

import numpy as np

from tools.invariants import record, violations
from whirly.errors import WhirlyError
from whirly.racing.field import Field, make_field
from whirly.racing.launcher import check_field
from whirly.track.geometry import polar_point
from whirly.track.load import track_from_record
from whirly.track.model import Track


def odd_race(seed: int) -> tuple[Track, Field] | None:
    """Steps, throats, ridges, wedges, movers and heavy Thunderballs. None if it is refused."""
    chance = np.random.default_rng(seed)

    def among(*choices):
        return choices[chance.integers(len(choices))]

    def bounce():
        return {"restitution": among(0, 0.39, 0.39, 0.8, 1), "friction": among(0, 0.1, 0.1, 10)}

    def place(low, high):
        return list(polar_point(chance.uniform(low, high), chance.uniform(0, 360)))

    def wedge():
        tip = place(40, 145)
        sides = [np.add(tip, place(20, 70)).tolist() for _ in range(2)]
        return {"points": [sides[0], tip, sides[1]], "thickness": among(0.1, 1, 6), **bounce()}

    floor = among({"slope": among(0.05, 0.2, 0.5, 2, 10)}, *[{"profile": _profile(chance)}] * 2)
    data = {
        "surface": {
            "radius": 150,
            "rolling_resistance": among(0, 0.008, 0.05),
            **floor,
            **bounce(),
        },
        "hole": {"radius": among(10, 13, 13, 30), "opens": among(0, 0, 2)},
        "tilt": {"angle": among(0, 0, 0, 1, 20), "toward": chance.uniform(0, 360)},
        "walls": [wedge() for _ in range(among(0, 1, 3))],
        "pegs": [{"at": place(20, 130), **bounce()} for _ in range(among(0, 0, 6))],
        "spinners": [
            {
                "at": place(0, 70),
                "speed": among(-900, 90, 400),
                "thickness": among(0.5, 4),
                **bounce(),
            }
            for _ in range(among(0, 0, 0, 1))
        ],
        "gates": [{**wedge(), "opens": 0.5, "every": 0.7} for _ in range(among(0, 0, 0, 1))],
        "launcher": {
            "radius": 138,
            "speed": among(0, 200, 430, 900, 3000),
            "lanes": among(1, 2, 4),
        },
        "marble": {"radius_tolerance": among(0, 0, 0.2), **bounce()},
        "thunderball": {"mass": among(1, 43, 1000, 100_000), "radius": among(5, 16, 16, 25)},
    }
    if among(False, False, True):
        walls = [{"points": [[side * 60, -40], [side * among(0, 9, 20), -150]]} for side in (-1, 1)]
        ramp = {"kind": "ramp", "width": 120, "length": 200, "slope": among(0.1, 1, 8)}
        data["stages"] = [{**ramp, "walls": walls, **bounce()}]
    try:
        track = track_from_record(data)
        field = make_field(among(3, 12, 30), thunderball=among(True, True, False))
        check_field(track, field)
    except WhirlyError:
        return None
    return track, field


def _profile(chance: np.random.Generator) -> list[list[float]]:
    """Gentle runs, with short steep ones between that may fall either way."""
    points = [[13.0, 0.0]]
    while points[-1][0] < 150:
        radius, height = points[-1]
        if chance.random() < 0.4:
            run, slope = chance.uniform(0.3, 6), chance.choice([-5, 2, 5, 15, 45])
        else:
            run, slope = chance.uniform(15, 70), chance.uniform(0, 0.4)
        points.append([radius + run, height + run * float(slope)])
    return points


def main(count: int) -> int:
    races = ((seed, odd_race(seed)) for seed in range(count))
    found = {seed: violations(record(*race, seed, 10)) for seed, race in races if race}
    for seed, faults in found.items():
        if faults:
            print(f"seed {seed}: {'; '.join(dict.fromkeys(faults))}")
    faulty = sum(map(bool, found.values()))
    print(f"{faulty} faulty, of {len(found)} tracks that load")
    return 1 if faulty else 0


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 1000))
