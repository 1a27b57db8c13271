import time

import numpy as np
import psutil
import pytest

from whirly.lab.tally import RaceJob
from whirly.racing.field import make_field
from whirly.racing.race import run_race
from whirly.seeds import Stream, child_seed
from whirly.track.load import load_track, with_overrides
from whirly.view.editor.heatmaps import GRID, recorded_race
from whirly.view.editor.live import SEED
from whirly.view.editor.race_stats import RaceStats
from whirly.view.editor.screen import editor_screen
from whirly.view.editor.workers import Workers


def until(condition, step):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        step()
        time.sleep(0.05)


def children():
    """The workers. loky's two resource trackers last as long as their parent."""
    started = psutil.Process().children(recursive=True)
    return {child.pid for child in started if "resource_tracker" not in " ".join(child.cmdline())}


def test_figures_follow_a_change_beside_the_saved_ones_and_closing_ends_the_workers(drive, path):
    others = children()
    screen = editor_screen(path)
    screen.state.marbles, screen.state.layers = 3, {"travel", "collide", "stall"}
    window = drive(screen)
    window.click("launcher.speed")
    window.type("300")
    window.click("Pegs")
    edited, saved = screen.live.edited, screen.live.saved
    studies = edited.main, edited.stops, saved.main, saved.stops
    until(lambda: all(study.recorded for study in studies) and edited.main.unrecorded, window.step)
    assert [study.track.launcher.speed for study in studies] == [300, 300, 430, 430]
    assert [study.field.thunderball for study in studies] == [False, True, False, True]
    assert sum(rate.value for rate in edited.main.figures().slots) == pytest.approx(1)
    first = run_race(edited.main.track, edited.main.field, child_seed(SEED, Stream.RACES, 0))
    assert round(first.duration, 3) in edited.main.tally.duration.counts

    window.click("Undo")
    races = edited.main.tally.races
    assert screen.live.edited == saved
    known = saved.main.tally.races
    until(lambda: saved.main.tally.races > known, window.step)
    assert edited.main.tally.races == races

    assert children() - others
    window.quit()
    assert not window.is_open and not children() - others


def test_a_worker_stuck_in_stale_work_is_replaced_and_a_failure_is_told(path):
    study = RaceStats(load_track(path), make_field(1))
    workers = Workers(1, int, patience=0.1)
    try:
        until(lambda: workers.is_free, workers.poll)
        workers.start(study, time.sleep, range(1000, 1001))
        time.sleep(0.2)
        workers.abandon()
        until(lambda: not workers.is_free, workers.poll)
        until(lambda: workers.is_free, workers.poll)
        workers.start(study, chr, range(-1, 0))
        until(lambda: study.error, workers.poll)
        assert "not in range" in study.error
    finally:
        workers.close()


def test_marks_fall_where_marbles_travel_collide_and_stall(path):
    # One marble is let go above a cradle, which it hits and then rests in.
    cradle = {"points": [[-20, 95], [0, 75], [20, 95]]}
    start = {"launcher.speed": 0, "launcher.angle": 90, "time_limit": 4, "walls": [cradle]}
    job = RaceJob(with_overrides(load_track(path), start), make_field(1), 1)
    result, marks = recorded_race(job, 0)
    assert result == run_race(job.track, job.field, result.seed)

    def middle(layer):
        row, column = (np.average(axis, weights=marks[layer]) for axis in np.indices((GRID, GRID)))
        return (2 * column / GRID - 1) * 150, (1 - 2 * row / GRID) * 150

    assert middle("stall") == pytest.approx((0, 88), abs=4)
    assert middle("collide") == pytest.approx((0, 88), abs=4)
    assert marks["travel"].sum() > 50 and 90 < middle("travel")[1] < 120
