import warnings
from concurrent.futures import Executor, Future
from pathlib import Path

import pytest

from whirly.lab.batches import Pool
from whirly.view.editor import notices, workers
from whirly.view.editor.screen import editor_screen

CONE = Path(__file__).parents[2] / "fixtures" / "tracks" / "cone.yaml"


class NeverRuns(Executor):
    def submit(self, fn, /, *args, **kwargs):
        return Future()


class RunsAtOnce(Executor):
    def submit(self, fn, /, *args, **kwargs):
        future = Future()
        future.set_result(fn(*args, **kwargs))
        return future


@pytest.fixture
def path(tmp_path):
    """The cone, with a commented peg."""
    path = tmp_path / "mine.yaml"
    pegs = "pegs:\n  - {at: [60, 0], radius: 4}  # the first\nlauncher:"
    path.write_bytes(CONE.read_text().replace("launcher:", pegs).encode())
    return path


@pytest.fixture
def edit(drive, monkeypatch):
    """Open the editor with no worker processes: it checks the track in place, and runs no batch."""
    monkeypatch.setattr(workers, "background_pool", lambda count: Pool(NeverRuns(), count))
    monkeypatch.setattr(notices, "background_pool", lambda count: Pool(RunsAtOnce(), count))
    monkeypatch.setattr("whirly.view.editor.screen._WATCH_SECONDS", 0)

    windows = []

    def open_editor(source, size=(960, 600)):
        windows.append(drive(editor_screen(source), size))
        return windows[-1], windows[-1].screen

    yield open_editor
    with warnings.catch_warnings(action="ignore"):  # that unsaved work was kept
        for window in windows:
            window.app.close()
