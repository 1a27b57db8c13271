"""Whether the live odds keep up with a race in the window, and the window with its frames.

    python tools/benchmark_odds.py [TRACK...]

Each race has 12 marbles, and is played in real time at 1280×720 until it is won.
"""

import sys
import time
from collections.abc import Iterator, Sequence

from tools.benchmark_window import frame_rates
from tools.scratch import scratch_environment

SIZE, FRAME, MARBLES, SEED = (1280, 720), 1 / 60, 12, 1


def play(track: str) -> str:
    from whirly.racing.field import make_field
    from whirly.track.load import load_track
    from whirly.view.kit import App
    from whirly.view.race.screen import RaceScreen

    app, screen = App(SIZE), RaceScreen(load_track(track), make_field(MARBLES), SEED)
    running_order, took, shown = screen.show.running_order, [], []
    try:
        app.push(screen)
        while not (win := running_order.key_moments.win) or screen.playback.time < win.time:
            if screen.playback.time >= 0:
                shown.append(running_order.chances(screen.playback.time) is not None)
            started = time.perf_counter()
            app.frame(FRAME)
            took.append(time.perf_counter() - started)
            time.sleep(max(FRAME - took[-1], 0))
    finally:
        app.close()
    late = sum(seconds > FRAME for seconds in took)
    return (
        f"odds in {sum(shown) / len(shown):.1%} of frames; {late} of {len(took)} frames late; "
        + frame_rates([max(seconds, FRAME) for seconds in took])
    )


def odds_figures(tracks: Sequence[str] = ()) -> Iterator[tuple[str, str]]:
    from whirly.racing.vetting import verdict
    from whirly.track.catalog import shipped_tracks

    with scratch_environment(use_display=True):
        verdict()  # so that no race waits for the compiler
        for track in tracks or [entry.name for entry in shipped_tracks()]:
            yield track, play(track)


if __name__ == "__main__":
    for name, figures in odds_figures(sys.argv[1:]):
        print(f"{name}: {figures}")
