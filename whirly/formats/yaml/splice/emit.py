"""Values as YAML text."""

import json
import re
from collections.abc import Mapping
from typing import Any

_PLAIN = re.compile(r"-?[\w.][\w.+-]*(?: [\w.+-]+)*")
# Other YAML readers would not take these for text.
_RESERVED = frozenset({"null", "true", "false", "yes", "no", "on", "off"})


class Spread(dict[str, Any]):
    """A map that will grow, so as a list's item it is written with a key on each line."""


def is_list(value: object) -> bool:
    return isinstance(value, list | tuple)


def flow_text(value: Any, *, quoted: bool = False) -> str:
    """One line. With `quoted`, it is JSON too."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(pair_text(*pair, quoted=quoted) for pair in value.items()) + "}"
    if is_list(value):
        return "[" + ", ".join(flow_text(item, quoted=quoted) for item in value) + "]"
    if isinstance(value, float):
        return _number_text(float(value))
    if not isinstance(value, str):
        return json.dumps(value)
    if not quoted and _PLAIN.fullmatch(value) and value.lower() not in _RESERVED:
        return value
    return '"' + "".join(map(_escaped, value)) + '"'


def pair_text(key: str, value: object, *, quoted: bool = False) -> str:
    return f"{flow_text(key, quoted=quoted)}: {flow_text(value, quoted=quoted)}"


def is_nested(value: Any) -> bool:
    """Whether a value reads better on lines of its own. A point, or a list of points, does not."""
    parts = value if is_list(value) else [value]
    return any(isinstance(part, Mapping) and part for part in parts)


def block_lines(value: Any, step: str) -> list[str]:
    """A map with a key on each line, or a list with an item on each. `step` is one indent."""
    if is_list(value):
        return [line for item in value for line in item_lines(item, step)]
    lines = []
    for key, part in value.items():
        if is_nested(part):
            lines += [f"{flow_text(key)}:", *(step + line for line in block_lines(part, step))]
        else:
            lines.append(pair_text(key, part))
    return lines


def item_lines(value: Any, step: str, *, spread: bool = False) -> list[str]:
    if not (spread or isinstance(value, Spread)):
        return [f"- {flow_text(value)}"]
    first, *rest = block_lines(value, step)
    return [f"- {first}", *(f"  {line}" for line in rest)]


def _number_text(number: float) -> str:
    digits, _, exponent = repr(number + 0.0).partition("e")
    if not exponent:
        return digits.removesuffix(".0")
    return f"{digits if '.' in digits else digits + '.0'}e{exponent}"  # as YAML 1.1 needs it


def _escaped(character: str) -> str:
    if character in '"\\':
        return "\\" + character
    if character.isprintable():
        return character
    code = ord(character)
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"
