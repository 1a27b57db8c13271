"""A standing start, laps and knock-outs."""

import math
from itertools import combinations

import numpy as np
import pytest

import whirly
from tests.physics.samples import CIRCUIT
from tools.invariants import record, violations
from whirly.errors import WhirlyError
from whirly.racing.drivers import batch_driver
from whirly.racing.fast import fast_race
from whirly.racing.field import make_field
from whirly.racing.launcher import check_field
from whirly.racing.motion_file import read_motion, write_motion
from whirly.racing.race import Race
from whirly.racing.standings import snapshot_ranks, standings
from whirly.racing.start import draw_start
from whirly.racing.timeline import FRAME_RATE, TO_GO
from whirly.track.course import compile_course
from whirly.track.load import load_track


def circuit(**overrides):
    return load_track(CIRCUIT, overrides=overrides)


@pytest.fixture(scope="module")
def race():
    batch_driver()
    watched = Race(circuit(), make_field(8), 2)
    watched.finish()
    return watched


def events(race, *kinds):
    return [event for event in race.timeline.events if event.kind in kinds]


def test_a_grid_stands_still_in_rows_with_the_front_one_furthest_down():
    balls = draw_start(circuit(), make_field(25), 1).balls
    assert all(ball.vx == ball.vy == 0 for ball in balls)
    assert [ball.row for ball in balls] == [0] * 10 + [1] * 10 + [2] * 5
    assert balls[0].y < balls[10].y < balls[20].y < -8
    assert min(math.dist((a.x, a.y), (b.x, b.y)) for a, b in combinations(balls, 2)) > 16


def test_no_two_starts_from_a_grid_are_alike():
    races = [fast_race(circuit(laps=1, knockout=0), make_field(8), seed) for seed in range(12)]
    assert len({race.marbles[0].time for race in races}) == 12


@pytest.mark.parametrize("marbles", [1, 2, 3, 5, 200])
@pytest.mark.parametrize("thunderball", [False, True])
def test_any_field_ends_by_itself_and_at_least_two_race_on(marbles, thunderball):
    result = fast_race(circuit(), make_field(marbles, thunderball=thunderball), marbles)
    home = min(marbles, max(marbles - 4, 2))
    assert result.ending == "all_finished"
    assert [m.outcome for m in result.marbles] == ["finished"] * home + ["knocked_out"] * (
        marbles - home
    )


@pytest.mark.parametrize(
    ("marbles", "places"),
    [
        (1, [1, 1, 1, 1]),
        (3, [3, 3, 3, 2]),
        (5, [5, 4, 3, 2]),
        (8, [8, 6, 4, 2]),
        (40, [40, 8, 4, 2]),
    ],
)
def test_with_duel_any_field_comes_down_to_two_for_the_final_lap(marbles, places):
    race = Race(circuit(laps=4, duel=True), make_field(marbles), 1)
    race.finish()
    laps = [event.lap for event in events(race, "split", "out", "drop")]
    assert np.bincount(laps).tolist() == places


def test_a_crowded_circuit_keeps_the_invariants():
    assert violations(record(circuit(), make_field(70, thunderball=True), 1, 12)) == []


def test_a_thunderball_too_wide_for_the_grid_is_refused():
    with pytest.raises(WhirlyError, match="does not fit on this track's grid"):
        check_field(circuit(**{"thunderball.radius": 95}), make_field(3, thunderball=True))


def test_the_last_to_end_each_lap_go_out_and_the_first_out_is_last(race):
    for lap, racing in enumerate((8, 6)):
        ends = sorted((e.time, e.kind) for e in events(race, "split", "out") if e.lap == lap)
        assert [kind for _, kind in ends] == ["split"] * (racing - 2) + ["out"] * 2
    out = sorted(events(race, "out"), key=lambda event: (-event.lap, event.time))
    names = [race.timeline.balls[event.ball].name for event in out]
    assert [marble.name for marble in race.result.marbles[4:]] == names
    assert {event.lap for event in events(race, "drop")} == {2}


def test_the_standings_count_laps_and_end_as_the_result(race):
    course, names = compile_course(race.track), [ball.name for ball in race.timeline.balls]
    final = standings(course, race.timeline, race.timeline.length)
    assert [names[i] for i in final.order] == [marble.name for marble in race.result.marbles]
    assert final.out.sum() == 4 and final.progress.max() == 3
    for time in np.arange(0, race.timeline.length, 0.5):
        now = standings(course, race.timeline, time)
        assert (np.diff(now.laps[[i for i in now.order if not now.out[i]]]) <= 0).all()
    to_go = race.timeline.frames[:, final.order[0], TO_GO]
    assert np.nanmax(np.diff(to_go)) < 1


def test_a_snapshot_ranks_the_marbles_as_the_standings_do(race):
    course, start = compile_course(race.track), draw_start(race.track, race.field, race.seed)
    simulation = batch_driver()(start)
    for second in range(1, int(race.result.duration)):
        simulation.advance(second * FRAME_RATE)
        ranks = snapshot_ranks(course, start, simulation.snapshot(), second)
        order = standings(course, race.timeline, second).order
        assert [race.timeline.balls[i].slot - 1 for i in order] == np.argsort(ranks).tolist()


def test_a_lift_brings_balls_back_to_a_first_bowl():
    once, thrice = (
        fast_race(load_track("pegs", overrides={"laps": laps}), make_field(1), 0) for laps in (1, 3)
    )
    assert thrice.ending == "all_finished" and thrice.duration > 2 * once.duration


def test_a_thunderball_that_plugs_a_circuit_ends_the_race():
    track = load_track("pegs", overrides={"laps": 3, "knockout": 1})
    result = fast_race(track, make_field(6, thunderball=True), 0)
    assert result.ending == "blocked" and {m.outcome for m in result.marbles} == {"stopped"}


def test_kept_motion_has_the_laps_the_kicks_and_the_paddles(race, tmp_path):
    write_motion(tmp_path / "race.motion", race.timeline, "")
    kept, _ = read_motion(tmp_path / "race.motion")
    assert (kept.events, kept.paddles) == (race.timeline.events, race.timeline.paddles)
    np.testing.assert_array_equal(kept.frames, race.timeline.frames)
    np.testing.assert_array_equal(kept.turns, race.timeline.turns)


def test_a_trace_counts_laps(cli, tmp_path):
    assert set(whirly.trace(CIRCUIT, marbles=2, seed=1).rows["lap"]) == {1, 2, 3}
    cli("race", CIRCUIT, "--marbles", 2, "--headless", "--trace", tmp_path / "trace.csv")
    first, *_, last = (tmp_path / "trace.csv").read_text().splitlines()
    assert first.endswith("stage,lap") and last.endswith(",1,3")


def test_a_result_counts_turns_only_where_there_is_a_bowl(cli):
    assert "Turns" not in cli("race", CIRCUIT, "--marbles", 1, "--headless").out
    assert "Turns" in cli("race", "pegs", "--set", "laps=2", "--marbles", 1, "--headless").out
