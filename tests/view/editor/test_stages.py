import re

import pygame
import pytest

from tests.view.editor.gestures import CTRL, click, drag, handle, near, set_box
from whirly.errors import WhirlyError
from whirly.formats.yaml.schema import shape_at
from whirly.track.load import load_track
from whirly.track.model import Track
from whirly.track.warnings import track_warnings
from whirly.view.editor.screen import new_track_screen
from whirly.view.editor.stages import STAGE_EDITORS


def test_every_kind_of_stage_has_an_editor():
    assert STAGE_EDITORS.keys() == shape_at(Track, ("stages", 0)).kinds.keys()


def test_a_course_is_built_from_nothing_and_saved_under_its_name(edit, user_home):
    window, screen = edit(new_track_screen())
    for kind in "Ramp", "Bowl":
        window.click("Add a stage")
        window.click(kind)
    assert screen.state.stage == 2 and track_warnings(screen.state.now.track) == ()
    window.click("Stage 2")
    window.click("Snap")
    window.click("Peg")
    click(window, screen, (-100, -100))
    window.click("Repeat")
    window.click("Done")
    window.click("Repeat")
    window.click("Down")
    window.click("Done")
    window.click("Track keys")
    set_box(window, "name", "My first: run")
    window.click("Save")
    saved = user_home / "tracks" / "my-first-run.yaml"
    ramp, bowl = load_track(saved).stages
    grid = {(x, y) for x in (-100, -40, 20, 80) for y in (-100, -195, -290, -385)}
    assert {peg.at for peg in ramp.pegs} == grid and bowl.kind == "bowl"
    assert "stages:\n  - kind: ramp\n    width: 240\n" in saved.read_text()
    assert not screen.document.is_unsaved


def test_a_new_track_never_replaces_a_file(edit, path):
    with pytest.raises(WhirlyError, match="there already"):
        new_track_screen(path)
    text, fresh = path.read_text(), path.with_name("fresh.yaml")
    window, _ = edit(new_track_screen(fresh))
    fresh.write_text(text)
    window.click("Save")
    assert "Load the file" in window.labels and fresh.read_text() == text


def test_the_command_starts_a_new_track_under_a_name(cli, path, edit, monkeypatch):
    monkeypatch.setattr("whirly.view.kit.show", lambda screen: edit(screen)[0].click("Save"))
    ran = cli("edit", "--new", path.with_name("fresh"))
    assert ran.status == 0 and "fresh.yaml" in ran.out
    assert load_track(path.with_name("fresh.yaml")).name == "fresh"
    for taken, cause in (path, "there already"), (path / "none.yaml", "no folder"):
        ran = cli("edit", "--new", taken)
        assert ran.status == 2 and cause in ran.err


def test_the_new_button_asks_about_unsaved_work(edit, path):
    window, screen = edit(path)
    set_box(window, "launcher.speed", "400")
    window.click("New")
    window.click("Save")
    assert load_track(path).launcher.speed == 400
    assert window.screen is not screen and window.screen.document.is_new


def test_a_ramp_and_its_inlet_are_dragged(edit, course):
    window, screen = edit(course)
    window.click("Stage 2")
    window.click("Snap")
    drag(window, screen, handle(screen.pointer, "Width").at, (130, -240))
    drag(window, screen, handle(screen.pointer, "Length").at, (0, -460))
    drag(window, screen, (-30, -22), (60, -30))
    drag(window, screen, handle(screen.pointer, "Speed").at, (60, -76))
    side = screen.side_view
    window.drag(side.axes.to_screen(handle(side, "Slope").at), side.axes.to_screen((460, 69)))
    ramp = screen.state.now.track.stages[0]
    assert (ramp.width, ramp.length, ramp.slope, ramp.inlet.at) == (260, 460, 0.15, (60, -30))
    assert (ramp.inlet.speed, ramp.inlet.direction) == (near(300, 20), -90)


def test_half_of_a_default_inlet_is_typed_and_cleared(edit, course):
    window, screen = edit(course)
    window.click("Stage 3")
    window.click("Inlet keys")
    _, y = screen.state.course.stages[2].arrival.at
    set_box(window, "stages.1.inlet.at.0", "-95")
    assert screen.state.now.track.stages[1].inlet.at == near((-95, y), 0.1)
    set_box(window, "stages.1.inlet.at.1", "")
    assert not screen.document.is_unsaved


def test_stages_are_reordered_with_their_comments_copied_and_removed(edit, course):
    text = course.read_text().replace("  - kind: ramp", "  # the board\n  - kind: ramp  # wide")
    course.write_text(text.replace("  - kind: bowl", "  # the funnel\n  - kind: bowl"))
    window, screen = edit(course)
    ramp, bowl = screen.state.now.track.stages
    window.click("Stage 2")
    assert "Earlier" not in window.labels
    window.click("Later")
    assert (screen.state.now.track.stages, screen.state.stage) == ((bowl, ramp), 2)
    assert re.search(
        r"funnel\n  - kind: bowl.*board\n  - kind: ramp  # wide", screen.state.now.text, re.S
    )
    window.click("Duplicate")
    window.click("Stage 2")
    window.click("Delete")
    assert screen.state.now.track.stages == (ramp, ramp) and "# the funnel" in screen.state.now.text


def test_undoing_a_stage_leaves_another_open(edit, path):
    window, screen = edit(path)
    window.click("Add a stage")
    window.click("Ramp")
    window.press(pygame.K_w)
    click(window, screen, (0, -100))
    window.press(pygame.K_z, CTRL)
    assert (screen.state.stage, screen.state.block, screen.pointer.placing) == (
        0,
        ("surface",),
        None,
    )


def test_parts_are_pasted_on_another_stage(edit, course):
    window, screen = edit(course)
    window.click("Stage 2")
    click(window, screen, (0, -90))
    window.press(pygame.K_c, CTRL)
    window.press(pygame.K_PAGEDOWN)
    window.press(pygame.K_v, CTRL)
    ramp, bowl = screen.state.sketch.stages
    assert bowl.pegs == ramp.pegs[:1]


def test_a_notice_leads_to_its_stage(edit, course):
    course.write_text(course.read_text().replace("[20, -250]", "[60, -250]"))
    window, screen = edit(course)
    window.click("Go to the notice")
    assert (screen.state.stage, screen.state.block) == (1, ("stages", 0, "spinners", 0))
    assert screen.notices.chosen.text.startswith("Stage 2, spinner 1: ")


def test_a_test_race_shows_the_whole_course_where_a_click_opens_a_stage(edit, course):
    window, screen = edit(course)
    window.click("Test race")
    assert screen.state.overview
    window.click("Stop")
    assert not screen.state.overview and screen.state.stage == 0
    window.click("Whole course")
    click(window, screen, screen.state.course.stages[2].origin)
    assert not screen.state.overview and screen.state.stage == 2
