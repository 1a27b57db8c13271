"""Opening the window straight onto a game."""

from pathlib import Path

from whirly.games.records import AnySession
from whirly.games.saves import SaveFile
from whirly.view.games.shared.screen import GameScreen
from whirly.view.kit import show


def open_game(session: AnySession, path: Path | None = None) -> Path | None:
    """Open the window on a game from `path`, or a new one. Returns where it is saved, if it is."""
    save = SaveFile(path)
    show(GameScreen(session, save))
    return save.path
