import time
from dataclasses import replace

from whirly.view.editor import shape_card


def open_card(edit, path, monkeypatch, **effort):
    plan = shape_card.shape_plan
    monkeypatch.setattr(shape_card, "shape_plan", lambda *of: replace(plan(*of), seed=1, **effort))
    window, screen = edit(path)
    screen.state.marbles = 2
    window.click("Shape")
    return window, screen, window.screen.job


def run_until(window, condition):
    """The search has a thread of its own, which is given time between frames."""
    window.until(lambda: time.sleep(0.05) or condition())
    window.step()


def test_the_shape_that_is_found_is_one_step_to_undo(edit, path, monkeypatch):
    window, screen, job = open_card(edit, path, monkeypatch, given_trials=4, given_races=10)
    run_until(window, lambda: not job.running)
    assert not screen.document.is_unsaved
    window.click("Use this shape")
    assert window.screen is screen and screen.state.now.track == job.result.track
    assert screen.state.now.track.launcher.lanes == 1
    window.click("Undo")
    assert not screen.document.is_unsaved


def test_the_best_so_far_can_be_taken_and_that_ends_the_search(edit, path, monkeypatch):
    window, screen, job = open_card(edit, path, monkeypatch, given_races=100)
    run_until(window, lambda: job.progress.best or not job.running)
    window.click("Use this shape")
    assert screen.state.now.track.launcher.lanes == 1
    assert not job.running and job.progress.share < 1
