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


def test_past_its_budget_the_cache_keeps_only_what_is_in_use(monkeypatch):
    monkeypatch.setattr(sprites, "_cache", sprites._Cache())
    painted = []
    paint = sprites.cached(lambda number: painted.append(number) or sprites.blank((1920, 1080)))
    for second, number in (
        (0, "old"),
        (0, "used"),
        (9, "used"),
        (9, "new"),
        (9, "used"),
        (9, "old"),
    ):
        monkeypatch.setattr(sprites, "monotonic", lambda second=second: second)
        paint(number)
    assert painted == ["old", "used", "new", "old"]
