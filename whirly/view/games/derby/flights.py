"""Pieces on their way across the table, worked out from the states before and after an event."""

import math
from collections.abc import Sequence
from dataclasses import replace

from whirly.games.derby import events as saw
from whirly.games.derby.cards import Card
from whirly.games.derby.state import Holding, State
from whirly.view.games.derby.cards import ASPECT, draw_flying
from whirly.view.games.derby.layout import Layout
from whirly.view.games.derby.pieces import draw_thunderball
from whirly.view.games.shared.naming import draw_name
from whirly.view.kit import Box, Canvas, Look, Point, ease, theme


def at_rest(before: State, after: State) -> State:
    """The table without the pieces that are in the air between two states."""
    players = tuple(
        Holding(min(a.paddock, b.paddock), min(a.box, b.box), b.reloads, a.cards)
        for a, b in zip(before.players, after.players, strict=True)
    )
    discards = min(before.piles.discards, after.piles.discards, key=len)
    return replace(
        after,
        players=players,
        prizes=after.prizes if before.prizes else (),
        piles=replace(after.piles, discards=discards),
        holder=after.holder if before.holder == after.holder else None,
    )


class Flights:
    """Made afresh for each frame. `progress` runs from 0 to 1 through the event."""

    def __init__(
        self,
        canvas: Canvas,
        layout: Layout,
        names: Sequence[str],
        looks: Sequence[Look],
        progress: float,
    ) -> None:
        self.canvas, self.layout, self.progress = canvas, layout, progress
        self.names, self.looks = names, looks

    def draw(self, before: State, event: saw.Event) -> None:
        layout = self.layout
        match event:
            case saw.PrizesDealt(cards=cards):
                for n, card in reversed(list(enumerate(cards))):
                    flown = self._staggered(n, len(cards), 0, 0.85)
                    self._card(card, layout.deck, layout.prizes[n], flown, turned=flown)
            case saw.PrizePicked():
                home = self._home(event.state, event.seat, len(before.players[event.seat].cards))
                self._card(event.card, layout.prizes[event.slot], home, self._span(0.15, 0.75))
            case saw.PrizesCleared():
                for left, place in zip(before.prizes, layout.prizes, strict=False):
                    if left:
                        self._card(left, place, layout.discards, self._span(0.3, 0.9))
            case saw.CardsDrawn():
                self._draw(before, event)
            case saw.ThunderballTaken():
                self._thunderball(event.previous, layout.mats[event.seat].thunderball)
            case saw.ReloadsShown():
                self._reload(before, event)
            case saw.Launched():
                self._launch(before, event.state)
            case saw.Finished():
                self._put_away(before, event)

    def _draw(self, before: State, event: saw.CardsDrawn) -> None:
        """The cards are spread over the speedway for all to see, then go to their owner."""
        count, held = len(event.cards), len(before.players[event.seat].cards)
        spread = self.layout.bowl.place(min(90 * count, self.layout.bowl.w), 0).columns(count)
        for n, (card, cell) in enumerate(zip(event.cards, spread, strict=True)):
            shown = cell.place(84, 84 * ASPECT)
            if self.progress < 0.7:
                flown = self._staggered(n, count, 0, 0.35)
                self._card(card, self.layout.deck, shown, flown, turned=flown)
            else:
                home = self._home(event.state, event.seat, held + n)
                self._card(card, shown, home, self._staggered(n, count, 0.7, 1))

    def _reload(self, before: State, event: saw.ReloadsShown) -> None:
        for seat in event.seats:
            player = before.players[seat]
            for n in range(player.box):
                flown = self._staggered(n, player.box, 0.1, 0.75)
                self._marble(
                    seat,
                    self._boxed(before, seat, n),
                    self._penned(seat, player.paddock + n),
                    flown,
                )

    def _launch(self, before: State, after: State) -> None:
        """Each seat's entry lines up over the speedway, where everyone can count it."""
        heat, bowl = after.heat, self.layout.bowl
        racers = [seat for seat, count in enumerate(heat.entries) if count]
        longest = max(self.canvas.measure(self.names[seat], theme.LABEL) for seat in racers) + 2
        marbles = 32 * (max(heat.entries) + (heat.thunderball is not None))
        board = bowl.place(min(longest + marbles + 40, bowl.w + 8), 36 * len(racers) + 16)
        widest = min(longest, max(board.w - marbles - 40, 100))
        self.canvas.rect(board, theme.faded(theme.SMOKE, round(8 * self.progress, 1)), 14)
        for seat, line in zip(racers, board.inset(14, 8).rows(len(racers)), strict=True):
            label, row = line.cut_left(widest, 12)
            draw_name(self.canvas, self.names, seat, label, theme.PAPER)
            count, ball = heat.entries[seat], heat.thunderball == seat
            cells = row._replace(w=min(32 * (count + ball), row.w)).columns(count + ball)
            left = min(after.players[seat].paddock, after.rules.marbles - count)
            for n in range(count):
                spot = (cells[n].centre, min(cells[n].w / 2, 15))
                flown = self._staggered(n, count, 0, 0.35)
                self._marble(seat, self._penned(seat, left + n), spot, flown)
            if ball:
                # It is as dark as the board, so it lands on a ring.
                self.canvas.circle(cells[-1].centre, 17 * self._span(0.2, 0.35) + 1, theme.GOLD)
                self._thunderball(seat, cells[-1].centre, by=0.35)

    def _put_away(self, before: State, event: saw.Finished) -> None:
        marbles = event.order + event.stopped
        starts = self.layout.finishers(len(marbles), len(before.prizes))
        boxed = [player.box for player in before.players]
        spent, by = (marbles, 0.9) if event.returned is None else (marbles[:-1], 0.45)
        for n, (seat, start) in enumerate(zip(spent, starts, strict=False)):
            if flown := self._staggered(n, len(spent), 0, by):
                self._marble(seat, (start, 12), self._boxed(before, seat, boxed[seat]), flown)
            boxed[seat] += 1
        if event.returned is not None:
            self._go_home(event.returned, starts[-1], before.players[event.returned].paddock)

    def _go_home(self, seat: int, start: Point, number: int) -> None:
        """The last marble is held up over the speedway, and then flies to its paddock alone."""
        canvas, bowl = self.canvas, self.layout.bowl
        risen, flown = self._span(0.05, 0.3), self._span(0.62, 0.92)
        if not risen:
            return
        home = self._penned(seat, number)
        sign = bowl.place(min(230, bowl.w), 118)
        held = (sign.centre[0], sign.y + 44), 28.0
        canvas.rect(sign, theme.faded(theme.SMOKE, round(risen - flown, 1)), 14)
        if risen > 0.7 and flown < 0.3:
            words = sign.inset(8).cut_bottom(28)[0]
            canvas.text("Last out goes home", words, theme.LABEL, theme.PAPER, "centre")
        canvas.rect(self.layout.mats[seat].paddock.inset(-2), theme.GOLD, 12, width=3)
        if flown:
            self._marble(seat, held, home, flown)
        else:
            self._marble(seat, (start, 12), held, risen)

    def _home(self, state: State, seat: int, index: int) -> Box:
        """Where a seat's card number `index` will lie."""
        icons = [card.icon for card in state.players[seat].cards]
        icon = icons[index]
        return self.layout.mats[seat].card(icon, icons[:index].count(icon), icons.count(icon))

    def _penned(self, seat: int, number: int) -> tuple[Point, float]:
        mat = self.layout.mats[seat]
        return mat.marbles[number], mat.marble_radius

    def _boxed(self, state: State, seat: int, number: int) -> tuple[Point, float]:
        return self.layout.boxed[seat * state.rules.marbles + number], self.layout.boxed_radius

    def _card(self, card: Card, start: Box, end: Box, flown: float, turned: float = 1) -> None:
        lift = math.sin(math.pi * flown)
        width = ease.lerp(start.w, end.w, flown) + 26 * lift
        box = Box.at(_along(start.centre, end.centre, flown), width, width * ASPECT)
        draw_flying(self.canvas, card, box, ease.clamp(turned * 2 - 0.4), 9 * lift)

    def _marble(
        self, seat: int, start: tuple[Point, float], end: tuple[Point, float], flown: float
    ) -> None:
        radius = ease.lerp(start[1], end[1], flown) + 4 * math.sin(math.pi * flown)
        self.canvas.badge(self.looks[seat], _along(start[0], end[0], flown), radius)

    def _thunderball(self, holder: int | None, end: Point, by: float = 0.6) -> None:
        start = self.layout.thunderball if holder is None else self.layout.mats[holder].thunderball
        flown = self._span(0, by)
        draw_thunderball(
            self.canvas, _along(start, end, flown), 15 + 14 * math.sin(math.pi * flown)
        )

    def _span(self, start: float, end: float) -> float:
        return ease.in_out((self.progress - start) / (end - start))

    def _staggered(self, number: int, count: int, start: float, end: float) -> float:
        """One of `count` flights that set off in turn, and are all over by `end`."""
        spare = (end - start) * 0.45
        wait = spare * number / max(count - 1, 1)
        return self._span(start + wait, end - spare + wait)


def _along(start: Point, end: Point, flown: float) -> Point:
    """On a shallow arc."""
    rise = 0.12 * math.dist(start, end) * math.sin(math.pi * flown)
    return ease.lerp(start[0], end[0], flown), ease.lerp(start[1], end[1], flown) - rise
