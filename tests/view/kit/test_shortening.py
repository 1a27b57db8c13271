import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whirly.view.kit import Canvas
from whirly.view.kit.shortening import distinct_cuts

SCHOOL = "Riverside Primary School Year 4 "


def cuts(names, most):
    return list(distinct_cuts(names, lambda text: len(text) <= most).values())


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["Alexandra Smith", "Bartholomew Featherstone"], ["Alexandra Smith", "Bartholomew Fe…"]),
        ([SCHOOL + "Otters", SCHOOL + "Herons"], ["Riversid…Otters", "Riversid…Herons"]),
        (["Bartholomew Jones 1", "Bartholomew Jones 12"], ["Bartholomew J…1", "Bartholomew…12"]),
        ([SCHOOL + "Otters 1", SCHOOL + "Herons 1"], ["Rivers…Otters 1", "Rivers…Herons 1"]),
        (["Bartholomew Li", "Bartholomew Livingstone"], ["Bartholomew Li", "Bar…Livingstone"]),
    ],
)
def test_a_name_loses_only_what_does_not_tell_it_apart(names, shown):
    assert cuts(names, 15) == shown


@pytest.mark.parametrize("room", [60, 120, 200])
def test_long_names_are_told_apart_on_the_screen(room):
    canvas = Canvas(pygame.Surface((960, 600)))
    shown = canvas.shorten_names([SCHOOL + "Otters", SCHOOL + "Lynxes", "Vole"], room)
    assert [text.rpartition("…")[2] for text in shown.values()] == ["Otters", "Lynxes", "Vole"]
    assert all(canvas.measure(text) <= room for text in shown.values())


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.sets(st.text("ab 1", min_size=1, max_size=30), max_size=25), st.integers(6, 20))
def test_cuts_fit_and_differ(endings, most):
    names = ["Team " + ending for ending in sorted(endings)]
    shown = cuts(names, most)
    assert len(set(shown)) == len(names)
    for name, cut in zip(names, shown, strict=True):
        assert len(cut) <= most
        assert (cut == name) == (len(name) <= most)
