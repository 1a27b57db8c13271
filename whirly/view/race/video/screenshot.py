"""One picture of a race, made without a display."""

import io
import math
from pathlib import Path

import pygame

from whirly.formats.atomic import write_file
from whirly.racing.race import Race
from whirly.view.race.presentation import Presentation
from whirly.view.race.story.labelling import PLAIN, Labelling

_USUAL_SIZE = (1280, 720)
# By now the podium has risen and the confetti is falling.
_PODIUM_AGE = 2.4


def save_screenshot(
    race: Race,
    path: Path,
    *,
    at: float | None = None,
    size: tuple[int, int] | None = None,
    labelling: Labelling = PLAIN,
) -> Path:
    """Write a PNG of race time `at`: the results if that is past the end, mid-race if None."""
    show = Presentation(race, labelling=labelling)
    at = _telling_moment(show) if at is None else at
    return write_picture(show, path, at, size or _USUAL_SIZE)


def write_picture(show: Presentation, path: Path, at: float, size: tuple[int, int]) -> Path:
    surface, png = pygame.Surface(size, 0, 32), io.BytesIO()
    show.draw(surface, _show_time(show, at))
    pygame.image.save(surface, png, "png")
    return write_file(path, png.getvalue())


def _show_time(show: Presentation, at: float) -> float:
    show.running_order.reach(at)
    result = show.race.result
    if result and at > result.duration:
        return show.running_order.podium + _PODIUM_AGE
    return max(at, show.start)


def _telling_moment(show: Presentation) -> float:
    """When the field has spread out, and the director is no closer than usual."""
    result = show.race.finish()
    show.running_order.reach(math.inf)
    time = 0.75 * (result.marbles[0].time or result.duration)
    while not show.story.travels and show.running_order.shot(time) > 1e-6:
        time -= 0.25
    return time
