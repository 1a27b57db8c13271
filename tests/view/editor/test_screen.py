import math

import pygame
import pytest

from tests.view.editor.gestures import (
    CTRL,
    drag,
    handle,
    labels_of_every_tab_and_part,
    near,
    set_box,
)
from whirly.errors import WhirlyWarning
from whirly.formats.faults import Fault
from whirly.track.geometry import polar_point
from whirly.track.load import load_track
from whirly.track.warnings import track_warnings
from whirly.view.editor.version import Version


def test_a_peg_is_added_dragged_sized_and_deleted(edit, path):
    window, screen = edit(path)
    window.click("Peg")
    window.click(screen.plan.to_screen((-50, 40)))
    assert screen.state.sketch.pegs[1].at == near((-50, 40))
    window.press(pygame.K_v)
    drag(window, screen, (-50, 40), (-70, -20))
    x, y = handle(screen.pointer, "Peg size").at
    drag(window, screen, (x, y), (x + 6, y))
    peg = screen.state.sketch.pegs[1]
    assert (*peg.at, peg.radius) == near((-70, -20, 10), 1.5)
    window.press(pygame.K_DELETE)
    assert not screen.document.is_unsaved
    for _ in range(3):
        window.press(pygame.K_z, CTRL)
    assert screen.state.sketch.pegs[1].at == near((-50, 40))
    window.click("Redo")
    assert screen.state.sketch.pegs[1].at == peg.at


def test_walls_are_drawn_reshaped_and_moved_on_the_grid(edit, path):
    window, screen = edit(path)
    window.click("Snap")
    window.press(pygame.K_w)
    drag(window, screen, (-61, 21), (-59, 79))
    drag(window, screen, (-60, 50), (-81, 49))
    drag(window, screen, (-60, 20), (-49, 19))
    assert screen.state.sketch.walls[0].points == ((-50, 20), (-80, 50), (-60, 80))
    window.press(pygame.K_DELETE)
    drag(window, screen, (-75, 57.5), (-65, 57.5))
    assert screen.state.sketch.walls[0].points == ((-70, 50), (-50, 80))
    window.press(pygame.K_w)
    for point in (0, -50), (30, -60), (50, -90):
        window.click(screen.plan.to_screen(point))
    window.press(pygame.K_RETURN)
    assert screen.state.sketch.walls[1].points == ((0, -50), (30, -60), (50, -90))
    window.press(pygame.K_z, CTRL)
    assert len(screen.state.sketch.walls) == 1


def test_a_spiral_is_added_wound_on_turned_and_deleted(edit, path):
    window, screen = edit(path)
    window.press(pygame.K_g)
    window.press(pygame.K_s)
    window.click(screen.plan.to_screen((0, 100)))
    drag(window, screen, handle(screen.pointer, "End").at, (-40, 0))
    spiral = screen.state.sketch.spirals[0]
    assert (spiral.start_radius, spiral.start_angle) == (100, 90)
    assert (spiral.end_radius, spiral.turns) == (40, 1.25)
    drag(window, screen, (0, -76), polar_point(76, -60))
    assert screen.state.sketch.spirals[0].start_angle == 120
    window.click("Delete")
    assert screen.state.sketch.spirals == ()


def test_the_launcher_and_the_hole_are_dragged(edit, path):
    window, screen = edit(path)
    drag(window, screen, (138, 0), (0, 120))
    x, y = handle(screen.pointer, "Launch speed").at
    drag(window, screen, (x, y), (x - 10, y))
    drag(window, screen, (0, -13), (0, -20))
    track = screen.state.now.track
    assert (track.launcher.radius, track.launcher.angle, track.hole.radius) == near((120, 90, 20))
    assert track.launcher.speed == near(530, 12)


