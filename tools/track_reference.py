"""Write docs/track-reference.md from the track schema: `python tools/track_reference.py`."""

import json
from pathlib import Path

import jinja2
from pydantic.fields import FieldInfo

from whirly.files.atomic import write_file
from whirly.files.schema import Shape, shape_of
from whirly.track import limits, pace
from whirly.track.geometry import SEGMENTS_PER_TURN
from whirly.track.keys import MAX_SLOPE
from whirly.track.model import Track

TEMPLATE = Path(__file__).with_suffix(".md.jinja")
PAGE = Path(__file__).parent.parent / "docs" / "track-reference.md"

_TYPES = {"whole": "whole number", "row": "point"}
_LIMITS = ("gt", "ge", "le", "min_length", "max_length")


def reference() -> str:
    template = jinja2.Template(
        TEMPLATE.read_text(encoding="utf-8"),
        keep_trailing_newline=True,
        undefined=jinja2.StrictUndefined,
    )
    return template.render(
        keys="\n\n".join(_sections()),
        limits=limits,
        pace=pace,
        segments_per_turn=SEGMENTS_PER_TURN,
        max_slope=MAX_SLOPE,
    )


def _sections() -> list[str]:
    top = shape_of(Track)
    sections = ["### Top level", _table(top)]
    for name, field in top.fields.items():
        if block := _block(field):
            is_list = shape_of(field.annotation).kind == "list"
            role = "Required. " * field.is_required() + "A list. Each item: " * is_list
            summary = block.parts[0].__doc__
            summary = summary[0].lower() + summary[1:] if is_list else summary
            sections += [f"### `{name}`", role + summary, _table(block)]
    return sections


def _block(field: FieldInfo) -> Shape | None:
    shape = shape_of(field.annotation)
    inner = shape.inside(0) or shape
    return inner if inner.kind == "model" else None


def _table(block: Shape) -> str:
    rows = ["| key | value | unit | default | meaning |", "|---|---|---|---|---|"]
    materials_last = sorted(block.fields, key=lambda name: name in ("restitution", "friction"))
    for name in materials_last:
        field = block.fields[name]
        if not _block(field):
            assert isinstance(field.json_schema_extra, dict)
            unit = field.json_schema_extra["unit"]
            cells = (f"`{name}`", _value(field), unit, _default(field), field.description)
            rows.append(f"| {' | '.join(map(str, cells))} |")
    return "\n".join(rows)


def _value(field: FieldInfo) -> str:
    shape = shape_of(field.annotation)
    if shape.kind == "choice":
        return " or ".join(f"`{choice}`" for choice in shape.parts)
    kind = _TYPES.get(shape.kind, shape.kind)
    rules = field.metadata
    limit = {key: getattr(rule, key) for rule in rules for key in _LIMITS if hasattr(rule, key)}
    if "min_length" in limit:
        most = f"to {limit['max_length']:,}" if "max_length" in limit else "or more"
        return f"{limit['min_length']} {most} points"
    if "max_length" in limit:
        return f"{kind}, up to {limit['max_length']} characters"
    if "gt" in limit:
        return f"{kind} over {limit['gt']:,}, up to {limit['le']:,}"
    if "ge" in limit and limit["ge"] == limit["le"]:
        return str(limit["ge"])
    return f"{kind} from {limit['ge']:,} to {limit['le']:,}" if limit else kind


def _default(field: FieldInfo) -> str:
    if field.is_required():
        return "required"
    return "" if field.default is None else json.dumps(field.default).strip('"')


if __name__ == "__main__":
    write_file(PAGE, reference())
