"""One player's mat: the paddock, the reload tokens, and the trophies with their bonuses."""

from whirly.games.derby.cards import FOODS, Icon, count_icon
from whirly.games.derby.narration import counted, listed
from whirly.games.derby.scoring import bonuses
from whirly.games.derby.state import State
from whirly.view.derby.cards import draw_card
from whirly.view.derby.layout import MatLayout
from whirly.view.derby.pictures import picture
from whirly.view.derby.pieces import draw_thunderball, draw_token
from whirly.view.kit import Box, Colour, Look, Ui, theme

_GRASS: Colour = (118, 184, 96)
_FENCE: Colour = (150, 104, 66)


def explain(ui: Ui, box: Box, text: str) -> None:
    if box.contains(ui.mouse):
        ui.tip = (text, box)


class Mat:
    """Made afresh for each frame."""

    def __init__(self, ui: Ui, place: MatLayout, state: State, seat: int, look: Look) -> None:
        self.ui, self.place, self.state, self.seat, self.look = ui, place, state, seat, look
        self.player = state.players[seat]
        self.bonus = bonuses(state.rules, state.players)[seat]

    def draw(self, name: str, *, active: bool) -> None:
        ui, place = self.ui, self.place
        ui.panel(place.box, radius=12)
        self._head(name)
        self._paddock()
        self._reloads()
        if self.state.holder == self.seat:
            draw_thunderball(ui, place.thunderball, 15)
            explain(ui, Box.at(place.thunderball, 30, 30), "Holds the Thunderball")
        for icon in place.stacks:
            self._stack(icon)
        self._progress()
        if active:
            ui.rect(place.box.inset(-4), theme.GOLD, 16, width=3.5)

    def _head(self, name: str) -> None:
        ui, head, look = self.ui, self.place.head, self.look
        ui.rect(head, look.colour, 12)
        ui.rect(head.cut_bottom(14)[0], look.colour)
        mark, rest = head.inset(6, 0).cut_left(20, 4)
        if self.state.choices[self.seat] is None:
            ui.icon(look.symbol, mark.centre, 17, look.ink)
        else:
            ui.circle(mark.centre, 10, theme.WHITE)
            ui.icon("check", mark.centre, 13, theme.GOOD)
            explain(ui, mark, "Has chosen")
        if extra := self.bonus.total:
            taken = ui.text(f"+{extra}", rest, theme.TAG, look.ink, "right")
            rest = rest.cut_right(taken.w, 2)[1]
        points = ui.text(str(self.player.points), rest, theme.HEADING, look.ink, "right")
        ui.text(name, rest.cut_right(points.w, 6)[1], theme.LABEL, look.ink)
        total = f"{counted(self.player.points, 'point')} in cards, {extra} in bonuses so far"
        explain(ui, head.cut_left(30)[1], f"{name}: {total}")

    def _paddock(self) -> None:
        ui, pen, player = self.ui, self.place.paddock, self.player
        ui.rect(pen, _GRASS, 5)
        ui.rect(pen, _FENCE, 5, width=2.5)
        for post in pen.inset(-3, 0).columns(len(self.place.marbles[:6]) * 2 + 1)[::2]:
            for y in (pen.y + 1, pen.bottom - 1):
                ui.rect(Box.at((post.centre[0], y), 4.5, 5.5), theme.darken(_FENCE, 0.25), 1.5)
        radius = self.place.marble_radius
        if not (player.paddock or player.reloads) and player.box == self.state.rules.marbles:
            ui.text("Out of marbles", pen, theme.TAG, theme.darken(_GRASS, 0.7), "centre")
            return
        for number, centre in enumerate(self.place.marbles):
            ui.circle((centre[0], centre[1] + 1), radius * 0.9, theme.darken(_GRASS, 0.2))
            if number < player.paddock:
                ui.badge(self.look, centre, radius * 0.95)
        explain(ui, pen, f"Paddock: {counted(player.paddock, 'marble')}; {player.box} in the box")

    def _reloads(self) -> None:
        ui, left = self.ui, self.player.reloads
        for number, centre in enumerate(self.place.reloads):
            spent = ui.glide(("reload", self.seat, number), float(number >= left), 6)
            draw_token(ui, centre, 25, ("reload", "spent"), spent)
            explain(ui, Box.at(centre, 25, 25), f"{counted(left, 'reload')} left")

    def _stack(self, icon: Icon | None) -> None:
        ui, cards = self.ui, [card for card in self.player.cards if card.icon == icon]
        if not cards:
            empty = self.place.card(icon, 0, 1)
            ui.rect(empty, theme.PAPER_SHADE, 4)
            ui.image(picture(icon, ui.px(empty.w * 0.8)), empty.centre, opacity=0.25)
            return
        for depth, card in enumerate(cards):
            draw_card(ui, card, self.place.card(icon, depth, len(cards)), shadow=not depth)
        explain(ui, self.place.stacks[icon], listed(cards).capitalize())

    def _progress(self) -> None:
        rules, cards, bonus = self.state.rules, self.player.cards, self.bonus
        cacti, lamps = count_icon(cards, "cactus"), count_icon(cards, "lava_lamp")
        to_lead = max(1, *(count_icon(other.cards, "cactus") for other in self.state.players))
        why = f"Most cacti: {rules.cactus_bonus} points. Has {cacti}, and {to_lead} would lead"
        text = f"+{bonus.cactus}" if cacti == to_lead else f"{cacti}/{to_lead}"
        self._meter("cactus", "cactus", text, cacti / to_lead, why)
        more = rules.bonus_for_lamps(lamps + 1)
        why = f"{counted(lamps, 'lava lamp')}: {bonus.lava_lamp}. One more would make it {more}"
        self._meter("lava_lamp", "lava_lamp", f"+{bonus.lava_lamp}", float(lamps > 0), why)
        foods = [count_icon(cards, food) for food in FOODS]
        towards = sum(count > min(foods) for count in foods)
        text = f"{towards}/3 for {rules.food_bonus}"
        if min(foods):
            text = f"+{bonus.food}, then {towards}/3" if towards else f"+{bonus.food}"
        why = f"Every donut, cheese and jelly together: {rules.food_bonus} points"
        self._meter("donut", "jelly", text, 1 if min(foods) else towards / 3, why)

    def _meter(self, first: Icon, last: Icon, text: str, full: float, why: str) -> None:
        """A bar over some stacks, which turns gold when their bonus is earned."""
        ui, stacks = self.ui, self.place.stacks
        bar = self.place.bonuses._replace(x=stacks[first].x, w=stacks[last].right - stacks[first].x)
        ui.rect(bar, theme.GOLD if full == 1 else theme.PAPER_SHADE, 6)
        if 0 < full < 1:
            ui.rect(bar._replace(w=bar.w * full), theme.lighten(theme.GOLD, 0.45), 6)
        ui.text(text, bar, theme.TAG, theme.INK if full else theme.INK_SOFT, "centre")
        explain(ui, bar, why)
