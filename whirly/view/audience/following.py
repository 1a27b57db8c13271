"""Keeping the phones up with the race on the big screen."""

import time
from collections import defaultdict

from whirly.audience.desk import ROWS, News, Own
from whirly.audience.doors import Doors
from whirly.view.kit import Screen
from whirly.view.race.presentation import Presentation
from whirly.view.race.screen import RaceScreen
from whirly.words import ordinal, percent

_SECONDS_BETWEEN = 0.4
_NOT_RACING = Own("You're in", "You are not in this race.")


class RaceFollower:
    def __init__(self, doors: Doors) -> None:
        self._doors, self._told_at = doors, 0.0

    def follow(self, top: Screen) -> None:
        is_due = time.monotonic() - self._told_at >= _SECONDS_BETWEEN
        if is_due and self._doors.phones and isinstance(top, RaceScreen):
            self._told_at = time.monotonic()
            self._doors.entry_desk.news = race_news(top.show, top.playback.time)


def race_news(shown: Presentation, show_time: float) -> News:
    """By team, for its best marble. It holds only what the big screen shows at this moment."""
    story, entrants = shown.story, shown.race.field.entrants
    moment = min(show_time, shown.running_order.race_end)
    by_marble, chances = story.chances(moment), defaultdict[str, float](float)
    for entrant, chance in zip(entrants, () if by_marble is None else by_marble, strict=False):
        chances[entrant.team] += float(chance)
    finished, lidded = story.finished(moment), set(story.unranked(moment))
    knocked_out, has_ended = shown.running_order.motion.knocked_out <= moment, story.final(moment)
    out_of, last_wins = f"out of {len(entrants):,}", shown.labelling.last_wins
    order, own, rows = story.order(moment), {}, []
    for place, ball in [*enumerate(order, 1)][:: -1 if last_wins else 1]:
        if (team := entrants[ball].team) in own:
            continue
        chance = chances.get(team)
        figure = "" if chance is None else percent(chance)
        if moment < 0:
            own[team] = Own("Get ready", "Watch the big screen.", chance=chance)
        elif ball in lidded:
            own[team] = Own("Under the lid", "There are no places until it opens.", chance=chance)
        elif last_wins:
            is_in = place > finished and not knocked_out[ball]
            own[team] = Own("Still in" if is_in else "Out", "Last to finish wins.", chance=chance)
        else:
            if place <= finished:
                own[team] = Own(ordinal(place), f"{out_of}, and finished", medal=place)
                figure = "finished"
            elif knocked_out[ball]:
                own[team], figure = Own("Knocked out", f"{ordinal(place)} {out_of}"), "out"
            elif has_ended:
                own[team] = Own("No place", "The race is over.")
            else:
                own[team] = Own(ordinal(place), f"{out_of}, and racing", chance=chance)
            rows.append((team, figure))
    heading = "The leaders" if rows else "The favourites"
    rows = rows or [(t, percent(chances[t])) for t in sorted(chances, key=lambda t: -chances[t])]
    status = f"{shown.labelling.title} · {shown.race.track.name}"
    return News(status, heading, rows[:ROWS], own, _NOT_RACING)
