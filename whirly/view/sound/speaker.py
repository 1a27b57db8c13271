"""The audio device. Where there is none, everything here is silent."""

from functools import cache

import numpy as np
import pygame

from whirly.store import settings
from whirly.view.kit.stderr import drivers_hushed
from whirly.view.sound.effects import SAMPLE_RATE, Samples
from whirly.view.sound.signals import lone_effect

_STREAM = 0  # the channel kept for a race


def is_muted() -> bool:
    return settings.recall("muted", False)


def set_muted(muted: bool) -> None:
    settings.remember("muted", muted)
    if muted and _is_open():
        pygame.mixer.stop()


def is_audible() -> bool:
    """Sound belongs to the window: drawing a screenshot or a video plays none."""
    return pygame.display.get_init() and not is_muted() and _opened()


def play(name: str) -> None:
    """Play one of `effects.NAMES`, or the fanfare."""
    stereo = lone_effect(name)
    if is_audible():
        _as_sound(stereo).play()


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
        with drivers_hushed():
            pygame.mixer.init(SAMPLE_RATE, -16, 2, 512, allowedchanges=0)
    except (pygame.error, NotImplementedError):
        return False
    pygame.mixer.set_num_channels(16)
    pygame.mixer.set_reserved(1)
    return True
