"""What belongs to nobody: the race tokens, the deck, the discards and the box."""

from collections.abc import Sequence

from whirly.games.derby.state import State
from whirly.view.games.derby.cards import draw_card
from whirly.view.games.derby.layout import Layout
from whirly.view.games.derby.mat import explain
from whirly.view.games.derby.pieces import Face, draw_thunderball, draw_token
from whirly.view.kit import Box, Colour, Look, Ui, theme
from whirly.words import plural

_CARDBOARD: Colour = (206, 160, 104)
_EMPTY_PLACE: Colour = (30, 14, 8, 60)


def draw_supply(ui: Ui, layout: Layout, state: State, looks: Sequence[Look]) -> None:
    _draw_tokens(ui, layout, state)
    _draw_piles(ui, layout, state)
    _draw_box(ui, layout, state, looks)
    for place in layout.prizes:
        ui.rect(place, _EMPTY_PLACE, 8)
        ui.text("Prize", place, theme.TAG, theme.faded(theme.CREAM_SOFT, 0.6), "centre")


def draw_spare_thunderball(ui: Ui, layout: Layout) -> None:
    draw_thunderball(ui, layout.thunderball, 15)
    why = "A Thunderball token gives this to the player with the fewest card points"
    explain(ui, Box.at(layout.thunderball, 30, 30), why)


def _draw_tokens(ui: Ui, layout: Layout, state: State) -> None:
    for number, cell in enumerate(layout.tokens):
        begun = number < state.race
        back: Face = state.tokens[number] if begun else "red light"
        size = min(cell.w - 2, 36)
        if number == state.race - 1 and not state.leaders:
            ui.circle(cell.centre, size / 2 + 3, theme.GOLD)
        turned = ui.glide(("token", number), float(begun), 5)
        draw_token(ui, cell.centre, size, ("red light", back), turned)
        explain(ui, cell, f"Race {number + 1}: {f'a {back} token' if begun else 'still to come'}")


def _draw_piles(ui: Ui, layout: Layout, state: State) -> None:
    deck, discards = state.piles.deck, state.piles.discards
    for place, label in ((layout.deck, f"Deck {len(deck)}"), (layout.discards, "Discards")):
        ui.rect(place, _EMPTY_PLACE, 5)
        _label(ui, place, label)
    for layer in reversed(range(min(-(-len(deck) // 10), 4))):
        draw_card(ui, None, layout.deck.moved(0.7 * layer, 1.2 * layer))
    if discards:
        draw_card(ui, discards[-1], layout.discards)
    explain(ui, layout.deck, f"{plural(len(deck), 'trophy card')} still to be dealt")
    explain(ui, layout.discards, f"{plural(len(discards), 'prize')} that nobody claimed")


def _draw_box(ui: Ui, layout: Layout, state: State, looks: Sequence[Look]) -> None:
    box = layout.marble_box
    ui.panel(box, _CARDBOARD, 4)
    ui.rect(box.inset(3), theme.darken(_CARDBOARD, 0.5), 2)
    ui.rect(box.inset(5).moved(1, 1.5), theme.darken(_CARDBOARD, 0.27), 2)
    _label(ui, box, "Box")
    for seat, (player, look) in enumerate(zip(state.players, looks, strict=True)):
        for centre in layout.boxed[seat * state.rules.marbles :][: player.box]:
            ui.badge(look, centre, layout.boxed_radius)
    explain(ui, box, "Marbles that have raced wait here for a reload")


def _label(ui: Ui, above: Box, text: str) -> None:
    ui.text(text, (above.centre[0], above.bottom + 11), theme.TAG, theme.CREAM_SOFT, "centre")
