"""An event in words, for the terminal, the window and video alike."""

from collections.abc import Sequence

from whirly.events.draw import DrawPlan, expected_rounds
from whirly.events.heat import Raced
from whirly.events.records import AnyEvent
from whirly.events.season import SeasonPlan
from whirly.events.trust import Seeding
from whirly.words import listed, plural


def entry_words(plan: DrawPlan | SeasonPlan) -> str:
    if isinstance(plan, DrawPlan):
        names = plural(len(plan.holders), "name")
        one_each = plan.tickets == len(plan.holders)
        return names if one_each else f"{names} with {plural(plan.tickets, 'ticket')}"
    marbles, teams = len(plan.field.entrants), len(plan.field.teams)
    return plural(marbles, "marble") + f" in {plural(teams, 'team')}" * (teams < marbles)


def rule_words(plan: DrawPlan | SeasonPlan) -> str:
    if isinstance(plan, DrawPlan):
        one = plan.winners == 1
        return (
            f"the {plan.pick} {'to finish wins' if one else f'{plan.winners} names to finish win'}"
        )
    if plan.knockout:
        return f"a knock-out of {plural(len(plan.bracket), 'round')}"
    return f"{plural(plan.races, 'race')} for {', '.join(map(str, plan.points))} points"


def track_words(plan: DrawPlan | SeasonPlan) -> str:
    tracks = [plan.track] if isinstance(plan, DrawPlan) else plan.tracks
    return listed(dict.fromkeys(track.name for track in tracks))


def shape_words(plan: DrawPlan) -> str:
    *rounds, final = expected_rounds(plan)
    if not rounds:
        return "Everyone is in one race."
    heats = plural(sum(len(each.sizes) for each in rounds), "heat")
    return f"{heats}, then a final of {final.sizes[0]}."


def seed_words(seeding: Seeding) -> str:
    if seeding.phrase is not None:
        return f'Seed {seeding.seed}, from the phrase "{seeding.phrase}"'
    how = "drawn at random" if seeding.drawn else "with no phrase to show how it was picked"
    return f"Seed {seeding.seed}, {'chosen by the host' if seeding.chosen else how}"


def term_lines(event: AnyEvent, *marks: str) -> list[str]:
    """All that an audience needs beside the result."""
    plan, marks = event.plan, (*event.shown_marks, *marks)
    heading = f"{event.kind.capitalize()} on {track_words(plan)}"
    return [
        f"{heading}: {entry_words(plan)}; {rule_words(plan)}.",
        f"Fingerprint {event.fingerprint}",
        seed_words(event.seeding),
        *([f"Marked: {', '.join(marks)}"] if marks else []),
    ]


def lot_words(races: Sequence[Raced]) -> str:
    """Empty unless a race ran out of time."""
    count = sum(raced.timed_out for raced in races)
    how = "marbles that had not finished rank by their slots, which were drawn by lot"
    return f"Time ran out in {plural(count, 'race')}: {how}." if count else ""
