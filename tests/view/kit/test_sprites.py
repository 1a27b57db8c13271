import pygame
import pytest

from whirly.view.kit import Box, Canvas, sprites, theme


def test_the_cache_makes_room_for_a_large_window_and_gives_it_back(monkeypatch):
    monkeypatch.setattr(sprites, "_cache", sprites._Cache())
    painted = []
    paint = sprites.cached(lambda size, number: painted.append(number) or sprites.blank(size))
    for number in (0, 1, 2, 0, 1, 2):
        paint((1920, 1080), number)
    assert painted == [0, 1, 2]
    for number in range(300):
        paint((256, 256), number)
    assert sprites._cache._bytes < 16 * 2**20


def white_canvas():
    surface = pygame.Surface((960, 600), 0, 32)
    surface.fill(theme.WHITE)
    return Canvas(surface)


@pytest.mark.parametrize("radius", [0, 1, 14])
@pytest.mark.parametrize(
    "box", [Box(30, 20, 100, 90), Box(30, 20, 431, 300), Box(-40, -9, 700, 80)]
)
def test_a_card_drawn_in_pieces_looks_like_its_whole_pictures(box, radius):
    pieces, whole = white_canvas(), white_canvas().surface
    pieces.shadow(box, radius, blur=20, opacity=1)
    pieces.rect(box, theme.TEAL, radius)
    place = pieces.pixels(box)
    whole.blit(sprites.shadow(place.size, radius, 20, 255), place.move(-20, -11))
    whole.blit(sprites.rounded(place.size, radius, theme.TEAL), place)
    drawn, wanted = (pygame.surfarray.array3d(each).astype(int) for each in (pieces.surface, whole))
    assert abs(drawn - wanted).max() <= 1


def test_a_card_that_widens_does_not_flood_the_cache(monkeypatch):
    monkeypatch.setattr(sprites, "_cache", sprites._Cache())
    canvas = white_canvas()
    for width in range(300, 400, 4):
        canvas.shadow(Box(20, 20, width, 500))
        canvas.rect(Box(20, 20, width, 500), theme.PAPER, theme.RADIUS)
    assert len(sprites._cache._pictures) == 3
