"""`whirly check` on a rule file: validate it, and say how it differs from the box."""

from pydantic import BaseModel

from whirly.cli import output
from whirly.formats.yaml.load import Document
from whirly.formats.yaml.nodes import plain_key
from whirly.formats.yaml.scalars import closest
from whirly.games.derby import rulebook as derby
from whirly.games.derby.game import Derby
from whirly.games.polar import rulebook as polar
from whirly.games.polar.game import Polar, make_polar
from whirly.games.rule_files import Overrides, rule_changes
from whirly.games.seats import MIN_SEATS
from whirly.track.model import Track
from whirly.words import plural

# In this order, so that a file with nothing to tell it by is a track.
_MODELS: dict[str | None, type[BaseModel]] = {
    None: Track,
    Derby.kind: derby.Rulebook,
    Polar.kind: polar.Rulebook,
}


def game_of(document: Document) -> str | None:
    """The game whose rule file this is, going by its keys, or None for a track."""
    keys = [key.resolved.text for key, _ in document.root.resolved.pairs[:50]]

    def likeness(kind: str | None) -> tuple[int, int]:
        names = _MODELS[kind].model_fields
        known = sum(plain_key(key) in map(plain_key, names) for key in keys)
        return known, sum(closest(key, names) is not None for key in keys)

    return max(_MODELS, key=likeness)


def check_rules(kind: str, document: Document, overrides: Overrides) -> None:
    if kind == Derby.kind:
        book = derby.load_rules(document, overrides)
        title, warnings = Derby.title, list(book.warnings())
        changes = rule_changes(*(b.model_dump(mode="json") for b in (derby.load_rules(), book)))
    else:
        game = make_polar(MIN_SEATS, rules=document, overrides=overrides)
        title, warnings, changes = Polar.title, list(game.rulebook.warnings()), game.house_rules()
    for key, warning in warnings:
        output.warn(f"{document.locate_key((key,))}: {key}: {warning}")
    verdict = f"valid, with {plural(len(warnings), 'warning')}" if warnings else "sound"
    against_box = "They differ from the box:" if changes else "They are those of the box."
    output.say(f"{document.name}: these rules for {title} are {verdict}. {against_box}")
    for change in changes:
        output.say(f"  {change}")
