"""What both games do with a rulebook: read one, change its keys, and compare two."""

import json
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from whirly.errors import WhirlyError
from whirly.formats.records import Record
from whirly.formats.yaml.load import Document, build, data_document, load_yaml
from whirly.formats.yaml.validation import M

# The path of a rule file, or the keys that one would hold.
RulesSource = str | os.PathLike[str] | Mapping[str, Any]
Overrides = Mapping[str, object]


@dataclass(frozen=True)
class RuleChange:
    """`key` is dotted, as `--set` takes it. A value is None where there is no such key."""

    key: str
    before: Any
    after: Any

    def __str__(self) -> str:
        return f"{self.key} is {rule_text(self.after)}, not {rule_text(self.before)}"


def read_rules(source: RulesSource | Document, model: type[M]) -> M:
    if isinstance(source, Document):
        return build(source, model)
    if isinstance(source, Mapping):
        return build(data_document(source, "rules"), model)
    if not isinstance(source, str | os.PathLike):
        raise WhirlyError(f"rules are given by a file's path or a mapping, not {source!r}")
    return load_yaml(source, model)


def overridden(rules: Record, model: type[M], overrides: Overrides) -> M:
    """`rules` has its defaults filled in, so that setting one card leaves the rest of the deck."""
    if not isinstance(overrides, Mapping):
        raise WhirlyError(f"the rules to set must map each key to its value, not {overrides!r}")
    return build(data_document(rules, "rules"), model, overrides=overrides)


def rule_changes(before: Record, after: Record) -> tuple[RuleChange, ...]:
    old, new = dict(_by_dotted_key(before)), dict(_by_dotted_key(after))
    return tuple(
        RuleChange(key, old.get(key), new.get(key))
        for key in old | new
        if old.get(key) != new.get(key)
    )


def rule_text(value: object) -> str:
    """As it would be typed in a rule file."""
    return "absent" if value is None else json.dumps(value, ensure_ascii=False).replace('"', "")


def _by_dotted_key(rules: Record, above: str = "") -> Iterator[tuple[str, object]]:
    for key, value in rules.items():
        if isinstance(value, dict):
            yield from _by_dotted_key(value, f"{above}{key}.")
        else:
            yield above + key, _frozen(value)


def _frozen(value: object) -> object:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
