"""Every marble's chance through a whole race, as arrays or as a file."""

from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from whirly.formats.atomic import write_file
from whirly.formats.tables import csv_lines
from whirly.physics.drivers.simulation import Progress
from whirly.racing.fast import fast_race
from whirly.racing.field import Field
from whirly.racing.forecast import DECIMALS, Moment
from whirly.racing.result import RaceResult
from whirly.shown import Shown
from whirly.track.geometry import Floats
from whirly.track.model import Track


@dataclass(frozen=True, eq=False)
class OddsResult(Shown):
    """Read-only arrays, with a row for each second from 0 until the winner is out.

    `win` has a column for each of `names`. `stopped` is how many marbles the Thunderball is
    expected to stop, and is None without it.
    """

    race: RaceResult
    names: tuple[str, ...]
    time: Floats
    win: Floats
    stopped: Floats | None = None

    @property
    def rows(self) -> dict[str, NDArray[Any]]:
        """The rows of `--odds` by column, for `pandas.DataFrame`."""
        return {
            "time": np.repeat(self.time, len(self.names)),
            "name": np.tile(np.array(self.names, dtype=object), len(self.time)),
            "win": self.win.ravel(),
        }


def race_odds(
    track: Track, field: Field, seed: int, progress: Progress | None = None
) -> OddsResult:
    result, forecasts = fast_race(track, field, seed), []
    for second in count():
        if not (moment := Moment(track, field, seed, second)).is_open:
            break
        forecasts.append(moment.forecast(list(moment.roll_outs())))
        if progress:
            progress(second + 1)
    time, win = np.arange(len(forecasts), dtype=float), np.array([each.win for each in forecasts])
    stopped = np.array([each.stops.mean for each in forecasts if each.stops])
    for array in (time, win, stopped):
        array.flags.writeable = False
    names = tuple(entrant.name for entrant in field.entrants)
    return OddsResult(result, names, time, win, stopped if field.thunderball else None)


def write_odds(odds: OddsResult, path: Path) -> Path:
    """With no byte-order mark, like a trace: programs read the first heading as plain UTF-8."""
    rows = zip(*(column.tolist() for column in odds.rows.values()), strict=True)
    lines = csv_lines(([int(time), name, win] for time, name, win in rows), decimals=DECIMALS)
    return write_file(path, csv_lines([odds.rows]) + lines)
