from pathlib import Path

import numpy as np
import pytest

from tests.track.samples import cone
from whirly.errors import WhirlyError
from whirly.lab.intervals import Estimate
from whirly.lab.tally import RaceJob
from whirly.lab.tuning.candidate import new_warnings
from whirly.lab.tuning.plan import make_plan
from whirly.lab.tuning.search import Search
from whirly.lab.tuning.shape import change_rows, pace_step, reshape
from whirly.racing.field import make_field
from whirly.track.load import load_track, with_overrides

COURSE = Path(__file__).parents[2] / "fixtures" / "format2" / "track.yaml"
TWO_BOWLS = {
    "surface": {"radius": 300, "slope": 0.3},
    "hole": {"radius": 19},
    "spirals": [{"start_radius": 300, "end_radius": 240, "turns": 1.2, "start_angle": 90}],
    "pegs": [{"at": [70, -50], "radius": 5, "restitution": 0.8}],
    "launcher": {"radius": 290, "angle": 85, "speed": 760, "lanes": 1},
    "stages": [{"kind": "bowl", "surface": {"radius": 170, "slope": 0.2}}],
}


def shapes(track, count=40):
    random = np.random.default_rng(1)
    for _ in range(count):
        yield reshape(track, lambda _, low, high, *__: random.uniform(low, high), single_file=True)


@pytest.mark.parametrize("source", [COURSE, TWO_BOWLS])
def test_dials_left_where_they_are_change_nothing(source):
    track = load_track(source)
    same = with_overrides(track, reshape(track, lambda was, *_: was, single_file=False))
    assert change_rows(track, same) == []
    assert same.pegs == track.pegs


@pytest.mark.parametrize("source", [COURSE, TWO_BOWLS])
def test_only_pegs_profiles_spirals_and_the_spout_change(source):
    names = {key.rpartition(".")[2] for each in shapes(load_track(source)) for key in each}
    allowed = {"pegs", "slope", "profile", "turns", "end_radius", "speed", "lanes", "interval"}
    assert {"pegs", "profile", "turns", "speed", "interval"} <= names <= allowed


def test_pegs_come_and_go_in_both_bowls_and_many_shapes_can_be_built():
    track, built = load_track(TWO_BOWLS), []
    for changes in shapes(track, 20):
        try:
            built.append(with_overrides(track, changes))
        except WhirlyError:
            continue
    assert len([each for each in built if not new_warnings(each, track)]) >= 5
    assert len({len(each.pegs) for each in built}) > 2
    assert {bool(each.stages[0].pegs) for each in built} == {False, True}
    assert {any(peg.restitution == 0.8 for peg in each.pegs) for each in built} == {False, True}


def test_a_pinch_somewhere_else_is_a_new_warning():
    def pair(y):
        return with_overrides(cone(), {"pegs": [{"at": [50, y]}, {"at": [70, y]}]})

    assert not new_warnings(pair(0), pair(0))
    assert [each.kind for each in new_warnings(pair(30), pair(0))] == ["pinch"]


def test_a_step_in_pace_wins_back_the_time_that_a_peg_costs():
    def shaped(step):
        def dial(was, low, high, lever=None):
            return {"pace": was + step * (high - low), "peg size": 4}.get(lever, was)

        return with_overrides(cone(), reshape(cone(), dial, single_file=False))

    def winner_s_time(track):
        job = RaceJob(track, make_field(4), 1)
        return np.median([job(number).marbles[0].time for number in range(15)])

    plain, pegged = winner_s_time(cone()), winner_s_time(shaped(0))
    assert pegged < 0.8 * plain
    assert winner_s_time(shaped(pace_step(plain / pegged))) == pytest.approx(plain, rel=0.12)


@pytest.mark.parametrize(("trials", "is_cut_short"), [(None, True), (100, False)])
def test_a_search_ends_once_its_scans_meet_the_goal(trials, is_cut_short, monkeypatch):
    def judge(candidate, _originals):
        candidate.score = Estimate(0.5, 0.5, 0.5)

    monkeypatch.setattr("whirly.lab.tuning.candidate.Candidate.judge", judge)
    monkeypatch.setattr("whirly.lab.tuning.search.race", lambda *_: None)
    monkeypatch.setattr("whirly.lab.tuning.candidate.new_warnings", lambda *_: [])
    search = Search(make_plan(cone(), goals=[], marbles=[4], shape=True, trials=trials, seed=1))
    search.run(None, int)
    assert search.finished and search.best
    assert search.trials == (22 if is_cut_short else 100)
