"""Events on a quick track, and a stand-in for the physics."""

from functools import cache

from tests.track.samples import QUICK
from whirly.events.draw import Draw, plan_draw
from whirly.events.season import Season, plan_season
from whirly.events.trust import Seeding
from whirly.formats.names.entries import Entry
from whirly.racing.field import make_field
from whirly.racing.result import MarbleResult, RaceResult
from whirly.track.load import track_from_text

FOUR = ["Ann", "Bo", "Cy", "Di"]


@cache
def quick(**overrides):
    return track_from_text(QUICK, "quick.yaml", overrides)


def draw_plan(names=FOUR, track=None, **rules):
    return plan_draw(track or quick(), [Entry(name) for name in names], **rules)


def new_draw(names=FOUR, seed=1, **rules):
    return Draw(draw_plan(names, **rules), Seeding(seed))


def new_season(marbles=FOUR, races=2, seed=1, **rules):
    return Season(plan_season([quick()] * races, make_field(marbles), **rules), Seeding(seed))


def finished(event, race):
    for _ in event.run(race):
        pass
    return event


def rigged(order=lambda entrants: entrants, most=500):
    """A race in which marbles drop in `order`, and time runs out after `most` have."""

    def race(track, field, seed, *, places=None):
        wanted = min(places or 500, len(field.entrants))
        out = list(order(field.entrants))[: min(wanted, most)]
        ending = "time_limit" if most < wanted else "decided" if places else "all_finished"
        slots = {entrant.name: slot for slot, entrant in enumerate(field.entrants, 1)}
        left = "stuck" if most < wanted else "racing"
        marbles = [
            MarbleResult(
                e.name, e.team, slots[e.name], "finished", place, float(place), 5.0, 8.0, 1.0
            )
            for place, e in enumerate(out, 1)
        ]
        marbles += [
            MarbleResult(e.name, e.team, slots[e.name], left, None, None, 5.0, 8.0, 1.0)
            for e in field.entrants
            if e not in out
        ]
        return RaceResult(seed, ending, 9.0, 0, 0, tuple(marbles))

    return race
