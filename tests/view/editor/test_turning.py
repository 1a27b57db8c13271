import numpy as np
import pygame
import pytest

from tests.view.editor.gestures import CTRL, drag, handle, near, set_box


@pytest.fixture
def selected(edit, path):
    """Open the cone with these parts too, and select them all."""

    def open_with(parts):
        path.write_text(path.read_text().replace("launcher:", f"{parts}\nlauncher:"))
        window, screen = edit(path)
        window.press(pygame.K_a, CTRL)
        return window, screen

    return open_with


def test_the_frames_handles_turn_and_scale_a_selection_about_its_middle(selected):
    window, screen = selected("walls: [{points: [[-64, 0], [-30, 0]]}]")
    x, y = handle(screen.pointer, "Turn").at
    drag(window, screen, (x, y), (-y, x))
    track = screen.state.sketch
    assert track.pegs[0].at == near((0, 60), 1.5) and len(screen.state.parts) == 2
    assert np.array(track.walls[0].points) == near(np.array([(0, -64), (0, -30)]), 1.5)
    window.click("Undo")
    assert not screen.document.is_unsaved

    x, y = handle(screen.pointer, "Scale").at
    drag(window, screen, (x, y), (1.5 * x, 1.5 * y))
    peg = screen.state.sketch.pegs[0]
    assert peg.at == near((90, 0), 1.5) and peg.radius == 4


def test_typed_numbers_are_exact_and_a_spiral_keeps_the_pivot_at_the_origin(selected):
    window, screen = selected(
        "spirals: [{start_radius: 150, end_radius: 120, turns: 1, start_angle: 10}]\n"
        "spinners: [{at: [0, -70], length: 20, speed: 90}]"
    )
    window.click("Turn")
    set_box(window, "Anticlockwise by", "90")
    set_box(window, "Size", "0")
    assert "from 5 to 2000" in screen.commands.proposal.note
    set_box(window, "Size", "50")
    window.click("Done")
    track = screen.state.sketch
    (spiral,), (spinner,) = track.spirals, track.spinners
    assert (spiral.start_radius, spiral.end_radius, spiral.start_angle) == (75, 60, 100)
    assert (track.pegs[0].at, spinner.at, spinner.length) == ((0, 30), (35, 0), 10)
    window.click("Undo")
    assert not screen.document.is_unsaved
