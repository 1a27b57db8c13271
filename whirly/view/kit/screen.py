"""The base of every screen."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Protocol

import pygame

from whirly.view.kit.controls import Controls
from whirly.view.kit.ui import Ui
from whirly.view.kit.window import Window


class Host(Protocol):
    """What a screen may ask of the `App` that shows it."""

    window: Window

    def push(self, screen: "Screen") -> None: ...
    def remove(self, screen: "Screen") -> None: ...
    def replace(self, old: "Screen", new: "Screen") -> None: ...
    def request_quit(self) -> None: ...
    def toast(self, text: str) -> None: ...
    def copy(self, text: str, what: str = "Results") -> None: ...
    def show_help(self) -> None: ...
    def toggle_full_screen(self) -> None: ...


class Screen:
    """In each frame the top screen is updated, drawn, then handed the events left over."""

    app: Host  # set just before `opened`
    caption = ""  # follows "Whirly" in the window's title
    keys: Sequence[tuple[str, str]] = ()  # each key and what it does, for the help overlay
    overlay = False  # the screen beneath shows through, and stands still
    resting = False  # nothing moves by itself just now, so a few frames a second will do

    @cached_property
    def controls(self) -> Controls:
        return Controls()

    def opened(self) -> None:
        """It has joined the stack."""

    def covered(self) -> None:
        """Another screen is opening over it, and it gets no updates until that one closes."""

    def follow(self, top: "Screen") -> None:
        """In each frame while it is covered, it is told which screen is on top."""

    def resumed(self) -> None:
        """It is on top again."""

    def closed(self) -> None:
        """It has left the stack, for whatever reason: stop its workers here."""

    def update(self, dt: float) -> None:
        """`dt` is in seconds, and never long."""

    def draw(self, ui: Ui) -> None:
        raise NotImplementedError

    def handle(self, event: pygame.event.Event) -> None:
        """An event that no control took. Mouse positions are in layout units."""

    def back(self) -> None:
        """Escape, or a Back button."""
        self.ask_to_leave(lambda: self.app.remove(self))

    def ask_to_leave(self, leave: Callable[[], None]) -> None:
        """On going back or closing the window. Call `leave` now, after a dialog, or never."""
        leave()
