"""Random clicks, keys and resizes, from a seed."""

import random

import pygame

from whirly.view.kit import Canvas
from whirly.view.menu.home import Home

SIZES = ((960, 600), (1280, 720), (961, 1100), (1700, 601), (333, 222))
_KEYS = (
    *range(pygame.K_a, pygame.K_z + 1), *range(pygame.K_0, pygame.K_9 + 1), *map(ord, "+-=[],./"),
    *[pygame.K_SPACE, pygame.K_RETURN, pygame.K_TAB, pygame.K_LEFT, pygame.K_RIGHT] * 4,
    pygame.K_UP, pygame.K_DOWN, pygame.K_HOME, pygame.K_END, pygame.K_PAGEUP, pygame.K_PAGEDOWN,
    pygame.K_BACKSPACE, pygame.K_DELETE, pygame.K_ESCAPE, pygame.K_F1, pygame.K_F11,
)  # fmt: skip
_MODIFIERS = (0, 0, 0, 0, pygame.KMOD_SHIFT, pygame.KMOD_CTRL)
_TEXTS = ("Ann", "*3", "0", "-1", "7", "999999", "1e9", "nan", ",", " ", "Жанна李雷", "🎉", "²")
_WAYS_OUT = ("Back", "Quit", "Leave", "Menu", "Full screen")


class Monkey:
    """Plays with a `Driver`'s window. `seen` names each kind of screen that it has been on."""

    def __init__(self, window, seed, *, sizes=SIZES, reopen=Home):
        self.window, self.sizes, self.reopen = window, sizes, reopen
        self.random = random.Random(seed)
        self.seen = set()
        self._weights = {
            self._click_control: 36,
            self._click_anywhere: 10,
            self._drag: 9,
            self._wheel: 5,
            self._press: 24,
            self._type: 5,
            self._wait: 7,
            self._resize: 3,
            window.quit: 0.3,
        }

    def run(self, actions):
        for _ in range(actions):
            if not self.window.is_open:
                self.window.app.push(self.reopen())
                self.window.step()
            self.seen.add(type(self.window.screen).__name__)
            self.random.choices(list(self._weights), self._weights.values())[0]()

    def _point(self):
        box = Canvas(self.window.app.window.surface).box
        return self.random.uniform(0, box.w), self.random.uniform(0, box.h)

    def _click_control(self):
        """Seldom a way out, so that it gets deep into each screen."""
        if controls := self.window.controls():
            weights = [0.1 if control.label.startswith(_WAYS_OUT) else 1 for control in controls]
            self.window.click(self.random.choices(controls, weights)[0].box.centre)

    def _click_anywhere(self):
        self.window.click(self._point(), button=self.random.choice((1, 1, 1, 2, 3)))

    def _drag(self):
        starts = [self._point(), *(control.box.centre for control in self.window.controls()[-9:])]
        start = self.random.choice((starts[0], self.random.choice(starts)))
        self.window.drag(start, self._point(), self.random.choice((1, 1, 1, 2, 3)))

    def _wheel(self):
        self.window.wheel(self.random.choice((-30, -3, -1, 1, 3, 30)), self._point())

    def _press(self):
        self.window.press(self.random.choice(_KEYS), self.random.choice(_MODIFIERS))

    def _type(self):
        self.window.type(self.random.choice(_TEXTS))

    def _wait(self):
        self.window.wait(self.random.choice((0.1, 0.1, 0.3, 1)))

    def _resize(self):
        self.window.resize(self.random.choice(self.sizes))
