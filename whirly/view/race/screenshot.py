"""One picture of a race, made without a display."""

import io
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
) -> None:
    """Write a PNG of race time `at`: the results if that is past the end, mid-race if None."""
    show = Presentation(race, billing=billing)
    surface = pygame.Surface(size or _USUAL_SIZE, 0, 32)
    show.draw(surface, _telling_moment(show) if at is None else _show_time(show, at))
    png = io.BytesIO()
    pygame.image.save(surface, png, "png")
    write_file(path, png.getvalue())


def _show_time(show: Presentation, at: float) -> float:
    show.programme.reach(at)
    result = show.race.result
    if result and at > result.duration:
        return show.programme.podium + _PODIUM_AGE
    return max(at, show.start)


def _telling_moment(show: Presentation) -> float:
    """When the field has spread out, and the director still shows the whole track."""
    result = show.race.finish()
    show.programme.reach(result.duration)
    time = 0.75 * (result.marbles[0].time or result.duration)
    while show.programme.shot(time) > 0:
        time -= 0.25
    return time
