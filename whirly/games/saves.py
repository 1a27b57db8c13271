"""Games kept in the user's folder, one file each."""

import secrets
from datetime import datetime
from pathlib import Path

from whirly.errors import WhirlyError
from whirly.files.atomic import write_file
from whirly.files.folders import user_folder
from whirly.files.records import record_json
from whirly.games.records import AnySession, game_record


class SaveFile:
    """Where one game is kept. It never replaces what it did not write or open."""

    def __init__(self) -> None:
        self.path: Path | None = None

    def write(self, session: AnySession) -> None:
        folder = user_folder("games")
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise WhirlyError(f"cannot make the folder {folder}: {error.strerror}") from error
        stamp = f"{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(3)}"
        self.path = self.path or folder / f"{session.game.kind}-{stamp}.json"
        write_file(self.path, record_json(game_record(session)))
