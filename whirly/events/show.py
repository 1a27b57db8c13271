"""A show: races for points, one after another, among whoever is in at the time."""

from bisect import bisect_left
from collections import deque
from collections.abc import Sequence

from whirly.errors import WhirlyError
from whirly.events.heat import Heat, Raced
from whirly.events.season import DEFAULT_POINTS, MOST_TRACKS
from whirly.events.standings import PointsTable, Standing, scores
from whirly.events.trust import CHOSEN_SEED, Seeding, settle_seeding, track_marks
from whirly.formats.names.identity import clean_name
from whirly.racing.build import EngineSpan
from whirly.racing.field import MAX_MARBLES, Entrant, Field, make_field
from whirly.racing.launcher import check_field
from whirly.seeds import Stream, child_seed
from whirly.store.verification import HOLDS
from whirly.track.catalog import shipped_tracks
from whirly.track.load import load_track
from whirly.track.model import Track

LONGEST_TITLE = 60
_RECENT_RACES = 5


class Show:
    """It remembers its table and its last few races, so that it can run for hours.

    `limit` is its number of races, or None to run until stopped. `marbles` has one marble for
    everyone who has raced.
    """

    kind = "show"

    def __init__(
        self,
        tracks: Sequence[Track],
        seeding: Seeding,
        marks_of_tracks: Sequence[str] = (),
        *,
        limit: int | None = None,
        title: str = "",
        points: Sequence[int] = DEFAULT_POINTS,
    ) -> None:
        if not 1 <= len(tracks) <= MOST_TRACKS:
            raise WhirlyError(f"a show takes from 1 to {MOST_TRACKS} tracks, not {len(tracks)}")
        self.tracks, self.seeding, self.points = tuple(tracks), seeding, tuple(points)
        self.limit, self.title = limit, checked_title(title)
        self.marks = (*[CHOSEN_SEED] * seeding.chosen, *marks_of_tracks)
        self.earlier_engines: tuple[EngineSpan, ...] = ()
        self.verification = HOLDS  # until a stored show's check says otherwise
        self.races = self.next_track = 0
        self.latest: Raced | None = None
        self.marbles: dict[str, Entrant] = {}
        self._table = PointsTable(self.points)
        self._recent: deque[dict[str, int]] = deque(maxlen=_RECENT_RACES)

    @property
    def shown_marks(self) -> tuple[str, ...]:
        return (*self.marks, *self.verification.marks)

    @property
    def is_over(self) -> bool:
        return self.limit is not None and self.races >= self.limit

    @property
    def capacity(self) -> int:
        """The most marbles that any of its tracks can start."""
        counts = range(1, MAX_MARBLES + 1)
        return bisect_left(counts, True, key=lambda n: self.track_for(make_field(n)) is None)

    def track_for(self, field: Field) -> int | None:
        """The number of the next track in turn whose launcher can start this field."""
        for step in range(len(self.tracks)):
            number = (self.next_track + step) % len(self.tracks)
            try:
                check_field(self.tracks[number], field)
            except WhirlyError:
                continue
            return number
        return None

    def heat(self, field: Field, track: int) -> Heat:
        """The next race. Its seed follows from the show's seed and its number alone."""
        seed = child_seed(self.seeding.seed, Stream.HEATS, self.races)
        return Heat(f"Race {self.races + 1}", self.races + 1, self.tracks[track], field, seed)

    def add(self, raced: Raced, track: int) -> None:
        self.races, self.next_track = self.races + 1, (track + 1) % len(self.tracks)
        self.latest = raced
        self.marbles |= {each.team: each for each in raced.heat.field.entrants}
        self._table.add(raced)
        self._recent.append(scores(raced, self.points))

    def standings(self) -> list[Standing]:
        """Their `scores` cover only the last few races."""
        return self._table.standings(self._recent)


def new_show(tracks: Sequence[Track] = (), seed: int | None = None) -> Show:
    """With no tracks, it takes every shipped one."""
    tracks = tracks or [load_track(entry.path) for entry in shipped_tracks()]
    marks = sorted({mark for track in tracks for mark in track_marks(track)})
    return Show(tracks, settle_seeding("", phrase=None, seed=seed), marks)


def checked_title(text: str) -> str:
    if len(title := clean_name(text)) > LONGEST_TITLE:
        raise WhirlyError(f"a title may have {LONGEST_TITLE} characters at most")
    return title
