"""Where each theme's rim takes its second colour.

Lengths are in widths of the rim, and `across` runs from -0.5 at its inner side to 0.5.
"""

from collections.abc import Callable

import numpy as np

from whirly.view.race.picture.painting.inks import halo, inside, line, repeat
from whirly.view.race.picture.shading import Plane, ramp

# A bowl's rim is this long, and so every pattern's period divides it.
ROUND = 120

Pattern = Callable[[Plane, Plane, float], Plane]


def kerb(along: Plane, across: Plane, scale: float) -> Plane:
    return line(repeat(along - 1.5, 6), 1.15, scale)


def short_kerb(along: Plane, across: Plane, scale: float) -> Plane:
    return line(repeat(along, 3), 0.75, scale)


def rivets(along: Plane, across: Plane, scale: float) -> Plane:
    return inside(0.2 - np.hypot(repeat(along, 2.5), across), scale)


def dowels(along: Plane, across: Plane, scale: float) -> Plane:
    joint = line(repeat(along, 10) + 0.5 * np.abs(across), 0.16, scale)
    return ramp(joint + 0.35 * line(across, 0.04, scale))


def snow(along: Plane, across: Plane, scale: float) -> Plane:
    """Blocks, as in an igloo."""
    return ramp(line(repeat(along, 3), 0.06, scale) + 0.6 * halo(repeat(along, 3), 0.7))


def diamonds(along: Plane, across: Plane, scale: float) -> Plane:
    return inside(0.32 - 0.55 * np.abs(repeat(along, 2)) - 0.85 * np.abs(across), scale)


def bamboo(along: Plane, across: Plane, scale: float) -> Plane:
    node = repeat(along + 0.4 * across * across, 5)
    return ramp(line(node, 0.06, scale) + 0.55 * halo(node, 0.9))


def vents(along: Plane, across: Plane, scale: float) -> Plane:
    slot = np.hypot(np.maximum(np.abs(repeat(along, 4)) - 0.8, 0), across)
    return ramp(line(slot, 0.1, scale) + 0.5 * halo(slot, 0.5))


def rope(along: Plane, across: Plane, scale: float) -> Plane:
    lay = repeat(along + 1.1 * across + 1.5 * across**3, 0.75)
    return halo(lay, 0.36) * min(1.0, scale / 4)


def cane(along: Plane, across: Plane, scale: float) -> Plane:
    return line(repeat(along + 1.3 * across, 2.5), 0.6, 0.6 * scale)


def tube(along: Plane, across: Plane, scale: float) -> Plane:
    return halo(across, 0.5)
