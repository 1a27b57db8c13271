"""How smoothly the window plays a race, and how soon it opens.

    python tools/benchmark_window.py                 the usual races, and the time to open
    python tools/benchmark_window.py pegs mine.yaml  200 marbles on each of these
    python tools/benchmark_window.py pinball --marbles 12 --size 1920 1080

A whole race is played from the pour to the podium, with its physics, its sound and
the director's camera. Each frame stands for a sixtieth of a second but is not held back to that,
so the rate is what the machine could keep up. Without a display, SDL's dummy driver is used.
"""

import argparse
import statistics
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tools.scratch import scratch_environment

SIZE, FULL_HD = (1280, 720), (1920, 1080)
FRAME = 1 / 60
# The speedway meters its marbles out. On the classic cone, a large field crowds the bowl.
RACES = (
    ("speedway", 30, SIZE),
    ("speedway", 200, SIZE),
    ("classic", 200, SIZE),
    ("pinball", 12, FULL_HD),
)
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

Size = tuple[int, int]


class Frames(NamedTuple):
    """Seconds that each frame took, and the number in which the race waited for its physics.

    `sharp` says of each frame between the green light and the podium whether its floor was sharp.
    """

    clock: list[float]
    processor: list[float]
    waits: int
    sharp: list[bool]


def play(track: str, marbles: int, size: Size) -> Frames:
    from whirly.racing.field import make_field
    from whirly.track.load import load_track
    from whirly.view.kit import App
    from whirly.view.race.screen import RaceScreen

    app, screen = App(size), RaceScreen(load_track(track), make_field(marbles), SEED)
    clock, processor, waits, sharp = [], [], 0, []
    try:
        app.push(screen)
        app.frame(FRAME)  # the first belongs to the time to open
        while not screen.show.is_over(screen.playback.time):
            started, worked = time.perf_counter(), time.thread_time()
            app.frame(FRAME)
            clock.append(time.perf_counter() - started)
            processor.append(time.thread_time() - worked)
            waits += screen.playback.time == screen.show.running_order.ready_until
            if 0 <= screen.playback.time < screen.show.running_order.podium:
                sharp.append(screen.show.scene.speedway.is_sharp)
    finally:
        app.close()
    return Frames(clock, processor, waits, sharp)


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


def race_figures(races: Iterable[tuple[str, int, Size]]) -> Iterator[tuple[str, str]]:
    for track, marbles, size in races:
        frames = play(track, marbles, size)
        name = f"{marbles} marbles on {track} at {size[0]}×{size[1]}, {len(frames.clock)} frames"
        yield f"{name}, by the clock", _describe(frames.clock)
        yield f"{name}, processor time", _describe(frames.processor)
        yield f"{name}, waiting for physics", f"{frames.waits} frames"
        yield f"{name}, sharp floor", f"{statistics.mean(frames.sharp):.0%} of the race"


def window_figures(
    tracks: Sequence[str] = (), marbles: int = CROWD, size: Size = SIZE
) -> list[tuple[str, str]]:
    """Each measure's name and value, for a table."""
    with scratch_environment(use_display=True):
        if tracks:
            return list(race_figures((track, marbles, size) for track in tracks))
        figures = list(race_figures(dict.fromkeys([*RACES, (busiest_course(), CROWD, SIZE)])))
        clock, processor = zip(*(first_frame() for _ in range(_STARTS)), strict=True)
    medians = f"{statistics.median(clock):.2f} s; processor {statistics.median(processor):.2f} s"
    return [*figures, (f"command to first frame, median of {_STARTS}", medians)]


def frame_rates(seconds: list[float]) -> str:
    worst = max(sum(seconds[i : i + 60]) for i in range(len(seconds))) / 60
    usual = statistics.mean(seconds)
    return f"{1 / usual:.0f} frames a second, {1 / worst:.0f} in the worst second"


def _describe(seconds: list[float]) -> str:
    slow = statistics.quantiles(seconds, n=100)[-1]
    late = sum(frame > FRAME for frame in seconds)
    return (
        f"{frame_rates(seconds)}; 99% within {1000 * slow:.1f} ms, "
        f"slowest {1000 * max(seconds):.1f} ms, {late} over {1000 * FRAME:.1f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("tracks", nargs="*", metavar="TRACK")
    parser.add_argument("--marbles", type=int, default=CROWD)
    parser.add_argument("--size", type=int, nargs=2, default=SIZE, metavar=("WIDTH", "HEIGHT"))
    options = parser.parse_args()
    for measure, value in window_figures(options.tracks, options.marbles, tuple(options.size)):
        print(f"{measure}: {value}")


if __name__ == "__main__":
    main()
