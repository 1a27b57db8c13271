"""Odd but legal tracks, on which to try the engine's guarantees.

python -m tools.odd_tracks [COUNT [FIRST_SEED]]
"""

import sys

import numpy as np

from tools.invariants import record, violations
from whirly.errors import WhirlyError
from whirly.racing.field import Field, make_field
from whirly.racing.launcher import check_field
from whirly.track.geometry import polar_point
from whirly.track.load import track_from_record
from whirly.track.model import Track


class _Dice:
    def __init__(self, seed: int) -> None:
        self.chance = np.random.default_rng(seed)
        self.uniform = self.chance.uniform

    def among(self, *choices):
        return choices[self.chance.integers(len(choices))]

    def bounce(self):
        restitution = self.among(0, 0.39, 0.39, 0.8, 1)
        return {"restitution": restitution, "friction": self.among(0, 0.1, 0.1, 10)}

    def place(self, low, high):
        return list(polar_point(self.uniform(low, high), self.uniform(0, 360)))

    def wedge(self):
        tip = self.place(40, 145)
        sides = [np.add(tip, self.place(20, 70)).tolist() for _ in range(2)]
        points = [sides[0], tip, sides[1]]
        return {"points": points, "thickness": self.among(0.1, 1, 6), **self.bounce()}

    def peg(self, at):
        return {"at": at, "kick": self.among(0, 0, 20, 400), **self.bounce()}

    def booster(self, at):
        points = (np.array([(-40, -40), (40, -40), (40, 40), (-40, 40)]) + at).tolist()
        return {"points": points, "push": self.among(300, 5000), "toward": self.uniform(0, 360)}

    def paddle(self, at):
        return {
            "at": at,
            "arms": self.among(1, 2, 2, 4),
            "length": self.among(15, 30, 38),
            "thickness": self.among(0.5, 4),
            "mass": self.among(0.1, 10, 10, 5000),
            "drag": self.among(0, 0.3, 1),
            "swing": self.among(None, None, [-25, 25], [0, 80]),
            **self.bounce(),
        }


def odd_race(seed: int) -> tuple[Track, Field] | None:
    """An odd bowl, or a crowd that presses on gates and paddles. None if it is refused."""
    dice = _Dice(seed)
    is_crowd = dice.among(False, False, True)
    data = {
        **(_crowded_ramp if is_crowd else _odd_bowl)(dice),
        "tilt": {"angle": dice.among(0, 0, 0, 1, 20), "toward": dice.uniform(0, 360)},
        "marble": {"radius_tolerance": dice.among(0, 0, 0.2), **dice.bounce()},
        "thunderball": {
            "mass": dice.among(1, 43, 1000, 100_000),
            "radius": dice.among(5, 16, 16, 25),
        },
        **dice.among({}, {}, {"laps": 3}, {"laps": 3, "knockout": 2}),
    }
    marbles = dice.among(30, 80) if is_crowd else dice.among(3, 12, 30)
    try:
        track = track_from_record(data)
        field = make_field(marbles, thunderball=dice.among(True, True, False))
        check_field(track, field)
    except WhirlyError:
        return None
    return track, field


def _odd_bowl(dice: _Dice) -> dict:
    """Steps, throats, ridges, wedges and every kind of part."""
    among, place = dice.among, dice.place
    floor = among(
        {"slope": among(0.05, 0.2, 0.5, 2, 10)}, *[{"profile": _profile(dice.chance)}] * 2
    )
    spinner = {"at": place(0, 70), "speed": among(-900, 90, 400), "thickness": among(0.5, 4)}
    data = {
        "surface": {
            "radius": 150,
            "rolling_resistance": among(0, 0.008, 0.05),
            **floor,
            **dice.bounce(),
        },
        "hole": {"radius": among(10, 13, 13, 30), "opens": among(0, 0, 2)},
        "walls": [dice.wedge() for _ in range(among(0, 1, 3))],
        "pegs": [dice.peg(place(20, 130)) for _ in range(among(0, 0, 6))],
        **among(
            {},
            {},
            {"spinners": [spinner | dice.bounce()]},
            {"paddles": [dice.paddle(place(0, 70))]},
        ),
        "gates": [{**dice.wedge(), "opens": 0.5, "every": 0.7} for _ in range(among(0, 0, 0, 1))],
        "patches": [dice.booster(place(0, 120)) for _ in range(among(0, 0, 0, 1))],
        "launcher": {
            "radius": 138,
            "speed": among(0, 200, 430, 900, 3000),
            "lanes": among(1, 2, 4),
        },
    }
    if among(False, False, True):
        walls = [{"points": [[side * 60, -40], [side * among(0, 9, 20), -150]]} for side in (-1, 1)]
        ramp = {"kind": "ramp", "width": 120, "length": 200, "slope": among(0.1, 1, 8)}
        data["stages"] = [{**ramp, "walls": walls, **dice.bounce()}]
    return data


def _crowded_ramp(dice: _Dice) -> dict:
    """A grid pours a crowd over a paddle and onto a gate, which may be slanted, bent or crossed."""
    among, uniform = dice.among, dice.uniform

    def gate():
        bends = [[uniform(-50, 50), uniform(-400, -260)] for _ in range(among(0, 1, 1, 3))]
        points = [[-60, uniform(-330, -260)], *sorted(bends), [60, uniform(-330, -260)]]
        timing = among({"opens": 60}, {"opens": 3, "every": 1.5, "open_for": 0.1})
        return {"points": points, "thickness": among(0.1, 1, 6), **timing, **dice.bounce()}

    middle = [uniform(-3, 3), uniform(-190, -150)]
    ramp = {
        "kind": "ramp",
        "width": 120,
        "length": 420,
        "slope": among(0.1, 0.4, 2),
        "gates": [gate() for _ in range(among(1, 1, 2))],
        **among({}, {"paddles": [dice.paddle(middle)]}, {"pegs": [dice.peg(middle)]}),
        "patches": [dice.booster([0, -260]) for _ in range(among(0, 0, 1))],
        **dice.bounce(),
    }
    return {"launcher": {"kind": "grid"}, "stages": [ramp]}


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


def main(count: int = 1000, first: int = 0) -> int:
    loaded = faulty = 0
    for seed in range(first, first + count):
        if race := odd_race(seed):
            faults = violations(record(*race, seed, 10))
            loaded, faulty = loaded + 1, faulty + bool(faults)
            if faults:
                print(f"seed {seed}: {'; '.join(dict.fromkeys(faults))}", flush=True)
    print(f"{faulty} faulty, of {loaded} tracks that load")
    return 1 if faulty else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
