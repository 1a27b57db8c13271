"""What may spoil play on a track, or under a game's rule file."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from pydantic import BaseModel

from whirly.errors import WhirlyError
from whirly.formats.text import read_text
from whirly.formats.yaml.load import Document, text_document
from whirly.formats.yaml.nodes import plain_key
from whirly.formats.yaml.scalars import closest
from whirly.games.derby import rulebook as derby
from whirly.games.derby.game import Derby
from whirly.games.polar import rulebook as polar
from whirly.games.polar.game import Polar, make_polar
from whirly.games.rule_files import Overrides, rule_changes
from whirly.games.seats import MIN_SEATS
from whirly.lab.report import blocks as b
from whirly.lab.report.result import Report
from whirly.racing.field import make_field
from whirly.racing.launcher import check_field
from whirly.track.catalog import find_track
from whirly.track.load import TrackSource, load_track
from whirly.track.model import Track
from whirly.track.warnings import TrackWarning, track_warnings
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


def rule_findings(
    kind: str, document: Document, overrides: Overrides
) -> tuple[str, list[tuple[str, str]], list[str]]:
    """The game's title, each warning with its key, and how the rules differ from the box."""
    if kind == Derby.kind:
        book = derby.load_rules(document, overrides)
        changes = rule_changes(*(r.model_dump(mode="json") for r in (derby.load_rules(), book)))
        return Derby.title, list(book.warnings()), list(map(str, changes))
    game = make_polar(MIN_SEATS, rules=document, overrides=overrides)
    return Polar.title, list(game.rulebook.warnings()), list(map(str, game.house_rules()))


def all_warnings(track: Track) -> Iterator[TrackWarning]:
    """Those about the track's shape, and one more if its launcher cannot hold the usual field."""
    yield from track_warnings(track)
    for thunderball in (False, True):
        try:
            check_field(track, make_field(thunderball=thunderball))
        except WhirlyError as error:
            yield TrackWarning("placement", "launcher", str(error), radius=track.launcher.radius)
            return


@dataclass(frozen=True)
class CheckResult(Report):
    """Each of `warnings` starts with the key that it is about. A rule file has no `track`."""

    name: str
    warnings: tuple[str, ...]
    track: Track | None = field(repr=False)

    @property
    def sound(self) -> bool:
        return not self.warnings

    def _heading(self) -> tuple[str, str]:
        return f"Is {self.name} sound?", ""

    def blocks(self) -> list[b.Block]:
        warned = f"{self.name} is valid, with {plural(len(self.warnings), 'warning')}."
        answer = b.Answer(warned, "unsure", self.warnings)
        picture = b.Section("", [b.Picture(self.track)] if self.track else [])
        return [b.Answer(f"{self.name} is sound.", "good") if self.sound else answer, picture]


def check(source: TrackSource, *, overrides: Overrides | None = None) -> CheckResult:
    """Validate a track or a rule file, and say what may spoil play. A fault is a WhirlyError."""
    if not isinstance(source, Track | Mapping) and isinstance(overrides, Mapping | None):
        path = find_track(source)
        if kind := game_of(document := text_document(read_text(path), str(path))):
            _, warnings, _ = rule_findings(kind, document, overrides or {})
            return CheckResult(path.name, tuple(": ".join(each) for each in warnings), None)
    track = load_track(source, overrides=overrides)
    return CheckResult(track.name, tuple(map(str, all_warnings(track))), track)
