"""`whirly draw`: winners from a list of names."""

from pathlib import Path
from typing import Annotated

import typer

from whirly.cli import events, options, output
from whirly.cli.checking import checking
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
    SizeOption,
    StreamOption,
    VideoOption,
    check_filmable,
    check_stream,
    parse_size,
)
from whirly.errors import WhirlyError
from whirly.events.absentees import leave_out
from whirly.events.draw import DRAW_TRACK, Draw, plan_draw
from whirly.events.trust import settle_seeding
from whirly.formats.atomic import write_file
from whirly.formats.names.read import MOST_TICKETS
from whirly.history.entrants import earlier_winners
from whirly.history.listing import winners_csv
from whirly.history.opening import past_draws
from whirly.track.catalog import find_track
from whirly.track.load import load_track, parse_overrides
from whirly.words import listed, plural

_Winners = Annotated[int, typer.Option("--winners", metavar="N", help="Nobody wins twice.")]
_Pick = Annotated[
    str, typer.Option("--pick", metavar="first|last", help="Which marble out is the winner.")
]
_Without = Annotated[
    list[str] | None, typer.Option("--without", metavar="NAME...", help="Leave these people out.")
]
_WithoutWinners = Annotated[
    list[Path] | None,
    typer.Option(
        "--without-winners", metavar="F.json...", help="Leave out the winners in these records."
    ),
]
_Past = Annotated[bool, typer.Option("--past", help="List past draws, and hold none.")]
_PastCsv = Annotated[
    Path | None, typer.Option("--csv", metavar="F.csv", help="With --past, write their winners.")
]


def command(
    source: options.TrackArgument = DRAW_TRACK,
    names: NamesOption = None,
    column: ColumnOption = None,
    tickets: TicketsOption = None,
    repeats: RepeatsOption = None,
    where: WhereOption = None,
    encoding: EncodingOption = None,
    without: _Without = None,
    without_winners: _WithoutWinners = None,
    winners: _Winners = 1,
    pick: _Pick = "first",
    settings: options.SetOption = None,
    fingerprint: events.FingerprintOption = False,
    phrase: events.PhraseOption = None,
    seed: options.SeedOption = None,
    headless: options.HeadlessOption = False,
    as_json: options.JsonOption = False,
    video: VideoOption = None,
    size: SizeOption = None,
    stream: StreamOption = False,
    past: _Past = False,
    csv: _PastCsv = None,
) -> None:
    """Draw winners from a list of names, with an equal chance for every ticket."""
    if past:
        if names or as_json:
            raise WhirlyError("--past holds no draw, and takes only --csv")
        _list_past(csv)
        return
    if csv:
        raise WhirlyError("--csv exports past draws; add --past")
    window = not (headless or as_json or video)
    check_stream(stream, window=window)
    pixels = parse_size(size, drawn=bool(window or video))
    read = read_name_options(names, column, tickets, repeats, where, encoding, most=MOST_TICKETS)
    if read is None:
        raise WhirlyError("a draw needs a list; add --names FILE")
    track = load_track(source, overrides=parse_overrides(settings))
    entries = leave_out(read.entries, without or (), earlier_winners(without_winners or ()))
    plan = plan_draw(track, entries, winners=winners, pick=pick, overridden=bool(settings))
    seeding = settle_seeding(plan.fingerprint, phrase=phrase, seed=seed)
    check_destinations([video], inputs=[find_track(source), names, *(without_winners or ())])
    check_filmable(video, pixels)
    if fingerprint:
        output.say(plan.fingerprint)
    elif window:
        events.open_lobby(plan, phrase, seed, pixels, streaming=stream)
    else:
        draw = Draw(plan, seeding)
        events.report(draw, events.run_draw(draw), as_json=as_json)
        if video:
            events.film(draw, video, pixels)


def _list_past(csv: Path | None) -> None:
    with checking() as progress:
        draws = past_draws(progress)
    for kept in draws:
        if not kept.winners:
            output.warn(f"{kept.path} is left out, because it is damaged")
            continue
        marks = f" ({', '.join(kept.marks)})" if kept.marks else ""
        entries = plural(kept.entries, "ticket")
        output.say(f"{kept.when:%Y-%m-%d %H:%M}  {listed(kept.winners)}, from {entries}{marks}")
        output.say(f"  {kept.path}")
    if not draws:
        output.say("No draw has been held yet.")
    if csv:
        check_destinations([csv], inputs=[kept.path for kept in draws])
        output.note(f"Wrote {write_file(csv, winners_csv(draws))}")
