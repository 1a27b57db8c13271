"""The window's events, dealt out so that controls see each click and key in order."""

import time
from collections import deque

import pygame

from whirly.view.kit.box import Point
from whirly.view.kit.controls import ENTER_KEYS, is_command
from whirly.view.kit.layouts import latin_key

_BUTTONS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_FOCUS_KEYS = (pygame.K_TAB, pygame.K_ESCAPE, *ENTER_KEYS)
# Holding one of these down must not press it again.
_ONCE_ONLY = (*_FOCUS_KEYS[1:], pygame.K_SPACE, pygame.K_F1, pygame.K_F11, pygame.K_m)
_STILL_SECONDS, _NAP_SECONDS, _NAPS = 0.6, 0.01, 8


class Events:
    def __init__(self) -> None:
        self.mouse: Point = (-1, -1)
        self._waiting: deque[pygame.event.Event] = deque()
        self._down: set[int] = set()
        self._command: int | None = None  # the key that is held with Ctrl
        self._last_arrival = time.monotonic()

    def __len__(self) -> int:
        return len(self._waiting)

    def for_frame(self, scale: float, *, typing: bool) -> list[pygame.event.Event]:
        """At most one click or key, or a run of typing, with positions in layout units."""
        self._collect()
        batch: list[pygame.event.Event] = []
        while self._waiting:
            event = self._waiting[0]
            key = event.key if event.type == pygame.KEYDOWN else None
            moves_focus = event.type in _BUTTONS or key in _FOCUS_KEYS
            if moves_focus and any(earlier.type == pygame.TEXTINPUT for earlier in batch):
                break
            batch.append(self._scaled(self._waiting.popleft(), scale))
            if moves_focus or (key is not None and not typing):
                # A shortcut's own letter must not land in a text box that it opens.
                if not moves_focus and self._waiting and self._waiting[0].type == pygame.TEXTINPUT:
                    batch.append(self._waiting.popleft())
                break
        return batch

    def rest(self) -> None:
        """Once the user has been still for a moment, sleep a little, or until they stir."""
        for _ in range(_NAPS):
            self._collect()
            if time.monotonic() - self._last_arrival < _STILL_SECONDS:
                return
            time.sleep(_NAP_SECONDS)

    def _collect(self) -> None:
        for event in pygame.event.get():
            self._last_arrival = time.monotonic()
            if event.type == pygame.KEYUP:
                event = latin_key(event)
                self._down.discard(event.key)
            elif event.type == pygame.TEXTINPUT and self._command in self._down:
                continue  # X11 types a letter that is not Latin even under Ctrl
            elif event.type == pygame.KEYDOWN:
                event = latin_key(event)
                is_character = pygame.K_SPACE < event.key < pygame.K_DELETE
                self._command = event.key if is_character and is_command(event) else None
                if event.key in self._down and (event.key in _ONCE_ONLY or self._waiting):
                    continue
                self._down.add(event.key)
            elif event.type in _BUTTONS and event.button > pygame.BUTTON_RIGHT:
                continue  # the wheel is reported a second time as a button
            self._waiting.append(event)

    def _scaled(self, event: pygame.event.Event, scale: float) -> pygame.event.Event:
        if event.type == pygame.WINDOWLEAVE and not any(pygame.mouse.get_pressed()):
            self.mouse = (-1, -1)
        if event.type not in (*_BUTTONS, pygame.MOUSEMOTION):
            return event
        pairs = {name: event.dict[name] for name in ("pos", "rel") if name in event.dict}
        scaled: dict[str, Point] = {name: (x / scale, y / scale) for name, (x, y) in pairs.items()}
        self.mouse = scaled["pos"]
        return pygame.event.Event(event.type, {**event.dict, **scaled})