def test_the_profile_is_tilted_bent_and_straightened(edit, path):
    window, screen = edit(path)
    side = screen.side_view

    def drag_to(name, point):
        window.drag(side.axes.to_screen(handle(side, name).at), side.axes.to_screen(point))

    drag_to("Slope", (150, 36))
    assert screen.state.now.track.surface.slope == near(0.24, 0.01)
    drag_to("Drag out", (70, 25))
    drag_to("Radius 150", (150, 42))
    assert screen.state.now.track.surface.profile[1:] == (near((70, 25)), near((150, 42)))
    assert "  radius: 150\n  profile: [[0, 0], [" in screen.document.now.text
    window.click("Cone")
    assert screen.state.now.track.surface.slope == near(0.28, 0.01)


def test_zoom_keeps_the_point_under_the_mouse_and_the_right_button_pans(edit, path):
    window, screen = edit(path)
    at, scale = screen.plan.to_screen((60, 0)), screen.plan.camera.scale
    window.wheel(4, at)
    assert screen.plan.camera.scale == pytest.approx(4 * scale)
    assert screen.plan.to_screen((60, 0)) == near(at, 3)
    window.drag(at, (at[0] - 40, at[1]), button=3)
    assert screen.plan.to_screen((60, 0)) == near((at[0] - 40, at[1]), 3)
    window.press(pygame.K_0)
    assert screen.plan.to_screen((60, 0)) == at and not screen.document.is_unsaved


def test_escape_abandons_a_drag(edit, path):
    window, screen = edit(path)
    at = screen.plan.to_screen((60, 0))
    window.post(pygame.MOUSEBUTTONDOWN, pos=at, button=1)
    window.move((at[0], at[1] + 40))
    window.settle()
    window.step()
    assert screen.document.is_unsaved
    window.press(pygame.K_ESCAPE)
    assert window.is_open and not screen.document.is_unsaved and not screen.document.can_undo


@pytest.mark.parametrize(("grabbed", "waits"), [((0, -13), True), ((60, 0), False)])
def test_the_picture_follows_a_part_at_once_and_the_floor_at_a_pause(
    edit, path, monkeypatch, grabbed, waits
):
    window, screen = edit(path)
    before, painted = screen.state.now.track, screen.commands.picture.speedway
    x, y = screen.plan.to_screen(grabbed)
    monkeypatch.setattr("whirly.view.editor.screen._STILL_SECONDS", math.inf)
    window.move((x, y))
    window.post(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=1)
    window.move((x, y + 10))
    window.settle()
    window.step()
    assert screen.state.now.track != before
    assert painted.track is (before if waits else screen.state.now.track)
    monkeypatch.setattr("whirly.view.editor.screen._STILL_SECONDS", -1)
    window.step()
    assert painted.track is screen.state.now.track


def values(data, path=()):
    if isinstance(data, dict | list | tuple):
        for name, part in data.items() if isinstance(data, dict) else enumerate(data):
            yield from values(part, (*path, name))
    elif not isinstance(data, str | bool):
        yield ".".join(map(str, path))


def test_every_number_of_the_track_has_a_box(edit, course):
    window, screen = edit(course, (960, 900))
    labels = labels_of_every_tab_and_part(window, screen, stages=3)
    # A bowl has a slope or a profile, and a place that is left out has a box for each half.
    unused = {"format", "surface.profile", "stages.1.surface.slope", "stages.1.inlet.at"}
    assert set(values(screen.state.sketch.model_dump())) - labels == unused
    assert {"stages.1.inlet.at.0", "Next theme", "Yes"} <= labels


def test_numbers_are_set_exactly(edit, path):
    window, screen = edit(path)
    set_box(window, "launcher.speed", "412,3456")
    set_box(window, "launcher.angle", "15", pygame.K_TAB)
    window.press(pygame.K_ESCAPE)
    set_box(window, "launcher.radius", "1", pygame.K_ESCAPE)
    set_box(window, "launcher.lanes", "")
    window.click("launcher.speed_jitter")
    window.type("0.125")
    window.press(pygame.K_s, CTRL)
    saved = load_track(path).launcher
    assert (saved.speed, saved.angle, saved.radius, saved.speed_jitter) == (
        412.3456,
        15,
        138,
        0.125,
    )
    assert "lanes" not in path.read_text() and not screen.document.is_unsaved


