import time
from contextlib import closing
from dataclasses import replace

import numpy as np
import psutil
import pytest

from whirly.lab.tally import RaceJob
from whirly.racing.fast import plain_race
from whirly.racing.field import make_field
from whirly.seeds import Stream, child_seed
from whirly.track.course import compile_course
from whirly.track.load import load_track, with_overrides
from whirly.view.editor import live
from whirly.view.editor.heatmaps import Cells, recorded_race
from whirly.view.editor.race_stats import SEED, RaceStats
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
    window.click("Parts keys")
    edited, saved = screen.live.edited, screen.live.saved
    columns = edited.main, edited.stops, saved.main, saved.stops
    until(lambda: all(stats.recorded for stats in columns) and edited.main.unrecorded, window.step)
    assert [stats.track.launcher.speed for stats in columns] == [300, 300, 430, 430]
    assert [stats.field.thunderball for stats in columns] == [False, True, False, True]
    wins = edited.main.figures().rulings["win"].contenders
    assert sum(each.rate.value for each in wins) == pytest.approx(1)
    assert edited.main.figures().story is not None
    assert {"Wins", "Last place", "Stops"} < set(window.labels) and "Podium" not in window.labels
    first = plain_race(edited.main.track, edited.main.field, child_seed(SEED, Stream.RACES, 0))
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


def test_figures_do_not_wait_for_the_first_build(monkeypatch, path):
    monkeypatch.setattr(live, "is_compiled", lambda: False)
    monkeypatch.setattr(live, "_load_compiled_driver", lambda _: time.sleep(1000))
    with closing(live.LiveFigures()) as figures:
        figures.show(load_track(path), None, make_field(1))
        until(lambda: figures.edited.main.recorded, figures.poll)
        assert figures.edited.main.figures().races and not figures.is_up_to_speed


def test_a_worker_stuck_in_stale_work_is_replaced_and_a_failure_is_told(path):
    stats = RaceStats(load_track(path), make_field(1))
    workers = Workers(1, int, patience=0.1)
    try:
        until(lambda: workers.is_free, workers.poll)
        workers.start(stats, time.sleep, range(1000, 1001))
        time.sleep(0.2)
        workers.abandon()
        until(lambda: not workers.is_free, workers.poll)
        until(lambda: workers.is_free, workers.poll)
        workers.start(stats, chr, range(-1, 0))
        until(lambda: stats.error, workers.poll)
        assert "not in range" in stats.error
    finally:
        workers.close()


def middle(heatmaps, track, stage, layer):
    cells, counts = Cells.of(compile_course(track), stage), heatmaps[stage, layer]
    row, column = (np.average(axis, weights=counts) + 0.5 for axis in np.indices(cells.shape))
    return cells.left + column * cells.size, cells.top - row * cells.size


def test_heatmaps_fall_where_marbles_travel_collide_and_stall(path):
    # One marble is let go above a cradle, which it hits and then rests in.
    cradle = {"points": [[-20, 95], [0, 75], [20, 95]]}
    start = {"launcher.speed": 0, "launcher.angle": 90, "time_limit": 4, "walls": [cradle]}
    track = with_overrides(load_track(path), start)
    result, heatmaps = recorded_race(RaceJob(track, make_field(1), 1), 0)
    assert result == plain_race(track, make_field(1), result.seed)
    assert middle(heatmaps, track, 0, "stall") == pytest.approx((0, 88), abs=4)
    assert middle(heatmaps, track, 0, "collide") == pytest.approx((0, 88), abs=4)
    assert heatmaps[0, "travel"].sum() > 50 and 90 < middle(heatmaps, track, 0, "travel")[1] < 120


def test_a_later_stage_has_heatmaps_in_its_own_coordinates(path):
    # It rolls straight into the hole, and then straight down a ramp.
    ramp = {"kind": "ramp", "width": 100, "length": 200, "slope": 0.2}
    ramp["inlet"] = {"at": [20, -20], "spread": 0}
    start = {"launcher.speed": 0, "launcher.angle": 90, "stages": [ramp]}
    track = with_overrides(load_track(path), start)
    _, heatmaps = recorded_race(RaceJob(track, make_field(1), 1), 0)
    assert middle(heatmaps, track, 0, "travel") == pytest.approx((0, 75), abs=8)
    assert middle(heatmaps, track, 1, "travel") == pytest.approx((20, -110), abs=8)


def verdicts(path, chances, runs, races):
    """Every verdict that the panel would show, in each of some runs with made-up winners."""
    track, field = with_overrides(load_track(path), {"launcher.speed": 0}), make_field(len(chances))
    race = plain_race(track, field, 1)
    won_by = [replace(race, marbles=(replace(race.marbles[0], slot=i + 1),)) for i in range(4)]
    for run in range(runs):
        stats, shown = RaceStats(track, field), []
        for number, slot in enumerate(np.random.default_rng(run).choice(4, races, p=chances)):
            stats.add(won_by[slot], None)
            if number % 40 == 0:
                wins = stats.figures().rulings["win"]
                shown.append((wins.verdict, wins.bias))
        yield shown


def test_a_fair_track_is_seldom_shown_with_a_bias_however_often_the_figures_are_read(path):
    runs = list(verdicts(path, [0.25] * 4, runs=20, races=400))
    assert sum(any(bias.low > 0 for _, bias in shown) for shown in runs) <= 1
    assert all(verdict != "biased" for shown in runs for verdict, _ in shown)


def test_a_biased_track_is_called_so(path):
    (shown,) = verdicts(path, [0.4, 0.2, 0.2, 0.2], runs=1, races=1201)
    assert shown[-1][0] == "biased"
