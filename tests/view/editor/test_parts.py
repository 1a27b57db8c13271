import math

import numpy as np
import pygame
import pytest

from tests.view.editor.conftest import CONE
from tests.view.editor.gestures import CTRL, click, drag, handle, near, set_box, shift
from whirly.track.geometry import lengths, polar_point, smooth_curve
from whirly.track.load import load_track
from whirly.track.parts import PART_KINDS
from whirly.track.primitives import Paddle, Rotor
from whirly.view.editor.addresses import kind_of
from whirly.view.editor.motion import Motion
from whirly.view.editor.parts import PART_EDITORS
from whirly.view.editor.tools import TOOLS


def test_every_kind_of_part_has_an_editor_and_every_tool_a_free_key():
    assert PART_EDITORS.keys() == PART_KINDS.keys()
    keys = [tool.key for tool in TOOLS] + list("VITGM")
    assert len(set(keys)) == len(keys)


@pytest.mark.parametrize(
    "motion", [Motion(mirrored=True), Motion(degrees=40), Motion((0, 0), 180, True)]
)
def test_a_moved_part_has_the_moved_shape(course, motion):
    def points(part):
        (shape,) = part.shapes("")
        if isinstance(shape, Paddle):
            return shape.sweep.points
        return shape.tips(0.1) if isinstance(shape, Rotor) else shape.points

    track, tour = load_track(course), load_track(CONE.with_name("tour.yaml"))
    parts = [each for keys in (track, *track.stages, *tour.stages) for each in keys.parts()]
    assert {kind_of(path) for path, _ in parts} == PART_KINDS.keys()
    for path, part in parts:
        moved = part.model_copy(update=PART_EDITORS[kind_of(path)].moved(part, motion))
        wanted = np.array([motion.point(point) for point in points(part).tolist()])
        assert lengths(points(moved)[:, None] - wanted).min(axis=0).max() < 0.01


def test_a_spinner_is_added_sized_and_moved_and_the_file_says_format_2(edit, path):
    window, screen = edit(path)
    window.click("Snap")
    window.click("Spinner")
    click(window, screen, (-70, 0))
    drag(window, screen, handle(screen.pointer, "Arm").at, (-70, 25))
    drag(window, screen, (-55, 0), (-55, -20))
    spinner = screen.state.now.track.spinners[0]
    assert (spinner.at, spinner.length, spinner.start_angle) == ((-70, -20), 25, 90)
    assert "format: 2\n" in screen.document.now.text
    window.press(pygame.K_DELETE)
    assert not screen.document.is_unsaved


def test_gates_and_patches_are_drawn_and_reshaped(edit, path):
    window, screen = edit(path)
    window.click("Snap")
    window.click("Gate")
    drag(window, screen, (0, 60), (0, 120))
    set_box(window, "gates.0.every", "")
    window.click("Gate")
    drag(window, screen, (0, -60), (0, -120))
    gates = screen.state.now.track.gates
    assert [(gate.points[1], gate.every) for gate in gates] == [((0, 120), None), ((0, -120), None)]
    window.click("Patch")
    drag(window, screen, (-100, 30), (-40, -30))
    drag(window, screen, (-100, 0), (-120, 0))
    drag(window, screen, (-70, 0), (-70, 10))
    corners = (-100, 40), (-40, 40), (-40, -20), (-100, -20), (-120, 10)
    assert screen.state.now.track.patches[0].points == corners
    window.click("Patch")
    for corner in (60, 40), (100, 40), (80, 80), (60, 40):
        click(window, screen, corner)
    assert screen.state.now.track.patches[1].points == ((60, 40), (100, 40), (80, 80))
    assert screen.pointer.tool is None and "Delete point 1" not in window.labels