@pytest.mark.parametrize("text", ["abc", "-5", "1e999", "149", "[", "nan", ""])
def test_an_invalid_value_is_shown_in_place_and_is_not_saved_unasked(edit, path, text):
    before = path.read_bytes()
    window, screen = edit(path)
    set_box(window, "launcher.radius", text)
    notice = screen.notices.chosen
    assert notice.is_fault and "launcher.radius" in notice.text and notice.position
    window.press(pygame.K_SPACE)
    assert screen.commands.trial is None
    window.click("Save")
    window.press(pygame.K_RETURN)
    assert path.read_bytes() == before
    set_box(window, "launcher.radius", "130")
    assert screen.state.now.track.launcher.radius == 130


def test_a_part_whose_size_cannot_be_read_is_marked_where_it_was(edit, path):
    window, screen = edit(path)
    set_box(window, "launcher.radius", "110")
    set_box(window, "launcher.radius", "big")
    assert math.dist(screen.notices.chosen.position, (110, 0)) < 10


def test_warnings_stand_where_they_apply(edit, path):
    window, screen = edit(path)
    drag(window, screen, (60, 0), (0, 133))
    window.step(2)
    warnings = track_warnings(screen.state.now.track)
    assert [notice.position for notice in screen.notices.listed] == [w.position for w in warnings]
    assert screen.notices.chosen.text.startswith("Peg 1: ")
    assert math.dist(screen.notices.chosen.position, (0, 140)) < 15


def test_one_key_races_in_place_and_an_edit_ends_the_race(edit, path):
    window, screen = edit(path)
    window.press(pygame.K_SPACE)
    trial = screen.commands.trial
    window.until(lambda: trial.time > 0.1)
    assert not trial.race.field.thunderball
    set_box(window, "Marbles", "5")
    window.press(pygame.K_t)
    assert len(screen.commands.trial.race.timeline.balls) == 6
    set_box(window, "launcher.speed", "400")
    assert screen.commands.trial is None


@pytest.mark.parametrize(
    ("answer", "stays", "speed"),
    [("Keep editing", True, 430), ("Discard", False, 430), ("Save", False, 400)],
)
def test_closing_with_unsaved_work_asks(edit, path, user_home, answer, stays, speed):
    window, _ = edit(path)
    window.click("launcher.speed")
    window.type("400")
    window.quit()
    window.click(answer)
    assert (window.is_open, load_track(path).launcher.speed) == (stays, speed)
    assert bool(list(user_home.glob("tracks/*"))) == window.is_open  # the recovery copy


def test_unsaved_work_survives_an_interrupt(edit, path):
    window, _ = edit(path)
    set_box(window, "launcher.speed", "400")
    with pytest.warns(WhirlyWarning, match="mine-recovered.yaml"):
        window.app.close()
    assert load_track("mine-recovered").launcher.speed == 400


def test_a_failed_save_keeps_the_window_open_and_offers_a_copy(edit, path, user_home):
    window, _ = edit(path)
    set_box(window, "launcher.speed", "400")
    path.unlink()
    path.parent.rmdir()
    window.quit()
    window.click("Save")
    window.click("Save a copy")
    assert not window.is_open
    assert load_track(user_home / "tracks" / "mine-copy.yaml").launcher.speed == 400


@pytest.mark.parametrize(
    ("answer", "values"),
    [("Keep both", (400, 12)), ("Keep mine", (400, 13)), ("Load the file", (430, 12))],
)
def test_the_user_settles_a_clash(edit, path, answer, values):
    window, screen = edit(path)
    set_box(window, "launcher.speed", "400")
    path.write_text(path.read_text().replace("radius: 13\n", "radius: 12\n"))
    window.until(answer, 1)
    window.click(answer)
    track = screen.state.now.track
    assert window.screen is screen and (track.launcher.speed, track.hole.radius) == values


