import pygame
import pytest

from whirly.view.games.shared.naming import fit_sentence
from whirly.view.kit import Canvas, theme

NAMES = ["Wilhelmina Maximiliana Smith", "Wilhelmina Maximiliana Jones", "{} {0}"]


@pytest.fixture
def fitted():
    pygame.font.init()
    canvas = Canvas(pygame.Surface((960, 600)))
    styles = theme.HEADING, theme.TAG
    return lambda seat, room: fit_sentence(canvas, "Go, {}!", NAMES, seat, room, *styles)


def test_a_name_is_whole_while_any_style_fits(fitted):
    assert fitted(0, 500) == (f"Go, {NAMES[0]}!", theme.HEADING)
    assert fitted(0, 220) == (f"Go, {NAMES[0]}!", theme.TAG)
    assert fitted(2, 500)[0] == "Go, {} {0}!"


def test_only_the_name_is_cut_and_it_stays_its_own(fitted):
    assert fitted(0, 130)[0].endswith("…Smith!")
    assert fitted(1, 130)[0].endswith("…Jones!")
