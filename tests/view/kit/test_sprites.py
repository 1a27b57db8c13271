from whirly.view.kit import sprites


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
