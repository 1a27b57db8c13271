"""What the panel and the prizes ask of a person, and what they say when nobody is asked."""

from collections.abc import Sequence

import pygame

from whirly.games.derby.actions import Pick, Reload
from whirly.games.derby.scoring import bonuses, scores
from whirly.games.derby.state import State
from whirly.view.derby.cards import draw_card
from whirly.view.derby.layout import Layout
from whirly.view.derby.panel import Panel
from whirly.view.kit import Look, Ui, theme
from whirly.words import listed, ordinal, plural

# For each phase in which chance would end undo: a heading, and the button that goes on.
GATES = {
    "launch": ("All the entries are in", "Reveal and race"),
    "deal": ("The prizes are taken", "Next race"),
    "draw": ("The Thunderball has earned cards", "Draw them"),
    "count": ("That was the last race", "Count the trophies"),
}


def ask_reload(panel: Panel, state: State, seat: int, name: str, look: Look) -> Reload | None:
    player = state.players[seat]
    panel.heading(f"{name}, reload before this race?", look)
    keep = panel.button("Not yet", "Enter", pygame.K_RETURN)
    reload = panel.button("Reload", "R", pygame.K_r, "plain")
    panel.say(
        f"It brings back {plural(player.box, 'marble')} from the box."
        f" You have {plural(player.reloads, 'reload')} left."
    )
    return Reload(reload) if keep or reload else None


def ask_to_go_on(panel: Panel, state: State) -> bool:
    heading, label = GATES[state.phase]
    panel.heading(heading)
    pressed = panel.button(label, "Enter", pygame.K_RETURN)
    panel.say("Until you go on, U takes back the last choice.")
    return pressed


def pick_heading(state: State, name: str, *, asked: bool) -> str:
    place = ordinal(state.prizes.count(None) + 1)
    return (
        f"{name}, you came {place}: click a prize card"
        if asked
        else f"{name} picks for {place} place"
    )


def offer_prizes(ui: Ui, layout: Layout, state: State, seat: int | None) -> Pick | None:
    """Draw the prizes. If `seat` is choosing, they light up and say what each would add."""
    picked = None
    for slot, (card, place) in enumerate(zip(state.prizes, layout.prizes, strict=False)):
        if card is None:
            continue
        if seat is None:
            draw_card(ui, card, place)
            continue
        touch = ui.touch(place, f"Prize {slot + 1}")
        raised = touch.hovered or touch.focused
        place = place.moved(-8 * ui.glide(touch.identity, float(raised)), 0)
        ui.rect(place.inset(-4), theme.WHITE if raised else theme.GOLD, 11)
        draw_card(ui, card, place, shadow=False)
        ui.keycap(str(slot + 1), place.point("right"), "centre")
        if extra := _bonus_from(state, seat, Pick(slot, card)):
            tag = place.place(68, 20, "left").moved(-76, 0)
            ui.panel(tag, theme.GOLD, 10)
            ui.text(f"{extra:+} bonus", tag.centre, theme.TAG, theme.INK, "centre")
        if touch.clicked:
            picked = Pick(slot, card)
    return picked


def _bonus_from(state: State, seat: int, pick: Pick) -> int:
    after = state.with_player(seat, cards=(*state.players[seat].cards, pick.card))
    now, then = (bonuses(table.rules, table.players)[seat] for table in (state, after))
    return then.total - now.total


def race_heading(state: State) -> str:
    if state.leaders:
        return "Race-off: the first marble out wins"
    if state.heat.thunderball is not None:
        return "Get out before the Thunderball plugs the hole!"
    if len(state.prizes) < 2:
        return "The first marble out wins the prize" if state.prizes else "Racing for no prizes"
    return f"The first {len(state.prizes)} marbles out win the prizes"


def show_waiting(panel: Panel, state: State, names: Sequence[str]) -> None:
    """Nobody is being asked anything, and no race is on."""
    if state.leaders:
        leaders = listed(names[seat] for seat in state.leaders)
        if state.phase == "over":
            best = max(scores(state.rules, state.players))
            panel.heading(f"{leaders} wins!")
            panel.say(f"Trophy cards and bonuses together come to {plural(best, 'point')}.")
        else:
            panel.heading("A tie for the lead")
            panel.say(f"{leaders} race one marble each, and the first one out wins the game.")
        return
    dealing = state.phase in ("deal", "token") and state.race < state.rules.races
    panel.heading(f"Race {state.race + dealing} of {state.rules.races}")
    panel.say(_DOING.get(state.phase, ""))


_DOING = {
    "deal": "New prizes are dealt for every race.",
    "token": "A token turns from red light to green flag as each race begins.",
    "thunderball": "The Thunderball goes to the player with the fewest points.",
    "reload": "A player may spend a reload to bring their marbles back from the box.",
    "entry": "Everyone secretly chooses how many marbles to enter.",
    "launch": "The entries are shown together, and go into the launcher.",
    "draw": "The more marbles the Thunderball stops, the more cards its owner draws.",
    "count": "Time to count the trophies.",
}
