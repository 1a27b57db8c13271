"""What `--shape` may change: pegs, profiles, spirals and the spout. Nothing here has a motor.

Each choice is made by a `Dial`, which is given the track's own value and the range, and answers
with the value to use. So one function both lists the choices and builds a candidate from them.
"""

import math
from collections.abc import Iterator
from typing import Any, Literal, Protocol

import numpy as np

from whirly.formats.faults import KeyPath, dotted, key_path
from whirly.formats.yaml.overrides import value_at
from whirly.track.course import Stage, compile_course
from whirly.track.geometry import Floats, Point, polar_point
from whirly.track.model import StageKeys, Track, stage_keys
from whirly.track.pace import FRAME_RATE
from whirly.track.profile import curved_profile
from whirly.track.stages.bowl import Bowl, BowlKeys
from whirly.words import plural

Changes = dict[str, Any]
# The choices that a search turns one at a time. The peg is the first new one in the first bowl.
Lever = Literal["pace", "pour", "peg size", "peg distance"]


class Dial(Protocol):
    def __call__(
        self, was: float, low: float, high: float, lever: Lever | None = None, /
    ) -> float: ...


_PACES = math.log(0.5), math.log(3)
# A bowl's inner, middle and outer floor may each become this many times steeper, or gentler.
_STEEPER = 2
_CONE_POINTS = 0, 0.25, 0.55, 1  # shares of the way from the hole to the rim
# A stage's first pegs are moved, and its others stay. New ones bring it up to these counts.
MOVED_PEGS, _PEGS_IN_FIRST_STAGE, _PEGS_IN_LATER_STAGES = 6, 4, 2
# A peg's radius, in marbles' radii. One that comes out smaller than the smallest is removed.
_NO_PEG, _SMALLEST_PEG, _LARGEST_PEG = -0.3, 0.25, 1.25
_GOLDEN_ANGLE = 137.5
_LONGEST_INTERVAL = 0.2


def reshape(track: Track, dial: Dial, *, single_file: bool) -> Changes:
    """Returns keys with their new values.

    The pace makes the first bowl steeper and its pour faster, so that marbles take the same paths
    for more laps. It wins back the time that pegs cost.

    Marbles poured abreast give each slot a luck of its own, which no one change cancels. In
    `single_file`, luck changes smoothly from front to back: knocks help the back, a head start
    helps the front, and the time between rows balances the two.
    """
    pace = math.exp(dial(0, *_PACES, "pace"))
    changes = _pour(track, dial, pace, single_file) if track.launcher.kind == "cup" else {}
    for (path, keys), stage in zip(stage_keys(track), compile_course(track).stages, strict=False):
        open_floor = math.inf
        if isinstance(keys, BowlKeys) and isinstance(bowl := stage.floor, Bowl):
            profile = _profile(keys, bowl, dial, 1 if path else pace)
            changes[dotted((*path, "surface", "slope"))] = None
            changes[dotted((*path, "surface", "profile"))] = profile.tolist()
            changes |= (spirals := dict(_spirals(path, keys, dial)))
            ends = [radius for key, radius in spirals.items() if key.endswith("end_radius")]
            open_floor = min([bowl.radius, *ends, *(each.start_radius for each in keys.spirals)])
            if not path:
                changes["launcher.speed"] = _speed(track, bowl, profile, dial)
        changes[dotted((*path, "pegs"))] = _pegs(track, keys, stage, open_floor, dial)
    was = track.model_dump(mode="json")
    return {key: value for key, value in changes.items() if value != value_at(was, key_path(key))}


def pace_step(longer: float) -> float:
    """How much of its range to add to the pace, to make a race about this many times as long.

    Marbles lose speed at a steady rate, and their speed goes with the root of the slope.
    """
    return 2 * math.log(longer) / (_PACES[1] - _PACES[0])


def change_rows(before: Track, after: Track) -> list[tuple[str, str, str]]:
    """Each thing that a shape has changed, in words, as it was and as it is."""
    was, now = dict(_described(before)), dict(_described(after))
    return [(name, was[name], now[name]) for name in was if was[name] != now[name]]


def _described(track: Track) -> Iterator[tuple[str, str]]:
    stages = zip(stage_keys(track), compile_course(track).stages, strict=False)
    for number, ((_, keys), stage) in enumerate(stages, 1):
        of = f" of stage {number}" * bool(track.stages)
        places = (f"({peg.at[0]:z.0f}, {peg.at[1]:z.0f})" for peg in keys.pegs[:MOVED_PEGS])
        more = " and on" * (len(keys.pegs) > MOVED_PEGS)
        yield f"Pegs{of}", f"{len(keys.pegs)}, at {' '.join(places)}{more}" if keys.pegs else "none"
        if isinstance(bowl := stage.floor, Bowl):
            radii = np.linspace(bowl.hole_radius, bowl.radius, 4)
            slopes = np.diff(bowl.profile.height(radii)) / np.diff(radii)
            yield f"Slopes{of}, from hole to rim", ", ".join(f"{slope:.2f}" for slope in slopes)
        for i, spiral in enumerate(keys.spirals, 1):
            yield f"Spiral {i}{of}", f"{spiral.turns:g} turns, to {spiral.end_radius:g} mm"
    spout = track.launcher
    rows = f", a row every {spout.interval:g} s" * bool(spout.interval)
    lanes = f", {plural(spout.lanes, 'lane')}{rows}" * (spout.kind == "cup")
    yield "Launch", f"{spout.speed:g} mm/s{lanes}"


