"""Long runs of the window, unseen. The exit status is 1 if one fails.

    python tools/soak_screens.py random [--actions 500] [--seed 1] [--screen RaceScreen]
    python tools/soak_screens.py play [--minutes 30] [--size 1280 720]

`random` goes to each screen in turn, and to a race, the editor and Whirly Derby on each shipped
track. It clicks, drags, types and resizes at random. A crash fails.

`play` lets races and both games play themselves in one window, as fast as they can be drawn, and
reads its resident memory each time the menu is back. Caches fill during the first third of the run.
Memory is flat if its median in the last third is within 5% of that in the second. Each show's peaks
are printed too: the window's own, and with the child that works out the odds. A library that both
load counts twice in their resident memory, and once in their proportional one (Linux only).
"""

import argparse
import gc
import itertools
import math
import statistics
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from typing import NamedTuple

import psutil

from tests.view.driver import Driver
from tests.view.monkey import Monkey
from tools.scratch import scratch_environment
from whirly.games.derby.game import make_derby
from whirly.games.polar.game import make_polar
from whirly.games.seats import make_seats
from whirly.games.session import Session
from whirly.racing.casts import CAST_SIZE, CASTS, cast_field
from whirly.racing.field import make_field
from whirly.track.catalog import shipped_tracks
from whirly.track.load import load_track
from whirly.view.editor.screen import editor_screen
from whirly.view.games.shared.screen import SPEEDS, GameScreen
from whirly.view.kit import Screen
from whirly.view.menu.home import Home
from whirly.view.race.keeping import finish_keeping
from whirly.view.race.screen import RaceScreen

FLAT_WITHIN = 0.05
_FIELDS = list(
    zip((entry.name for entry in shipped_tracks()), itertools.cycle((30, 12, 50, 8, 20)))
)
_BOTS = "bot:expert,bot:casual,bot:random"
_RACE_SPEED = 2.0


class Reading(NamedTuple):
    minutes: float
    megabytes: float


class Megabytes(NamedTuple):
    own: float
    with_children: float
    proportional: float

    def __str__(self) -> str:
        return "{:.0f} MB alone, {:.0f} with children, {:.0f} proportional".format(*self)


def _race_on(track: str) -> Screen:
    """Some way in, since a few random keys would seldom get past the countdown."""
    race = RaceScreen(load_track(track), make_field(8, thunderball=True), 1)
    race.playback.seek(8)
    return race


def _derby_on(track: str) -> Screen:
    return GameScreen(Session(make_derby(3, track=track), make_seats(_BOTS), 1))


def _open(make: Callable[[str], Screen], track: str, window: Driver) -> None:
    window.app.push(make(track))
    window.settle()


def _routes() -> dict[str, Callable[[Driver], object]]:
    from tests.view.routes import ROUTES  # they load pytest, which `play` must not count

    return ROUTES | {
        f"{job} {track}": partial(_open, make, track)
        for job, make in (("race", _race_on), ("edit", editor_screen), ("derby", _derby_on))
        for track, _ in _FIELDS
    }


def use_at_random(routes: Sequence[str], actions: int, seed: int) -> bool:
    crashes = 0
    for route in routes:
        with scratch_environment():
            window = Driver(Home())
            monkey = Monkey(window, seed=f"{route} {seed}")
            with closing(window.app):
                try:
                    _routes()[route](window)
                    monkey.run(actions)
                except Exception:
                    crashes += 1
                    traceback.print_exc()
                    print(f"{route}: CRASHED; repeat with --screen '{route}' --seed {seed}")
                else:
                    print(f"{route}: {actions} actions on {', '.join(sorted(monkey.seen))}")
            finish_keeping()
    print(f"{crashes} of {len(routes)} runs crashed")
    return not crashes


def play_itself(minutes: float, size: tuple[int, int]) -> bool:
    readings, peaks, started = [], [], time.monotonic()
    with scratch_environment():
        window = Driver(Home(), size)
        with closing(window.app):
            for played, during in _shows(window):
                gc.collect()
                readings.append(Reading((time.monotonic() - started) / 60, _megabytes().own))
                peaks.append(_highest(during))
                print(
                    f"{readings[-1].minutes:5.1f} min {readings[-1].megabytes:6.1f} MB "
                    f"{threading.active_count()} threads, after {played}; "
                    f"peaks {peaks[-1]}",
                    flush=True,
                )
                if readings[-1].minutes >= minutes:
                    break
    print(f"Highest: {_highest(peaks)}")
    return _is_flat(readings)


