import warnings
from concurrent.futures import Executor, Future
from pathlib import Path

import pytest

from whirly.lab.batches import Pool
from whirly.view import background
from whirly.view.editor import notices, workers
from whirly.view.editor.screen import EditorScreen, editor_screen
from whirly.view.race.picture.course_tiles import Speedway

CONE = Path(__file__).parents[2] / "fixtures" / "tracks" / "cone.yaml"
SAMPLER = CONE.parents[1] / "format2" / "track.yaml"


class NeverRuns(Executor):
    def submit(self, fn, /, *args, **kwargs):
        return Future()


class RunsAtOnce(Executor):
    def submit(self, fn, /, *args, **kwargs):
        future = Future()
        try:
            future.set_result(fn(*args, **kwargs))
        except Exception as error:
            future.set_exception(error)
        return future


@pytest.fixture
def path(tmp_path):
    """The cone, with a commented peg."""
    path = tmp_path / "mine.yaml"
    pegs = "pegs:\n  - {at: [60, 0], radius: 4}  # the first\nlauncher:"
    path.write_bytes(CONE.read_text().replace("launcher:", pegs).encode())
    return path


@pytest.fixture
def course(tmp_path):
    """A bowl, a ramp and a bowl, with every key of the format."""
    path = tmp_path / "course.yaml"
    path.write_bytes(SAMPLER.read_bytes())
    return path


@pytest.fixture
def edit(drive, monkeypatch):
    """Open the editor with no worker processes: it checks the track in place, and runs no batch."""
    monkeypatch.setattr(workers, "background_pool", lambda count: Pool(NeverRuns(), count))
    for module in notices, background:
        monkeypatch.setattr(module, "background_pool", lambda count: Pool(RunsAtOnce(), count))
    monkeypatch.setattr("whirly.view.editor.screen._WATCH_SECONDS", 0)

    windows = []

    def open_editor(source, size=(960, 600), *, painted=False):
        if not painted:  # shading the floor takes most of a test's time
            monkeypatch.setattr(Speedway, "draw", lambda *_: None)
        screen = source if isinstance(source, EditorScreen) else editor_screen(source)
        windows.append(drive(screen, size))
        return windows[-1], windows[-1].screen

    yield open_editor
    with warnings.catch_warnings(action="ignore"):  # that unsaved work was kept
        for window in windows:
            window.app.close()
