"""Each marble's chance at one second of a race, from roll-outs of a blurred copy of that second.

A forecast is a function of track, field, seed and second. It never sees the race beyond that
second, and its count of roll-outs depends on the work that they take, never on a clock.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from whirly.physics.drivers.simulation import Simulation
from whirly.physics.engine.snapshot import STATUS
from whirly.physics.engine.state import BLOCKED, DROPPED, KNOCKED_OUT, NOBODY, RUNNING
from whirly.racing.drivers import batch_driver
from whirly.racing.field import Field
from whirly.racing.standings import snapshot_ranks
from whirly.racing.start import draw_start
from whirly.seeds import Stream, child_seed
from whirly.track.course import compile_course
from whirly.track.geometry import Floats
from whirly.track.model import Track
from whirly.track.pace import FRAME_RATE

DECIMALS = 6
# Velocities are blurred by this share once for all the roll-outs, as a spectator might misjudge
# them, and once more in each. The real race is then as likely as any roll-out, and no likelier.
_BLUR = 0.015
_FEWEST_ROLL_OUTS, _MOST_ROLL_OUTS = 8, 128
# Roll-outs stop after this many steps of one ball, which take half a second or less.
_MOVES = 2_000_000
# This many corners of patches on one stage double the cost of a step.
_COSTLY_CORNERS = 50
# The priors among which the counts choose: how steeply chances fall from the front of the
# standings to the back, and how many roll-outs that belief is worth.
_SLOPES = np.array([0.0, 1.0, 2.0, 4.0, 8.0, 16.0])
_WORTHS = 2.0 ** np.arange(-1, 13)
# What is expected of them before the counts: the mean slope at halfway, and the spread of the
# worth's logarithm.
_MIDWAY_SLOPE, _WORTH_SPREAD = 6.0, 2.0
_log_gamma = np.vectorize(math.lgamma)


class Stops(NamedTuple):
    """How many marbles the Thunderball stops: on average, and in the middle 80% of roll-outs."""

    mean: float
    low: int
    high: int


class Forecast(NamedTuple):
    """`win` is by marble as listed, or None once the race is won.

    It adds up to less than 1 where there may be no winner. `stops` needs the Thunderball.
    `seconds_left` is the median time until a winner is known.
    """

    win: Floats | None
    seconds_left: float = math.inf
    stops: Stops | None = None


class RollOut(NamedTuple):
    """`winner` is a marble as listed, if any wins."""

    winner: int | None
    seconds: float
    stopped: int


def forecast(
    track: Track, field: Field, seed: int, second: int, *, last_wins: bool = False
) -> Forecast | None:
    """None from the second at which there is nothing left to foresee."""
    moment = Moment(track, field, seed, second, last_wins=last_wins)
    if not (moment.is_open or (moment.is_running and field.thunderball)):
        return None
    return moment.forecast(list(moment.roll_outs()))


class Moment:
    """A race that is stopped at a whole second. It `is_open` until it has a winner."""

    def __init__(
        self, track: Track, field: Field, seed: int, second: int, *, last_wins: bool = False
    ) -> None:
        self._track, self._second, self._last_wins = track, second, last_wins
        self._start = start = draw_start(track, field, seed)
        real = batch_driver()(start)
        real.advance(second * FRAME_RATE)
        race, self._seen = real.race(), real.clone()
        real.close()
        self.is_running = race.ending == RUNNING
        self.is_open = self.is_running and (last_wins or not race.finished)
        self._seen.draw_fresh_chance(self._fork_seed(0), _BLUR)
        self._rows = self._seen.snapshot()
        self._seen.close()
        self._racing = ~np.isin(self._rows[:, STATUS], (DROPPED, KNOCKED_OUT))
        self._marbles = [i for i in range(len(start.balls)) if i != race.thunderball]
        self._has_thunderball = race.thunderball != NOBODY

    def roll_outs(self) -> Iterator[RollOut]:
        moves, count, model = 0.0, 0, self._start.setting.model
        corners = max(
            sum(coat.end_edge - coat.first_edge for coat in model.coats[s.first_coat : s.end_coat])
            for s in model.stages
        )
        moves_a_frame = self._racing.sum() * model.steps_per_frame * (1 + corners / _COSTLY_CORNERS)
        while count < _FEWEST_ROLL_OUTS or (count < _MOST_ROLL_OUTS and moves < _MOVES):
            count += 1
            fork = self._seen.clone()
            fork.draw_fresh_chance(self._fork_seed(count), _BLUR)
            (winner, won), race = self._run(fork), fork.race()
            moves += (race.frame - self._second * FRAME_RATE) * moves_a_frame
            stopped = race.marbles - race.retired if race.ending == BLOCKED else 0
            listed = None if winner is None else self._start.listed[winner]
            yield RollOut(listed, won - self._second, stopped)

    def forecast(self, roll_outs: Sequence[RollOut]) -> Forecast:
        stops = None
        if self._has_thunderball:
            stopped = [roll_out.stopped for roll_out in roll_outs]
            low, high = np.quantile(stopped, [0.1, 0.9], method="nearest").tolist()
            stops = Stops(sum(stopped) / len(stopped), low, high)
        left = float(np.median([roll_out.seconds for roll_out in roll_outs]))
        return Forecast(self._chances(roll_outs, left) if self.is_open else None, left, stops)

    def _run(self, fork: Simulation) -> tuple[int | None, float]:
        """The winner among the balls, and its time."""
        if not (self._last_wins or self._has_thunderball):
            return fork.run_to_winner(), fork.race().frame / FRAME_RATE
        race, balls = fork.run()
        home = ((balls[i].exit_time, i) for i in self._marbles if balls[i].status == DROPPED)
        time, winner = (max if self._last_wins else min)(home, default=(race.duration, None))
        return winner, time

    def _chances(self, roll_outs: Sequence[RollOut], seconds_left: float) -> Floats:
        course, start = compile_course(self._track), self._start
        ranks = snapshot_ranks(course, start, self._rows, self._second)
        racing = self._racing[self._marbles]
        listed = np.array(start.listed)[self._marbles][racing]
        winners = [roll_out.winner for roll_out in roll_outs if roll_out.winner is not None]
        wins = np.bincount(np.array(winners, int), minlength=len(ranks))[listed]
        chances = np.zeros(len(ranks))
        ranks = (-ranks if self._last_wins else ranks)[racing]
        chances[listed] = shrunk_shares(wins, ranks, (seconds_left + 1) / (self._second + 1))
        return (chances * len(winners) / len(roll_outs)).round(DECIMALS)

    def _fork_seed(self, number: int) -> int:
        return child_seed(self._start.seed, Stream.FORKS, self._second, number)


def shrunk_shares(wins: Floats, ranks: Floats, earliness: float) -> Floats:
    """Chances from counts of wins, of which a few would be mostly noise. Lower ranks are ahead.

    This is the mean of a Dirichlet posterior, over priors weighted by how well each foretold the
    counts. Counts that chance could explain stay near an even or a gently falling line, and the
    more so the earlier it is: `earliness` is the time still to run over the time run.
    """
    behind = np.searchsorted(np.sort(ranks), ranks) / len(ranks)
    lines = np.exp(-np.outer(_SLOPES, behind))
    priors = np.multiply.outer(_WORTHS, lines / lines.sum(axis=1, keepdims=True))
    priors = priors.reshape(-1, len(wins))
    worths, total = priors.sum(axis=1), wins.sum()
    fits = (_log_gamma(priors + wins) - _log_gamma(priors)).sum(axis=1)
    fits += _log_gamma(worths) - _log_gamma(worths + total)
    fits -= 0.5 * (np.log(worths / (len(wins) * earliness)) / _WORTH_SPREAD) ** 2
    fits -= np.tile(_SLOPES, len(_WORTHS)) * math.sqrt(earliness) / _MIDWAY_SLOPE
    weights = np.exp(fits - fits.max())
    return np.asarray((weights / weights.sum()) @ ((priors + wins) / (worths + total)[:, None]))
