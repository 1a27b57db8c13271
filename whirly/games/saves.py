"""Keeping a game in the user's folder, from its first move to its last."""

from pathlib import Path

from whirly.games.records import AnySession, game_record
from whirly.store.kept import KeptFile


class SaveFile(KeptFile):
    def write(self, session: AnySession) -> Path:
        return self.keep(game_record(session), session.verification)
