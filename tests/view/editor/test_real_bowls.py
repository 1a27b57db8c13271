import pygame
import pytest

from tests.view.editor.gestures import set_box
from whirly.lab.fitting.findings import FittedValue
from whirly.lab.fitting.result import FitResult
from whirly.view.editor import fit_cards
from whirly.view.editor.fit_cards import in_window


def test_an_export_is_of_the_track_on_screen_and_replaces_no_file(edit, course):
    course.with_suffix(".svg").write_text("mine")
    window, _ = edit(course)
    window.click("Hole keys")
    set_box(window, "hole.radius", "19.25")
    window.click("Export")
    window.click("SVG template")
    window.until("Copy the path", 1)
    assert "course-2.svg" in window.screen.message and "Moving parts" in window.screen.message
    assert "19.25" in course.with_name("course-2.svg").read_text()
    assert course.with_suffix(".svg").read_text() == "mine"


def test_a_fit_is_shown_and_then_used_as_one_step(edit, path, monkeypatch):
    def run_fit(plan):
        assert (plan.paths, plan.times, plan.laps) == ([], [9.5], [7])
        values = {"surface.rolling_resistance": FittedValue(0.0123, 0.011, 0.014)}
        return FitResult(values, None, plan.track, ("It is rough.",), (), False, plan, ())

    monkeypatch.setattr(fit_cards, "run_fit", run_fit)
    window, screen = edit(path)
    for label in "Fit", "A stopwatch", "Seconds":
        window.click(label)
    window.type("9,5")
    window.click("Laps")
    window.type("7")
    window.click("Fit")
    window.until("Use these values", 1)
    assert not screen.document.is_unsaved
    window.press(pygame.K_RETURN)
    assert window.screen is screen and screen.state.now.track.surface.rolling_resistance == 0.0123
    assert "# the first" in screen.state.now.text
    window.click("Undo")
    assert not screen.document.is_unsaved


def test_a_dropped_table_that_is_no_path_is_refused_and_the_card_stays(edit, path):
    table = path.with_name("names.csv")
    table.write_text("name\nAda\n")
    window, _ = edit(path)
    window.drop(table)
    window.click("Fit")
    window.until("OK", 1)
    assert "names.csv" in window.screen.message
    window.click("OK")
    assert "Add a file" in window.labels


@pytest.mark.parametrize(
    ("message", "words"),
    [
        (
            "it is too wide; try --unit cm, or give its size with --set surface.radius=MM",
            "Bowl tab",
        ),
        (
            "It starts elsewhere. If that is the launch, add --set launcher.radius=90.",
            "radius to 90",
        ),
    ],
)
def test_a_fits_advice_names_no_flag(message, words):
    assert words in in_window(message) and "--" not in in_window(message)
