"""Write docs/reference/track-file.md from the track schema: `python tools/track_reference.py`."""

import json
from pathlib import Path

import jinja2
from pydantic.fields import FieldInfo

from whirly.formats.atomic import write_file
from whirly.formats.yaml.schema import Shape, shape_of
from whirly.track import limits, pace
from whirly.track.chutes import CHUTE_SECONDS, LIFT_SECONDS
from whirly.track.geometry import SEGMENTS_PER_SPAN, SEGMENTS_PER_TURN
from whirly.track.keys import MAX_SLOPE, Solid
from whirly.track.model import Track
from whirly.track.parts import PART_KINDS
from whirly.track.stages import MAX_STAGES
from whirly.words import listed

TEMPLATE = Path(__file__).with_suffix(".md.jinja")
PAGE = Path(__file__).parent.parent / "docs" / "reference" / "track-file.md"

_TYPES = {"whole": "whole number", "row": "pair", "truth": "true or false"}
_MATERIAL_KEYS = ("restitution", "friction")
_REQUIRED = {"launcher": "Required. ", "surface": "Required, unless the launcher is a grid. "}
_LIMITS = ("gt", "ge", "le", "min_length", "max_length")


def reference() -> str:
    template = jinja2.Template(
        TEMPLATE.read_text(encoding="utf-8"),
        keep_trailing_newline=True,
        undefined=jinja2.StrictUndefined,
    )
    return template.render(
        keys="\n\n".join(_sections()),
        materials=_rows({name: Solid.model_fields[name] for name in _MATERIAL_KEYS}),
        limits=limits,
        pace=pace,
        segments_per_turn=SEGMENTS_PER_TURN,
        segments_per_span=SEGMENTS_PER_SPAN,
        chute_seconds=CHUTE_SECONDS,
        lift_seconds=LIFT_SECONDS,
        max_stages=MAX_STAGES,
        max_slope=MAX_SLOPE,
    )


def _sections() -> list[str]:
    top = shape_of(Track)
    sections = ["### Top level", _table(top)]
    for name, field in top.fields.items():
        if block := _block(field):
            sections += (
                _stage_sections(name, block) if block.kinds else _section(name, field, block)
            )
    return sections


def _section(name: str, field: FieldInfo, block: Shape) -> list[str]:
    is_list = shape_of(field.annotation).kind == "list"
    role = _REQUIRED.get(name, "") + "A list. Each item: " * is_list
    summary = block.parts[0].__doc__
    summary = summary[0].lower() + summary[1:] if is_list else summary
    return [f"### `{name}`", role + summary, _table(block)]


def _stage_sections(name: str, block: Shape) -> list[str]:
    """Each kind, then the blocks that the top level does not have too."""
    parts = listed(f"`{kind}`" for kind in PART_KINDS)
    sections = [
        f"### `{name}`",
        f"A list of up to {MAX_STAGES}: what follows a first bowl, in order. Each has a `kind`, "
        f"and may have an `inlet`, {parts}.",
    ]
    for kind, shape in block.kinds.items():
        sections += [f"#### `kind: {kind}`", shape.parts[0].__doc__]
        if (table := _table(shape, without="kind")).count("\n") > 1:
            sections.append(table)
    for inner, field in block.fields.items():
        if inner not in Track.model_fields and (shape := _block(field)):
            title, *rest = _section(inner, field, shape)
            sections += [f"#{title}", *rest]
    return sections


def _block(field: FieldInfo) -> Shape | None:
    shape = shape_of(field.annotation)
    inner = shape.inside(0) or shape
    return inner if inner.kind == "model" else None


def _table(block: Shape, without: str = "") -> str:
    """The material keys are left out, because the page gives them once for every block."""
    left_out = (without, *_MATERIAL_KEYS)
    fields = block.fields.items()
    return _rows({key: field for key, field in fields if key not in left_out and not _block(field)})


def _rows(fields: dict[str, FieldInfo]) -> str:
    rows = ["| key | value | default | meaning |", "|---|---|---|---|"]
    for name, field in fields.items():
        assert isinstance(field.json_schema_extra, dict)
        unit = field.json_schema_extra["unit"]
        value = f"{_value(field)} ({unit})" if unit else _value(field)
        rows.append(f"| `{name}` | {value} | {_default(field)} | {field.description} |")
    return "\n".join(rows)


def _value(field: FieldInfo) -> str:
    shape = shape_of(field.annotation)
    if shape.kind == "choice":
        return listed((f"`{choice}`" for choice in shape.parts), "or")
    kind = _TYPES.get(shape.kind, shape.kind)
    rules = field.metadata
    limit = {key: getattr(rule, key) for rule in rules for key in _LIMITS if hasattr(rule, key)}
    if "min_length" in limit:
        most = f"to {limit['max_length']:,}" if "max_length" in limit else "or more"
        return f"{limit['min_length']} {most} points"
    if "max_length" in limit:
        return f"{kind}, up to {limit['max_length']} characters"
    if "gt" in limit:
        return f"over {limit['gt']:,}, up to {limit['le']:,}"
    if "ge" in limit and limit["ge"] == limit["le"]:
        return str(limit["ge"])
    if not limit:
        return kind
    span = f"{limit['ge']:,} to {limit['le']:,}"
    return span if kind == "number" else f"{kind} from {span}"


def _default(field: FieldInfo) -> str:
    if field.is_required():
        return "required"
    return "" if field.default is None else json.dumps(field.default).strip('"')


if __name__ == "__main__":
    write_file(PAGE, reference())
