"""Editing paddles, boosters and a track that starts on a grid."""

import pytest

from tests.view.editor.conftest import CONE
from tests.view.editor.gestures import click, drag, handle, labels_of_every_tab_and_part, set_box
from whirly.view.editor import stage_list
from whirly.view.editor.motion import Motion
from whirly.view.editor.parts import PART_EDITORS


@pytest.fixture
def tour(tmp_path):
    path = tmp_path / "tour.yaml"
    path.write_bytes(CONE.with_name("tour.yaml").read_bytes())
    return path


def test_a_see_saw_is_added_and_its_stops_are_dragged(edit, path):
    window, screen = edit(path)
    window.click("Snap")
    window.click("See-saw")
    click(window, screen, (-70, 0))
    drag(window, screen, handle(screen.pointer, "High stop").at, (-50, 20))
    paddle = screen.state.now.track.paddles[0]
    assert (paddle.at, paddle.swing) == ((-70, 0), (-25, 45))
    assert "format: 3\n" in screen.document.now.text
    mirrored = PART_EDITORS["paddles"].moved(paddle, Motion(mirrored=True))
    assert (mirrored["start_angle"], mirrored["swing"]) == (180, (135, 205))
    set_box(window, "paddles.0.swing.0", "")
    assert screen.state.now.track.paddles[0].swing is None


def test_a_booster_pushes_the_way_that_marbles_go_and_a_patch_after_it_is_sound(edit, path):
    window, screen = edit(path)
    window.click("Snap")
    window.click("Booster")
    drag(window, screen, (-20, 80), (20, 120))
    window.click("Patch")
    drag(window, screen, (-20, -80), (20, -120))
    booster, felt = screen.state.now.track.patches
    assert (booster.toward, booster.rolling_resistance) == (180, None)
    assert (felt.push, felt.rolling_resistance) == (0, 0.05)


def test_every_tab_and_part_of_a_grid_track_opens(edit, tour):
    window, screen = edit(tour, (960, 900))
    labels = labels_of_every_tab_and_part(window, screen, stages=2)
    assert {"laps", "launcher.lanes", "stages.0.inlet.speed", "stages.0.pegs.0.kick"} <= labels
    assert not {"launcher.radius", "hole.radius", "Stage 3"} & labels


def test_stages_are_added_moved_and_removed_behind_the_grid(edit, tour):
    state = edit(tour)[1].state

    def kinds():
        return [stage.kind for stage in state.now.track.stages]

    stage_list.add(state, "ramp")
    assert (kinds(), state.stage) == (["ramp", "bowl", "ramp"], 2)
    stage_list.move(state, -1)
    assert (kinds(), state.stage) == (["ramp", "ramp", "bowl"], 1)
    assert not stage_list.can_move(state, -1)
    stage_list.remove(state)
    assert kinds() == ["ramp", "bowl"]
    assert state.now.track.stages[0].paddles


def test_choosing_a_grid_or_a_cup_loses_no_stage(edit, path):
    window, screen = edit(path)
    bowl = screen.state.now.track.bowl
    window.click("Grid")
    track = screen.state.now.track
    assert track.on_grid
    assert (track.stages[1].surface, track.stages[1].pegs) == (bowl.surface, bowl.pegs)
    window.click("Cup")
    assert screen.state.now.track.stages == track.stages
    assert screen.state.now.track.launcher.kind == "cup"
