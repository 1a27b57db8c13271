"""`whirly season`: points over several tracks, or a knock-out."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from whirly.cli import events, options, output
from whirly.cli.cast_option import CastOption, entered_field
from whirly.cli.checking import open_checked
from whirly.cli.destinations import check_destinations
from whirly.cli.name_options import (
    ColumnOption,
    EncodingOption,
    NamesOption,
    RepeatsOption,
    TicketsOption,
    WhereOption,
    read_name_options,
)
from whirly.cli.show_options import (
    MarblesOrNamesOption,
    SizeOption,
    StreamOption,
    VideoOption,
    check_filmable,
    check_stream,
    parse_size,
)
from whirly.cli.volume_option import VolumeOption
from whirly.errors import WhirlyError
from whirly.events.records import restore
from whirly.events.season import DEFAULT_POINTS, Season, SeasonPlan, parse_points, plan_season
from whirly.events.tables import standings_csv
from whirly.events.trust import Seeding, phrase_seed, settle_seeding
from whirly.formats.atomic import write_file
from whirly.formats.json_files import read_record
from whirly.history.listing import Summary, summaries
from whirly.history.opening import Opened, Unopened
from whirly.racing.field import make_field
from whirly.track.catalog import find_track
from whirly.track.load import load_track, parse_overrides
from whirly.words import listed, plural

_USUAL_POINTS = ",".join(map(str, DEFAULT_POINTS))

_Tracks = Annotated[
    list[str],
    typer.Argument(metavar="TRACK...", help="Track files or shipped tracks, one for each race."),
]
_Points = Annotated[
    str, typer.Option("--points", metavar="10,6,4...", help="For first place, second and so on.")
]
_Knockout = Annotated[
    bool, typer.Option("--knockout", help="The better half of each heat goes through to a final.")
]
_Csv = Annotated[Path | None, typer.Option("--csv", metavar="F.csv", help="Write the standings.")]
_Resume = Annotated[
    bool, typer.Option("--resume", help="Continue the latest unfinished season like this one.")
]


def command(
    sources: _Tracks,
    names: NamesOption = None,
    column: ColumnOption = None,
    tickets: TicketsOption = None,
    repeats: RepeatsOption = None,
    where: WhereOption = None,
    encoding: EncodingOption = None,
    marbles: MarblesOrNamesOption = None,
    cast: CastOption = None,
    points: _Points = _USUAL_POINTS,
    knockout: _Knockout = False,
    settings: options.SetOption = None,
    fingerprint: events.FingerprintOption = False,
    phrase: events.PhraseOption = None,
    seed: options.SeedOption = None,
    resume: _Resume = False,
    csv: _Csv = None,
    headless: options.HeadlessOption = False,
    as_json: options.JsonOption = False,
    video: VideoOption = None,
    size: SizeOption = None,
    volume: VolumeOption = None,
    stream: StreamOption = False,
) -> None:
    """Race for points over several tracks, or hold a knock-out."""
    window = not (headless or as_json or video or csv)
    check_stream(stream, window=window)
    pixels = parse_size(size, drawn=bool(window or video))
    read = read_name_options(names, column, tickets, repeats, where, encoding, marbles=marbles)
    field = entered_field(read, marbles, cast)
    tracks = [load_track(source, overrides=parse_overrides(settings)) for source in sources]
    plan = plan_season(
        tracks, field, points=parse_points(points), knockout=knockout, overridden=bool(settings)
    )
    seeding = settle_seeding(plan.fingerprint, phrase=phrase, seed=seed)
    check_destinations([csv, video], inputs=[*map(find_track, sources), names])
    check_filmable(video, pixels)
    if knockout and (unused := dict.fromkeys(sources[len(plan.bracket) :])):
        rounds = plural(len(plan.bracket), "round")
        output.warn(
            f"this knock-out has {rounds}, so its list of tracks stops before {listed(unused)}"
        )
    if fingerprint:
        output.say(plan.fingerprint)
        return
    plans = [plan]
    if names is None and marbles is None and cast is None:
        # A season that was begun with no field named may have numbered marbles.
        plans.append(replace(plan, field=make_field(options.DEFAULT_MARBLES)))
    saved = _unfinished(plans, seeding) if resume else None
    if window:
        if saved:
            events.open_kept(saved, pixels, streaming=stream)
        else:
            events.open_lobby(plan, phrase, seed, pixels, streaming=stream)
        return
    season = _continued(saved) if saved else Season(plan, seeding)
    kept = events.run_season(season, saved.path if saved else None)
    try:
        events.report(season, kept, as_json=as_json)
    finally:  # a closed pipe must not cost the table
        if csv:
            output.note(f"Wrote {write_file(csv, standings_csv(season))}")
    if video:
        events.film(season, video, pixels)


def _unfinished(plans: list[SeasonPlan], seeding: Seeding) -> Opened:
    for kept in summaries("seasons"):
        if kept.finished or not _has_seed(kept, seeding):
            continue
        if any(kept.fingerprint == p.fingerprint or _is_earlier_engines(kept, p) for p in plans):
            return open_checked(Unopened(kept.path, ["season"]))
    raise WhirlyError(
        "no unfinished season has these marbles, tracks, rules and seed; "
        "leave out --resume to begin one, or continue another from History in the window"
    )


def _has_seed(kept: Summary, seeding: Seeding) -> bool:
    if seeding.phrase is not None:
        return kept.seed == phrase_seed(kept.fingerprint, seeding.phrase)
    return seeding.drawn or kept.seed == seeding.seed


def _is_earlier_engines(kept: Summary, plan: SeasonPlan) -> bool:
    """Whether an earlier engine began this season, on the shipped tracks as they were then."""
    with suppress(WhirlyError):
        saved = restore(read_record(kept.path, ["season"]), str(kept.path)).plan
        return isinstance(saved, SeasonPlan) and plan.continues(saved)
    return False


def _continued(saved: Opened) -> Season:
    season = saved.subject
    assert isinstance(season, Season)
    output.note(f"Resuming after the {plural(len(season.raced), 'race')} in {saved.path}.")
    return season
