import numpy as np
import pygame
import pytest

from whirly.view.kit.glass import painter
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


def test_a_crowd_of_a_cast_is_stretched_and_dimmed_in_place_between_paintings(monkeypatch):
    balls, centres = np.arange(100), np.full((100, 2), (40.5, 30.0))
    glass = Glass([Look((9, 9, 9), "star", design=read_design("stone white"))] * 100)
    axes = np.tile(np.eye(2, 3, dtype=np.float32), (100, 1, 1))

    def last_ball(radius, light):
        radii, lights = np.full(100, radius), np.full(100, light)
        picture, corner = glass.sprites(balls, centres, radii, axes, lights, hurried=True)[95]
        floor = pygame.Surface((80, 60))
        floor.blit(picture, corner)
        return pygame.surfarray.array_red(floor)

    first, paint, painted = last_ball(12.0, 1.0), painter.paint, []
    monkeypatch.setattr(painter, "paint", lambda *a, **k: painted.append(a) or paint(*a, **k))
    larger, dimmed, again = last_ball(14.0, 1.0), last_ball(12.0, 0.5), last_ball(12.0, 1.0)
    assert len(painted) <= 3 * 7
    assert larger.sum() / first.sum() == pytest.approx((14 / 12) ** 2, rel=0.1)
    assert np.argwhere(larger).mean(0) == pytest.approx(np.argwhere(first).mean(0), abs=1)
    assert dimmed.sum() / first.sum() == pytest.approx(0.5, rel=0.05)
    assert np.abs(again.astype(int) - first).max() <= 2  # a packed picture rounds otherwise


def test_a_throng_of_a_cast_shares_its_paintings_and_still_turns(monkeypatch):
    balls, centres = np.arange(200), np.full((200, 2), (40.5, 30.0))
    glass = Glass([Look((9, 9, 9), "star", design=read_design("gem red 9"))] * 200)
    paint, painted, looks = painter.paint, [], set()
    monkeypatch.setattr(painter, "paint", lambda *a, **k: painted.append(a) or paint(*a, **k))
    for frame in range(130):
        axes = np.tile(painter.showing_off(frame / 20), (200, 1, 1))
        shown = glass.sprites(balls, centres, np.full(200, 12.0), axes, np.ones(200), hurried=True)
        looks.add(pygame.image.tobytes(shown[0][0], "RGBA"))
    assert len(painted) <= 8
    assert len(looks) >= 4


def test_a_marble_that_comes_close_in_a_hurry_is_soon_as_sharp_as_any():
    looks = [Look((9, 9, 9), "star", design=read_design("gem blue 11"))]
    close = (
        np.arange(1),
        np.zeros((1, 2)),
        np.array([60.0]),
        painter.showing_off(0)[None],
        np.ones(1),
    )

    def picture(glass, hurried):
        return pygame.image.tobytes(glass.sprites(*close, hurried=hurried)[0][0], "RGBA")

    picture(glass := Glass(looks), hurried=True)
    for mapper in glass._mappers.values():
        mapper.join()
    assert picture(glass, hurried=True) == picture(Glass(looks), hurried=False)
