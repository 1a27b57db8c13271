"""Paper that falls over a winner."""

import math

import numpy as np

from whirly.view.kit import teams
from whirly.view.kit.box import Box
from whirly.view.kit.canvas import Canvas

_CONFETTI, _CONFETTI_SECONDS = 90, 6.0


def draw_confetti(canvas: Canvas, age: float) -> None:
    if age > _CONFETTI_SECONDS:
        return
    colours, box = [*teams.COLOURS.values()][:9], canvas.visible
    scraps = np.random.default_rng(2).random((_CONFETTI, 4)).tolist()
    for number, (across, delay, speed, phase) in enumerate(scraps):
        fallen = (age - 0.4 - 2 * delay) * (0.3 + 0.25 * speed)
        if 0 < fallen < 1:
            flutter = 5 * age * (1 + speed) + math.tau * phase
            at = box.x + box.w * across + 14 * math.sin(flutter / 2), box.y + box.h * fallen
            scrap = Box.at(at, 7, 1.5 + 7 * abs(math.sin(flutter)))
            canvas.rect(scrap, colours[number % len(colours)], 1.5)
