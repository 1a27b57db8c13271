"""Walls, gates and lids at which a marble that has lost its speed stays for good."""

import math
from collections import Counter
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from whirly.track.geometry import Floats, Point, lengths
from whirly.track.primitives import Rail
from whirly.track.stages.bowl import Bowl
from whirly.track.warnings.ground import Ground
from whirly.track.warnings.reach import Reach
from whirly.track.warnings.warning import ROUNDING, TooIntricateError, TrackWarning, near

_MOST_PROBES = 300
_MOST_SAMPLES = 2000  # along a wall, besides its own points
# Walls times patches' corners.
_BUDGET = 200_000


def stall_warnings(ground: Ground) -> Iterator[TrackWarning]:
    yield from _never_opened(ground)
    if not ground.stage.solids:
        return
    reach = Reach(ground)
    if not reach.gets_out():
        yield _walled_off(ground)
    rails = ground.stage.all(Rail)
    if len(rails) * sum(len(coating.points) for coating in ground.stage.coatings) > _BUDGET:
        raise TooIntricateError
    lines = [_sampled(rail, ground.size / 8) for rail in rails]
    feet = Counter(_rounded(foot) for line in lines for foot, _ in _feet(ground, line))
    probes = 0
    for rail, line in zip(rails, lines, strict=True):
        for at in filter(reach.includes, _corners(ground, rail, line, feet)):
            if (probes := probes + 1) > _MOST_PROBES:
                raise TooIntricateError
            if ground.fits(at):
                yield _caught(ground, rail, at)
                for foot, _ in _feet(ground, line):  # one warning for a corner of two walls
                    del feet[_rounded(foot)]
                break
        else:
            yield from _gentle_stretch(ground, rail, line, reach)


def _never_opened(ground: Ground) -> Iterator[TrackWarning]:
    limit = ground.track.time_limit
    closures = [
        (gate.key, gate.opens, gate.points[:2].mean(axis=0)) for gate in ground.stage.shutters
    ]
    if isinstance(ground.floor, Bowl):
        closures.append((ground.key("hole"), ground.floor.opens, np.zeros(2)))
    for key, opens, at in closures:
        if opens >= limit:
            message = (
                f"is {opens:g} s, but a race ends at {limit:g} s, so it never opens; "
                "lower it, or raise time_limit"
            )
            yield TrackWarning("stall", f"{key}.opens", message, tuple(at.tolist()))


def _walled_off(ground: Ground) -> TrackWarning:
    message = (
        f"is walled off: no way from the {'inlet' if ground.index else 'launcher'} is wide enough "
        "for a marble, so every race will stall; open a gap"
    )
    if isinstance(ground.floor, Bowl):
        return TrackWarning("stall", ground.key("hole"), message, radius=ground.floor.hole_radius)
    message = f"{ground.floor.exit_noun} {message}"
    return TrackWarning("stall", ground.key(), message, ground.floor.exit)


def _caught(ground: Ground, rail: Rail, at: Point) -> TrackWarning:
    message = (
        f"marbles can stall {near(at)}, where the wall lies across the way down; "
        f"angle it so that a free end is its nearest point to {ground.floor.exit_noun}"
    )
    return TrackWarning("stall", rail.key, message, at)


def _sampled(rail: Rail, step: float) -> Floats:
    """Its own points and, unless it is a curve, more between them."""
    along = np.concatenate([[0], lengths(np.diff(rail.points, axis=0)).cumsum()])
    count = 0 if rail.curved else min(2 * math.ceil(along[-1] / step / 2), _MOST_SAMPLES) + 1
    stops = np.union1d(along.round(9), np.linspace(0, along[-1], count).round(9))
    return np.column_stack([np.interp(stops, along, axis) for axis in rail.points.T])


def _rounded(point: Floats) -> Point:
    x, y = point.round(1).tolist()
    return x, y


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.maximum(lengths(vectors), 1e-12)[..., None])


