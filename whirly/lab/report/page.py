"""Fills a template from assets/reports, with everything that it shows inside the one page."""

from typing import Any
from urllib.parse import quote

import jinja2

from whirly.formats.records import engine
from whirly.physics.engine.state import NOBODY
from whirly.racing.field import Field
from whirly.racing.launcher import berths
from whirly.store.folders import shipped_folder
from whirly.track.geometry import Point, polar_point
from whirly.track.model import Track
from whirly.words import plural


def render_page(template: str, **context: Any) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(shipped_folder("assets") / "reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(plural=plural, picture=_picture_address)
    page = environment.get_template(template).render({"engine": engine(), **context})
    # A file name in a command may hold bytes that are not text.
    return page.encode(errors="backslashreplace").decode()


def _picture_address(track: Track, field: Field | None = None) -> str:
    """As an image, so that two pictures on a page cannot share an id."""
    from whirly.track.svg import track_svg

    picture = track_svg(track, _balls(track, field) if field else None)
    return "data:image/svg+xml," + quote(picture, safe=" =:/,()")


def _balls(track: Track, field: Field) -> list[tuple[Point, float, bool]]:
    """As they start, with the Thunderball last. Of those poured at one place, the last shows."""
    marbles, balls = len(field.entrants), {}
    places = berths(track, marbles + field.thunderball, marbles if field.thunderball else NOBODY)
    for i, berth in enumerate(places):
        at = polar_point(berth.radius, berth.degrees)
        ball = track.marble if i < marbles else track.thunderball
        balls[at] = at, ball.radius, i == marbles
    return list(balls.values())
