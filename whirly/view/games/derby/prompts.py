"""What the panel and the prizes ask of a person, and what they say when nobody is asked."""

import pygame

from whirly.games.derby.actions import Pick
from whirly.games.derby.cards import Card
from whirly.games.derby.rulebook import Rulebook
from whirly.games.derby.scoring import scores, what_it_adds
from whirly.games.derby.state import State
from whirly.view.games.derby.cards import draw_card
from whirly.view.games.derby.layout import Layout
from whirly.view.games.derby.mat import explain
from whirly.view.games.derby.panel import Panel
from whirly.view.kit import Ui, theme
from whirly.words import listed, ordinal, plural

# For each phase in which chance would end undo: a heading, and the button that goes on.
GATES = {
    "launch": ("All the entries are in", "Reveal and race"),
    "deal": ("The prizes are taken", "Next race"),
    "draw": ("", "Draw"),
    "count": ("That was the last race", "Count the trophies"),
}


def ask_to_go_on(panel: Panel, state: State) -> bool:
    heading, label = GATES[state.phase]
    if state.phase == "draw" and state.heat.thunderball is not None:
        panel.address(state.heat.thunderball, _earnings(state))
    else:
        panel.heading(heading)
    pressed = panel.button(label, "Enter", pygame.K_RETURN)
    panel.say("Until you go on, U takes back the last choice.")
    return pressed


def wait_for_phone(panel: Panel, seat: int) -> bool:
    """Returns whether the choice is to be made at the keyboard instead."""
    panel.address(seat, "{} is choosing by phone")
    pressed = panel.button("Choose here", "K", pygame.K_k, "plain")
    panel.say("If the phone is flat or gone, make this one choice here.")
    return pressed


def _earnings(state: State) -> str:
    return f"{{}}’s Thunderball earns {plural(state.cards_owed, 'card')}"


def pick_heading(state: State, *, asked: bool) -> str:
    place = ordinal(state.prizes.count(None) + 1)
    return (
        f"{{}}, you came {place}: click a prize card" if asked else f"{{}} picks for {place} place"
    )


def offer_prizes(ui: Ui, layout: Layout, state: State, seat: int | None) -> Pick | None:
    """Draw the prizes. If `seat` is choosing, they light up and say what each would add."""
    picked = None
    for slot, (card, place) in enumerate(zip(state.prizes, layout.prizes, strict=False)):
        if card is None:
            continue
        explain(ui, place, _worth(card, state.rules))
        if seat is None:
            draw_card(ui, card, place)
            continue
        touch = ui.touch(place, f"Prize {slot + 1}")
        raised = touch.hovered or touch.focused
        place = place.moved(-8 * ui.glide(touch.identity, float(raised)), 0)
        ui.rect(place.inset(-4), theme.WHITE if raised else theme.GOLD, 11)
        draw_card(ui, card, place, shadow=False)
        ui.keycap(str(slot + 1), place.point("right"), "centre")
        if advice := what_it_adds(state, seat, card):
            width = max(place.w, ui.measure(advice, theme.TAG) + 8)
            ui.rect(tag := place.place(width, 23, "bottom"), theme.GOLD, 6)
            ui.text(advice, tag.centre, theme.TAG, theme.INK, "centre")
        if touch.clicked:
            picked = Pick(slot, card)
    return picked


def _worth(card: Card, rules: Rulebook) -> str:
    points = plural(card.points, "point")
    if card.icon == "cactus":
        return f"{points}, and the most cacti earn {rules.cactus_bonus}"
    if card.icon == "lava_lamp":
        return f"{points}, and more lamps earn a larger bonus"
    if card.icon:
        return f"{points}, and a donut, a cheese and a jelly together earn {rules.food_bonus}"
    return f"{points}, and no bonus"


def show_waiting(panel: Panel, state: State, *, revealed: bool) -> None:
    """Nobody is being asked anything, and no race is on."""
    if state.phase == "over" and revealed:
        best = max(scores(state.rules, state.players))
        panel.address(state.leaders[0], "{} wins!")
        panel.say(f"Trophy cards and bonuses together come to {plural(best, 'point')}.")
        return
    if state.phase == "over":
        panel.heading("The trophies are being counted")
        return
    if state.leaders:
        leaders = listed(panel.names[seat] for seat in state.leaders)
        panel.heading("A tie for the lead")
        panel.say(f"{leaders} race one marble each, and the first to finish wins the game.")
        return
    if state.phase == "draw" and state.heat.thunderball is not None:
        panel.address(state.heat.thunderball, _earnings(state))
        panel.say("The more marbles it stops, the more cards its owner draws.")
        return
    dealing = state.phase in ("deal", "token") and state.race < state.rules.races
    panel.heading(f"Race {state.race + dealing} of {state.rules.races}")
    panel.say(_DOING.get(state.phase, ""))


_DOING = {
    "deal": "New prizes are dealt for every race.",
    "token": "A token turns from red light to green flag as each race begins.",
    "thunderball": "The Thunderball goes to the player with the fewest card points.",
    "reload": "A player may spend a reload to bring their marbles back from the box.",
    "entry": "Everyone secretly chooses how many marbles to enter.",
    "launch": "The entries are shown together, and go into the launcher.",
    "count": "Time to count the trophies.",
}