def _feet(ground: Ground, line: Floats) -> list[tuple[Floats, Floats]]:
    """The ends that the wall runs down to, each with the direction back up the wall."""
    pairs = (line[:2], line[:-3:-1]) if len(line) > 1 else ()
    return [(p[0], _unit(p[1] - p[0])) for p in pairs if np.diff(ground.level(p))[0] > 1e-8]


def _corners(ground: Ground, rail: Rail, line: Floats, feet: Counter[Point]) -> Iterator[Point]:
    """A marble rolls along a wall to its lowest point, and may rest there unless that end is free.

    The sharper a corner, the further off it rests.
    """
    rises = np.diff(ground.level(line))
    sloping = np.flatnonzero(np.abs(rises) > 1e-8)
    lows = list(line[sloping[1:][np.diff(np.sign(rises[sloping])) > 0]])
    contact, places = rail.reach + ground.size, []
    for foot, back in _feet(ground, line):
        if feet[_rounded(foot)] > 1:
            lows.append(foot)
        elif (room := float(ground.floor.room(*foot))) < rail.reach + ground.size / 4:
            # Joined to the edge: between the wall and the way up.
            up = _unit(ground.uphill(foot))
            between = _unit(up + back)
            opening = max(math.sqrt(max(1 - float(between @ up) ** 2, 0)), 0.1)
            places.append(foot + between * (contact - min(room, 0)) / opening)
    for low in lows:
        up = _unit(ground.uphill(low))
        places += [low + up * contact * stretch for stretch in (1.02, 1.5, 2.5)]
    return ((x, y) for x, y in map(np.ndarray.tolist, places) if ground.floor.way_to_go(x, y) > 0)


def _gentle_stretch(
    ground: Ground, rail: Rail, line: Floats, reach: Reach
) -> Iterator[TrackWarning]:
    """A slow marble leans on the wall's upper face, and feels only the fall along it."""
    middles, steps = (line[1:] + line[:-1]) / 2, np.diff(line, axis=0)
    along = _unit(steps)
    across = along[:, ::-1] * (1, -1)
    side = np.sign((ground.uphill(middles) * across).sum(axis=1))
    rests = middles + across * side[:, None] * (rail.reach + ground.size)
    falls = np.abs((ground.uphill(rests) * along).sum(axis=1))
    resistances = ground.resistance_at(rests)
    held = (falls < resistances) & (side != 0) & ground.holds(rests) & reach.covers(rests)
    held &= _passed(ground, line, middles, rests)
    if lengths(steps)[held].sum() >= ground.size:
        worst = np.flatnonzero(held)[(falls - resistances)[held].argmin()]
        x, y = rests[worst].tolist()
        message = (
            f"marbles can stall {near((x, y))}: the fall along the wall, {falls[worst]:.2g}, is "
            f"below the rolling resistance, {resistances[worst]:g}, so only launch speed carries "
            "them; aim the wall more steeply downhill, as fewer turns do, or steepen the floor"
        )
        yield TrackWarning("stall", rail.key, message, (x, y))


def _passed(ground: Ground, line: Floats, middles: Floats, rests: Floats) -> NDArray[np.bool_]:
    """In the first bowl marbles stay inside the launcher, and a cup leaves earlier turns behind."""
    launcher = ground.track.launcher
    if ground.stage.path:
        return np.ones(len(rests), dtype=np.bool_)
    radii, outmost = lengths(line), launcher.radius
    turns = (np.unwrap(np.arctan2(*line.T[::-1])) - math.radians(launcher.angle)) / math.tau
    sweep = turns[-1] - turns[0]
    if launcher.kind == "cup" and abs(sweep) >= 1 - ROUNDING and sweep * (radii[0] - radii[-1]) > 0:
        abreast = radii[1:][np.diff(np.floor(turns)) != 0]
        outmost = abreast[abreast <= outmost].max(initial=0)
    return (lengths(middles) <= outmost) & (lengths(rests) <= launcher.radius)
