"""Draws and seasons for Python programs."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from whirly.errors import WhirlyError
from whirly.events.absentees import leave_out
from whirly.events.draw import DRAW_TRACK, Draw, plan_draw
from whirly.events.heat import Pick
from whirly.events.season import DEFAULT_POINTS, Season, parse_points, plan_season
from whirly.events.standings import Standing
from whirly.events.trust import settle_seeding
from whirly.formats.names.entries import Entry
from whirly.formats.names.read import MOST_TICKETS
from whirly.racing.fast import fast_race
from whirly.racing.field import Marbles, make_field
from whirly.racing.result import RaceResult
from whirly.shown import Shown
from whirly.track.load import TrackSource, load_track


@dataclass(frozen=True)
class DrawResult(Shown):
    """`entries` counts the tickets. The final is last in `heats`, where a team is a name."""

    seed: int
    fingerprint: str
    entries: int
    winners: tuple[str, ...]
    heats: tuple[RaceResult, ...]


@dataclass(frozen=True)
class SeasonResult(Shown):
    """`standings` are best first, so the first is the champion."""

    seed: int
    fingerprint: str
    standings: tuple[Standing, ...]
    races: tuple[RaceResult, ...]


def draw(
    track: TrackSource = DRAW_TRACK,
    *,
    names: Sequence[str],
    without: Sequence[str] = (),
    winners: int = 1,
    pick: Pick = "first",
    phrase: str | None = None,
    seed: int | None = None,
) -> DrawResult:
    """Draw distinct winners. `names` has one entry for each ticket, and each the same chance."""
    entries = [Entry(name) for name in _checked_names(names)]
    entries = leave_out(entries, _checked_names(without)) if without else entries
    plan = plan_draw(load_track(track), entries, winners=winners, pick=pick)
    event = Draw(plan, settle_seeding(plan.fingerprint, phrase=phrase, seed=seed))
    heats = tuple(raced.result for raced in event.run(fast_race))
    return DrawResult(event.seeding.seed, plan.fingerprint, plan.tickets, (*event.winners,), heats)


def season(
    tracks: TrackSource | Sequence[TrackSource],
    *more_tracks: TrackSource,
    names: Sequence[str] | None = None,
    marbles: Marbles | None = None,
    points: Sequence[int] | str = DEFAULT_POINTS,
    knockout: bool = False,
    phrase: str | None = None,
    seed: int | None = None,
) -> SeasonResult:
    """Race once on each track for points, or hold a knock-out. A team's marbles score together."""
    if names is not None and marbles is not None:
        raise WhirlyError("names and marbles both set the field; give only one")
    if names is not None:
        marbles = _checked_names(names)
    if isinstance(tracks, str) or not isinstance(tracks, Sequence):
        tracks = [tracks]
    plan = plan_season(
        [load_track(track) for track in (*tracks, *more_tracks)],
        make_field(12 if marbles is None else marbles),
        points=parse_points(points) if isinstance(points, str) else points,
        knockout=knockout,
    )
    event = Season(plan, settle_seeding(plan.fingerprint, phrase=phrase, seed=seed))
    races = tuple(raced.result for raced in event.run(fast_race))
    return SeasonResult(event.seeding.seed, plan.fingerprint, (*event.standings(),), races)


def _checked_names(names: Sequence[str]) -> list[str]:
    if isinstance(names, str | bytes | Mapping) or not isinstance(names, Iterable):
        raise WhirlyError(f"names must be a list with one name for each ticket, not {names!r}")
    listed = list(islice(names, MOST_TICKETS + 1))
    if len(listed) > MOST_TICKETS:
        raise WhirlyError(f"names may have {MOST_TICKETS:,} entries at most")
    for name in listed:
        if not isinstance(name, str):
            raise WhirlyError(f"{name!r} cannot be a name: it must be text")
    return listed
