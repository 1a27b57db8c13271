"""A draw's heats as they are decided, and its winners."""

import math
from collections.abc import Collection, Sequence

from whirly.events import wording
from whirly.events.draw import Draw, qualifiers
from whirly.events.heat import Raced
from whirly.view.events.parts import Looks, stakes
from whirly.view.kit import Box, Canvas, ease, theme
from whirly.view.kit.listing import cells, draw_name, section
from whirly.words import plural

HEAT_ROW = 46
_IN_A_ROW = 3


def draw_heats(
    canvas: Canvas, panel: Box, draw: Draw, shown: int, found: Collection[str] | None = None
) -> None:
    """The results of the first `shown` heats, and the rest of the round that is being run.

    With the names `found` by a search, only their heats, and how they fared.
    """
    box = section(canvas, panel, "Heats")
    present = draw.heats[min(shown, len(draw.heats) - 1)].round
    wanted = set(found or ())
    numbers = [
        number
        for number, heat in enumerate(draw.heats)
        if heat.round <= present and (found is None or not wanted.isdisjoint(heat.field.teams))
    ]
    for line, cell in cells(canvas, box, "Heats", len(numbers), HEAT_ROW):
        number, row = numbers[line], cell.inset(0, 2)
        heat = draw.heats[number]
        canvas.rect(row, theme.PAPER_SHADE, 10)
        if number == shown:
            canvas.rect(row, theme.TEAL, 10, width=2)
        title, outcome = row.inset(12, 3).cut_left(min(176, row.w / 3), 8)
        upper, lower = title.rows(2)
        canvas.text(heat.title, upper, theme.STRONG)
        canvas.text(plural(len(heat.field.entrants), "ticket"), lower, theme.SMALL, theme.INK_SOFT)
        here = [name for name in heat.field.teams if name in wanted]
        if number < shown:
            canvas.paragraph(
                _outcome(draw.raced[number], here), outcome, theme.SMALL, theme.INK, "left"
            )
        else:
            words = f"Racing here: {', '.join(here)}" if here else stakes(heat)
            canvas.paragraph(words, outcome, theme.SMALL, theme.INK_SOFT, "left")


def _outcome(raced: Raced, sought: Sequence[str]) -> str:
    names = raced.prize_winners or [marble.team for marble in qualifiers(raced)]
    how = ("Won" if raced.heat.prizes else "Through") + ", after time ran out" * raced.timed_out
    out = [name for name in sought if name not in names]
    if sought:
        names = [name for name in sought if name in names]
    lists = ((how, names), ("Out", out))
    return ". ".join(f"{word}: {', '.join(each)}" for word, each in lists if each)


def draw_winners(
    canvas: Canvas, panel: Box, draw: Draw, looks: Looks, age: float, *, doubted: bool = False
) -> None:
    """`age` is in seconds since they were revealed. A `doubted` record gets no celebration."""
    winners = draw.winners
    canvas.panel(panel)
    heading, box = panel.inset(20, 16).cut_top(40, 6)
    title = "The winner" if len(winners) == 1 else "The winners"
    if doubted:
        canvas.text(
            f"{title}, says this changed record", heading, theme.HEADING, theme.BAD, "centre"
        )
    else:
        canvas.text(title, heading, theme.TITLE, theme.TOMATO, "centre")
    terms = f"From {wording.entry_words(draw.plan)}: {wording.rule_words(draw.plan)}."
    lots = wording.lot_words(draw.raced)
    foot, box = box.cut_bottom(theme.SMALL.line * (3 if lots else 1), 8)
    canvas.paragraph(f"{terms} {lots}".strip(), foot, theme.SMALL, theme.INK_SOFT, "bottom")
    if len(winners) <= _IN_A_ROW and not doubted:
        _draw_large(canvas, box, winners, looks, age)
    else:
        _draw_list(canvas, box, winners, looks)


def _draw_large(canvas: Canvas, box: Box, winners: Sequence[str], looks: Looks, age: float) -> None:
    alone, side_by_side = len(winners) == 1, box.w > box.h
    places = box.columns(len(winners), 12) if side_by_side else box.rows(len(winners), 12)
    for rank, (name, place) in enumerate(zip(winners, places, strict=True)):
        shown = age - 0.35 * rank
        if shown <= 0:
            continue
        radius = min(place.w * 0.3, place.h * 0.24)
        place = place.place(place.w, min(place.h, 2.6 * radius + 96))
        disc, label = place.cut_top(2.6 * radius, 8)
        medal, grown = theme.MEDALS[rank], round(ease.pop(shown / 0.45), 1)
        canvas.circle(disc.centre, 1.25 * radius * ease.out(shown / 0.3), theme.lighten(medal, 0.6))
        centre = disc.moved(0, 2 * math.sin(2 * age + rank)).centre
        canvas.badge(looks[name], centre, max(radius * grown, 1))
        if not alone:
            corner = disc.moved(-0.9 * radius, -0.9 * radius).centre
            canvas.circle(corner, 17, medal)
            canvas.text(str(rank + 1), corner, theme.HEADING, theme.INK, "centre")
        styles = (theme.HUGE, theme.TITLE) if alone else (theme.TITLE,)
        style = next((s for s in styles if canvas.measure(name, s) <= label.w), theme.HEADING)
        canvas.paragraph(name, label, style, theme.faded(theme.INK, shown / 0.4), "top")


def _draw_list(canvas: Canvas, box: Box, winners: Sequence[str], looks: Looks) -> None:
    across = 1 if len(winners) * 44 <= box.h or box.w < 500 else 2
    roomy = len(winners) * 44 <= box.h * across
    style = theme.HEADING if roomy else theme.STRONG
    box = box.place(min(box.w, 420), box.h) if across == 1 else box
    for rank, cell in cells(canvas, box, "Winners", len(winners), 44 if roomy else 30, across):
        number, label = cell.cut_left(40, 10)
        canvas.text(str(rank + 1), number, style, theme.INK_SOFT, "right")
        draw_name(canvas, label, winners[rank], looks[winners[rank]], style, among=winners)
