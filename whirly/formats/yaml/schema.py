"""What a pydantic model expects at each key."""

import json
import types
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from whirly.formats.faults import KeyPath, quoted
from whirly.formats.yaml.nodes import plain_key
from whirly.formats.yaml.scalars import closest
from whirly.words import listed

Kind = Literal[
    "number", "whole", "truth", "text", "choice", "model", "list", "row", "mapping", "either", "any"
]  # fmt: skip
TAG = "kind"
_SCALARS: dict[Any, Kind] = {float: "number", int: "whole", bool: "truth", str: "text"}


@dataclass(frozen=True)
class Shape:
    """A type annotation, taken apart. A row is a list of fixed length, such as a point."""

    kind: Kind
    parts: tuple[Any, ...] = ()  # the model or its kinds, the choices, or the annotations inside
    optional: bool = False

    @property
    def fields(self) -> dict[str, FieldInfo]:
        """Of a block that comes in several kinds, those of them all."""
        return model_fields(*self.parts) if self.kind == "model" else {}

    @property
    def kinds(self) -> dict[str, "Shape"]:
        """If a block comes in several kinds, each by the value of its `kind` key."""
        if self.kind != "model" or len(self.parts) == 1:
            return {}
        return {_tag(model): shape_of(model) for model in self.parts}

    def inside(self, part: str | int) -> "Shape | None":
        """The shape at one key or index of this one."""
        if part == TAG and self.kinds:
            return Shape("choice", tuple(self.kinds))
        if part in self.fields:
            return shape_of(self.fields[str(part)].annotation)
        if self.kind == "mapping" or (self.kind == "list" and isinstance(part, int)):
            return shape_of(self.parts[-1])
        if self.kind == "row" and isinstance(part, int) and part < len(self.parts):
            return shape_of(self.parts[part])
        return None


def shape_of(annotation: Any) -> Shape:
    try:
        return _cached_shape(annotation)
    except TypeError:  # its metadata cannot be hashed
        return _shape(annotation)


@cache
def model_fields(*models: type[BaseModel]) -> dict[str, FieldInfo]:
    """By the names that files use."""
    return {f.alias or name: f for model in models for name, f in model.model_fields.items()}


def shape_at(model: type[BaseModel], path: KeyPath) -> Shape | None:
    shape: Shape | None = shape_of(model)
    for part in path:
        shape = shape and shape.inside(part)
    return shape


def field_at(model: type[BaseModel], path: KeyPath) -> FieldInfo | None:
    holder = shape_at(model, path[:-1]) if path else None
    return holder.fields.get(str(path[-1])) if holder else None


def field_name(shape: Shape, typed: str) -> str | None:
    """The key that `typed` spells, in whatever case and with spaces or hyphens."""
    return _names_by_plain_key(*shape.parts).get(plain_key(typed))


def unknown_key(typed: str, shape: Shape, root: type[BaseModel]) -> tuple[str, str | None]:
    """What to say of a key that a model lacks, and the key that was probably meant."""
    cause = f"unknown key {quoted(typed)}"
    if ":" in typed or "=" in typed:
        return f"{cause}; a key needs a colon and then a space, as in `key: value`", None
    homes = _homes(root).get(plain_key(typed))
    guess = closest(typed, shape.fields)
    if guess and homes:
        return f"{cause}; did you mean {guess}? If not, move it {listed(homes, 'or')}", None
    if guess:
        return f"{cause}; did you mean {guess}?", guess
    if homes:
        return f"{cause} here; it belongs {listed(homes, 'or')}", None
    return f"{cause}; remove it, or use {listed(shape.fields, 'or')}", None


def example(field: FieldInfo | None) -> str | None:
    """A sound value as it would be typed."""
    return json.dumps(field.examples[0]) if field and field.examples else None


def _shape(annotation: Any) -> Shape:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _shape(parts[0])
    if origin in (Union, types.UnionType):
        given = tuple(part for part in parts if part is not type(None))
        several: Kind = "model" if all(map(_tag, given)) else "either"
        shape = _shape(given[0]) if len(given) == 1 else Shape(several, given)
        return Shape(shape.kind, shape.parts, optional=len(given) < len(parts))
    if origin is Literal:
        return Shape("choice", parts)
    if origin is tuple and Ellipsis not in parts:
        return Shape("row", parts)
    if isinstance(origin, type) and issubclass(origin, Mapping):
        return Shape("mapping", parts)
    if isinstance(origin, type) and issubclass(origin, Sequence | Set):
        return Shape("list", parts[:1])
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return Shape("model", (annotation,))
    return Shape(_SCALARS.get(annotation, "any"))


def _tag(annotation: Any) -> str:
    """The one value that a model allows for its `kind` key, or else nothing."""
    is_model = isinstance(annotation, type) and issubclass(annotation, BaseModel)
    field = annotation.model_fields.get(TAG) if is_model else None
    choices = get_args(field.annotation) if field else ()
    return str(choices[0]) if len(choices) == 1 else ""


_cached_shape = cache(_shape)


@cache
def _names_by_plain_key(*models: type[BaseModel]) -> dict[str, str]:
    return {plain_key(name): name for name in model_fields(*models)}


@cache
def _homes(root: type[BaseModel]) -> dict[str, list[str]]:
    """Where each key belongs, for one that was indented wrongly."""
    homes = {plain_key(name): ["at the top level"] for name in model_fields(root)}
    for name, field in model_fields(root).items():
        shape = shape_of(field.annotation)
        block = shape.inside(0) or shape
        for inner in block.fields:
            kinds = [kind for kind, each in block.kinds.items() if inner in each.fields]
            only = f" with `kind: {listed(kinds, 'or')}`" if len(kinds) < len(block.kinds) else ""
            homes.setdefault(plain_key(inner), []).append(f"under {name}{only}")
    return homes
