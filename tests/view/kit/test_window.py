import os

import pytest

from whirly.view.kit.window import opening_size, require_display


@pytest.mark.parametrize(
    ("desktop", "size"),
    [
        ((1280, 720), (960, 600)),
        ((1366, 768), (1280, 720)),
        ((1920, 1080), (1280, 720)),
        ((3840, 2160), (1920, 1080)),
    ],
)
def test_the_window_opens_at_a_size_that_suits_the_desktop(desktop, size):
    assert opening_size(desktop) == size


def test_windows_is_told_not_to_stretch_the_picture_before_the_display_starts(monkeypatch):
    asked = []
    monkeypatch.delenv("SDL_WINDOWS_DPI_AWARENESS", raising=False)
    monkeypatch.setattr("pygame.display.get_driver", lambda: "windows")
    monkeypatch.setattr(
        "pygame.display.init", lambda: asked.append(os.environ["SDL_WINDOWS_DPI_AWARENESS"])
    )
    require_display()
    assert asked == ["permonitorv2"]
