import signal

import pygame
import pytest

from tests.view.editor.gestures import CTRL, set_box
from whirly.errors import WhirlyWarning
from whirly.track.load import load_track
from whirly.view.editor.edits import setting
from whirly.view.editor.screen import editor_screen
from whirly.view.kit import show


@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM"])
def test_unsaved_work_survives_a_signal_to_end(edit, path, name):
    if (number := getattr(signal, name, None)) is None:
        pytest.skip(f"this system has no {name}")
    screen, before = editor_screen(path), signal.signal(number, signal.SIG_DFL)
    screen.state.edit(setting({("launcher", "speed"): 400}))
    screen.update = lambda dt: signal.raise_signal(number)
    with pytest.warns(WhirlyWarning, match="mine-recovered"), pytest.raises(SystemExit) as end:
        show(screen)
    assert end.value.code == 128 + number and signal.signal(number, before) is signal.SIG_DFL
    assert load_track("mine-recovered").launcher.speed == 400


def test_one_copy_follows_unsaved_work_until_it_is_saved(edit, path, user_home, monkeypatch):
    monkeypatch.setattr("whirly.view.editor.recovery._EVERY_SECONDS", 0)
    window, _ = edit(path)
    for speed in 400, 410:
        set_box(window, "launcher.speed", str(speed))
        window.step(2)
        (copy,) = (user_home / "tracks").iterdir()
        assert load_track(copy).launcher.speed == speed
    window.press(pygame.K_s, CTRL)
    assert not copy.exists()


def test_the_copy_is_there_while_leaving_is_asked_about_and_goes_if_discarded(
    edit, path, user_home
):
    window, _ = edit(path)
    set_box(window, "launcher.speed", "400")
    window.quit()
    assert load_track("mine-recovered").launcher.speed == 400
    window.click("Discard")
    assert not list((user_home / "tracks").iterdir())
