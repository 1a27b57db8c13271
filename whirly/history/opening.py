"""The one way to open a stored result of any kind. What it returns has been checked."""

import os
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from pathlib import Path

from whirly.errors import WhirlyError
from whirly.events import records as event_records
from whirly.events import trust
from whirly.events.event import Event
from whirly.events.records import AnyEvent
from whirly.events.show import Show
from whirly.events.show_records import restore_show, show_differences, with_journal
from whirly.events.verify import event_differences, race_differences
from whirly.formats.json_files import damage_in, read_record
from whirly.formats.records import Record
from whirly.formats.text import Source
from whirly.games import records as game_records
from whirly.games.records import AnySession
from whirly.games.verify import deciding_engines, game_differences
from whirly.history.listing import Summary, key_of, summaries, tracks_of
from whirly.racing.build import can_race, engine_at, why_unraced
from whirly.racing.record import RaceRecord, race_from_record
from whirly.store.kept import SHELVES, is_kept
from whirly.store.verification import HOLDS, Verification, read_note, write_note
from whirly.track.load import track_from_record

Subject = RaceRecord | AnyEvent | Show | AnySession
# It is called after each race, with the numbers of races done and to do in all.
Progress = Callable[[int, int], None]


@dataclass(frozen=True)
class Opened:
    """`subject` carries the verification too, so whatever shows it has its marks."""

    path: Path
    record: Record
    subject: Subject
    verification: Verification


class Unopened:
    """A record that has been read, and that gives up its result only with a check's answer."""

    def __init__(self, path: Source, kinds: Collection[str] = tuple(SHELVES)) -> None:
        self.path = Path(path)
        self._key = key_of(self.path) if is_kept(self.path) else None
        self._record = with_journal(read_record(path, kinds), self.path)
        self._subject: Subject | None = None
        self.kind: str = self._record["kind"]
        self.noted = read_note(self.path, self._key) if self._key else None

    def open(self, progress: Progress | None = None) -> Opened:
        """Nothing is played on from a changed record, so such a game or save is refused."""
        subject = self._restored()
        found = self.answer(progress)
        if isinstance(subject, RaceRecord):
            marks = (*trust.stored_race_marks(subject, self._record), *found.marks)
            origin = "edited" if found.outcome == "changed" else subject.origin
            return Opened(
                self.path, self._record, replace(subject, marks=marks, origin=origin), found
            )
        if found.outcome == "changed" and not (isinstance(subject, Event) and subject.is_over):
            raise WhirlyError(
                f"{self.path} was changed, so it cannot be played, and has been left as it is: "
                f"{found.reason}"
            )
        subject.verification = found
        return Opened(self.path, self._record, subject, found)

    def answer(self, progress: Progress | None = None) -> Verification:
        """A kept file that has been checked before is not raced again."""
        return self.verify(progress) if self.noted is None else self.noted

    def verify(self, progress: Progress | None = None) -> Verification:
        """Check the record afresh. It stops at the first difference."""
        self.noted = self._check(progress or (lambda done, total: None))
        if self._key:
            write_note(self.path, self._key, self.noted)
        return self.noted

    def _restored(self) -> Subject:
        if self._subject is None:
            self._subject = _restore(self._record, self.path)
        return self._subject

    def _check(self, progress: Progress) -> Verification:
        record, ran_on = self._record, self._record.get("engine")
        if not isinstance(ran_on, dict) or type(ran_on.get("version")) is not int:
            return Verification("changed", "it does not say which engine ran it")
        try:
            subject = self._restored()
        except WhirlyError as error:
            if not can_race(ran_on) and _has_unreadable_track(record):
                return Verification("unknown", f"{why_unraced(ran_on)}, and cannot read its track")
            return Verification("changed", str(error).removeprefix(f"{self.path} is damaged: "))
        engines = _builds_behind(record, subject)
        counted = iter(range(1, len(engines) + 1))

        def advance() -> None:
            progress(next(counted), len(engines))

        if isinstance(subject, RaceRecord):
            found = race_differences(record, subject)
        elif isinstance(subject, Event):
            found = event_differences(record, subject, advance)
        elif isinstance(subject, Show):
            found = show_differences(record, advance)
        else:
            found = game_differences(subject, advance)
        try:
            difference = next(found, None)
        except WhirlyError as error:
            difference = str(error)
        if difference:
            return Verification("changed", difference)
        other = next((engine for engine in engines if not can_race(engine)), None)
        return Verification("unknown", why_unraced(other)) if other else HOLDS


def open_record(
    path: Source, kinds: Collection[str] = tuple(SHELVES), progress: Progress | None = None
) -> Opened:
    return Unopened(path, kinds).open(progress)


def verify(path: Source) -> Verification:
    """Check the record of a race, a draw, a season, a show or a game, as `whirly verify` does."""
    if not isinstance(path, str | os.PathLike):
        raise WhirlyError(f"verify takes the path of a record, not a {type(path).__name__}")
    return Unopened(path).verify()


def check_kept(path: Path, progress: Progress | None = None) -> Verification:
    """The answer for a line in a list, where a file that cannot be read must not stop the rest."""
    try:
        return Unopened(path).answer(progress)
    except WhirlyError as error:
        return Verification("changed", str(error))


def past_draws(progress: Progress) -> list[Summary]:
    """Every kept draw, the latest first, each with its check's answer."""
    draws = summaries("draws")
    return [replace(draw, verification=check_kept(draw.path, progress)) for draw in draws]


def _restore(record: Record, path: Path) -> Subject:
    if record["kind"] == "race":
        return race_from_record(record, path)
    if record["kind"] in event_records.KINDS:
        return event_records.restore(record, str(path))
    if record["kind"] == Show.kind:
        return restore_show(record, str(path))
    with damage_in(str(path)):
        return game_records.restore(record)


def _builds_behind(record: Record, subject: Subject) -> list[Record]:
    if isinstance(subject, RaceRecord):
        return [record["engine"]]
    if isinstance(subject, Event):
        return [engine_at(subject.earlier_engines, n) for n in range(len(subject.raced))]
    if isinstance(subject, Show):
        return [engine_at(subject.earlier_engines, n) for n in range(subject.races)]
    return deciding_engines(subject)


def _has_unreadable_track(record: Record) -> bool:
    """Another version's track may have keys that this one lacks, which is no sign of forgery."""
    try:
        for track in tracks_of(record):
            track_from_record(track)
    except WhirlyError:
        return True
    except (KeyError, TypeError):  # it has no track at all
        return False
    return False
