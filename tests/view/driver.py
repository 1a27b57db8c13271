"""Works the window as a user does, through pygame's event queue."""

import pygame

from whirly.view.kit import App, Canvas


class Driver:
    """Positions are in layout units; at 960×600 those are pixels."""

    def __init__(self, screen, size=(960, 600)):
        self.app = App(size)
        pygame.event.clear()
        self.app.push(screen)
        self.step()

    @property
    def screen(self):
        return self.app.top

    @property
    def is_open(self):
        return bool(self.app.screens)

    @property
    def labels(self):
        """Every control that can be clicked now."""
        return [control.label for control in self.controls()]

    def controls(self):
        shown = self.screen.controls.shown if self.is_open else []
        return [c for c in shown if c.enabled and c.kind != "cover" and c.box.w and c.box.h]

    def step(self, frames=1, dt=1 / 60):
        for _ in range(frames):
            if self.is_open:
                self.app.frame(dt)

    def wait(self, seconds):
        self.step(round(seconds * 20), 1 / 20)

    def until(self, condition, seconds=120):
        """Run until `condition()` holds, or a control with that label is there."""
        met = (lambda: condition in self.labels) if isinstance(condition, str) else condition
        for _ in range(round(seconds * 20)):
            if met():
                return
            self.step(1, 1 / 20)
        raise AssertionError(f"still waiting for {condition!r}; the controls are {self.labels}")

    def post(self, kind, **details):
        pygame.event.post(pygame.event.Event(kind, **details))

    def settle(self):
        """Run until the posted events are used up and their effect is drawn."""
        self.step()
        while self.is_open and len(self.app.events):
            self.step()
        self.step()

    def find(self, label, nth=0):
        found = [control for control in self.controls() if control.label == label]
        assert len(found) > nth, f"no control {label!r} among {self.labels}"
        return found[nth].box

    def move(self, point, rel=(0, 0), buttons=(0, 0, 0)):
        pixels = {"pos": self._pixels(point), "rel": self._pixels(rel)}
        self.post(pygame.MOUSEMOTION, **pixels, buttons=buttons)

    def click(self, target, nth=0, button=1):
        """Click a control by its label, or a point."""
        point = self.find(target, nth).centre if isinstance(target, str) else target
        self.move(point)
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.post(kind, pos=self._pixels(point), button=button)
        self.settle()

    def drag(self, start, end, button=1):
        self.move(start)
        self.post(pygame.MOUSEBUTTONDOWN, pos=self._pixels(start), button=button)
        self.step()
        held = tuple(int(button == number) for number in (1, 2, 3))
        self.move(end, (end[0] - start[0], end[1] - start[1]), held)
        self.step()
        self.post(pygame.MOUSEBUTTONUP, pos=self._pixels(end), button=button)
        self.settle()

    def wheel(self, turns, at):
        self.move(at)
        self.post(pygame.MOUSEWHEEL, x=0, y=turns, precise_x=0.0, precise_y=turns, flipped=False)
        self.settle()

    def press(self, key, mod=0):
        character = chr(key) if 32 <= key < 127 and not mod & pygame.KMOD_CTRL else ""
        self.post(pygame.KEYDOWN, key=key, mod=mod, unicode=character, scancode=0)
        if character and self.app.window.taking_text:
            self.post(pygame.TEXTINPUT, text=character)
        self.post(pygame.KEYUP, key=key, mod=mod, unicode=character, scancode=0)
        self.settle()

    def type(self, text):
        """Nothing arrives unless the window has asked for text, as on a real one."""
        for character in text if self.app.window.taking_text else "":
            self.post(pygame.TEXTINPUT, text=character)
        self.settle()

    def drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))
        self.settle()

    def resize(self, size):
        self.app.window.resize(size)
        self.settle()

    def quit(self):
        """Click the window's close button."""
        self.post(pygame.QUIT)
        self.settle()

    def screenshot(self, path):
        pygame.image.save(self.app.window.surface, str(path))

    def _pixels(self, point):
        canvas = Canvas(self.app.window.surface)
        return canvas.px(point[0]), canvas.px(point[1])
