"""The card that says whose turn it is and what to do, with the buttons that do it."""

import pygame

from whirly.games.polar.actions import Move, Roll, Stop, Take
from whirly.games.polar.state import Phase, Position, points
from whirly.view.games.polar import words
from whirly.view.games.polar.choice import Choice
from whirly.view.kit import Box, Ui, theme
from whirly.words import plural


def draw_status(ui: Ui, box: Box, heading: str, text: str) -> Box:
    """Returns the room left for buttons."""
    ui.panel(box)
    top, rest = box.inset(12, 5).cut_top(23)
    buttons, body = rest._replace(h=rest.h - 3).cut_bottom(42, 1)
    fits = ui.measure(heading, theme.LABEL) <= top.w
    ui.text(heading, top, theme.LABEL if fits else theme.TAG, theme.TEAL)
    ui.paragraph(text, body if len(ui.wrap(text, body.w)) <= 2 else rest)
    return buttons


def ask(ui: Ui, box: Box, position: Position, choice: Choice, heading: str) -> Move | None:
    """Returns the move whose button was pressed."""
    if position.phase is Phase.TAKING:
        return _ask_for_bears(ui, box, position, choice, heading)
    if position.phase is Phase.READY:
        row = draw_status(ui, box, heading, "Roll the dice to see which bears you can take.")
        return Roll() if _roll_button(ui, row, "Roll") or ui.shortcut(pygame.K_RETURN) else None
    at_risk = plural(points(pull.bear for pull in position.pulled), "point")
    text = f"Stop and keep {at_risk}, or roll again and risk a bust."
    if position.rules.no_risk:
        text = "Your bears are safe. Roll again for more, or stop."
    stop, roll = draw_status(ui, box, heading, text).columns(2, 8)
    if ui.button(stop, "Stop", "chosen", icon="check", key=pygame.K_k):
        return Stop()
    return Roll() if _roll_button(ui, roll, "Roll again") else None


def _roll_button(ui: Ui, box: Box, label: str) -> bool:
    pressed = ui.button(box, label, "primary", icon="again", key=pygame.K_r)
    return pressed or ui.shortcut(pygame.K_SPACE)


def _ask_for_bears(
    ui: Ui, box: Box, position: Position, choice: Choice, heading: str
) -> Take | None:
    if choice.first is None:
        can_steal = not set(choice.candidates) <= set(position.middle)
        draw_status(ui, box, heading, words.take_prompt(position, can_steal=can_steal))
        return None
    first = choice.first
    name = words.bear_name(first, position.rules)
    text = f"Now click a second glowing bear, or take just the {name}."
    alone, back = draw_status(ui, box, heading, text).columns(2, 8)
    if ui.button(back, "Put it back", key=pygame.K_BACKSPACE):
        choice.first = None
    return Take((first,)) if ui.button(alone, "Just this one", "chosen", key=pygame.K_j) else None
