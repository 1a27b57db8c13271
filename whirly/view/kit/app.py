"""The window's loop and its stack of screens."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from time import perf_counter

import pygame

from whirly.errors import WhirlyError
from whirly.view import sound
from whirly.view.kit import chrome, clipboard, decals, memory
from whirly.view.kit.box import Box
from whirly.view.kit.canvas import Canvas
from whirly.view.kit.dialogs import Dialog, Help
from whirly.view.kit.events import Events
from whirly.view.kit.messages import window_text
from whirly.view.kit.screen import Screen
from whirly.view.kit.ui import Ui
from whirly.view.kit.window import Window

FRAME_RATE = 60
# A frame that took longer, as while the window is dragged, counts as this long: no jump.
LONGEST_FRAME = 1 / 20
_TOAST_SLIDE = 0.25
# In seconds. Giving memory back takes a few milliseconds, so it waits for a light frame if it can.
_LIGHT_FRAME, _TIDY_EVERY, _TIDY_AT_LEAST_EVERY = 0.011, 1.0, 3.0
_ENDING_SIGNALS = ("SIGHUP", "SIGTERM", "SIGBREAK")


def show(screen: Screen, size: tuple[int, int] | None = None) -> None:
    """Open the window on `screen`, and return when the last screen has closed."""
    with _ending_signals() as received:
        app = App(size)
        try:
            app.push(screen)
            app.run(until=lambda: bool(received))
        finally:
            app.close()
    if received:
        raise SystemExit(128 + received[0])


@contextmanager
def _ending_signals() -> Iterator[list[int]]:
    """Collect the signals that would end the program, so that screens can keep their work first.

    A signal that is ignored, as under nohup, or that the caller handles, is left alone.
    """
    received: list[int] = []
    known = [getattr(signal, name) for name in _ENDING_SIGNALS if hasattr(signal, name)]
    is_main = threading.current_thread() is threading.main_thread()
    taken = [number for number in known if is_main and signal.getsignal(number) is signal.SIG_DFL]
    for number in taken:
        signal.signal(number, lambda number, _: received.append(number))
    try:
        yield received
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)


class App:
    def __init__(self, size: tuple[int, int] | None = None) -> None:
        self.window = Window(size)
        self.screens: list[Screen] = []
        self.events = Events()
        self.toast_text = ""
        self._toast_age = self._since_tidying = 0.0
        self._toast_place: tuple[object, Box] | None = None
        self._backdrop: pygame.Surface | None = None
        self._failing: Screen | None = None
        self._wants_full_screen_toggled = False

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    def push(self, screen: Screen) -> None:
        if self.screens:
            self.top.controls.let_go()
            self.top.covered()
        screen.app = self
        self.screens.append(screen)
        self._backdrop = None
        try:
            screen.opened()
        except WhirlyError:
            self.screens.remove(screen)
            raise

    def remove(self, screen: Screen) -> None:
        """Close `screen` and any above it, without asking."""
        if screen in self.screens:
            self._unwind(self.screens.index(screen))
            if self.screens:
                self.top.resumed()

    def replace(self, old: Screen, new: Screen) -> None:
        if old in self.screens:
            self._unwind(self.screens.index(old))
        self.push(new)

    def request_quit(self) -> None:
        """Close the screens from the top down; each may stop to ask first."""
        if self.screens:
            screen = self.top

            def leave() -> None:
                if screen in self.screens:
                    self._unwind(self.screens.index(screen))
                self.request_quit()

            screen.ask_to_leave(leave)

    def toast(self, text: str) -> None:
        """A short notice that slides in at the top and leaves by itself."""
        self._toast_age = min(self._toast_age, _TOAST_SLIDE) if self.toast_text else 0.0
        self.toast_text = text

    def copy(self, text: str, what: str = "Results") -> None:
        done = clipboard.copy(text)
        self.toast(f"{what} copied" if done else "The clipboard is not available")

    def show_help(self) -> None:
        if isinstance(self.top, Help):
            self.remove(self.top)
        else:
            self.push(Help(self.top.keys))

    def _toggle_mute(self) -> None:
        sound.set_muted(not sound.is_muted())
        self.toast("Sound off" if sound.is_muted() else "Sound on")

    def toggle_full_screen(self) -> None:
        """Put off until the frame is over, since it replaces the surface being drawn on."""
        self._wants_full_screen_toggled = True

    def run(self, until: Callable[[], bool] = bool) -> None:
        clock = pygame.time.Clock()
        while self.screens and not until():
            self.frame(clock.tick(FRAME_RATE) / 1000)
            if self.screens and self.top.resting and not self.toast_text:
                self.events.rest()

    def frame(self, dt: float) -> None:
        dt, began = min(dt, LONGEST_FRAME), perf_counter()
        screen = self.top
        scale = Canvas(self.window.surface).scale
        events = self.events.for_frame(scale, typing=screen.controls.typing)
        self.window.set_caption(next((s.caption for s in self.screens[::-1] if s.caption), ""))
        events = [event for event in events if not self._took(event)]
        if self.screens and self.top is screen:
            self._guarded(screen, lambda: self._run_screen(screen, events, dt))
            self.window.point_at(screen.controls.hovered)
        self.window.take_text(bool(self.screens) and self.top.controls.typing)
        if complaint := decals.take_complaint():
            self.toast(complaint)
        self._draw_toast(dt)
        pygame.display.flip()
        self._tidy(dt, is_idle=perf_counter() - began < _LIGHT_FRAME)
        if self._wants_full_screen_toggled:
            self._wants_full_screen_toggled = False
            self.window.toggle_full_screen()

    def close(self) -> None:
        try:
            self._unwind(0)
        finally:
            sound.close()
            pygame.display.quit()

    def _tidy(self, dt: float, *, is_idle: bool) -> None:
        self._since_tidying += dt
        if self._since_tidying > (_TIDY_EVERY if is_idle else _TIDY_AT_LEAST_EVERY):
            self._since_tidying = 0.0
            memory.give_back()

    def _run_screen(self, screen: Screen, events: list[pygame.event.Event], dt: float) -> None:
        for beneath in self.screens[:-1]:
            beneath.follow(screen)
        screen.update(dt)
        if screen not in self.screens:
            return
        if screen.overlay:
            self._draw_backdrop(screen)
        screen.controls.begin(events, self.events.mouse)
        ui = Ui(self.window.surface, screen.controls, dt)
        screen.draw(ui)
        if ui.tip:
            chrome.draw_tip(ui, *ui.tip)
        for event in screen.controls.events:
            if not self.screens or self.top is not screen:
                break
            if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
                screen.back()
            else:
                screen.handle(event)

    def _draw_backdrop(self, overlay: Screen) -> None:
        surface = self.window.surface
        if self._backdrop is None or self._backdrop.get_size() != surface.get_size():
            self._backdrop = surface.copy()
            ui = Ui(self._backdrop)
            ui.table()
            beneath = self.screens[: self.screens.index(overlay)]
            first = max((i for i, s in enumerate(beneath) if not s.overlay), default=0)
            for screen in beneath[first:]:
                ui.controls.memory = screen.controls.memory
                with suppress(WhirlyError):
                    screen.draw(ui)
        surface.blit(self._backdrop, (0, 0))

    def _guarded(self, screen: Screen, action: Callable[[], None]) -> None:
        """A fault that the user can put right becomes a dialog, and the screen lives on.

        One that fails again at once is closed, or the dialog could never be got past.
        """
        try:
            action()
        except WhirlyError as error:
            self.window.surface.set_clip(None)
            if not self.screens:
                raise
            if screen is self._failing:
                self.remove(screen)
            self._failing = screen
            self.push(Dialog("That did not work", window_text(error)))
        else:
            if screen is self._failing:
                self._failing = None

    def _took(self, event: pygame.event.Event) -> bool:
        key = event.key if event.type == pygame.KEYDOWN else None
        if not self.screens:
            return True
        if event.type == pygame.QUIT:
            self._guarded(self.top, self.request_quit)
        elif key == pygame.K_F11:
            self.toggle_full_screen()
        elif key == pygame.K_F1:
            self.show_help()
        elif key == pygame.K_m and not self.top.controls.typing:
            self._toggle_mute()
        else:
            return False
        return True

    def _draw_toast(self, dt: float) -> None:
        self._toast_age += dt
        left = 1.8 + len(self.toast_text) / 25 - self._toast_age
        if left <= 0:
            self.toast_text = ""
        if self.toast_text:
            shown = min(self._toast_age, left) / _TOAST_SLIDE
            canvas = Canvas(self.window.surface)
            chrome.draw_toast(canvas, self.toast_text, self._place_toast(canvas), shown)

    def _place_toast(self, canvas: Canvas) -> Box:
        """Chosen again only when the controls change, since the search is too slow for a frame."""
        shown = self.top.controls.shown if self.screens else []
        controls = [control.box for control in shown if control.kind != "cover"]
        scene = self.toast_text, canvas.box, canvas.scale, controls
        if self._toast_place is None or self._toast_place[0] != scene:
            self._toast_place = scene, chrome.toast_place(canvas, self.toast_text, controls)
        return self._toast_place[1]

    def _unwind(self, depth: int) -> None:
        self._backdrop = None
        while len(self.screens) > depth:
            self.screens.pop().closed()
        memory.give_back()