def test_a_curve_is_drawn_freehand_or_by_its_points(edit, path):
    window, screen = edit(path)
    window.click("Curve")
    arc = [screen.plan.to_screen(polar_point(100, degrees)) for degrees in range(60, 241, 2)]
    window.post(pygame.MOUSEBUTTONDOWN, pos=arc[0], button=1)
    for point in arc:
        window.move(point)
    window.post(pygame.MOUSEBUTTONUP, pos=arc[-1], button=1)
    window.settle()
    wall = screen.state.now.track.walls[0]
    assert wall.smooth and 3 <= len(wall.points) <= 10
    assert abs(lengths(smooth_curve(np.array(wall.points))) - 100).max() < 4
    window.press(pygame.K_c)
    for point in (40, -40), (90, -40), (60, -90), (40, -40):
        click(window, screen, point)
    drag(window, screen, (40, -40), (30, -50))
    loop = screen.state.now.track.walls[1]
    assert loop.smooth and loop.points[0] == loop.points[-1] == near((30, -50), 1.5)
    window.click("No")
    assert not screen.state.now.track.walls[1].smooth


@pytest.fixture
def three(edit, path):
    """Two pegs and a wall."""
    more = "  - {at: [60, 40]}  # the second\nwalls:\n  - {points: [[80, -60], [100, -40]]}\n"
    path.write_text(path.read_text().replace("launcher:", more + "launcher:"))
    window, screen = edit(path)
    window.click("Snap")
    return window, screen


def test_several_parts_are_selected_moved_set_and_deleted_together(three):
    window, screen = three
    state = screen.state
    drag(window, screen, (40, 60), (90, -50))
    assert state.parts == (("pegs", 0), ("pegs", 1))
    set_box(window, "pegs.0.radius", "5")
    with shift():
        click(window, screen, (90, -50))
    drag(window, screen, (60, 0), (50, 10))
    window.press(pygame.K_LEFT)
    track = state.now.track
    assert [(peg.at, peg.radius) for peg in track.pegs] == [((40, 10), 5), ((40, 50), 5)]
    assert track.walls[0].points == ((60, -50), (80, -30))
    assert "# the first" in state.now.text and "# the second" in state.now.text
    with shift():
        click(window, screen, (40, 10))
    window.press(pygame.K_DELETE)
    assert (state.now.track.pegs, state.now.track.walls) == (track.pegs[:1], ())
    window.click("Undo")
    assert state.now.track == track


def test_a_selection_is_duplicated_mirrored_and_repeated_in_one_step_each(three):
    window, screen = three
    state, before = screen.state, screen.state.now.track
    window.press(pygame.K_a, CTRL)
    window.click("Duplicate")
    assert [peg.at for peg in state.sketch.pegs[2:]] == [(60, -32), (60, 8)]
    assert len(state.parts) == 3 and len(state.sketch.walls) == 2
    window.click("Undo")
    window.press(pygame.K_a, CTRL)
    window.click("Mirror")
    assert state.sketch.walls[1].points == ((-80, -60), (-100, -40))
    window.click("Top to bottom")
    assert [peg.at for peg in state.sketch.pegs] == [(60, 0), (60, 40), (60, -40)]
    window.click("Keep the original")
    assert [peg.at for peg in state.sketch.pegs] == [(60, 0), (60, -40)]
    window.press(pygame.K_ESCAPE)
    assert state.now.track == before and not screen.document.can_undo
    click(window, screen, (60, 0))
    window.click("Repeat")
    window.click("Times -")
    window.click("Done")
    third = 60 * math.sin(math.radians(120))
    assert [peg.at for peg in state.sketch.pegs[2:]] == [
        near((-30, y), 1e-3) for y in (third, -third)
    ]
    window.click("Undo")
    assert state.now.track == before


def test_no_copy_is_put_on_a_part_that_is_there_already(three):
    window, screen = three
    for _ in range(2):
        window.press(pygame.K_a, CTRL)
        window.press(pygame.K_f, CTRL)
        window.press(pygame.K_RETURN)
        assert (len(screen.state.sketch.pegs), len(screen.state.sketch.walls)) == (4, 2)


def test_the_tilt_is_dragged_and_the_theme_chosen(edit, path):
    window, screen = edit(path)
    window.click("Track keys")
    dial = screen.side_view.chart
    window.drag(dial.to_screen((0, 0)), dial.to_screen((0, 2)))
    window.click("Next theme")
    track = screen.state.now.track
    assert (track.tilt.angle, track.tilt.toward, track.theme) == (
        near(2, 0.1),
        near(90, 3),
        "asphalt",
    )
