"""Lists of names that the user keeps by name, such as a class."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from pydantic import TypeAdapter

from whirly.errors import WhirlyError
from whirly.formats.atomic import free_path, make_folder, write_file
from whirly.formats.names.entries import Answers
from whirly.store.folders import user_folder
from whirly.store.kept import kept_files

_SHELF, _FORMAT = "lists", 1


@dataclass(frozen=True)
class KeptList:
    """The text as it was given, how to read it, and the folder that holds its pictures."""

    name: str
    text: str
    answers: Answers = field(default_factory=Answers)
    folder: str | None = None


def kept_lists() -> dict[Path, KeptList]:
    """The latest first. A file that cannot be read is left alone."""
    lists = {}
    for file in kept_files(_SHELF):
        with suppress(OSError, ValueError):
            lists[file.path] = TypeAdapter(KeptList).validate_json(file.path.read_bytes())
    return lists


def path_of(name: str) -> Path | None:
    return next((path for path, kept in kept_lists().items() if kept.name == name), None)


def keep_list(kept: KeptList) -> Path:
    """It takes the place of any list of the same name."""
    if not kept.name:
        raise WhirlyError("A kept list needs a name.")
    make_folder(folder := user_folder(_SHELF))
    path = path_of(kept.name) or free_path(folder, "list", ".json")
    return write_file(path, json.dumps({"format": _FORMAT, **asdict(kept)}))