def _factor(dial: Dial, most: float) -> float:
    """A multiplier from 1/`most` to `most`."""
    return math.exp(dial(0, -math.log(most), math.log(most)))


def _profile(keys: BowlKeys, bowl: Bowl, dial: Dial, pace: float) -> Floats:
    if keys.surface.profile:
        radii = np.sort([radius for radius, _ in keys.surface.profile])
    if not keys.surface.profile or len(radii) < 3:
        radii = np.interp(_CONE_POINTS, (0, 1), (bowl.hole_radius, bowl.radius)).round(1)
    factors = [pace * _factor(dial, _STEEPER) for _ in range(3)]
    steeper = np.interp(np.linspace(0, 1, len(radii) - 1), (0, 0.5, 1), factors)
    heights = np.cumsum([0, *(np.diff(bowl.profile.height(radii)) * steeper)])
    return np.column_stack([radii, heights.round(2)])


def _spirals(path: KeyPath, keys: StageKeys, dial: Dial) -> Iterator[tuple[str, float]]:
    """A spiral keeps its start. The width of its channel is chosen apart from its length."""
    for i, spiral in enumerate(keys.spirals):
        longer, wider = _factor(dial, 1.6), _factor(dial, 1.4)
        end = spiral.start_radius + (spiral.end_radius - spiral.start_radius) * longer * wider
        turns = spiral.turns * longer
        # Cut short of a whole turn, a spiral would no longer make a channel.
        if abs(turns) < 1 <= abs(spiral.turns):
            end, turns = end + (end - spiral.start_radius) * (1 / abs(turns) - 1), np.sign(turns)
        yield dotted((*path, "spirals", i, "turns")), round(float(turns), 2)
        yield dotted((*path, "spirals", i, "end_radius")), round(float(end), 1)


def _pour(track: Track, dial: Dial, pace: float, single_file: bool) -> Changes:
    cup = track.launcher
    longest = max(_LONGEST_INTERVAL, 1.5 * cup.interval)
    interval = dial(cup.interval, -longest / 10, longest, "pour") / math.sqrt(pace)
    frames = max(round(interval * FRAME_RATE), 0)
    lanes = 1 if single_file else round(dial(cup.lanes, 0.51, max(cup.lanes, 2) + 0.49))
    return {"launcher.interval": round(frames / FRAME_RATE, 3), "launcher.lanes": lanes}


def _speed(track: Track, bowl: Bowl, profile: Floats, dial: Dial) -> int:
    """The speed follows the new slope, so that a steeper bowl is not also a slower pour."""
    radius, speed = track.launcher.radius, track.launcher.speed
    was = float(bowl.profile.slope(radius))
    now = float(curved_profile(profile.tolist()).slope(radius))
    return round(speed * (math.sqrt(now / was) if min(was, now) > 0 else 1) * _factor(dial, 1.4))


def _pegs(
    track: Track, keys: StageKeys, stage: Stage, open_floor: float, dial: Dial
) -> list[dict[str, Any]]:
    """A peg that would leave a gap too narrow for the Thunderball is left out."""
    marble = track.marble.largest_radius
    gap = 2 * max(marble, track.thunderball.largest_radius)
    own = [peg.model_dump(mode="json", exclude_defaults=True) for peg in keys.pegs]
    wanted = _PEGS_IN_LATER_STAGES if stage.path else _PEGS_IN_FIRST_STAGE
    count = min(max(wanted, len(own) + 1), MOVED_PEGS)
    placed = [(peg.at, peg.radius) for peg in keys.pegs[count:]]
    pegs = []
    for i in range(count):
        peg = keys.pegs[i] if i < len(own) else None
        was = peg.radius if peg else 0
        is_lever = i == len(own) and not stage.path
        sizes = _NO_PEG * marble, max(_LARGEST_PEG * marble, was)
        radius = round(dial(was, *sizes, "peg size" if is_lever else None), 1)
        start, furthest = peg.at if peg else None, open_floor - gap - marble
        x, y = _place(stage, start, i, marble, furthest, dial, "peg distance" if is_lever else None)
        at = round(x, 1), round(y, 1)
        is_clear = all(math.dist(at, other) - radius - size >= gap for other, size in placed)
        if radius >= min(_SMALLEST_PEG * marble, peg.radius if peg else math.inf) and is_clear:
            placed.append((at, radius))
            pegs.append({**(own[i] if peg else {}), "at": list(at), "radius": radius})
    return pegs + own[count:]


def _place(
    stage: Stage,
    was: Point | None,
    number: int,
    marble: float,
    furthest: float,
    dial: Dial,
    lever: Lever | None,
) -> Point:
    """New pegs start spread out. In a bowl, a peg moves round the hole and towards it."""
    floor = stage.floor
    if not isinstance(floor, Bowl):
        left, bottom, right, top = floor.bounds
        x, y = was or (0, bottom * (number + 1) / (MOVED_PEGS + 1))
        return dial(x, left, right), dial(y, bottom, top)
    nearest = floor.hole_radius + marble
    furthest = max(furthest, 2 * nearest)
    if was is None:
        was = polar_point(nearest * (furthest / nearest) ** 0.35, number * _GOLDEN_ANGLE)
    radius, angle = max(math.hypot(*was), 1), math.degrees(math.atan2(was[1], was[0]))
    # A millimetre matters far more near the hole than near the rim.
    span = math.log(min(nearest, radius)), math.log(max(furthest, radius))
    return polar_point(
        math.exp(dial(math.log(radius), *span, lever)), dial(angle, angle - 180, angle + 180)
    )
