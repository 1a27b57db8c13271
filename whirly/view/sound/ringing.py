"""Sounds that have been struck and are still ringing, handed out block by block."""

import numpy as np

from whirly.view.sound.effects import SAMPLE_RATE, Samples


class Ringing:
    def __init__(self) -> None:
        self._samples: Samples = np.zeros((0, 2), dtype=np.float32)

    def strike(self, samples: Samples, delay: int = 0, gain: float = 1, pan: float = 0) -> None:
        """`delay` counts from the next block's start. `pan` runs from -1, the left, to 1."""
        delay = max(delay, 0)
        self._reach(delay + len(samples))
        for side, share in enumerate((1 - pan, 1 + pan)):
            self._samples[delay : delay + len(samples), side] += samples * float(gain * share**0.5)

    def take(self, count: int) -> Samples:
        self._reach(count)
        block, self._samples = self._samples[:count], self._samples[count:]
        return block

    def _reach(self, count: int) -> None:
        if count > len(self._samples):
            # With a second to spare, or each new strike would copy all that still rings.
            longer = np.zeros((count + SAMPLE_RATE, 2), dtype=np.float32)
            longer[: len(self._samples)] = self._samples
            self._samples = longer
