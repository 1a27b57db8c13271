"""`whirly check`: validate a track or a rule file, and warn about what may spoil play."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from whirly.cli import output
from whirly.cli.options import DEFAULT_MARBLES, SetOption
from whirly.errors import WhirlyError

if TYPE_CHECKING:
    from whirly.track.model import Track
    from whirly.track.warnings import TrackWarning

_SHOWN_OF_A_KIND = 20

FileArgument = Annotated[
    str, typer.Argument(metavar="FILE", help="A track, a shipped track's name, or a rule file.")
]


def command(source: FileArgument, settings: SetOption = None) -> None:
    """Validate a track or a game's rule file, and warn about stalls, pinches and overlaps."""
    from whirly.cli.check_rules import check_rules, game_of
    from whirly.formats.faults import key_path
    from whirly.formats.text import read_text
    from whirly.formats.yaml.load import text_document
    from whirly.track.catalog import find_track
    from whirly.track.load import parse_overrides, track_from_document

    path = find_track(source)
    document = text_document(read_text(path), str(path))
    if kind := game_of(document):
        check_rules(kind, document, parse_overrides(settings))
        return
    track = track_from_document(document, parse_overrides(settings))
    counts: Counter[str] = Counter()
    for warning in _warnings(track):
        counts[warning.kind] += 1
        if counts[warning.kind] <= _SHOWN_OF_A_KIND:
            output.warn(f"{document.locate_key(key_path(warning.key))}: {warning}")
    output.say(f"{source}: {track.name} {_verdict(counts)}")


def _warnings(track: "Track") -> Iterator["TrackWarning"]:
    from whirly.racing.field import make_field
    from whirly.racing.launcher import check_field
    from whirly.track.warnings import TrackWarning, track_warnings

    yield from track_warnings(track)
    for thunderball in (False, True):
        try:
            check_field(track, make_field(DEFAULT_MARBLES, thunderball=thunderball))
        except WhirlyError as error:
            yield TrackWarning("placement", "launcher", str(error), radius=track.launcher.radius)
            return


def _verdict(counts: Counter[str]) -> str:
    if not counts:
        return "is sound."
    kinds = ", ".join(f"{kind} {count:,}" for kind, count in counts.items())
    cut = max(counts.values()) > _SHOWN_OF_A_KIND
    shown = f" The first {_SHOWN_OF_A_KIND} of each kind are shown." if cut else ""
    return f"is valid, with warnings: {kinds}.{shown}"
