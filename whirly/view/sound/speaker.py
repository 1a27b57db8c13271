"""The audio device. Where there is none, everything here is silent."""

from functools import cache

import numpy as np
import pygame

from whirly.view import settings
from whirly.view.sound.effects import SAMPLE_RATE, Samples, effect


def is_muted() -> bool:
    return settings.recall("muted", False)


def set_muted(muted: bool) -> None:
    settings.remember("muted", muted)
    if muted and _opened.cache_info().currsize and _opened():
        pygame.mixer.stop()


def is_audible() -> bool:
    """Sound belongs to the window: drawing a screenshot or a video plays none."""
    return pygame.display.get_init() and not is_muted() and _opened()


def play(name: str, volume: float = 1.0) -> None:
    """Play one of `effects.NAMES`."""
    samples = effect(name)
    if is_audible():
        as_sound(np.column_stack([samples, samples]) * np.float32(volume)).play()


def as_sound(stereo: Samples) -> "pygame.mixer.Sound":
    return pygame.mixer.Sound(buffer=(np.clip(stereo, -1, 1) * 32767).astype(np.int16).tobytes())


def close() -> None:
    if _opened.cache_info().currsize and _opened():
        pygame.mixer.quit()
    _opened.cache_clear()


@cache
def _opened() -> bool:
    try:
        pygame.mixer.init(SAMPLE_RATE, -16, 2, 512, allowedchanges=0)
    except (pygame.error, NotImplementedError):
        return False
    pygame.mixer.set_num_channels(16)
    pygame.mixer.set_reserved(1)
    return True
