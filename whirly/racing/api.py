"""One race for Python programs."""

import warnings

from whirly.errors import WhirlyWarning
from whirly.racing.fast import lone_race
from whirly.racing.field import Field, Load, Marbles, make_field
from whirly.racing.launcher import check_field
from whirly.racing.odds import OddsResult, race_odds
from whirly.racing.result import RaceResult
from whirly.racing.trace import TraceResult, trace_race
from whirly.seeds import settle_seed
from whirly.track.catalog import DEFAULT_TRACK
from whirly.track.load import TrackSource, load_track
from whirly.track.model import Track
from whirly.track.warnings import thunderball_warning


def race(
    track: TrackSource = DEFAULT_TRACK,
    *,
    marbles: Marbles = 12,
    thunderball: bool = False,
    load: Load = "shuffled",
    seed: int | None = None,
) -> RaceResult:
    """Run the race that `whirly race` shows for the same track, options and seed.

    `marbles` is a count, a count per team, or a list of names.
    """
    return lone_race(*_entered(track, marbles, thunderball, load), settle_seed(seed))


def trace(
    track: TrackSource = DEFAULT_TRACK,
    *,
    marbles: Marbles = 12,
    thunderball: bool = False,
    load: Load = "shuffled",
    seed: int | None = None,
) -> TraceResult:
    """The same race as `race`, with every ball's motion 60 times a second."""
    return trace_race(*_entered(track, marbles, thunderball, load), settle_seed(seed))


def odds(
    track: TrackSource = DEFAULT_TRACK,
    *,
    marbles: Marbles = 12,
    thunderball: bool = False,
    load: Load = "shuffled",
    seed: int | None = None,
) -> OddsResult:
    """The same race as `race`, with the live odds that the window shows for it."""
    return race_odds(*_entered(track, marbles, thunderball, load), settle_seed(seed))


def _entered(
    track: TrackSource, marbles: Marbles, thunderball: bool, load: Load
) -> tuple[Track, Field]:
    field = make_field(marbles, thunderball=thunderball, load=load)
    loaded = load_track(track)
    check_field(loaded, field)
    if thunderball and (warning := thunderball_warning(loaded)):
        warnings.warn(str(warning), WhirlyWarning, stacklevel=3)
    return loaded, field
