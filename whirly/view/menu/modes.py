"""The modes that the menu leads to. Each is imported when chosen, so the menu opens quickly."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from whirly.formats.json_files import read_record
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
    Mode("derby", "Whirly Derby", "Risk marbles, win trophies", theme.FELT, derby_cover.draw_cover),
    Mode("polar", "Polar Derby", "Roll dice, push your luck", theme.ICE, polar_cover.draw_cover),
)
DRAW = Mode("draw", "Draw", "Pick winners from a list", covers.VELVET, covers.draw_tickets)
SEASON = Mode("season", "Season", "A league or a knock-out", covers.BLUEPRINT, covers.draw_bracket)


def new_game(kind: str) -> Screen:
    from whirly.view.games.shared.setup import setup_screen

    return setup_screen(kind)


def saved_games() -> Screen:
    from whirly.view.games.shared.saved_games import SavedGamesScreen

    return SavedGamesScreen()


def editor(source: str) -> Screen:
    from whirly.view.editor.screen import editor_screen

    return editor_screen(source)


def new_track() -> Screen:
    from whirly.view.editor.screen import new_track_screen

    return new_track_screen()


def record(path: Path) -> Screen:
    """Of a race, a draw, a season or a game."""
    stored = read_record(path, kinds=("race", *(mode.kind for mode in (DRAW, SEASON, *GAMES))))
    if stored["kind"] == "race":
        from whirly.events.trust import replay_marks
        from whirly.racing.record import race_from_record
        from whirly.view.race.screen import record_screen
        from whirly.view.race.story.labelling import Labelling

        race = race_from_record(stored, path)
        return record_screen(race, labelling=Labelling(marks=replay_marks(race, stored)))
    if stored["kind"] in (DRAW.kind, SEASON.kind):
        from whirly.view.events.lobby import kept_screen

        return kept_screen(path)
    from whirly.view.games.launch import kept_game_screen

    return kept_game_screen(path)
