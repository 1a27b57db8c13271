"""The audio device. Where there is none, everything here is silent."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path

import numpy as np
import pygame

from whirly.view import settings
from whirly.view.sound.effects import SAMPLE_RATE, Samples, effect

_STREAM = 0  # the channel kept for a race
_STANDARD_ERROR = 2


def is_muted() -> bool:
    return settings.recall("muted", False)


def set_muted(muted: bool) -> None:
    settings.remember("muted", muted)
    if muted and _is_open():
        pygame.mixer.stop()


def is_audible() -> bool:
    """Sound belongs to the window: drawing a screenshot or a video plays none."""
    return pygame.display.get_init() and not is_muted() and _opened()


def play(name: str, volume: float = 1.0) -> None:
    """Play one of `effects.NAMES`."""
    samples = effect(name)
    if is_audible():
        _as_sound(np.column_stack([samples, samples]) * np.float32(volume)).play()


def wants_block() -> bool:
    return is_audible() and pygame.mixer.Channel(_STREAM).get_queue() is None


def stream(stereo: Samples) -> None:
    """Play a block straight after the one before it."""
    pygame.mixer.Channel(_STREAM).queue(_as_sound(stereo))


def close() -> None:
    if _is_open():
        pygame.mixer.quit()
    _opened.cache_clear()


def _is_open() -> bool:
    return bool(_opened.cache_info().currsize) and _opened()


def _as_sound(stereo: Samples) -> "pygame.mixer.Sound":
    return pygame.mixer.Sound(buffer=(np.clip(stereo, -1, 1) * 32767).astype(np.int16).tobytes())


@cache
def _opened() -> bool:
    try:
        with _drivers_hushed():
            pygame.mixer.init(SAMPLE_RATE, -16, 2, 512, allowedchanges=0)
    except (pygame.error, NotImplementedError):
        return False
    pygame.mixer.set_num_channels(16)
    pygame.mixer.set_reserved(1)
    return True


@contextmanager
def _drivers_hushed() -> Iterator[None]:
    """With no sound card, ALSA writes a screenful of errors straight to standard error."""
    with ExitStack() as undo:
        with suppress(OSError):  # there may be no standard error to hush
            kept = os.dup(_STANDARD_ERROR)
            undo.callback(os.close, kept)
            undo.callback(os.dup2, kept, _STANDARD_ERROR)
            with Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), _STANDARD_ERROR)
        yield
