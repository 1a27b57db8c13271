"""Whether a stored result can be believed, and notes that save checking a kept file twice.

A note stands only for the exact bytes that were checked, and for the build that checked them.
"""

import hashlib
import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from whirly.errors import WhirlyError
from whirly.formats.atomic import make_folder
from whirly.formats.records import Record
from whirly.shown import Shown
from whirly.store.folders import user_folder

CHANGED_RECORD = "Changed record"
UNCHECKED_RECORD = "Record not checked"


@dataclass(frozen=True)
class Verification(Shown):
    """`reason` says what was changed, or why this build cannot race the record again.

    It is true only if the record holds, so that `if verify(path)` cannot pass a forgery.
    """

    outcome: Literal["holds", "changed", "unknown"]
    reason: str = ""

    def __bool__(self) -> bool:
        return self.outcome == "holds"

    @property
    def marks(self) -> tuple[str, ...]:
        """What must stand on everything that shows or exports the result."""
        return {"changed": (CHANGED_RECORD,), "unknown": (UNCHECKED_RECORD,)}.get(self.outcome, ())


HOLDS = Verification("holds")


def note_key(content: bytes, build: Record) -> str:
    return note_hash(content, build).hexdigest()


def note_hash(content: bytes, build: Record) -> "hashlib._Hash":
    return hashlib.sha256(json.dumps(build).encode() + content)


def write_note(kept: Path, key: str, found: Verification) -> None:
    """A note that is lost or torn costs only another check."""
    with suppress(OSError, WhirlyError):
        make_folder(note_path(kept).parent)
        note_path(kept).write_text(json.dumps([key, found.outcome, found.reason]))


def read_note(kept: Path, key: str) -> Verification | None:
    with suppress(OSError, ValueError):
        match json.loads(note_path(kept).read_bytes()):
            case [noted, "holds" | "changed" | "unknown" as outcome, str(reason)] if noted == key:
                return Verification(outcome, reason)
    return None


def note_path(kept: Path) -> Path:
    return user_folder("checks") / f"{kept.parent.name}-{kept.stem}.note"
