import numpy as np
import pygame
import pytest

from whirly.view.kit.glass.designs import read_design
from whirly.view.kit.teams import Look
from whirly.view.race.picture.marble_sprites import Glass


def test_a_hurried_crowd_moves_every_frame_and_is_all_shaded_in_turn():
    balls = np.arange(200)
    glass, centres = Glass([Look((200, 30, 30), "star")] * 200), np.c_[balls, balls] * 1.0
    axes = np.tile(np.eye(2, 3, dtype=np.float32), (200, 1, 1))

    def frame(shift):
        return glass.sprites(
            balls, centres + shift, np.full(200, 9.0), axes, np.ones(200), hurried=True
        )

    first, second = frame(0), frame(7)
    assert [(x + 7, y + 7) for _, (x, y) in first] == [corner for _, corner in second]
    assert sum(a is not b for (a, _), (b, _) in zip(first, second, strict=True)) == 50
    fifth = [frame(shift) for shift in (8, 9, 10)][-1]
    assert not {id(picture) for picture, _ in first} & {id(picture) for picture, _ in fifth}


def test_a_marble_of_a_cast_stands_where_a_plain_one_does():
    looks = [Look((9, 9, 9), "star", design=design) for design in (None, read_design("gem red 9"))]
    axes, centres = np.tile(np.eye(2, 3, dtype=np.float32), (2, 1, 1)), np.full((2, 2), (40.5, 7.0))
    for picture, corner in Glass(looks).sprites(
        np.arange(2), centres, np.full(2, 12.0), axes, np.ones(2)
    ):
        opacity = pygame.surfarray.array_alpha(picture)
        middle = [np.average(np.arange(len(opacity)), weights=opacity.sum(a)) + 0.5 for a in (1, 0)]
        assert np.add(corner, middle) == pytest.approx(centres[0], abs=0.1)
