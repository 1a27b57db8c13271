"""One player's mat: the paddock, the reload tokens, and the trophies with their bonuses."""

from collections.abc import Iterator
from dataclasses import dataclass

from whirly.games.derby.cards import Icon, count_icon
from whirly.games.derby.rulebook import Rulebook
from whirly.games.derby.scoring import Bonuses, bonuses, foods_towards_a_set
from whirly.games.derby.state import Holding, State
from whirly.view.games.derby.cards import draw_card
from whirly.view.games.derby.layout import MatLayout
from whirly.view.games.derby.pictures import picture
from whirly.view.games.derby.pieces import draw_thunderball, draw_token
from whirly.view.games.shared.naming import draw_name
from whirly.view.kit import Box, Canvas, Colour, Look, Ui, theme
from whirly.words import listed, plural

_GRASS: Colour = (118, 184, 96)
_FENCE: Colour = (150, 104, 66)
# The share of a card that must show for its number to be read. A tighter stack is counted instead.
_LEGIBLE = 0.24


@dataclass(frozen=True)
class _Meter:
    """Progress towards one bonus."""

    icon: Icon
    text: str
    full: float
    why: str


@dataclass(frozen=True)
class _Mat:
    """All that the picture of a mat depends on."""

    names: tuple[str, ...]
    seat: int
    look: Look
    player: Holding
    bonus: Bonuses
    meters: tuple[_Meter, ...]
    has_chosen: bool
    rules: Rulebook
    advanced: bool


def draw_mat(
    ui: Ui, place: MatLayout, state: State, seat: int, names: tuple[str, ...], look: Look
) -> None:
    player, bonus = state.players[seat], bonuses(state.rules, state.players)[seat]
    meters, chosen = tuple(_meters(state, player, bonus)), state.choices[seat] is not None
    mat = _Mat(names, seat, look, player, bonus, meters, chosen, state.rules, state.advanced)
    ui.shadow(place.box, 12)
    ui.stamp(place.box, _paint_mat, mat)
    for number, centre in reversed(list(enumerate(place.reloads))):
        spent = ui.glide(("reload", seat, number), float(number >= player.reloads), 6)
        draw_token(ui, centre, 25, ("reload", "spent"), spent)
    if state.holder == seat:
        draw_thunderball(ui, place.thunderball, 15)
        explain(ui, Box.at(place.thunderball, 30, 30), "Holds the Thunderball")
    if place.box.contains(ui.mouse):
        _explain_parts(ui, place, mat)


def explain(ui: Ui, box: Box, text: str) -> None:
    if box.contains(ui.mouse):
        ui.tip = (text, box)


def _meters(state: State, player: Holding, bonus: Bonuses) -> Iterator[_Meter]:
    rules = state.rules
    cacti, lamps = count_icon(player.cards, "cactus"), count_icon(player.cards, "lava_lamp")
    to_lead = max(1, *(count_icon(other.cards, "cactus") for other in state.players))
    text = f"Most +{bonus.cactus}" if cacti == to_lead else f"{to_lead - cacti} to lead"
    why = f"The most cacti earn {rules.cactus_bonus}. Has {cacti}, and it takes {to_lead} so far"
    yield _Meter("cactus", text, cacti / to_lead, why)
    more = rules.bonus_for_lamps(lamps + 1)
    why = f"Lava lamp bonus: {bonus.lava_lamp}. One more lamp would make it {more}"
    yield _Meter("lava_lamp", f"+{bonus.lava_lamp}", float(lamps > 0), why)
    towards = foods_towards_a_set(player.cards)
    text = f"{towards}/3 set"
    if bonus.food:
        text = f"+{bonus.food}, {towards}/3" if towards else f"Set +{bonus.food}"
    why = f"Every set of a donut, a cheese and a jelly earns {rules.food_bonus}"
    yield _Meter("donut", text, 1 if bonus.food else towards / 3, why)


def _explain_parts(ui: Ui, place: MatLayout, mat: _Mat) -> None:
    player = mat.player
    total = f"{plural(player.points, 'point')} in cards, and {mat.bonus.total} in bonuses so far"
    explain(ui, place.head, f"{mat.names[mat.seat]}: {total}")
    marbles = plural(player.paddock, "marble")
    explain(ui, place.paddock, f"{marbles} in the paddock, and {player.box} in the box")
    for centre in place.reloads:
        explain(ui, Box.at(centre, 25, 25), f"{plural(player.reloads, 'reload')} left")
    for meter, bar in zip(mat.meters, place.meters, strict=True):
        explain(ui, bar, meter.why)
    for icon, stack in place.stacks.items():
        if cards := [card for card in player.cards if card.icon == icon]:
            explain(ui, stack, listed(cards).capitalize())


