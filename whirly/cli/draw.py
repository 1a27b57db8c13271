"""`whirly draw`: winners from a list of names."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from whirly.cli import events, join_options, options, output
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
from whirly.cli.volume_option import VolumeOption
from whirly.errors import WhirlyError
from whirly.events.absentees import Winner, leave_out
from whirly.events.draw import DRAW_TRACK, MOST_WINNERS, Draw, DrawPlan, plan_draw
from whirly.events.trust import settle_seeding
from whirly.formats.atomic import write_file
from whirly.formats.names.entries import Entry
from whirly.formats.names.read import MOST_TICKETS
from whirly.history.entrants import earlier_winners
from whirly.history.listing import winners_csv
from whirly.history.opening import past_draws
from whirly.track.catalog import find_track
from whirly.track.load import load_track, parse_overrides
from whirly.words import listed, plural

_Winners = Annotated[int, typer.Option("--winners", metavar="N", help="Nobody wins twice.")]
_Pick = Annotated[
    str,
    typer.Option(
        "--pick", metavar="first|last", help="Whether the first to finish wins, or the last."
    ),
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
    phones: join_options.PhonesOption = False,
    host: join_options.HostOption = None,
    port: join_options.PortOption = None,
    join_file: join_options.JoinFileOption = None,
    chat: join_options.ChatOption = None,
    approve: join_options.ApproveOption = False,
    wait: join_options.WaitOption = None,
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
    volume: VolumeOption = None,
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
    ways = join_options.read_join_options(phones, host, port, join_file, chat, approve)
    if read is None and not ways:
        raise WhirlyError("a draw needs a list; add --names FILE, --phones, --chat or --join-file")
    if (wait is not None or approve) and not ways:
        raise WhirlyError("--wait and --approve are for --phones, --chat and --join-file")
    if wait is not None and window and not fingerprint:
        raise WhirlyError("in the window, you close the entries yourself; leave out --wait")
    track = load_track(source, overrides=parse_overrides(settings))
    absent, earlier = without or (), earlier_winners(without_winners or ())
    if ways:  # an absent guest may never join, and so need not be on the list
        absent, earlier = (), [*map(Winner, absent), *earlier]
    settle_seeding("", phrase=phrase, seed=seed)
    inputs = [find_track(source), names, join_file, *(without_winners or ())]
    check_destinations([video], inputs=inputs)
    check_filmable(video, pixels)

    def plan_for(entries: Sequence[Entry]) -> DrawPlan:
        if not entries:
            raise WhirlyError("nobody has entered")
        present = leave_out(entries, absent, earlier)
        return plan_draw(track, present, winners=winners, pick=pick, overridden=bool(settings))

    def hold(plan: DrawPlan) -> Draw | None:
        if fingerprint:
            output.say(plan.fingerprint)
            return None
        draw = Draw(plan, settle_seeding(plan.fingerprint, phrase=phrase, seed=seed))
        events.report(draw, events.run_draw(draw), as_json=as_json)
        return draw

    given, draw = read.entries if read else (), None
    if ways:
        # Bad options are refused now, before the audience has taken the trouble to join.
        plan_for([Entry(f"guest {n}") for n in range(min(max(winners, 1), MOST_WINNERS))])
    if window and not fingerprint:
        events.open_draw(plan_for, given, ways, phrase, seed, pixels, streaming=stream)
    elif ways:
        from whirly.cli.entries_console import hold_open_draw

        seconds = join_options.settle_wait(wait, is_watched=ways.is_live)
        draw = hold_open_draw(ways, given, seconds, winners, lambda all_in: hold(plan_for(all_in)))
    else:
        draw = hold(plan_for(given))
    if draw and video:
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
