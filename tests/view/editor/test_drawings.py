import numpy as np
import pytest

from tests.view.editor.gestures import near, set_box
from whirly.store import settings
from whirly.track.geometry import lengths, smooth_curve
from whirly.view.editor.drawings import read_drawing

PEN = 'stroke="black" fill="none"'
IN_MM = 'width="300mm" height="300mm" viewBox="0 0 300 300"'


def svg(folder, body, size=IN_MM, encoding="utf-8"):
    path = folder / "walls.svg"
    page = f'<svg xmlns="http://www.w3.org/2000/svg" {size} {PEN}><title>Café</title>{body}</svg>'
    path.write_bytes(page.encode(encoding))
    return path


@pytest.mark.parametrize(
    ("body", "size", "encoding"),
    [
        ('<line x1="160" y1="100" x2="200" y2="150"/>', IN_MM, "utf-8"),
        ('<polyline points="160,100 200,150"/>', IN_MM, "utf-16"),
        ('<path d="m160 100 40 50"/>', IN_MM, "utf-8-sig"),
        ('<path d="M160 100C160 100 200 150 200 150"/>', IN_MM, "cp1252"),
        ('<g transform="translate(160 100) scale(10)"><path d="M0 0L4 5"/></g>', IN_MM, "utf-8"),
        ('<path d="M16 10L20 15"/>', 'width="30cm" height="30cm" viewBox="0 0 30 30"', "utf-8"),
        (
            '<defs><path id="a" d="M0 0L40 50"/></defs><use href="#a" x="160" y="100"/>',
            IN_MM,
            "utf-8",
        ),
    ],
)
def test_one_line_drawn_in_many_ways_is_the_same_wall(tmp_path, body, size, encoding):
    drawing = read_drawing(svg(tmp_path, body, size, encoding))
    (figure,) = drawing.figures
    assert drawing.has_true_size and not figure.is_smooth
    assert figure.points == near(np.array([[10, 50], [50, 0]]), 0.01)


def test_what_is_not_seen_is_left_out(tmp_path):
    unseen = (
        '<rect width="300" height="300" fill="white" stroke="none"/>'
        '<g style="display:none"><path d="M0 0L9 9"/></g>'
        '<path visibility="hidden" d="M0 0L9 9"/>'
        '<clipPath id="c"><rect width="9" height="9"/></clipPath>'
        '<marker id="m"><path d="M0 0L9 9"/></marker><mask><circle r="9"/></mask>'
        '<symbol id="s"><path d="M0 0L9 9"/></symbol>'
    )
    drawing = read_drawing(svg(tmp_path, f'{unseen}<text>Start</text><path d="M9 9H90"/>'))
    assert len(drawing.figures) == 1 and "text" in drawing.notes[0]


def test_curves_become_smooth_walls_of_few_points_that_keep_their_corners(tmp_path):
    body = '<path d="M50 150A100 100 0 0 1 250 150L280 200L200 200"/>'
    arc, corner = read_drawing(svg(tmp_path, body)).figures
    assert arc.is_smooth and len(arc.points) < 25
    assert abs(lengths(smooth_curve(arc.points)) - 100).max() < 0.2
    assert not corner.is_smooth and corner.points == near(
        np.array([[100, 0], [130, -50], [50, -50]])
    )


def test_a_rounded_rectangle_is_one_closed_wall(tmp_path):
    body = '<rect x="100" y="130" width="100" height="40" rx="12"/>'
    (loop,) = read_drawing(svg(tmp_path, body)).figures
    curve = smooth_curve(loop.points)
    assert loop.is_smooth and not loop.radius and (curve[0] == curve[-1]).all()
    assert abs(curve).max(axis=0) == near((50, 20), 0.1)


def test_a_dropped_drawing_comes_in_at_its_true_size_and_place(edit, path):
    window, screen = edit(path)
    window.drop(svg(path.parent, '<path d="M50 150H110"/><circle cx="150" cy="90" r="5"/>'))
    window.until("Done", 1)
    track = screen.state.now.track
    assert track.walls[0].points == ((-100, 0), (-40, 0))
    assert (track.pegs[1].at, track.pegs[1].radius) == ((0, 60), 5)
    window.click("Cancel")
    assert not screen.document.is_unsaved


def test_a_chosen_drawing_in_pixels_is_fitted_to_the_stage_and_can_be_sized(edit, course):
    settings.remember("folder", str(course.parent))
    svg(course.parent, '<path d="M0 0H1000"/>', 'viewBox="0 0 4000 3000"')
    window, screen = edit(course)
    for label in "Stage 2", "Import", "walls.svg":
        window.click(label)
    window.until("Done", 1)
    assert screen.state.sketch.stages[0].walls[1].points[1] == near((88, -240), 1)
    set_box(window, "Longer side", "100")
    window.click("Done")
    assert screen.state.sketch.stages[0].walls[1].points == ((-50, -240), (50, -240))
    window.click("Undo")
    assert not screen.document.is_unsaved
