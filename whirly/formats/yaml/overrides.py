"""Values given by dotted key, as `--set hole.radius=14` gives them."""

import re
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from whirly.formats.faults import Fault, FaultsError, KeyPath, dotted, quoted, refusal
from whirly.formats.yaml.nodes import Node, node_from_data
from whirly.formats.yaml.parse import parse
from whirly.formats.yaml.schema import Shape, field_name, shape_of, unknown_key
from whirly.formats.yaml.values import UNREADABLE, Reader

_INDEX = re.compile(r"[0-9]{1,9}")


def resolve_key(model: type[BaseModel], key: str) -> tuple[KeyPath, Shape]:
    """The path that a key spells, and what belongs there. A ValueError says why there is none."""
    path: KeyPath = ()
    shape = shape_of(model)
    for word in re.sub(r"\[(\w*)\]", r".\1", key).split("."):
        part = _part(word.strip(), shape, path, model)
        inner = shape.inside(part)
        if inner is None:
            raise ValueError(f"{dotted(path)} has {len(shape.parts)} values, numbered from 0")
        path, shape = (*path, part), inner
    return path, shape


def apply_overrides(
    data: dict[str, Any], model: type[BaseModel], overrides: Mapping[str, object]
) -> tuple[dict[KeyPath, str], list[Fault], list[KeyPath]]:
    """Change `data`. Returns how each key was given, the faults, and the keys left in doubt."""
    origins: dict[KeyPath, str] = {}
    faults: list[Fault] = []
    unsure: list[KeyPath] = []
    for key, value in overrides.items():
        where = _origin(str(key), value)
        reader = Reader(model, lambda _, where=where: where)  # type: ignore[misc]
        try:
            path, shape = resolve_key(model, str(key))
            if path in origins:
                raise ValueError(f"{dotted(path)} is set twice; keep one of the two")
            _put(data, model, path, reader.read(_node(value, shape, where), shape, path))
            origins[path] = where
        except ValueError as error:
            faults.append(Fault((), str(error), where=where))
        except FaultsError as error:
            faults += (Fault(fault.path, fault.message, where=where) for fault in error.faults)
        else:
            faults += reader.faults
            unsure += reader.unsure
    return origins, faults, unsure


def value_at(data: Any, path: KeyPath) -> Any:
    for part in path:
        data = data[part]
    return data


def split_setting(setting: str, option: str, sample: str) -> tuple[str, str]:
    """The two sides of `KEY=VALUE`."""
    key, equals, value = setting.partition("=")
    if not equals or not key.strip():
        raise refusal(f"{option} {quoted(setting)}", f"needs a key and a value, as in {sample}")
    return key.strip(), value.strip()


def _origin(key: str, value: object) -> str:
    """Text came from the command line. Other values came from code, which needs no reminder."""
    return f"--set {quoted(f'{key}={value}')[1:-1]}" if isinstance(value, str) else ""


def _part(word: str, shape: Shape, path: KeyPath, model: type[BaseModel]) -> str | int:
    if shape.kind == "model":
        if name := field_name(shape, word):
            return name
        message, guess = unknown_key(word, shape, model)
        if guess:
            message = message.replace(f"mean {guess}", f"mean {dotted((*path, guess))}")
        raise ValueError(message)
    if shape.kind == "mapping":
        return word
    if shape.kind not in ("list", "row"):
        raise ValueError(f"{dotted(path)} is a single value; end the key there")
    if not _INDEX.fullmatch(word):
        raise ValueError(f"{dotted(path)} is a list; number its item from 0, as {dotted(path)}.0")
    return int(word)


def _node(value: object, shape: Shape, where: str) -> Node:
    if not isinstance(value, str):
        return node_from_data(value, where)
    if shape.kind == "text" or not value.strip():
        in_quotes = len(value) > 1 and value[0] == value[-1] and value[0] in "'\""
        if not value.strip() and shape.kind in ("model", "mapping", "list"):
            raise ValueError("has no value; give one after the =, or [] to empty a list")
        return Node("scalar", text=value[1:-1] if in_quotes else value)
    if shape.kind in ("model", "mapping", "list", "row", "either"):
        return parse(value, where) or Node("scalar", text="null")
    return Node("scalar", text=value.strip().strip("'\""))


def _put(data: Any, model: type[BaseModel], path: KeyPath, value: Any) -> None:
    shape: Shape | None = shape_of(model)
    for depth, part in enumerate(path, start=1):
        if data is UNREADABLE:
            return
        shape = shape and shape.inside(part)
        is_last = depth == len(path)
        if isinstance(part, int):
            if is_last and part == len(data):
                data.append(value)
            if part >= len(data):
                count = f"only {len(data)}, numbered from 0" if data else "none"
                raise ValueError(f"there is no {dotted(path[:depth])}: the file has {count}")
        elif data.get(part) is None:
            data[part] = {} if shape and shape.kind in ("model", "mapping") else []
        if is_last:
            data[part] = value
        data = data[part]
