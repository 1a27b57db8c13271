"""The operating system's window."""

import os
from contextlib import suppress

import pygame

from whirly.errors import WhirlyError
from whirly.view.kit.canvas import LANDSCAPE
from whirly.view.kit.controls import Control
from whirly.view.kit.stderr import drivers_hushed
from whirly.view.kit.teams import badge, team_looks
from whirly.words import plural

# Each is a window's size, and the smallest desktop on which it opens at that size.
_OPENING_SIZES = (((1920, 1080), (2560, 1440)), ((1280, 720), (1281, 721)))
# As a size, this means that of whichever monitor the window has been dragged to.
_WHOLE_MONITOR = (0, 0)
# SDL falls back to these without a word, and the program would run unseen for ever.
_UNSEEN_DRIVERS = ("dummy", "offscreen", "evdev")
_POINTERS = {
    "button": pygame.SYSTEM_CURSOR_HAND,
    "entry": pygame.SYSTEM_CURSOR_IBEAM,
    "cover": pygame.SYSTEM_CURSOR_ARROW,
}


def require_display() -> None:
    """Raise unless a window can be seen, or the user has asked for a driver that shows none."""
    os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "whirly")
    # Otherwise Windows stretches the picture on a high-density screen, which blurs it.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    try:
        with drivers_hushed():
            pygame.display.init()
        driver = pygame.display.get_driver()
    except pygame.error as error:
        raise _no_display(f" ({error})") from None
    asked = os.environ.get("SDL_VIDEODRIVER", "").lower().split(",")
    if driver in _UNSEEN_DRIVERS and driver not in asked:
        pygame.display.quit()
        raise _no_display("")


def _no_display(detail: str) -> WhirlyError:
    return WhirlyError(
        f"there is no display to open a window on{detail}. Races and games run without one "
        "if you add --headless, as in: whirly race --headless"
    )


def opening_size(desktop: tuple[int, int]) -> tuple[int, int]:
    """Sizes are in real pixels, so a dense screen needs more of them."""
    for size, least_desktop in _OPENING_SIZES:
        if all(have >= need for have, need in zip(desktop, least_desktop, strict=True)):
            return size
    return LANDSCAPE


class Window:
    def __init__(self, size: tuple[int, int] | None = None) -> None:
        require_display()
        self.full_screen = False
        self._pointed_at = "cover"
        self._size = size or opening_size(pygame.display.get_desktop_sizes()[0])
        pygame.display.set_icon(badge(team_looks(["red"])["red"], 64))
        pygame.display.set_caption("Whirly")
        try:
            self.resize(self._size)
        except pygame.error as error:
            raise _no_display(f" ({error})") from None
        pygame.key.set_repeat(350, 40)
        self.taking_text = False
        pygame.key.stop_text_input()

    @property
    def surface(self) -> pygame.Surface:
        surface = pygame.display.get_surface()
        assert surface is not None
        return surface

    def resize(self, size: tuple[int, int]) -> None:
        # On leaving full screen, some drivers ignore the size until they are asked again.
        for _ in range(1 + self.full_screen):
            pygame.display.set_mode(size, pygame.RESIZABLE)
        self.full_screen = False

    def move_to(self, monitor: int) -> None:
        """Monitors count from 1."""
        monitors = len(pygame.display.get_desktop_sizes())
        if not 1 <= monitor <= monitors:
            have = plural(monitors, "monitor")
            raise WhirlyError(f"there is no monitor {monitor}: this machine has {have}")
        size = _WHOLE_MONITOR if self.full_screen else self.surface.get_size()
        mode = pygame.FULLSCREEN if self.full_screen else pygame.RESIZABLE
        pygame.display.set_mode(size, mode, display=monitor - 1)

    def toggle_full_screen(self) -> None:
        if self.full_screen:
            self.resize(self._size)
        else:
            self._size = self.surface.get_size()
            pygame.display.set_mode(_WHOLE_MONITOR, pygame.FULLSCREEN)
            self.full_screen = True

    def take_text(self, wanted: bool) -> None:
        """Outside a text box an input method would swallow shortcuts, or a keyboard pop up."""
        if wanted != self.taking_text:
            self.taking_text = wanted
            (pygame.key.start_text_input if wanted else pygame.key.stop_text_input)()

    def point_at(self, control: Control | None) -> None:
        """Shape the mouse pointer for the control under it."""
        kind = control.kind if control and control.enabled else "cover"
        if kind != self._pointed_at:
            self._pointed_at = kind
            with suppress(pygame.error):  # some drivers have no pointer
                pygame.mouse.set_cursor(_POINTERS[kind])

    def set_caption(self, caption: str) -> None:
        title = f"Whirly - {caption}" if caption else "Whirly"
        title = "".join(filter(str.isprintable, title))
        if pygame.display.get_caption()[:1] != (title,):
            pygame.display.set_caption(title)