def _highest(readings: Sequence[Megabytes]) -> Megabytes:
    return Megabytes(*map(max, zip(*readings, strict=True)))


def _megabytes() -> Megabytes:
    each = [psutil.Process().memory_full_info()]
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            each.append(child.memory_full_info())
    proportional = sum(getattr(memory, "pss", math.nan) for memory in each)
    return Megabytes(each[0].rss / 1e6, sum(m.rss for m in each) / 1e6, proportional / 1e6)


def _shows(window: Driver) -> Iterator[tuple[str, list[Megabytes]]]:
    """Play one show after another. When the menu is back, give its name and its memory's course."""

    def play(screen: Screen, is_over: Callable[[], bool]) -> list[Megabytes]:
        window.app.push(screen)
        during = []
        while not is_over():
            if not window.is_open:  # SDL turns a request to terminate into this
                sys.exit("The window was closed")
            window.wait(1)
            during.append(_megabytes())
        window.app.remove(screen)
        window.wait(1)
        return during

    def race(track: str, marbles: int, seed: int) -> list[Megabytes]:
        thunderball, cast = seed % 2 == 1, CASTS[seed % len(CASTS)]
        make = partial(cast_field, cast) if marbles <= CAST_SIZE else make_field
        screen = RaceScreen(load_track(track), make(marbles, thunderball=thunderball), seed)
        screen.playback.speed = _RACE_SPEED
        return play(screen, lambda: screen.show.is_over(screen.playback.time))

    def game(session: Session) -> list[Megabytes]:
        screen = GameScreen(session)
        screen.speed = SPEEDS[-1]
        return play(screen, lambda: window.screen is not screen)  # the final count covers it

    for seed, (track, marbles) in enumerate(itertools.cycle(_FIELDS)):
        yield f"a race of {marbles} on {track}", race(track, marbles, seed)
        for title, make in (("Whirly Derby", make_derby), ("Polar Derby", make_polar)):
            yield title, game(Session(make(3), make_seats(_BOTS), seed))


def _is_flat(readings: Sequence[Reading]) -> bool:
    third = len(readings) // 3
    if third < 3 * len(_FIELDS):  # each third must hold every show
        print(f"{len(readings)} shows are too few to judge by; give it more --minutes")
        return False
    middle, last = (
        statistics.median(reading.megabytes for reading in part)
        for part in (readings[-2 * third : -third], readings[-third:])
    )
    flat = last <= middle * (1 + FLAT_WITHIN)
    print(
        f"{len(readings)} shows in {readings[-1].minutes:.1f} minutes. Median memory: "
        f"{middle:.0f} MB in the second third, {last:.0f} MB in the last "
        f"({last / middle - 1:+.1%}): {'flat' if flat else 'GROWING'}"
    )
    return flat


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    runs = parser.add_subparsers(dest="run", required=True)
    random = runs.add_parser("random", help="use every screen at random")
    random.add_argument("--actions", type=int, default=500, help="on each screen")
    random.add_argument("--seed", type=int, default=1)
    random.add_argument(
        "--screen",
        action="append",
        metavar="NAME",
        help="such as Home or 'race pinball'; the default is all",
    )
    play = runs.add_parser("play", help="let it play itself, and watch the memory")
    play.add_argument("--minutes", type=float, default=30, help="by the clock")
    play.add_argument("--size", type=int, nargs=2, default=(1280, 720), metavar=("WIDTH", "HEIGHT"))
    options = parser.parse_args()
    if options.run == "play":
        return not play_itself(options.minutes, tuple(options.size))
    if unknown := set(options.screen or ()) - _routes().keys():
        parser.error(f"no screen is called {min(unknown)!r}; choose from {', '.join(_routes())}")
    return not use_at_random(options.screen or list(_routes()), options.actions, options.seed)


if __name__ == "__main__":
    sys.exit(main())
