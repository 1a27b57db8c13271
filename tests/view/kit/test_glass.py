import itertools

import numpy as np
import pygame
import pytest

from whirly.racing.casts import CASTS, cast_field
from whirly.racing.field import Entrant
from whirly.view.kit.glass.designs import read_design
from whirly.view.kit.glass.painter import paint, showing_off
from whirly.view.kit.teams import badge, entrant_looks


def grey(design, seconds):
    """The inside of a marble 24 pixels across, without its colours."""
    picture = paint(design, 12, showing_off(seconds))
    return pygame.surfarray.array3d(picture)[5:-5, 5:-5] @ [0.3, 0.59, 0.11]


@pytest.mark.parametrize("cast", CASTS)
def test_small_marbles_are_seen_to_roll_and_differ_without_their_colours(cast):
    designs = [read_design(entrant.look) for entrant in cast_field(cast).entrants]
    pictures = np.array([[grey(design, seconds) for seconds in range(6)] for design in designs])
    assert all(np.ptp(picture, axis=0).max() > 15 for picture in pictures)
    for one, other in itertools.combinations(pictures, 2):
        assert (one - other).std() > 12


@pytest.mark.parametrize(
    "look",
    [
        "plasma red",
        "stone nocolour",
        "stone red, spots blue 0",
        "stone red, spots blue nan",
        "stone red, spots blue 1e9",
        "stone red, spots blue 1 2 3 4 5",
        "stone red" + ", spots blue" * 11,
        "stone red,",
    ],
)
def test_a_look_that_cannot_be_painted_gives_a_plain_marble(look):
    plain, odd = (entrant_looks([Entrant("a", "a", look=each)])[0] for each in (None, look))
    assert odd == plain


def test_a_badge_is_round_and_fills_its_size():
    picture = badge(entrant_looks(cast_field().entrants)[0], 30)
    opacity = pygame.surfarray.array_alpha(picture) / 255
    assert opacity.shape == (30, 30)
    assert opacity.sum() == pytest.approx(np.pi * 15**2, rel=0.1)
