"""The marble that the viewer cheers for: a heart beside it, and word of how it did."""

from whirly.events.season import Season
from whirly.events.standings import heat_order
from whirly.store import settings
from whirly.view import sound
from whirly.view.kit import Box, Canvas
from whirly.view.race.hud import banners
from whirly.view.race.presentation import Presentation
from whirly.words import ordinal

_NEWS_SECONDS = 4.0
_FATES = {"stopped": "was stopped", "stuck": "got stuck", "knocked_out": "was knocked out"}


def favourite() -> str:
    return settings.recall("favourite", "")


def set_favourite(name: str) -> None:
    settings.remember("favourite", name)


def season_news(season: Season, shown: int) -> str:
    """How the pick did in the latest of `shown` races, and where that leaves it in the table."""
    name = favourite()
    if not any(each.look and each.name == name for each in season.plan.field.entrants):
        return ""
    raced, table = season.raced[shown - 1], season.standings(shown)
    place = ordinal(next(each.place for each in table if each.name == name))
    if shown == season.plan.races:
        return f"Your pick, {name}, ends {place} of {len(table)}"
    own = next((each for each in raced.result.marbles if each.name == name), None)
    if own is None:
        return ""
    fate = f"was {ordinal(own.place)}" if own.place else _FATES.get(own.outcome, "did not finish")
    if not season.plan.knockout:
        return f"Your pick, {name}, {fate} in that race, and is {place} in the table"
    is_through = name in heat_order(raced, season.plan.points)[: raced.heat.through]
    return f"Your pick, {name}, {fate} in that race, and {'goes on' if is_through else 'is out'}"


class Favourite:
    """It does nothing in a race that the viewer's pick is not in."""

    def __init__(self, show: Presentation) -> None:
        self._show = show
        self._told_for: float | None = None  # seconds on screen since its fate was settled
        self._balls = {e.name: ball for ball, e in enumerate(show.race.field.entrants) if e.look}

    def update(self, time: float, dt: float) -> None:
        """Its sound is played once, as soon as its fate is settled."""
        self._show.cheered = self._balls.get(favourite())
        if self._told_for is not None:
            self._told_for += dt
        elif news := self._news(time):
            self._told_for = 0.0
            if news[1] != 1:  # the winner has the fanfare
                sound.play("score" if news[1] in (2, 3) else "bust")

    def draw(self, canvas: Canvas, strip: Box, time: float) -> None:
        show, ball = self._show, self._show.cheered
        if ball is None:
            return
        if show.at_podium(time):
            if news := self._news(time):
                shown = time - show.running_order.podium - 0.6
                banners.draw_caption(canvas, strip, news[0], show.scene.looks[ball], 3 * shown)
            return
        if self._told_for is not None and (news := self._news(time)):
            shown = 3 * min(self._told_for, _NEWS_SECONDS - self._told_for)
            if shown > 0:
                above = strip.moved(0, -strip.h)
                banners.draw_caption(canvas, above, news[0], show.scene.looks[ball], shown)

    def _news(self, time: float) -> tuple[str, int | None] | None:
        """Its fate in words, and its place."""
        story, ball = self._show.story, self._show.cheered
        if ball is None or story.is_changed or time < 0:
            return None
        time, subject = min(time, self._show.running_order.race_end), f"Your pick, {favourite()},"
        if story.note(ball, time).placed:
            place = story.order(time).index(ball) + 1
            words = "wins!" if place == 1 else f"is {ordinal(place)} of {story.marbles}"
            return f"{subject} {words}", place
        if not story.final(time) and story.note(ball, time).left_behind:
            return f"{subject} {_FATES['knocked_out']}", None
        if result := story.final(time):
            outcome = next(m.outcome for m in result.marbles if story.ball_of(m) == ball)
            return f"{subject} {_FATES.get(outcome, 'did not finish')}", None
        return None
