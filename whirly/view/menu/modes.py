"""The modes that the menu leads to. Each is imported when chosen, so the menu opens quickly."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from whirly.files.stored import read_record
from whirly.view.derby import cover as derby_cover
from whirly.view.kit import Box, Canvas, Colour, Screen, theme
from whirly.view.polar import cover as polar_cover


class Mode(NamedTuple):
    kind: str
    title: str
    about: str
    mat: Colour
    draw_cover: Callable[[Canvas, Box], None]


def _draw_blueprint(canvas: Canvas, box: Box) -> None:
    """A spiral on graph paper, with the handles that the editor puts on one."""
    grid = theme.lighten(_BLUEPRINT, 0.13)
    x, y = box.centre
    for step in range(-12, 13):
        canvas.rect(Box(x + 18 * step, box.y, 1, box.h).overlap(box), grid)
        canvas.rect(Box(box.x, y + 18 * step, box.w, 1).overlap(box), grid)
    canvas.icon("spiral", (x, y), box.h, theme.PAPER)
    for across, down in ((0.435, 0), (-0.27, 0), (0, 0.136)):
        handle = (x + across * box.h, y + down * box.h)
        canvas.circle(handle, 6.5, theme.INK)
        canvas.circle(handle, 5, theme.GOLD)
    canvas.icon("pencil", (x + 0.435 * box.h + 20, y - 20), 42, theme.GOLD)


_BLUEPRINT: Colour = (44, 84, 140)
GAMES = (
    Mode("derby", "Whirly Derby", "Risk marbles, win trophies", theme.FELT, derby_cover.draw_cover),
    Mode("polar", "Polar Derby", "Roll dice, push your luck", theme.ICE, polar_cover.draw_cover),
)
EDITOR = Mode("edit", "Track editor", "Reshape the chosen speedway", _BLUEPRINT, _draw_blueprint)


def new_game(kind: str) -> Screen:
    from whirly.view.games.setup import setup_screen

    return setup_screen(kind)


def saved_game(path: Path) -> Screen:
    from whirly.view.games.launch import kept_game_screen

    return kept_game_screen(path)


def saved_games() -> Screen:
    from whirly.view.games.saved_games import ShelfScreen

    return ShelfScreen()


def editor(source: str) -> Screen:
    from whirly.view.editor.screen import editor_screen

    return editor_screen(source)


def record(path: Path) -> Screen:
    """A race's record or a game's."""
    from whirly.view.race.screen import replay_screen

    kind = read_record(path, kinds=("race", *(game.kind for game in GAMES)))["kind"]
    return replay_screen(path) if kind == "race" else saved_game(path)
