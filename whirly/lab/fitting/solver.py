"""Least squares: the floor, the tilt and each run's start that best retrace the measured runs."""

import cmath
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import least_squares

from whirly.lab.fitting.motion import circled_axis, smoothed
from whirly.lab.fitting.rolling import roll
from whirly.track.geometry import Floats
from whirly.track.profile import Profile
from whirly.track.rolling import GRAVITY, ROLLING_SHARE

# The unknowns: these four, shared by every run, and then seven of each run's own.
DEPTH, RESISTANCE, LEAN_X, LEAN_Y = range(SHARED := 4)
AXIS, PLACE, VELOCITY, SPIN, OWN = slice(0, 2), slice(2, 4), slice(4, 6), 6, 7

# What is believed before the data, as standard deviations. They matter only to a short path.
_LEAN_SPREAD, _AXIS_SPREAD, _SPIN_SPREAD = 0.035, 50.0, 300.0
_TYPICAL = np.array([0.1, 0.005, 0.01, 0.01]), np.array([5.0, 5, 5, 5, 20, 20, 200])
_FIRST_SECONDS = 1.5
_FAR = 1e4  # mm: where a trial path that ran away is taken to be


@dataclass(frozen=True)
class Run:
    """Frames of free rolling, in millimetres. `turn` and `mirrored` lay the table in their axes."""

    times: Floats
    points: Floats
    noise: float
    turn: float = 0.0
    mirrored: bool = False

    def only(self, frames: NDArray[np.bool_] | slice) -> "Run":
        return replace(self, times=self.times[frames], points=self.points[frames])


@dataclass(frozen=True)
class Solution:
    shape: Profile
    runs: tuple[Run, ...]
    unknowns: Floats

    def own(self, index: int) -> Floats:
        return self.unknowns[SHARED + OWN * index :][:OWN]

    def path(self, index: int, times: Floats | None = None) -> Floats:
        """The model's positions, in the run's own axes. `times` must begin where the run does."""
        run, own = self.runs[index], self.own(index)
        depth, resistance, lean_x, lean_y = map(float, self.unknowns[:SHARED])
        lean = complex(lean_x, -lean_y if run.mirrored else lean_y) * cmath.rect(1, run.turn)
        start = np.array([*(own[PLACE] - own[AXIS]), *own[VELOCITY], own[SPIN]])
        at = np.ascontiguousarray(run.times if times is None else times)
        path = roll(at, start, self.shape, depth, resistance, lean)
        return np.asarray(np.clip(np.nan_to_num(path, nan=_FAR), -_FAR, _FAR) + own[AXIS])

    def misses(self, index: int) -> Floats:
        return self.runs[index].points - self.path(index)

    def residual(self) -> float:
        """The root mean square distance between the measured positions and the model's."""
        misses = np.concatenate([self.misses(i) for i in range(len(self.runs))])
        return float(np.sqrt(2 * np.mean(misses * misses)))


def solve_run(shape: Profile, run: Run) -> Solution:
    """Fit ever more of the run, since a guess that is a lap out by the end leads nowhere."""
    unknowns, seconds = _first_guess(shape, run), _FIRST_SECONDS
    while True:
        count = max(12, int(np.searchsorted(run.times, run.times[0] + seconds)))
        solution = refine(Solution(shape, (run.only(slice(count)),), unknowns))
        if count >= len(run.times):
            return solution
        unknowns, seconds = solution.unknowns, 2 * seconds


def solve_together(alone: Sequence[Solution], runs: Sequence[Run]) -> Solution:
    """One floor and one table for runs that have each been solved, now laid as `runs` are."""
    shared = []
    for solution, run in zip(alone, runs, strict=True):
        lean = complex(*solution.unknowns[LEAN_X:SHARED]) * cmath.rect(1, -run.turn)
        across = -lean.imag if run.mirrored else lean.imag
        shared.append([*solution.unknowns[:LEAN_X], lean.real, across])
    unknowns = np.concatenate([np.median(shared, axis=0), *(each.own(0) for each in alone)])
    return refine(Solution(alone[0].shape, tuple(runs), unknowns))


