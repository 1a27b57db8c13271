"""The modes that the menu leads to. Each is imported when chosen, so the menu opens quickly."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from whirly.view.games.derby import cover as derby_cover
from whirly.view.games.polar import cover as polar_cover
from whirly.view.kit import Box, Canvas, Colour, Screen, theme
from whirly.view.menu import covers


class Mode(NamedTuple):
    kind: str
    title: str
    about: str
    mat: Colour
    draw_cover: Callable[[Canvas, Box], None]


GAMES = (
    Mode("derby", "Whirly Derby", "Risk marbles for trophies", theme.FELT, derby_cover.draw_cover),
    Mode("polar", "Polar Derby", "Roll dice, push your luck", theme.ICE, polar_cover.draw_cover),
)
DRAW = Mode("draw", "Draw", "Pick winners from a list", covers.VELVET, covers.draw_tickets)
SEASON = Mode("season", "Season", "A league or a knock-out", covers.BLUEPRINT, covers.draw_bracket)
SHOW = Mode("show", "Show", "The audience joins in", covers.STAGE, covers.draw_phone)


def new_game(kind: str) -> Screen:
    from whirly.view.games.shared.setup import setup_screen

    return setup_screen(kind)


def editor(source: str) -> Screen:
    from whirly.view.editor.screen import editor_screen

    return editor_screen(source)


def new_track() -> Screen:
    from whirly.view.editor.screen import new_track_screen

    return new_track_screen()


def record(path: Path) -> Screen:
    """The screen of a stored race, draw, season or game."""
    from whirly.view.menu.opening import record_screen

    return record_screen(path)
