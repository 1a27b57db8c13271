"""Short races to watch. Those that need a certain ending are found by trying seeds."""

from functools import cache

from whirly.racing.fast import lone_race
from whirly.racing.field import make_field
from whirly.racing.race import Race
from whirly.track.load import load_track
from whirly.view.race.story.key_moments import CLOSE_FINISH

# The same layout as a full window's, and far quicker to draw.
SMALL = (240, 150)
NAMES = ("Ann", "Zoë", "Жанна", "李雷")


@cache
def short_track():
    """Over in a few seconds, and still wide enough for the director to close in."""
    settings = {"launcher.radius": 110, "launcher.speed": 330, "surface.rolling_resistance": 0.03}
    return load_track("classic", overrides=settings)


def field(*, thunderball=False):
    return make_field(NAMES, thunderball=thunderball)


def margin(result):
    first, second, *_ = result.marbles
    return second.time - first.time


@cache
def close_race():
    return _first(field(), lambda result: margin(result) < CLOSE_FINISH)


@cache
def clear_race():
    return _first(field(), lambda result: margin(result) > CLOSE_FINISH and result.lead_changes)


@cache
def blocked_race():
    def splits_the_field(result):
        return {marble.outcome for marble in result.marbles} == {"finished", "stopped"}

    return _first(field(thunderball=True), splits_the_field)


def _first(entrants, is_wanted):
    seed = next(seed for seed in range(200) if is_wanted(lone_race(short_track(), entrants, seed)))
    race = Race(short_track(), entrants, seed)
    race.finish()
    return race