def refine(guess: Solution) -> Solution:
    problem = _Problem(guess)
    found = least_squares(
        problem.errors,
        guess.unknowns,
        problem.jacobian,
        x_scale=problem.typical,
        loss="soft_l1",
        f_scale=3,
        ftol=1e-5,
        max_nfev=40,
    )
    return replace(guess, unknowns=found.x)


def covariance(solution: Solution) -> Floats:
    """Of the unknowns. Misses that follow on from each other count as fewer, independent ones."""
    runs = []
    for index, run in enumerate(solution.runs):
        misses = solution.misses(index)
        power = max(float(np.sum(misses * misses)), 1e-12)
        likeness = np.clip(np.sum(misses[1:] * misses[:-1]) / power, 0, 0.999)
        repeats = min((1 + likeness) / (1 - likeness), len(misses) / 4)
        variance = repeats * power / (misses.size - SHARED - OWN)
        runs.append(replace(run, noise=float(np.sqrt(variance))))
    problem = _Problem(replace(solution, runs=tuple(runs)))
    scaled = problem.jacobian(solution.unknowns) * problem.typical
    inverse = np.linalg.pinv(np.vstack([scaled, 1e-4 * np.eye(len(problem.typical))]))
    return np.asarray(inverse @ inverse.T * np.outer(problem.typical, problem.typical))


class _Problem:
    """Every miss over its run's noise, then each unknown's departure from what was believed."""

    def __init__(self, guess: Solution) -> None:
        self.guess, count = guess, len(guess.runs)
        self.typical = np.concatenate([_TYPICAL[0], *[_TYPICAL[1]] * count])
        own = [1 / _AXIS_SPREAD] * 2 + [0] * 4 + [1 / _SPIN_SPREAD]
        self.firmness = np.array([0, 0, 1 / _LEAN_SPREAD, 1 / _LEAN_SPREAD, *own * count])
        self.believed = guess.unknowns.copy()
        self.believed[LEAN_X:SHARED] = self.believed[SHARED + SPIN :: OWN] = 0

    def errors(self, unknowns: Floats) -> Floats:
        misses = (self._misses(unknowns, index) for index in range(len(self.guess.runs)))
        return np.concatenate([*misses, (unknowns - self.believed) * self.firmness])

    def jacobian(self, unknowns: Floats) -> Floats:
        """A run's own unknowns move no other run, which saves most of the paths."""
        blocks = []
        for index in range(len(self.guess.runs)):
            here = self._misses(unknowns, index)
            block, first = np.zeros((len(here), len(unknowns))), SHARED + OWN * index
            for column in (*range(SHARED), *range(first, first + OWN)):
                moved, step = unknowns.copy(), 1e-6 * self.typical[column]
                moved[column] += step
                block[:, column] = (self._misses(moved, index) - here) / step
            blocks.append(block)
        return np.vstack([*blocks, np.diag(self.firmness)])

    def _misses(self, unknowns: Floats, index: int) -> Floats:
        misses = replace(self.guess, unknowns=unknowns).misses(index)
        return misses.ravel() / self.guess.runs[index].noise


def _first_guess(shape: Profile, run: Run) -> Floats:
    """The depth from the pull towards the axis, and the resistance from the loss of momentum."""
    motion = smoothed(run.times, run.points)
    axis = circled_axis(motion)
    (x, y), (vx, vy) = (motion.points - axis).T, motion.velocities.T
    radii, momentum = np.maximum(np.hypot(x, y), 1), x * vy - y * vx
    pull = -np.sum(motion.accelerations * (motion.points - axis), axis=1) / radii
    depths = np.geomspace(1e-3, 20, 400)
    slopes = depths[:, None] * shape.slope(radii)
    pulls = slopes / (1 + slopes**2) * (ROLLING_SHARE * GRAVITY + slopes * momentum**2 / radii**3)
    gap = np.median(pulls - pull, axis=1)
    depth = depths[np.argmax(gap >= 0) if gap.max() >= 0 else np.argmax(gap)]
    loss = -np.polyfit(motion.times, np.abs(momentum), 1)[0]
    resistance = max(loss / (ROLLING_SHARE * GRAVITY * radii.mean()), 1e-4)
    velocity = motion.velocities[0]
    return np.array([depth, resistance, 0, 0, *axis, *run.points[0], *velocity, 0])
