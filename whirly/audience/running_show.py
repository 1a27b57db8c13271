"""A show while it runs, in the window or without one: its guests, its countdown and its save."""

import math
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import pydantic

from whirly.audience.desk import ROWS, EntryDesk, News, Own
from whirly.audience.doors import USUAL_WAIT, Doors, Ways
from whirly.audience.guests import GuestList, Roll
from whirly.errors import WhirlyError
from whirly.events.heat import Heat, Raced
from whirly.events.show import Show
from whirly.events.show_records import race_keys, show_record
from whirly.formats.atomic import write_file
from whirly.formats.json_files import read_json, read_record, validate_record
from whirly.formats.names.entries import Entry
from whirly.formats.records import Record
from whirly.history.opening import Opened
from whirly.racing.field import make_field
from whirly.racing.result import RaceResult
from whirly.store.journal import Journal
from whirly.store.kept import discard, guests_path, is_kept
from whirly.track.model import Track
from whirly.words import ordinal, plural

USUAL_TITLE = "Whirly"


class _Guests(pydantic.BaseModel):
    """This is kept beside the record and not in it, because a record may be published."""

    code: str
    roll: Roll


class RunningShow:
    """Call `tick` until it is due, then `start_race`, `finish_race`, and in the end `close`.

    `saved` is the record that `show` was opened from. `listed` are the host's own entries.
    """

    def __init__(
        self,
        show: Show,
        ways: Ways,
        *,
        wait: float = USUAL_WAIT,
        listed: Sequence[Entry] = (),
        saved: Opened | None = None,
    ) -> None:
        self.show, self.wait, self.seconds_left = show, wait, wait
        self.record: Record = {}
        self._dealt: tuple[Heat, int] | None = None
        self._next = (0, 0), 0  # the races run and the marbles in, and the track for those
        before = _saved_guests(saved.path) if saved else None
        self.guests = GuestList(show.capacity, before.roll if before else None)
        self.guests.add_listed(listed)
        if (marbles := sum(entry.tickets for entry in self.guests.entries)) > self.guests.most:
            most = plural(self.guests.most, "marble")
            raise WhirlyError(f"these tracks can start {most} at most, and {marbles:,} are in")
        self._take_stock()
        with ExitStack() as undo:
            desk = EntryDesk(self.guests, show.title or USUAL_TITLE)
            self.doors = undo.enter_context(Doors(desk, ways, code=before.code if before else None))
            if saved and show.is_over:  # it is only being looked at, so its file is left alone
                self.record, self.path = saved.record, saved.path
            else:
                record = show_record(show, saved.record["races"] if saved else [])
                self._journal = Journal(record, show.verification, saved.path if saved else None)
                self.path, self.doors.keep = self._journal.path, self._keep_guests
            undo.pop_all()
        self.tick(0)

    @property
    def status(self) -> str:
        if self.show.is_over:
            return "The show is over"
        if not self.guests.entries:
            return "Waiting for the first marble"
        return f"Race {self.show.races + 1} starts in {math.ceil(self.seconds_left)} s"

    @property
    def next_track(self) -> Track:
        """For as many marbles as are in now."""
        show, marbles = self.show, sum(entry.tickets for entry in self.guests.entries) or 1
        if self._next[0] != (asked := (show.races, marbles)):
            number = show.track_for(make_field(marbles))
            self._next = asked, show.next_track if number is None else number
        return show.tracks[self._next[1]]

    def tick(self, seconds: float) -> bool:
        """Count down while anybody is in. Returns whether the next race is due."""
        is_anybody_in = bool(self.guests.entries)
        self.seconds_left = max(self.seconds_left - seconds, 0) if is_anybody_in else self.wait
        self.tell(self.status)
        return is_anybody_in and not self.seconds_left and not self.show.is_over

    def tell(self, status: str) -> None:
        """Show the phones the table and the last race, under this line."""
        rows = [(each.name, plural(each.points, "point")) for each in self.standings[:ROWS]]
        self.doors.entry_desk.news = News(status, "Leaderboard", rows, self._own)

    def start_race(self) -> Heat | None:
        """There is no race if the last guest has just left."""
        self.doors.catch_up()
        entries, self.seconds_left = list(self.guests.take_entries()), self.wait
        # A launcher may refuse some size of field below its largest. Then the latest guest waits.
        while entries and (track := self.show.track_for(make_field(entries))) is None:
            entries.pop()
        if not entries or track is None:
            return None
        self._dealt = self.show.heat(make_field(entries), track), track
        return self._dealt[0]

    def finish_race(self, result: RaceResult) -> None:
        assert self._dealt
        (heat, track), self._dealt = self._dealt, None
        self.show.add(raced := Raced(heat, result), track)
        self.doors.keep_guests()
        try:
            self._journal.add(race_keys(raced, track))
        except WhirlyError as error:
            self.doors.notices.append(f"This race is not saved yet: {error}")
        self._take_stock()
        self.tick(0)

    def close(self) -> None:
        """This leaves the whole record in `record`. A show that nobody entered is not kept."""
        self.tell("The show is over" if self.show.is_over else "The show has stopped")
        self.doors.close()
        if self.record:
            return
        try:
            kept = read_record(self.path, [Show.kind])["races"]
            self.record = show_record(self.show, [*kept, *self._journal.lines()])
            self._journal.rewrite(self.record)
            self.path = self._journal.path
        except WhirlyError as error:
            if not self.record:
                raise
            self.doors.notices.append(f"The show's record was not rewritten: {error}")
        finally:
            self._journal.close()
        if not (self.show.races or self.guests.guests):
            discard(self.path)

    def _take_stock(self) -> None:
        self.standings, latest = self.show.standings(), self.show.latest
        overall = {
            each.name: f"{ordinal(each.place)} overall, with {plural(each.points, 'point')}"
            for each in self.standings
        }
        self._own = {name: Own("You're in", footnote=line) for name, line in overall.items()}
        if latest is None:
            return
        race = f"race {self.show.races}"
        marbles = latest.result.marbles
        for rank, marble in reversed(list(enumerate(marbles, 1))):
            big, line = "No finish", f"Your marble did not get out in {race}."
            if marble.outcome == "knocked_out":
                big, line = "Knocked out", f"{ordinal(rank)} of {len(marbles):,} in {race}"
            elif marble.place:
                big = "You won!" if marble.place == 1 else ordinal(marble.place)
                first = "1st " * (marble.place == 1)
                line = f"{first}out of {len(marbles):,} in {race}"
            self._own[marble.team] = Own(big, line, overall[marble.team], medal=marble.place)
        for each in self.standings if self.show.is_over else ():
            big = "Champion!" if each.place == 1 else ordinal(each.place)
            line = f"{plural(each.points, 'point')} from {plural(self.show.races, 'race')}"
            self._own[each.name] = Own(big, line, medal=each.place)

    def _keep_guests(self) -> None:
        kept = _Guests(code=self.doors.code, roll=self.guests.roll)
        write_file(guests_path(self.path), kept.model_dump_json())


def _saved_guests(record: Path) -> _Guests | None:
    """Only those beside a kept record, since anybody who wrote the file would know its code."""
    path = guests_path(record)
    if not (is_kept(record) and path.is_file()):
        return None
    return validate_record(read_json(path), _Guests, str(path))
