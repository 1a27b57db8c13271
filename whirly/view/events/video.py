"""A draw or a season as the parts of a video."""

from collections.abc import Callable, Sequence
from functools import partial

from whirly.events import wording
from whirly.events.draw import Draw
from whirly.events.heat import Heat
from whirly.events.records import AnyEvent
from whirly.racing.build import can_race, engine_at
from whirly.view.events.draw_board import draw_heats, draw_winners
from whirly.view.events.parts import (
    SEAL_HEIGHT,
    draw_seal,
    event_looks,
    event_title,
    heat_labelling,
)
from whirly.view.events.season_board import draw_season
from whirly.view.kit import Box, Canvas, theme
from whirly.view.race.picture.confetti import draw_confetti
from whirly.view.race.video.export import Card, Part, RacePart

_CARD_SECONDS, _LAST_CARD_SECONDS = 4.0, 6.0
_Board = Callable[[Canvas, Box, float], None]


def event_video(event: AnyEvent, *marks: str) -> list[Part]:
    """Every race of a season. Of a draw, the finals: heats are only listed.

    A race is shown only if it is known to end here as it is recorded.
    """
    looks, doubted = event_looks(event.plan), event.is_changed
    shown = len(event.raced)

    def board(after: int, canvas: Canvas, box: Box, age: float) -> None:
        if not isinstance(event, Draw):
            draw_season(canvas, box, event, after, looks, age, doubted=doubted)
        elif after < len(event.raced):
            draw_heats(canvas, box, event, after)
        else:
            draw_winners(canvas, box, event, looks, age, doubted=doubted)

    def card(paint: _Board, *, last: bool = False) -> Card:
        cheer = last and event.is_over and not doubted
        seconds = _LAST_CARD_SECONDS if last else _CARD_SECONDS
        return Card(
            seconds, partial(_frame, event, marks, paint, cheer), "fanfare" if cheer else None
        )

    def race(heat: Heat) -> RacePart:
        labelling = heat_labelling(event, heat, looks, marks)
        return RacePart(heat.track, heat.field, heat.seed, heat.places, labelling)

    parts: list[Part] = [card(partial(_draw_opening, event))]
    for number, heat in enumerate(event.heats[:shown]):
        repeats = not doubted and can_race(engine_at(event.earlier_engines, number))
        if repeats and (heat.prizes or not isinstance(event, Draw)):
            parts += [card(partial(board, number))] * (number > 0) + [race(heat)]
    return [*parts, card(partial(board, shown), last=True)]


def _frame(
    event: AnyEvent, marks: Sequence[str], paint: _Board, cheer: bool, canvas: Canvas, age: float
) -> None:
    upright = canvas.box.h > canvas.box.w
    space = canvas.box.place(min(canvas.box.w, 860), canvas.box.h).inset(theme.MARGIN)
    second_row = upright and (marks or event.shown_marks)
    seal, space = space.cut_top(SEAL_HEIGHT + (30 if second_row else 0), 12)
    paint(canvas, space, age)
    if cheer:
        draw_confetti(canvas, age)
    draw_seal(canvas, seal, event, marks)


def _draw_opening(event: AnyEvent, canvas: Canvas, box: Box, _: float) -> None:
    plan = event.plan
    canvas.panel(panel := box.place(min(box.w, 640), min(box.h, 250)))
    title, rest = panel.inset(28, 24).cut_top(84, 8)
    canvas.text(event_title(plan), title, theme.HUGE, theme.TOMATO, "centre")
    rules = wording.rule_words(plan).capitalize()
    entered, rest = rest.cut_top(44, 6)
    canvas.text(wording.entry_words(plan), entered, theme.TITLE, theme.INK, "centre")
    terms = f"{rules}, on {wording.track_words(plan)}"
    canvas.paragraph(terms, rest, theme.HEADING, theme.INK_SOFT, "top")
