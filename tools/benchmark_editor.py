"""How soon the editor's figures follow a change, and how long its frames take meanwhile.

python -m tools.benchmark_editor [TRACK] [--marbles 12] [--size 1280x720]
"""

import argparse
import statistics
import time
from collections.abc import Callable

from tools.scratch import scratch_environment
from whirly.view.editor.edits import setting
from whirly.view.editor.heatmaps import LAYERS
from whirly.view.editor.screen import EditorScreen, editor_screen
from whirly.view.kit import App

CHANGES = 10
PROMISE_SECONDS = 2.0
FRAME_SECONDS = 1 / 60


class Session:
    def __init__(self, screen: EditorScreen, size: tuple[int, int]) -> None:
        self.screen, self.app = screen, App(size)
        self.app.push(screen)
        self.frame_costs: list[float] = []

    def frame(self) -> None:
        began, cpu = time.perf_counter(), time.thread_time()
        self.app.frame(FRAME_SECONDS)
        self.frame_costs.append(time.thread_time() - cpu)
        time.sleep(max(FRAME_SECONDS - (time.perf_counter() - began), 0))

    def seconds_until(self, condition: Callable[[], bool]) -> float:
        began = time.perf_counter()
        self.frame()
        while not condition():
            self.frame()
        return time.perf_counter() - began

    def has_raced(self, races: int) -> bool:
        live = self.screen.live
        assert live.edited and not live.edited.main.error, "this track and field cannot race"
        return live.edited.main.tally.races >= races

    def change(self) -> float:
        speed = self.screen.state.sketch.launcher.speed
        self.screen.state.edit(setting({("launcher", "speed"): speed + 1}))
        return self.seconds_until(lambda: self.has_raced(1))

    def drag_the_hole(self) -> None:
        pointer = self.screen.pointer
        hole = next(handle for handle in pointer.handles if handle.part == ("hole",))
        x, y = self.screen.plan.to_screen(hole.at)
        pointer.press((x, y), 1, editing=True)
        for step in range(90):
            pointer.move((x + 4 + step / 15, y))
            self.frame()
        pointer.let_go()

    def report_frames(self, title: str) -> None:
        costs, self.frame_costs = sorted(self.frame_costs), []
        median, worst = statistics.median(costs), costs[-1]
        print(f"{title}: median {1000 * median:.1f} ms of CPU, worst {1000 * worst:.0f} ms")


def report_wait(title: str, seconds: float) -> None:
    print(f"{title}: {seconds:.2f} s, {seconds / PROMISE_SECONDS:.2f} of the 2 s allowed")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("track", nargs="?", default="speedway")
    parser.add_argument("--marbles", type=int, default=12)
    parser.add_argument("--size", default="1280x720")
    options = parser.parse_args()
    width, height = map(int, options.size.split("x"))
    screen = editor_screen(options.track)
    screen.state.marbles, screen.state.layers = options.marbles, set(LAYERS)
    session = Session(screen, (width, height))
    try:
        report_wait("first figures for a change made at opening", session.change())
        session.seconds_until(lambda: session.has_raced(100))
        session.report_frames("frames while opening")
        waits = [session.change() for _ in range(CHANGES)]
        report_wait(f"first figures, median of {CHANGES} changes", statistics.median(waits))
        report_wait("first figures, worst", max(waits))
        print(f"200 races: {session.seconds_until(lambda: session.has_raced(200)):.1f} s more")
        session.report_frames("frames while racing")
        session.drag_the_hole()
        session.report_frames("frames while dragging the hole")
    finally:
        while screen.document.can_undo:  # or closing would keep the changes as unsaved work
            screen.document.undo()
        session.app.close()


if __name__ == "__main__":
    with scratch_environment():
        main()
