"""Which control the mouse and the keyboard are on, from one frame to the next.

Screens describe their controls afresh in every frame. Input is matched against the controls of
the frame before, which is what the user saw, and there the last one drawn is on top.
"""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import pygame

from whirly.view.kit.box import Box, Point

Kind = Literal["button", "entry", "cover"]
ENTER_KEYS = (pygame.K_RETURN, pygame.K_KP_ENTER)
COMMAND = pygame.KMOD_CTRL | pygame.KMOD_META


def is_command(event: pygame.event.Event) -> bool:
    """Whether a key was pressed with Ctrl or Cmd. Ctrl+Alt is AltGr, which types."""
    return bool(event.mod & COMMAND and not event.mod & pygame.KMOD_ALT)


class Control(NamedTuple):
    """`box` is the part that shows: a control scrolled out of sight has none."""

    identity: tuple[str, int]
    box: Box
    kind: Kind
    enabled: bool

    @property
    def label(self) -> str:
        return self.identity[0]


@dataclass(frozen=True)
class Touch:
    """What the user is doing to one control."""

    identity: Hashable
    hovered: bool = False
    pressed: bool = False
    held: bool = False
    clicked: bool = False
    focused: bool = False


class Controls:
    """One screen's controls, and the events of this frame that none of them has taken yet."""

    def __init__(self) -> None:
        self.events: list[pygame.event.Event] = []
        self.mouse: Point = (-1, -1)
        self.shown: list[Control] = []
        self.focus: Hashable = None
        self.hovered: Control | None = None
        self.was_typing = False
        self.tabbed = False  # Tab moved the focus in this frame
        self.escaped = False  # Escape left a text box in this frame
        self.memory: dict[Hashable, Any] = {}
        self._held: Hashable = None
        self._pressed: Hashable = None
        self._clicked: Hashable = None
        self._seen: Counter[str] = Counter()

    @property
    def typing(self) -> bool:
        return any(c.kind == "entry" and c.identity == self.focus for c in self.shown)

    def begin(self, events: list[pygame.event.Event], mouse: Point) -> None:
        self.mouse = mouse
        self.hovered = next((c for c in reversed(self.shown) if c.box.contains(mouse)), None)
        self._pressed = self._clicked = None
        if self.shown and all(c.identity != self.focus for c in self.shown if c.enabled):
            self.focus = None
        self.tabbed = self.escaped = False
        self.events = [event for event in events if not self._took(event)]
        self.was_typing = self.typing
        self.shown = []
        self._seen.clear()

    def add(self, label: str, box: Box, kind: Kind, enabled: bool) -> Touch:
        identity = (label, self._seen[label])
        self._seen[label] += 1
        self.shown.append(Control(identity, box, kind, enabled))
        if not enabled:
            return Touch(identity)
        focused = identity == self.focus
        under = self.hovered is not None and self.hovered.identity == identity
        keyed = focused and kind == "button" and self.take_key(pygame.K_SPACE, *ENTER_KEYS)
        return Touch(
            identity,
            hovered=under and self._held in (None, identity),
            pressed=identity == self._pressed,
            held=identity == self._held,
            clicked=identity == self._clicked or keyed,
            focused=focused,
        )

    def let_go(self) -> None:
        """The button's release will go to another screen."""
        self._held = None

    def take_key(self, *keys: int) -> bool:
        """Use up one press of any of `keys`, if there is one without Ctrl, Cmd or Alt."""
        for event in self.events:
            if event.type == pygame.KEYDOWN and event.key in keys:
                if event.mod & (COMMAND | pygame.KMOD_ALT):
                    continue
                self.events.remove(event)
                return True
        return False

    def take_wheel(self) -> float:
        turns = sum(event.y for event in self.events if event.type == pygame.MOUSEWHEEL)
        self.events = [event for event in self.events if event.type != pygame.MOUSEWHEEL]
        return float(turns)

    def _took(self, event: pygame.event.Event) -> bool:
        if event.type == pygame.MOUSEBUTTONDOWN:
            if event.button == pygame.BUTTON_LEFT:
                self._press()
            return self.hovered is not None
        if event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            held, self._held = self._held, None
            if self.hovered and self.hovered.identity == held:
                self._clicked = held
            return held is not None
        if event.type == pygame.KEYDOWN and event.key == pygame.K_TAB:
            return self._move_focus(-1 if event.mod & pygame.KMOD_SHIFT else 1)
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE and self.typing:
            self.focus, self.escaped = None, True
            return True
        return event.type == pygame.MOUSEMOTION and self._held is not None

    def _press(self) -> None:
        """A click focuses only text, so that Space and Enter stay with the screen."""
        target = self.hovered
        self._pressed = self._held = target.identity if target else None
        self.focus = target.identity if target and target.kind == "entry" else None

    def _move_focus(self, step: int) -> bool:
        order: list[Hashable] = [c.identity for c in self.shown if c.enabled and c.kind != "cover"]
        if self.focus in order:
            self.focus = order[(order.index(self.focus) + step) % len(order)]
        elif order:
            self.focus = order[min(step, 0)]
        self.tabbed = True
        return bool(order)
