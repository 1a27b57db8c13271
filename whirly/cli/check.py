"""`whirly check`: validate a track or a rule file, and warn about what may spoil play."""

from collections import Counter
from typing import TYPE_CHECKING, Annotated

import typer

from whirly.cli import output
from whirly.cli.options import SetOption
from whirly.words import plural

if TYPE_CHECKING:
    from whirly.formats.yaml.load import Document

_SHOWN_OF_A_KIND = 20

FileArgument = Annotated[
    str, typer.Argument(metavar="FILE", help="A track, a shipped track's name, or a rule file.")
]


def command(source: FileArgument, settings: SetOption = None) -> None:
    """Validate a track or a game's rule file, and warn about stalls, pinches and overlaps."""
    from whirly.formats.faults import key_path
    from whirly.formats.text import read_text
    from whirly.formats.yaml.load import text_document
    from whirly.lab.checking import all_warnings, game_of
    from whirly.track.catalog import find_track
    from whirly.track.load import parse_overrides, track_from_document

    path = find_track(source)
    document = text_document(read_text(path), str(path))
    if kind := game_of(document):
        _check_rules(kind, document, parse_overrides(settings))
        return
    track = track_from_document(document, parse_overrides(settings))
    counts: Counter[str] = Counter()
    for warning in all_warnings(track):
        counts[warning.kind] += 1
        if counts[warning.kind] <= _SHOWN_OF_A_KIND:
            output.warn(f"{document.locate_key(key_path(warning.key))}: {warning}")
    output.say(f"{source}: {track.name} {_verdict(counts)}")


def _check_rules(kind: str, document: "Document", overrides: dict[str, str]) -> None:
    from whirly.lab.checking import rule_findings

    title, warnings, changes = rule_findings(kind, document, overrides)
    for key, warning in warnings:
        output.warn(f"{document.locate_key((key,))}: {key}: {warning}")
    verdict = f"valid, with {plural(len(warnings), 'warning')}" if warnings else "sound"
    against_box = "They differ from the box:" if changes else "They are those of the box."
    output.say(f"{document.name}: these rules for {title} are {verdict}. {against_box}")
    for change in changes:
        output.say(f"  {change}")


def _verdict(counts: Counter[str]) -> str:
    if not counts:
        return "is sound."
    kinds = ", ".join(f"{kind} {count:,}" for kind, count in counts.items())
    cut = max(counts.values()) > _SHOWN_OF_A_KIND
    shown = f" The first {_SHOWN_OF_A_KIND} of each kind are shown." if cut else ""
    return f"is valid, with warnings: {kinds}.{shown}"
