"""Shortcuts under any keyboard layout.

A key that types a Latin letter is that letter, wherever it lies. One that types anything else
stands for what an American keyboard has in its place, as is usually printed on it too.
"""

import string

import pygame

# By scancode, which numbers the places on a keyboard as USB does.
_LETTERS = dict(enumerate(string.ascii_lowercase, pygame.KSCAN_A))
_DIGITS = dict(enumerate("1234567890", pygame.KSCAN_1))
_PUNCTUATION = dict(enumerate("-=[]\\\\;'`,./", pygame.KSCAN_MINUS))
_AMERICAN = _LETTERS | _DIGITS | _PUNCTUATION
# Hebrew and Greek layouts have punctuation on these letters' keys.
_DISPLACED = {("q", "/"), ("w", "'"), ("q", ";")}
_NOT_A_CHARACTER = 1 << 30  # SDL's mark on arrows, function keys and the like


def latin_key(event: pygame.event.Event) -> pygame.event.Event:
    """A key's press or release, with the `key` that shortcuts know it by."""
    american = _AMERICAN.get(event.dict.get("scancode", 0))
    if american is None or event.key & _NOT_A_CHARACTER or event.key == ord(american):
        return event
    typed = chr(event.key)
    if american.isdigit() and typed not in "+-":  # French and Czech digits need Shift
        return pygame.event.Event(
            event.type, {**event.dict, "key": ord(american), "unicode": american}
        )
    if event.key and typed.isascii() and (american, typed) not in _DISPLACED:
        return event
    return pygame.event.Event(event.type, {**event.dict, "key": ord(american)})
