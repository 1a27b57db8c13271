"""One picture of a race, made without a display."""

import io
import math
from pathlib import Path

import pygame

from whirly.files.atomic import write_file
from whirly.racing.race import Race
from whirly.view.race.billing import PLAIN, Billing
from whirly.view.race.presentation import Presentation

_USUAL_SIZE = (1280, 720)
# By now the podium has risen and the confetti is falling.
_PODIUM_AGE = 2.4


def save_screenshot(
    race: Race,
    path: Path,
    *,
    at: float | None = None,
    size: tuple[int, int] | None = None,
    billing: Billing = PLAIN,
) -> Path:
    """Write a PNG of race time `at`: the results if that is past the end, mid-race if None."""
    show = Presentation(race, billing=billing)
    at = _telling_moment(show) if at is None else at
    return write_picture(show, path, at, size or _USUAL_SIZE)


def write_picture(show: Presentation, path: Path, at: float, size: tuple[int, int]) -> Path:
    surface, png = pygame.Surface(size, 0, 32), io.BytesIO()
    show.draw(surface, _show_time(show, at))
    pygame.image.save(surface, png, "png")
    return write_file(path, png.getvalue())


def _show_time(show: Presentation, at: float) -> float:
    show.programme.reach(at)
    result = show.race.result
    if result and at > result.duration:
        return show.programme.podium + _PODIUM_AGE
    return max(at, show.start)


def _telling_moment(show: Presentation) -> float:
    """When the field has spread out, and the director is no closer than a whole bowl."""
    result = show.race.finish()
    show.programme.reach(math.inf)
    time = 0.75 * (result.marbles[0].time or result.duration)
    while show.story.stages == 1 and show.programme.shot(time) > 1e-6:
        time -= 0.25
    return time
