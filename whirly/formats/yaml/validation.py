"""Plain data to a model, with pydantic's complaints put as cause and cure."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from whirly.formats.faults import MAX_FAULTS, Fault, KeyPath, overlap, quoted
from whirly.formats.yaml.schema import TAG, Shape, example, field_at, shape_at, shape_of
from whirly.words import listed

M = TypeVar("M", bound=BaseModel)
Check = Callable[[M], Iterable[Fault]]

_BOUNDS = {
    "greater_than": ("gt", "must be more than {}", "raise it"),
    "greater_than_equal": ("ge", "must be at least {}", "raise it"),
    "less_than": ("lt", "must be less than {}", "lower it"),
    "less_than_equal": ("le", "is over the limit: it must be at most {}", "lower it"),
}


def validate(
    data: dict[str, Any], model: type[M], check: Check[M] | None, unsure: Sequence[KeyPath]
) -> tuple[M | None, list[Fault]]:
    """The model, if it can be built, and every fault but those that follow from another.

    So that `check` can run on a file that has other faults, each bad value is swapped for its
    key's default or example, and whatever `check` then says about those keys is ignored.
    """
    faults: list[Fault] = []
    unsure = list(unsure)
    built = None
    try:
        built = model.model_validate(data)
    except ValidationError as error:
        found = faults_of(error, model)
        faults += (f for f in found if not any(f.path[: len(key)] == key for key in unsure))
        unsure += (fault.path for fault in found)
        unsure += [_stand_in(data, model, fault.path) for fault in found]
        with suppress(ValidationError):
            built = model.model_validate(data)
    for fault in check(built) if check and built else ():
        keys = (fault.path, *fault.involves)
        if not any(overlap(key, doubt) for key in keys for doubt in unsure):
            faults.append(fault)
        if len(faults) >= MAX_FAULTS:
            break
    return built, faults


def faults_of(error: ValidationError, model: type[BaseModel]) -> list[Fault]:
    details = error.errors(include_url=False)[: 2 * MAX_FAULTS]
    for detail in details:
        detail["loc"] = _without_union_tags(model, detail["loc"])
        if detail["type"].startswith("union_tag"):
            detail["loc"] += (TAG,)
    # When an item is refused, pydantic also finds its list too short, or of another type.
    holders = {detail["loc"][:i] for detail in details for i in range(len(detail["loc"]))}
    own = (detail for detail in details if detail["loc"] not in holders)
    return [Fault(detail["loc"], _explained(detail, model)) for detail in own]


def newer_format(found: object, newest: int) -> str:
    return (
        f"format {found} is newer than this version of Whirly, which reads format {newest}; "
        "upgrade Whirly to open it"
    )


def _without_union_tags(model: type[BaseModel], location: KeyPath) -> KeyPath:
    """pydantic names the member of a union that it tried, as though that were a key."""
    for length in range(len(location)):
        if (shape := shape_at(model, location[:length])) and (
            shape.kind == "either" or shape.kinds
        ):
            return location[:length] + location[length + 1 :]
    return location


def _explained(detail: ErrorDetails, model: type[BaseModel]) -> str:
    kind, context, value = detail["type"], detail.get("ctx", {}), detail["input"]
    field = field_at(model, detail["loc"])
    if detail["loc"] == ("format",) and field and type(value) is int:
        newest = context.get("le", field.default)
        if isinstance(newest, int) and value > newest:
            return newer_format(_figure(value), newest)
    if kind.startswith("union_tag"):
        return f"must be given, as {listed(_kinds(model, detail['loc'][:-1]), 'or')}"
    if kind == "missing":
        return f"is missing; add it{_as_in(model, detail['loc'])}"
    if kind in _BOUNDS:
        bound, rule, cure = _BOUNDS[kind]
        if value < 0 <= context[bound]:
            rule = f"cannot be negative: it {rule}"
        return f"{rule.format(_figure(context[bound]))}, not {_figure(value)}; {cure}"
    if kind == "too_short":
        return f"needs at least {context['min_length']}, and has {len(value)}; add more"
    if kind in ("too_long", "string_too_long"):
        return f"is {len(value):,} long, over the limit of {context['max_length']:,}; shorten it"
    if kind == "extra_forbidden":
        return "unknown key; remove it"
    if kind in ("value_error", "assertion_error"):
        return str(context["error"])
    said = detail["msg"].replace("Input should", "must", 1)
    return f"{said}, not {quoted(value)}" if isinstance(value, str) else said


def _kinds(model: type[BaseModel], path: KeyPath) -> dict[str, Shape]:
    shape = shape_at(model, path)
    return shape.kinds if shape else {}


def _as_in(model: type[BaseModel], path: KeyPath) -> str:
    if sample := example(field_at(model, path)):
        return f", as in `{path[-1]}: {sample}`"
    shape = shape_at(model, path)
    needed = [name for name, field in shape.fields.items() if field.is_required()] if shape else []
    return f", with {' and '.join(needed)} under it" if needed else ""


def _figure(number: float) -> str:
    return f"{number:,.12g}" if abs(number) >= 10_000 else f"{number:.12g}"


def _stand_in(data: dict[str, Any], model: type[BaseModel], path: KeyPath) -> KeyPath:
    """Swap the bad value, or else the nearest thing that holds it, for a sound one. Say which."""
    for length in range(len(path), 0, -1):
        with suppress(LookupError, TypeError):
            holder: Any = data
            for part in path[: length - 1]:
                holder = holder[part]
            holder[path[length - 1]] = _sound_value(model, path[:length])
            return path[:length]
    return path


def _sound_value(model: type[BaseModel], path: KeyPath) -> Any:
    field = field_at(model, path)
    if path[-1] == TAG and _kinds(model, path[:-1]):
        raise LookupError(path)  # its other keys might not suit a kind that was made up
    if field and field.examples:
        return field.examples[0]
    if field and not field.is_required():
        return field.get_default(call_default_factory=True)
    shape = shape_of(field.annotation) if field else shape_at(model, path)
    if not shape or shape.kind != "model":
        raise LookupError(path)
    tag, shape = next(iter(shape.kinds.items()), (None, shape))
    needed = (name for name, inner in shape.fields.items() if inner.is_required())
    return {
        name: tag if tag and name == TAG else _sound_value(model, (*path, name)) for name in needed
    }
