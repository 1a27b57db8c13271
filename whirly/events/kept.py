"""Keeping a draw or a season in the user's folder."""

from pathlib import Path

from whirly.events.records import AnyEvent, event_record
from whirly.store.kept import KeptFile


def keep(event: AnyEvent, file: KeptFile | None = None, *, races: int | None = None) -> Path:
    """A season's record may stop after `races`."""
    return (file or KeptFile()).keep(event_record(event, races), event.verification)
