"""A season's table or bracket after some of its races, and its champion."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from whirly.events.event import split
from whirly.events.season import Season, better_half
from whirly.events.standings import Standing, heat_order
from whirly.view.events.parts import Looks
from whirly.view.kit import Box, Canvas, Ui, ease, theme
from whirly.view.kit.listing import cells, draw_name, section
from whirly.words import plural

_SCORE_WIDTH = 34
_BRACKET_ROW, _BRACKET_GAP, _BRACKET_COLUMN = 23, 8, 128


class _Place(NamedTuple):
    """A line of the bracket. `team` is None until it is known, and `through` until it has raced."""

    team: str | None
    through: bool | None = None


def draw_season(
    canvas: Canvas,
    panel: Box,
    season: Season,
    shown: int,
    looks: Looks,
    age: float,
    *,
    doubted: bool = False,
) -> None:
    """As it stood after `shown` races, the last of which was revealed `age` seconds ago."""
    plan = season.plan
    if shown == plan.races:
        banner, panel = panel.cut_top(66, 10)
        _draw_champion(canvas, banner, _standings(season, shown)[0], looks, age, doubted)
    progress = f"After {shown} of {plural(plan.races, 'race')}" if shown else "Before the start"
    fits = isinstance(canvas, Ui) or _bracket_height(season, shown, panel.w) <= panel.h - 90
    if plan.knockout and fits:
        _draw_bracket(canvas, section(canvas, panel, "Bracket", progress), season, shown, looks)
    else:
        before = _standings(season, shown - 1) if shown > 1 else []
        box = section(canvas, panel, "Table", progress)
        draw_table(canvas, box, _standings(season, shown), before, shown, looks, plan.knockout)


@lru_cache(maxsize=4)
def _standings(season: Season, shown: int) -> list[Standing]:
    return season.standings(shown)


def _draw_champion(
    canvas: Canvas, box: Box, best: Standing, looks: Looks, age: float, doubted: bool
) -> None:
    canvas.panel(box, theme.PAPER_SHADE if doubted else theme.GOLD)
    marble, words = box.inset(16, 6).cut_left(54, 14)
    canvas.badge(looks[best.name], marble.centre, max(25 * round(ease.pop(age / 0.45), 1), 1))
    upper, lower = words.cut_top(20)
    title = "Champion, says this changed record" if doubted else "Champion"
    canvas.text(title, upper, theme.LABEL, theme.BAD if doubted else theme.INK)
    style = theme.TITLE if canvas.measure(best.name, theme.TITLE) <= lower.w else theme.HEADING
    canvas.text(best.name, lower, style)


def draw_table(
    canvas: Canvas,
    box: Box,
    table: Sequence[Standing],
    earlier: Sequence[Standing],
    shown: int,
    looks: Looks,
    knockout: bool = False,
) -> None:
    """`table` stands after `shown` races, and `earlier` stood one race before."""
    before = {each.name: each.place for each in earlier}
    listed = range(shown - len(table[0].scores), 0 if knockout else shown)
    races = listed[-max(int((box.w - 330) / _SCORE_WIDTH), 1) :]
    names = [each.name for each in table]
    heading, box = box.cut_top(20, 2)
    height = ease.clamp(box.h // len(table), 23, 38)
    scrolls = isinstance(canvas, Ui) and height * len(table) > box.h
    total, _, scored = _columns(heading.cut_right(12 * scrolls)[1], len(races))
    canvas.text("Rounds" if knockout else "Points", total, theme.TAG, theme.INK_SOFT, "right")
    for race, cell in zip(races, scored, strict=True):
        canvas.text(f"R{race + 1}", cell, theme.TAG, theme.INK_SOFT, "centre")
    for number, row in cells(canvas, box, "Table", len(table), height):
        each = table[number]
        if number % 2 == 0:
            canvas.rect(row, theme.PAPER_SHADE, 8)
        total, rest, scored = _columns(row, len(races))
        place, rest = rest.cut_left(28, 2)
        move, rest = rest.cut_left(18, 4)
        if shown:
            if number < 3:
                canvas.circle(place.centre, 10.5, theme.MEDALS[number])
            canvas.text(str(each.place), place, theme.LABEL, theme.INK, "centre")
        if risen := before.get(each.name, each.place) - each.place:
            arrow, colour = ("up", theme.GOOD) if risen > 0 else ("down", theme.BAD)
            canvas.icon(arrow, move.centre, 12, colour)
        draw_name(canvas, rest, each.name, looks[each.name], among=names)
        for race, cell in zip(races, scored, strict=True):
            ink = theme.INK if race == shown - 1 else theme.INK_SOFT
            canvas.text(str(each.scores[race - shown] or "·"), cell, theme.BODY, ink, "centre")
        canvas.text(str(each.points), total, theme.LABEL, theme.INK, "right")


def _columns(row: Box, races: int) -> tuple[Box, Box, list[Box]]:
    """The total, the name, and each race's score."""
    total, rest = row.inset(8, 0).cut_right(52, 4)
    scored, rest = rest.cut_right(races * _SCORE_WIDTH, 6)
    return total, rest, scored.columns(races)


