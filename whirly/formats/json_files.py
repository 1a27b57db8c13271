"""Reading back the JSON that Whirly wrote: records, saves and settings."""

import json
import math
import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from whirly.errors import WhirlyError
from whirly.formats.faults import FaultsError, place, quoted, refusal
from whirly.formats.records import RECORD_FORMAT, Record
from whirly.formats.text import MEGABYTE, Source, read_text
from whirly.formats.yaml.nodes import MAX_DEPTH
from whirly.formats.yaml.validation import M, faults_of, newer_format
from whirly.words import listed

# A record holds a whole track, indented, and a shell may have stored it as UTF-16.
RECORD_LIMIT = 32 * MEGABYTE
# That of a draw, a season or a show names every marble of up to hundreds of races.
EVENT_LIMIT = 500 * MEGABYTE
_EVENT_KINDS = frozenset({"draw", "season", "show"})
_TOO_DEEP = f"it is nested over {MAX_DEPTH} levels deep"


def read_record(path: Source, kinds: Collection[str]) -> Record:
    """A JSON document whose `kind` is one of `kinds`, in a format that this version reads."""
    name = os.fspath(path)
    record = read_json(path, RECORD_LIMIT if _EVENT_KINDS.isdisjoint(kinds) else EVENT_LIMIT)
    wanted = f"a {listed(kinds, 'or')} record"
    if not isinstance(record, dict) or not isinstance(record.get("kind"), str):
        raise WhirlyError(f"{name} is not a Whirly record: it has no `kind`; name {wanted}")
    if record["kind"] not in kinds:
        raise WhirlyError(f"{name} is of the kind {quoted(record['kind'])}; name {wanted}")
    found = record.get("format")
    if type(found) is not int or found < 1:
        raise WhirlyError(f"{name} is damaged: its `format` must be a whole number from 1")
    if found > RECORD_FORMAT:
        raise WhirlyError(f"{name}: {newer_format(found, RECORD_FORMAT)}")
    return record


def validate_record(record: object, model: type[M], name: str) -> M:
    """`record`, or a part of one, as a model. Types are exact: "3" and true are not numbers."""
    try:
        return model.model_validate_json(json.dumps(record), strict=True)
    except ValidationError as error:
        faults = faults_of(error, model)
        raise FaultsError(replace(fault, where=f"{name} is damaged") for fault in faults) from None


@contextmanager
def damage_in(name: str) -> Iterator[None]:
    """Report any refusal in the block as damage to the file `name`."""
    try:
        yield
    except WhirlyError as error:
        raise WhirlyError(f"{name} is damaged: {error}") from None


def read_json(path: Source, limit: int = RECORD_LIMIT) -> Any:
    name, text = os.fspath(path), read_text(path, limit=limit)
    if not text.strip():
        raise refusal(f"{name}:1:1", "the file is empty; name one that Whirly wrote")
    try:
        data = json.loads(
            text,
            object_pairs_hook=_without_duplicates,
            parse_float=_finite,
            parse_constant=_finite,
            parse_int=_whole,
        )
        _check_depth(data)
    except json.JSONDecodeError as error:
        cause = f"not valid JSON ({error.msg.removesuffix(' at').lower()})"
        message = f"{cause}; the file is damaged, cut short, or not one that Whirly wrote"
        raise refusal(place(name, text, error.pos), message) from None
    except RecursionError:
        raise WhirlyError(f"{name} is damaged: {_TOO_DEEP}") from None
    except ValueError as error:
        raise WhirlyError(f"{name} is damaged: {error}") from None
    return data


def _without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = {}
    for key, value in pairs:
        if key in data:
            raise ValueError(f"the key {quoted(key)} is given twice")
        data[key] = value
    return data


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{quoted(text)} is not a finite number")
    return number


def _whole(text: str) -> int:
    _finite(text)
    return int(text)


def _check_depth(data: Any) -> None:
    level = [data]
    for _ in range(MAX_DEPTH + 1):
        holders = [item for item in level if isinstance(item, dict | list)]
        if not holders:
            return
        level = [v for item in holders for v in (item.values() if isinstance(item, dict) else item)]
    raise ValueError(_TOO_DEEP)