def test_a_file_broken_from_outside_locks_the_editor_until_it_is_mended(edit, path):
    window, screen = edit(path)
    text = path.read_text()
    path.write_text(text + "walls: [")
    window.step(4)
    drag(window, screen, (60, 0), (40, 40))
    assert "not valid YAML" in screen.notices.chosen.text and not screen.document.is_unsaved
    path.write_text(text.replace("[60, 0]", "[70, 0]"))
    window.step(4)
    assert screen.state.now.track.pegs[0].at == (70, 0)


def test_a_drive_letter_is_not_taken_for_a_line_number(edit, path):
    _, screen = edit(path)
    faults = [Fault((), "bad", where=where) for where in ("C:/a.yaml:12:3", "C:/a.yaml")]
    screen.document.now = Version("", faults=tuple(faults))
    screen.notices.poll()
    assert [notice.text for notice in screen.notices.listed] == ["bad (line 12)", "bad"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("  slope: 0.2\n", ""),
        ("slope: 0.2", "profile: [[0, 0], [0, 5], [150, 30]]"),
        ("slope: 0.2", "profile: [[-1, 0], 7]"),
        ("radius: 150", "radius: wide"),
        ("[60, 0]", "60"),
        ("- {at: [60, 0], radius: 4}", "- 3"),
        ("hole:\n  radius: 13", "hole: 13"),
        ("kind: cup", "kind: jug\n  colour: red"),
        ("marble:", "spinnerz: [{at: [0, 70]}]\nmarble:"),
        ("marble:", "spinners: [{at: [0, 140], arms: many}]\npatches: [{points: 3}]\nmarble:"),
        ("marble:", "stages: [{kind: slide}, 4, {kind: ramp, width: -1}]\nmarble:"),
        ("marble:", "stages: [{kind: bowl, surface: {radius: 9, slope: 1}}]\nmarble:"),
        ("marble:", "spirals: [{start_radius: 90, end_radius: 50, turns: 1e9}]\nmarble:"),
    ],
)
def test_a_faulty_file_opens_with_its_faults(edit, path, old, new):
    path.write_text(path.read_text().replace(old, new))
    window, screen = edit(path, (320, 200), painted=True)
    for _ in screen.state.sketch.stages:
        window.press(pygame.K_PAGEUP)
    window.press(pygame.K_HOME)
    window.click("Go to the notice")
    window.click("Stage 1")
    for tab in "Bowl", "Hole", "Track", "Parts":
        window.click(f"{tab} keys")
    for kind in [label for label in window.labels if label.startswith("All ")]:
        window.click("Parts keys")
        window.click(kind)
    assert window.screen is screen and screen.notices.chosen.is_fault


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a: [", "not valid YAML"),
        ("", "empty"),
        ("format: 4\nsurface: {}", "newer"),
        ("a: 1", "unknown"),
    ],
)
def test_a_file_that_is_no_track_is_refused(cli, path, text, cause):
    path.write_text(text)
    ran = cli("edit", path)
    assert ran.status == 2 and cause in ran.err


@pytest.mark.parametrize("size", [(960, 600), (1000, 1000), (1920, 700)])
def test_no_control_is_clipped_or_overlaps_another(edit, course, size):
    course.write_text(
        course.read_text() + "  - {kind: ramp, width: 99, length: 99, slope: 1}\n" * 9
    )
    window, _ = edit(course, size)
    for label in "Stage 2", "Parts keys", "All pegs":
        window.click(label)
    scale = min(size[0] / 960, size[1] / 600)
    boxes = [control.box for control in window.controls()]
    for number, box in enumerate(boxes):
        assert box.x >= 0 and box.right * scale <= size[0] and box.bottom * scale <= size[1]
        assert all(min(box.overlap(other)[2:]) < 0.01 for other in boxes[:number])