def _paint_mat(canvas: Canvas, mat: _Mat) -> None:
    place = MatLayout(canvas.box, mat.rules, advanced=mat.advanced)
    canvas.rect(place.box, theme.PAPER, 12)
    _paint_head(canvas, place.head, mat)
    _paint_paddock(canvas, place, mat)
    for meter, bar in zip(mat.meters, place.meters, strict=True):
        _paint_meter(canvas, bar, meter)
    for icon in place.stacks:
        _paint_stack(canvas, place, mat.player, icon)


def _paint_head(canvas: Canvas, head: Box, mat: _Mat) -> None:
    look = mat.look
    canvas.rect(head, look.colour, 12)
    canvas.rect(head.cut_bottom(14)[0], look.colour)
    mark, rest = head.inset(7, 0).cut_left(20, 4)
    if mat.has_chosen:
        canvas.circle(mark.centre, 10, theme.WHITE)
        canvas.icon("check", mark.centre, 13, theme.GOOD)
    else:
        canvas.icon(look.symbol, mark.centre, 17, look.ink)
    # The Thunderball goes by card points alone, so bonuses stay apart until the final count.
    if bonus := mat.bonus.total:
        text = f"+{bonus} bonus"
        wanted = canvas.measure(mat.names[mat.seat], theme.LABEL) + canvas.measure(text, theme.TAG)
        text = text if wanted + 46 <= rest.w else f"+{bonus}"
        pill, rest = rest.cut_right(canvas.measure(text, theme.TAG) + 10, 4)
        canvas.rect(pill.place(pill.w, 17), theme.PAPER, 8)
        canvas.text(text, pill, theme.TAG, theme.INK, "centre")
    points = canvas.text(str(mat.player.points), rest, theme.HEADING, look.ink, "right")
    rest = rest.cut_right(points.w, 5)[1]
    draw_name(canvas, mat.names, mat.seat, rest, look.ink)


def _paint_paddock(canvas: Canvas, place: MatLayout, mat: _Mat) -> None:
    field, player, radius = place.paddock, mat.player, place.marble_radius
    canvas.rect(field, _GRASS, 5)
    canvas.rect(field, _FENCE, 5, width=2.5)
    for post in field.inset(-3, 0).columns(11)[::2]:
        for y in (field.y + 1, field.bottom - 1):
            canvas.rect(Box.at((post.centre[0], y), 4.5, 5.5), theme.darken(_FENCE, 0.25), 1.5)
    if player.box == mat.rules.marbles and not player.reloads:
        canvas.text("Out of marbles", field, theme.TAG, theme.darken(_GRASS, 0.7), "centre")
        return
    for number, (x, y) in enumerate(place.marbles):
        canvas.circle((x, y + 1), radius * 0.95, theme.darken(_GRASS, 0.2))
        if number < player.paddock:
            canvas.badge(mat.look, (x, y), radius)


def _paint_meter(canvas: Canvas, bar: Box, meter: _Meter) -> None:
    canvas.rect(bar, theme.GOLD if meter.full == 1 else theme.PAPER_SHADE, 6)
    if 0 < meter.full < 1:
        canvas.rect(bar._replace(w=bar.w * meter.full), theme.lighten(theme.GOLD, 0.45), 6)
    mark, words = bar.inset(2, 0).cut_left(14)
    canvas.image(picture(meter.icon, canvas.px(15)), mark.centre)
    canvas.text(meter.text, words, theme.TAG, theme.INK if meter.full else theme.INK_SOFT, "centre")


def _paint_stack(canvas: Canvas, place: MatLayout, player: Holding, icon: Icon | None) -> None:
    empty = place.card(icon, 0, 1)
    canvas.rect(empty, theme.PAPER_SHADE, 4)
    canvas.image(picture(icon, canvas.px(empty.w * 0.8)), empty.centre, opacity=0.25)
    cards = [card for card in player.cards if card.icon == icon]
    for depth, card in enumerate(cards):
        draw_card(canvas, card, place.card(icon, depth, len(cards)), shadow=not depth)
    if len(cards) > 1 and place.card(icon, 1, len(cards)).y - empty.y < _LEGIBLE * empty.h:
        count = place.card(icon, len(cards) - 1, len(cards)).place(empty.w - 4, 15, "bottom")
        canvas.rect(count, theme.INK, 7)
        canvas.text(f"×{len(cards)}", count, theme.TAG, theme.PAPER, "centre")
