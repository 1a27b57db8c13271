"""Keeping the phones up with the race on the big screen."""

import time

from whirly.audience.desk import News, race_news
from whirly.audience.doors import Doors
from whirly.view.kit import Screen
from whirly.view.race.screen import RaceScreen

_SECONDS_BETWEEN = 0.4


class RaceFollower:
    def __init__(self, doors: Doors) -> None:
        self._doors, self._told_at = doors, 0.0

    def follow(self, top: Screen) -> None:
        is_due = time.monotonic() - self._told_at >= _SECONDS_BETWEEN
        if is_due and self._doors.phones and isinstance(top, RaceScreen):
            self._told_at = time.monotonic()
            self._doors.entry_desk.news = _news_of(top)


def _news_of(screen: RaceScreen) -> News:
    """It holds only what the big screen shows at this moment, and nothing computed ahead."""
    shown, field = screen.show, screen.show.race.field
    moment = min(screen.playback.time, shown.running_order.race_end)
    status = f"{shown.labelling.title} · {shown.race.track.name}"
    teams = field.teams
    names = [each.team if teams[each.team] == 1 else each.name for each in field.entrants]
    order = [names[ball] for ball in shown.story.order(moment)]
    if moment < 0:
        return race_news(status, order, None, None)
    return race_news(status, order, shown.story.finished(moment), None)
