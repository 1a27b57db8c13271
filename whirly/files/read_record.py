"""Opening a JSON document that Whirly wrote, and that anything may have happened to since."""

import json
from collections.abc import Sequence
from pathlib import Path

from whirly.errors import WhirlyError
from whirly.files.records import RECORD_FORMAT, Record

_MEGABYTE = 1024 * 1024
_SIZE_LIMIT = 16 * _MEGABYTE


def read_record(path: Path, kinds: Sequence[str]) -> Record:
    """A record of one of these kinds, in a format that we know. The rest is for the caller."""
    record = _parse(path, _read(path))
    if not isinstance(record, dict) or not isinstance(kind := record.get("kind"), str):
        raise WhirlyError(f"{path} is not a Whirly record: it has no `kind`")
    if kind not in kinds:
        wanted = " or ".join(kinds)
        raise WhirlyError(f"{path} is a record of the kind {kind[:40]!r}, not of {wanted}")
    number = record.get("format")
    if type(number) is not int or number < 1:
        raise WhirlyError(f"{path} is damaged: its `format` must be a whole number from 1")
    if number > RECORD_FORMAT:
        raise WhirlyError(
            f"{path} is in format {number}, and this Whirly reads up to {RECORD_FORMAT}; upgrade it"
        )
    return record


def _read(path: Path) -> bytes:
    if path.is_dir():
        raise WhirlyError(f"cannot read {path}: it is a folder; name a file")
    try:
        with path.open("rb") as file:
            content = file.read(_SIZE_LIMIT + 1)
    except OSError as error:
        raise WhirlyError(f"cannot read {path}: {error.strerror or error}") from error
    if len(content) > _SIZE_LIMIT:
        raise WhirlyError(f"{path} is over {_SIZE_LIMIT // _MEGABYTE} MB, too large for a record")
    return content


def _parse(path: Path, content: bytes) -> object:
    """JSON is always Unicode, and `json` tells its encodings apart."""
    try:
        return json.loads(content, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        cause = f"{error.msg.lower().removesuffix(' at')} at line {error.lineno}"
    except UnicodeDecodeError:
        cause = "it is not text"
    except RecursionError:
        cause = "it is nested too deeply"
    except ValueError as error:
        cause = str(error).partition(":")[0].lower()
    if not content.strip():
        cause = "it is empty"
    raise WhirlyError(f"{path} is damaged, or is not a JSON record: {cause}")


def _without_repeats(pairs: list[tuple[str, object]]) -> Record:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        raise ValueError("a key is given twice")
    return mapping
