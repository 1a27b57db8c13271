"""The stretch of a measured path in which the marble rolls freely, and its fit."""

import math
from dataclasses import dataclass, replace

import numpy as np

from whirly.errors import WhirlyError
from whirly.lab.fitting import motion
from whirly.lab.fitting.path_files import FEWEST_FRAMES, MeasuredPath
from whirly.lab.fitting.solver import AXIS, Run, Solution, refine, solve_run
from whirly.track.course import compile_course
from whirly.track.geometry import Floats, lengths, nearest_on
from whirly.track.model import Track
from whirly.track.profile import Profile

_MOST_FRAMES = 2000
_LEAST_NOISE = 0.05  # mm
_CLEARANCE = 1.5  # mm between a marble and what it is taken not to touch
_SHORTEST_SECONDS = 2.0  # of what is left, once a start is cut off
_LEAST_LAPS = 0.25
_MOST_STRAYS = 0.05


@dataclass(frozen=True)
class Stretch:
    """`whole` runs from the launch to the hole, and `alone` fits the free part of it."""

    name: str
    whole: Run
    alone: Solution

    @property
    def free(self) -> Run:
        return self.alone.runs[0]

    @property
    def skipped(self) -> float:
        """Seconds at the start, in which the marble may have touched something."""
        return float(self.free.times[0] - self.whole.times[0])

    @property
    def cut_short(self) -> float:
        """Seconds at the end, among parts that stand round the hole."""
        return float(self.whole.times[-1] - self.free.times[-1])


def free_stretch(track: Track, shape: Profile, path: MeasuredPath, scale: float) -> Stretch:
    """As much of the path as the model can retrace: all, or what is clear of rim and parts."""
    whole = _cleaned(path, scale)
    smooth = motion.smoothed(whole.times, whole.points)
    axis = motion.circled_axis(smooth)
    radii = np.linalg.norm(smooth.points - axis, axis=1)
    # Nearer than this the marble feels the hole's edge, or is hidden by it.
    sinking = smooth.times[radii < track.bowl.hole.radius + track.marble.radius]
    whole = whole.only(whole.times < sinking.min(initial=math.inf))
    laps = np.ptp(motion.swept_angles(whole.points, axis)) / math.tau if len(whole.times) else 0
    if len(whole.times) < FEWEST_FRAMES or laps < _LEAST_LAPS:
        raise WhirlyError(
            f"{path.name}: the marble does not go round a bowl for long enough to fit; "
            "launch it along the rim, and track it for a few laps"
        )
    fits = []
    for start, end in _spans(track, smooth.times, radii, float(whole.times[-1])):
        run = whole.only((whole.times >= start) & (whole.times <= end))
        if len(run.times) >= FEWEST_FRAMES:
            fits.append(_without_strays(solve_run(shape, run)))
            if _retraces(fits[-1]):
                return Stretch(path.name, whole, fits[-1])
    fits = fits or [solve_run(shape, whole)]
    # Any short piece fits a little better, so only a great gain shows that something was touched.
    best = min(fits, key=misfit)
    return Stretch(path.name, whole, best if misfit(best) < misfit(fits[0]) / 5 else fits[0])


def misfit(solution: Solution) -> float:
    """The part of the residual that the noise does not explain, in millimetres."""
    noise = np.average(
        [run.noise**2 for run in solution.runs], weights=[len(run.times) for run in solution.runs]
    )
    return math.sqrt(max(solution.residual() ** 2 - 2 * noise, 0))


def _retraces(solution: Solution) -> bool:
    """The noise is only an estimate, so misses that do not follow on from each other pass too."""
    misses, noise = solution.misses(0), solution.runs[0].noise
    # An early knock spoils too few frames to show in the whole, but it would spoil the speed.
    if math.sqrt(2 * np.mean(misses[:5] ** 2)) > 0.5 + 2.2 * noise:
        return False
    lasting = math.sqrt(max(2 * float(np.mean(misses[1:] * misses[:-1])), 0))
    return min(misfit(solution), lasting) < 0.3 + 0.4 * noise


def reach(stretch: Stretch) -> Floats:
    """The marble's distance from the axis in every frame."""
    return np.asarray(np.linalg.norm(stretch.whole.points - stretch.alone.own(0)[AXIS], axis=1))


def _cleaned(path: MeasuredPath, scale: float) -> Run:
    every = math.ceil(len(path.times) / _MOST_FRAMES)
    times, points = path.times[::every] - path.times[0], scale * path.points[::every]
    run = Run(times, points, max(motion.tracking_noise(times, points), _LEAST_NOISE))
    steady = run.only(motion.steady_frames(points, run.noise))
    run = steady if len(steady.times) >= FEWEST_FRAMES else run
    rolling = run.only(slice(motion.launch_frame(run.times, run.points), None))
    return rolling if len(rolling.times) >= FEWEST_FRAMES else run


def _spans(track: Track, times: Floats, radii: Floats, end: float) -> list[tuple[float, float]]:
    """When it may have rolled freely: until the end, or else until it first came near a part."""
    spans = [(start, end) for start in _starts(track, times, radii, end)]
    bowl = compile_course(track).stages[0]
    reaches = [lengths(o.points).max() + o.reach + track.marble.radius for o in bowl.obstacles]
    reaches += [lengths(coating.points).max() for coating in bowl.coatings]
    among = times[radii < max(reaches, default=0) + _CLEARANCE].min(initial=math.inf)
    if _SHORTEST_SECONDS < among < end:
        before = times < among
        spans += [(start, among) for start in _starts(track, times[before], radii[before], among)]
    return spans


def _starts(track: Track, times: Floats, radii: Floats, end: float) -> list[float]:
    """When free rolling may begin: at once, or after last being as far out as some obstacle."""
    rim = track.bowl.surface.radius - track.marble.radius
    # The widest lap marks the real rim, wherever the track file puts it.
    widest = float(np.quantile(radii, 0.98))
    obstacles = compile_course(track).stages[0].obstacles
    parts = [lengths(nearest_on(*o.segments, np.zeros(2))).min() - o.reach for o in obstacles]
    inner = np.quantile(parts, [1, 0.5, 0], method="nearest") if parts else np.empty(0)
    edges = [widest, 0.9 * widest, *(inner - track.marble.radius)]
    lasts = {float(times[radii > edge - _CLEARANCE].max(initial=0)) for edge in edges}
    starts = sorted(last for last in lasts if last < end - _SHORTEST_SECONDS)
    on_the_rim = abs(widest - rim) < _CLEARANCE / 2
    return starts if on_the_rim and starts else sorted({0.0, *starts})


def _without_strays(solution: Solution) -> Solution:
    """Drop the odd frame that was marked in the wrong place. Many would mean a wrong model."""
    distances = np.linalg.norm(solution.misses(0), axis=1)
    run = solution.runs[0]
    stray = distances > max(5 * np.median(distances), 5 * run.noise, 1.0)
    stray[0] = False  # the unknowns describe that frame
    if not 0 < stray.mean() <= _MOST_STRAYS:
        return solution
    return refine(replace(solution, runs=(run.only(~stray),)))