@lru_cache(maxsize=2)
def _bracket(season: Season, shown: int) -> list[list[list[_Place]]]:
    """Each round's heats. Races that have been run but not yet shown give nothing away."""
    plan, rounds, number = season.plan, [], 0
    teams: list[str | None] = [t for h in season.heats if h.round == 1 for t in h.field.teams]
    for sizes in plan.bracket:
        heats: list[list[_Place]] = []
        going_on: list[str | None] = []
        for group in split(teams, sizes):
            if number < shown:
                through = heat_order(season.raced[number], plan.points)[: better_half(len(group))]
                heats.append([_Place(team, team in through) for team in group])
                going_on += through
            else:
                heats.append([_Place(team) for team in group])
                going_on += [None] * better_half(len(group))
            number += 1
        rounds.append(heats)
        teams = going_on
    return rounds


def _rounds_in_sight(season: Season, shown: int, width: float) -> range:
    """As many as fit, from the one before the present."""
    count, fit = len(season.plan.bracket), max(int(width / (_BRACKET_COLUMN + 14)), 1)
    latest = season.heats[shown - 1].round - 1 if shown else 0
    first = max(min(latest, count - fit), 0)
    return range(first, min(first + fit, count))


def _bracket_height(season: Season, shown: int, width: float) -> float:
    if not season.plan.knockout:
        return 0
    return _height(season.plan.bracket[_rounds_in_sight(season, shown, width - 32)[0]])


def _height(sizes: list[int], row: float = _BRACKET_ROW) -> float:
    return sum(sizes) * row + len(sizes) * (_BRACKET_GAP + 4) - _BRACKET_GAP


def _draw_bracket(canvas: Canvas, box: Box, season: Season, shown: int, looks: Looks) -> None:
    plan, rounds = season.plan, _rounds_in_sight(season, shown, box.w)
    names, tallest = list(plan.field.teams), plan.bracket[rounds[0]]
    heading, box = box.cut_top(18, 4)
    row = ease.clamp((box.h - _height(tallest, 0)) // sum(tallest), _BRACKET_ROW - 3, 34)
    box = box._replace(h=min(box.h, _height(tallest, row) + 120))
    came_from: dict[str, Box] = {}
    with _scrolling(canvas, box, _height(tallest, row)) as content:
        columns = content.place(min(content.w, 230 * len(rounds)), content.h).columns(
            len(rounds), 22
        )
        for number, column in zip(rounds, columns, strict=True):
            race = sum(map(len, plan.bracket[:number]))
            spare = (column.h - _height(plan.bracket[number], row)) / len(plan.bracket[number])
            column = column.moved(0, spare / 2)
            for heat in _bracket(season, shown)[number]:
                card, column = column.cut_top(len(heat) * row + 4, _BRACKET_GAP + spare)
                canvas.rect(card, theme.PAPER_SHADE, 9)
                for place, line in zip(heat, card.inset(2).rows(len(heat)), strict=True):
                    _draw_place(canvas, line, place, looks, names, came_from)
                if race == shown:
                    canvas.rect(card, theme.TEAL, 9, width=2)
                race += 1
    for number, column in zip(rounds, columns, strict=True):
        title = heading._replace(x=column.x, w=column.w)
        canvas.text(plan.round_name(number + 1), title, theme.TAG, theme.INK_SOFT, "centre")


def _draw_place(
    canvas: Canvas,
    line: Box,
    place: _Place,
    looks: Looks,
    names: list[str],
    came_from: dict[str, Box],
) -> None:
    if place.team is None:
        canvas.circle(line.moved(4 + line.h / 2, 0).point("left"), line.h / 2 - 4, theme.EDGE)
        return
    if earlier := came_from.get(place.team):
        ends = [earlier.moved(3, 0).point("right"), line.moved(-3, 0).point("left")]
        canvas.line(ends, theme.mix(theme.EDGE, theme.TEAL, 0.5), 1.5)
    came_from[place.team] = line
    if not line.overlap(canvas.visible).h:
        return
    label = line.inset(5, 0)
    if place.through:
        canvas.rect(line.inset(0, 1), theme.WHITE, 7)
        tick, label = label.cut_right(13, 2)
        canvas.icon("check", tick.centre, 12, theme.GOOD)
    out = place.through is False
    style, ink = (theme.SMALL, theme.INK_SOFT) if out else (theme.Style("bold", 13), theme.INK)
    draw_name(canvas, label, place.team, looks[place.team], style, ink, among=names)


@contextmanager
def _scrolling(canvas: Canvas, box: Box, height: float) -> Iterator[Box]:
    if isinstance(canvas, Ui) and height > box.h:
        with canvas.scroll(box, "Bracket", height) as content:
            yield content
    else:
        yield box
