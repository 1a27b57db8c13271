"""How smoothly the window plays a race, and how soon it opens.

    python tools/benchmark_window.py                 the usual races, and the time to open
    python tools/benchmark_window.py pegs mine.yaml  200 marbles on each of these

A whole race is played at 1280×720, from the pour to the podium, with its physics, its sound and
the director's camera. Each frame stands for a sixtieth of a second but is not held back to that,
so the rate is what the machine could keep up. Without a display, SDL's dummy driver is used.
"""

import statistics
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tools.scratch import scratch_environment

SIZE = (1280, 720)
FRAME = 1 / 60
# The speedway meters its marbles out. On the classic cone, a large field crowds the bowl.
RACES = (("speedway", 30), ("speedway", 200), ("classic", 200))
CROWD = 200
SEED = 1
_STARTS = 5
# The program as a user starts it, except that it leaves as its first frame goes up.
_FIRST_FRAME = """
import os, pygame
flip = pygame.display.flip
pygame.display.flip = lambda: (flip(), print(sum(os.times()[:2]), flush=True), os._exit(0))
from whirly.cli.main import main
main()
"""


class Frames(NamedTuple):
    """Seconds that each frame took, and the number in which the race waited for its physics."""

    clock: list[float]
    processor: list[float]
    waits: int


def play(track: str, marbles: int) -> Frames:
    from whirly.racing.field import make_field
    from whirly.track.load import load_track
    from whirly.view.kit import App
    from whirly.view.race.screen import RaceScreen

    app, screen = App(SIZE), RaceScreen(load_track(track), make_field(marbles), SEED)
    clock, processor, waits = [], [], 0
    try:
        app.push(screen)
        app.frame(FRAME)  # the first belongs to the time to open
        while not screen.show.is_over(screen.playback.time):
            started, worked = time.perf_counter(), time.thread_time()
            app.frame(FRAME)
            clock.append(time.perf_counter() - started)
            processor.append(time.thread_time() - worked)
            waits += screen.playback.time == screen.show.running_order.ready_until
    finally:
        app.close()
    return Frames(clock, processor, waits)


def first_frame() -> tuple[float, float]:
    """Seconds from `whirly race` to its first frame, by the clock and by the processor."""
    started = time.perf_counter()
    command = [sys.executable, "-c", _FIRST_FRAME, "race", "--seed", str(SEED)]
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return time.perf_counter() - started, float(output.split()[-1])


def busiest_course() -> str:
    """The shipped one with the most to draw afresh in each frame: arms, then gates."""
    from whirly.track.catalog import shipped_tracks
    from whirly.track.course import compile_course
    from whirly.track.load import load_track

    def movers(name: str) -> tuple[int, int]:
        stages = compile_course(load_track(name)).stages
        arms = sum(rotor.arms for stage in stages for rotor in stage.rotors)
        return arms, sum(len(stage.shutters) for stage in stages)

    return max((entry.name for entry in shipped_tracks()), key=movers)


def race_figures(races: Iterable[tuple[str, int]]) -> Iterator[tuple[str, str]]:
    for track, marbles in races:
        frames = play(track, marbles)
        name = f"{marbles} marbles on {track}, {len(frames.clock)} frames"
        yield f"{name}, by the clock", _describe(frames.clock)
        yield f"{name}, processor time", _describe(frames.processor)
        yield f"{name}, waiting for physics", f"{frames.waits} frames"


def window_figures(tracks: Sequence[str] = ()) -> list[tuple[str, str]]:
    """Each measure's name and value, for a table."""
    with scratch_environment(use_display=True):
        if tracks:
            return list(race_figures((track, CROWD) for track in tracks))
        figures = list(race_figures(dict.fromkeys([*RACES, (busiest_course(), CROWD)])))
        clock, processor = zip(*(first_frame() for _ in range(_STARTS)), strict=True)
    medians = f"{statistics.median(clock):.2f} s; processor {statistics.median(processor):.2f} s"
    return [*figures, (f"command to first frame, median of {_STARTS}", medians)]


def _describe(seconds: list[float]) -> str:
    slow = statistics.quantiles(seconds, n=100)[-1]
    late = sum(frame > FRAME for frame in seconds)
    return (
        f"{1 / statistics.mean(seconds):.0f} frames a second; 99% within {1000 * slow:.1f} ms, "
        f"slowest {1000 * max(seconds):.1f} ms, {late} over {1000 * FRAME:.1f} ms"
    )


if __name__ == "__main__":
    for measure, value in window_figures(sys.argv[1:]):
        print(f"{measure}: {value}")
