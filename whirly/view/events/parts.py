"""Small pieces that every picture of an event shares."""

from collections.abc import Mapping, Sequence

from whirly.events import wording
from whirly.events.draw import DrawPlan
from whirly.events.heat import Heat
from whirly.events.records import AnyEvent
from whirly.events.season import SeasonPlan
from whirly.racing.field import Entrant
from whirly.store.verification import CHANGED_RECORD
from whirly.view.kit import Box, Canvas, Colour, Look, entrant_looks, theme
from whirly.view.kit.teams import plain_looks
from whirly.view.race.story.labelling import Labelling

Looks = Mapping[str, Look]
Plan = DrawPlan | SeasonPlan

SEAL_HEIGHT = 48


def event_looks(plan: Plan) -> Looks:
    """By name or team, so that each keeps its marble from heat to heat and draw to draw."""
    marbles = _marbles(plan)
    looks: dict[str, Look] = {}
    for marble, look in zip(marbles, entrant_looks(marbles), strict=True):
        looks.setdefault(marble.team, look)
    return looks


def _marbles(plan: Plan) -> Sequence[Entrant]:
    if not isinstance(plan, DrawPlan):
        return plan.field.entrants
    everyone = {name: Entrant(name, name) for name in plan.earlier_winners} | plan.marbles
    return [everyone[name] for name in sorted(everyone)]


def event_title(plan: Plan) -> str:
    return "Draw" if isinstance(plan, DrawPlan) else "Knock-out" if plan.knockout else "Season"


def heat_labelling(event: AnyEvent, heat: Heat, looks: Looks, marks: Sequence[str]) -> Labelling:
    """Teams get their plain looks, so that no marble wears a team-mate's colour or picture."""
    plain = plain_looks(_marbles(event.plan))
    return Labelling(
        title=heat.title,
        subtitle=f"{heat.track.name} · {stakes(heat)}",
        marks=(*event.shown_marks, *marks),
        fingerprint=event.fingerprint,
        looks={team: look for team, look in plain.items() if not looks[team].design},
        podium=False,
        last_wins=heat.pick == "last",
    )


def stakes(heat: Heat) -> str:
    pick = heat.pick.capitalize()
    if heat.prizes:
        return f"{pick} to finish wins" if heat.prizes == 1 else f"{pick} {heat.prizes} names win"
    if not heat.through:
        return "For points"
    if heat.title == "Final":
        return "For the title"
    best = "Best" if heat.places is None else pick
    return f"{best} one goes through" if heat.through == 1 else f"{best} {heat.through} go through"


def draw_seal(canvas: Canvas, box: Box, event: AnyEvent, marks: Sequence[str]) -> None:
    """The fingerprint, the origin of the seed, and every mark: beneath them in a tall box."""
    canvas.rect(box, theme.SMOKE, 12)
    inner, marks = box.inset(14, 5), (*event.shown_marks, *marks)
    if box.h > SEAL_HEIGHT:
        words, pills = inner.cut_top(SEAL_HEIGHT - 10, 4)
    else:
        pills, words = inner.cut_right(min(pills_width(canvas, marks), inner.w - 330), 8)
    upper, lower = words.rows(2)
    label = canvas.text("Fingerprint ", upper, theme.BODY, theme.CREAM_SOFT)
    canvas.text(event.fingerprint, upper.cut_left(label.w)[1], theme.STRONG, theme.PAPER)
    canvas.text(wording.seed_words(event.seeding), lower, theme.SMALL, theme.CREAM_SOFT)
    draw_pills(canvas, pills, marks)


def pills_width(canvas: Canvas, marks: Sequence[str]) -> float:
    return sum(canvas.measure(mark, theme.TAG) + 26 for mark in marks)


def draw_pills(canvas: Canvas, box: Box, marks: Sequence[str]) -> None:
    for mark in marks:
        cell, box = box.cut_left(canvas.measure(mark, theme.TAG) + 20, 6)
        colour = _mark_colour(mark)
        canvas.rect(pill := cell.place(cell.w, 22), colour, 11)
        canvas.text(mark, pill, theme.TAG, theme.ink_on(colour), "centre")


def _mark_colour(mark: str) -> Colour:
    return theme.BAD if mark == CHANGED_RECORD else theme.GOLD
