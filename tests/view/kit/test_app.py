import os
import subprocess
import sys

import pygame
import pytest

from whirly.errors import WhirlyError
from whirly.view import sound
from whirly.view.kit import Dialog, Screen, page
from whirly.view.kit.app import LONGEST_FRAME


class Plain(Screen):
    def __init__(self):
        self.clock, self.was_closed = 0.0, False

    def update(self, dt):
        self.clock += dt

    def draw(self, ui):
        if ui.button(page(ui, self, "Plain").place(200, 40), "Fail"):
            raise WhirlyError("the disk is full")

    def closed(self):
        self.was_closed = True


class Unsaved(Plain):
    def ask_to_leave(self, leave):
        self.app.push(Dialog("Leave?", "", {"Stay": None, "Leave": leave}))


def test_a_long_frame_causes_no_jump(drive):
    window = drive(screen := Plain())
    before = screen.clock
    window.step(dt=5)
    assert screen.clock - before == pytest.approx(LONGEST_FRAME)


def test_a_screen_can_hold_the_close_button(drive):
    window = drive(first := Plain())
    window.app.push(second := Unsaved())
    window.quit()
    window.click("Stay")
    assert window.screen is second
    window.quit()
    window.click("Leave")
    assert not window.is_open
    assert first.was_closed and second.was_closed


def test_a_fault_is_a_dialog_and_the_screen_lives_on(drive):
    window = drive(screen := Plain())
    for _ in range(2):
        window.click("Fail")
        assert window.screen.message == "the disk is full"
        window.press(pygame.K_RETURN)
        assert window.screen is screen


def test_a_screen_that_always_fails_does_not_trap_the_user(drive):
    class Hopeless(Screen):
        def draw(self, ui):
            raise WhirlyError("no")

    window = drive(first := Plain())
    window.app.push(Hopeless())
    for _ in range(2):
        window.until("OK")
        window.click("OK")
    assert window.screen is first


def test_the_keys_of_every_screen(drive):
    window = drive(screen := Plain())
    window.press(pygame.K_m)
    assert sound.is_muted()
    window.press(pygame.K_F1)
    paused = screen.clock
    window.wait(0.2)
    assert screen.clock == paused
    window.press(pygame.K_ESCAPE)
    window.press(pygame.K_F11)
    assert window.app.window.surface.get_size() == pygame.display.get_desktop_sizes()[0]
    window.press(pygame.K_F11)
    assert window.app.window.surface.get_size() == (960, 600)
    window.press(pygame.K_ESCAPE)
    assert not window.is_open


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_the_error_names_headless():
    hidden = ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    ran = subprocess.run(
        [sys.executable, "-m", "whirly"], env=environment, capture_output=True, timeout=60
    )
    assert ran.returncode == 2
    assert b"no display" in ran.stderr and b"--headless" in ran.stderr
