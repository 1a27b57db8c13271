"""The system clipboard, for text. pygame and pygame-ce reach it differently."""

import sys

import pygame

_TEXT = "text/plain;charset=utf-8"
# Despite the name, pygame passes this type to Windows as its native wide text.
_ENCODING = "utf-16-le" if sys.platform == "win32" else "utf-8"


def copy(text: str) -> bool:
    """Returns whether the clipboard took it."""
    try:
        if hasattr(pygame.scrap, "put_text"):
            pygame.scrap.put_text(text)
        else:
            _start()
            pygame.scrap.put(_TEXT, f"{text}\0".encode(_ENCODING, "replace"))
    except pygame.error:
        return False
    return True


def paste() -> str:
    try:
        if hasattr(pygame.scrap, "get_text"):
            return str(pygame.scrap.get_text())
        _start()
        return (pygame.scrap.get(_TEXT) or b"").decode(_ENCODING, "replace").partition("\0")[0]
    except (pygame.error, UnicodeError):
        return ""


def _start() -> None:
    """Only once: SDL counts starts in a byte, and takes the 255th for the display closing."""
    if not pygame.scrap.get_init():
        pygame.scrap.init()
