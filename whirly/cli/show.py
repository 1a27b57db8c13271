"""`whirly show`: race whoever joins, on one track after another, for as long as you like."""

import signal
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Annotated

import typer
from PIL import ImageColor

from whirly.audience.running_show import RunningShow
from whirly.cli import events, join_options, name_options, options, output
from whirly.cli.checking import open_checked
from whirly.cli.cost import state_build
from whirly.cli.entries_console import EntriesConsole
from whirly.cli.repeat import command_line
from whirly.cli.show_options import SizeOption, StreamOption, check_stream, parse_size
from whirly.cli.volume_option import VolumeOption
from whirly.errors import WhirlyError
from whirly.events.heat import racer_for, run_heat
from whirly.events.show import Show, checked_title, new_show
from whirly.history.listing import summary_of
from whirly.history.opening import Opened, Unopened
from whirly.lab.batches.interrupts import uninterrupted
from whirly.racing.fast import fast_race
from whirly.store.kept import kept_files
from whirly.track.load import load_track
from whirly.track.model import Track
from whirly.words import plural

_MANY_RACES = 1000

_Tracks = Annotated[
    list[str] | None,
    typer.Argument(metavar="[TRACK...]", help="Taken in turn. The default is every shipped track."),
]
_Races = Annotated[
    int | None, typer.Option("--races", metavar="N", min=1, help="End after this many in all.")
]
_Resume = Annotated[
    bool, typer.Option("--resume", help="Continue the latest show, with its table and its guests.")
]
_Title = Annotated[
    str | None, typer.Option("--title", metavar="TEXT", help="For the screen and the phones.")
]
_Background = Annotated[
    str | None,
    typer.Option("--background", metavar="COLOUR", help="A plain key colour, such as '#00ff00'."),
]
_Monitor = Annotated[
    int | None, typer.Option("--monitor", metavar="N", min=1, help="Where the window opens.")
]


def command(
    sources: _Tracks = None,
    names: name_options.NamesOption = None,
    column: name_options.ColumnOption = None,
    tickets: name_options.TicketsOption = None,
    repeats: name_options.RepeatsOption = None,
    where: name_options.WhereOption = None,
    encoding: name_options.EncodingOption = None,
    phones: join_options.PhonesOption = False,
    host: join_options.HostOption = None,
    port: join_options.PortOption = None,
    join_file: join_options.JoinFileOption = None,
    chat: join_options.ChatOption = None,
    approve: join_options.ApproveOption = False,
    races: _Races = None,
    wait: join_options.WaitOption = None,
    seed: options.SeedOption = None,
    resume: _Resume = False,
    headless: options.HeadlessOption = False,
    as_json: options.JsonOption = False,
    title: _Title = None,
    background: _Background = None,
    monitor: _Monitor = None,
    size: SizeOption = None,
    volume: VolumeOption = None,
    stream: StreamOption = False,
) -> None:
    """Run a show that the audience joins by phone, from a chat or from a file."""
    window = not (headless or as_json)
    check_stream(stream, window=window)
    pixels = parse_size(size, drawn=window)
    if not window and (background or monitor):
        raise WhirlyError("--background and --monitor are for the window, which is left closed")
    key_colour = None if background is None else _colour(background)
    ways = join_options.read_join_options(phones, host, port, join_file, chat, approve)
    seconds = join_options.settle_wait(wait, is_watched=window or bool(ways))
    read = name_options.read_name_options(names, column, tickets, repeats, where, encoding)
    if not (window or ways or read or resume):
        raise WhirlyError("nobody could join; add --phones, --chat, --join-file or --names")
    tracks = [load_track(source) for source in sources or ()]
    saved = _latest(tracks, seed) if resume else None
    show = _continued(saved) if saved else new_show(tracks, seed)
    show.limit = races or (None if show.is_over else show.limit)
    show.title = show.title if title is None else checked_title(title)
    if window:
        from whirly.view.kit import require_display

        require_display()
    listed = read.entries if read else ()
    running = RunningShow(show, ways, wait=seconds, listed=listed, saved=saved)
    stopped_by: list[int] = []
    try:
        join_options.announce(running.doors)
        if window:
            from whirly.view.audience.show_screen import ShowScreen, Staging
            from whirly.view.kit import show as show_window

            staging = Staging(key_colour, monitor, stream)
            show_window(ShowScreen(running, staging), pixels)
        else:
            with _until_stopped(stopped_by):
                _run(running, can_be_joined=bool(ways))
    finally:
        running.close()
    for notice in running.doors.notices:
        output.note(notice)
    if as_json:
        output.print_json(running.record)
    elif show.races:
        events.print_show(show)
        output.note(f"\nCheck it with: {command_line(['whirly', 'verify', running.path])}")
    if show.races and not show.is_over:
        output.note("The show is saved. To go on, add --resume.")
    if stopped_by:
        raise typer.Exit(128 + stopped_by[0])


def _colour(text: str) -> tuple[int, int, int]:
    with suppress(ValueError):
        red, green, blue, *_ = ImageColor.getrgb(text.strip())
        if max(red, green, blue) < 256:
            return red, green, blue
    raise WhirlyError(f"--background takes a colour, such as magenta or '#00ff00', not {text!r}")


def _run(running: RunningShow, *, can_be_joined: bool) -> None:
    show, console = running.show, EntriesConsole(running.doors)
    if not (can_be_joined or running.guests.entries or show.is_over):
        raise WhirlyError("nobody is in; add --phones, --chat, --join-file or --names")
    while not show.is_over:
        console.wait(running.tick)
        if not (heat := running.start_race()):
            continue
        console.report()
        running.tell(f"{heat.title} is on")
        racer = racer_for(len(heat.field.entrants) * (show.limit or _MANY_RACES))
        if racer is fast_race and not show.races:
            state_build()
        result = run_heat(heat, racer).result
        with uninterrupted():
            running.finish_race(result)
        first, field = result.marbles[0], plural(len(result.marbles), "marble")
        outcome = f"{first.team} wins" if first.place else "nobody finished"
        output.note(f"{heat.title}, {field} on {heat.track.name}: {outcome}.")


@contextmanager
def _until_stopped(signals: list[int]) -> Iterator[None]:
    """Ctrl-C or SIGTERM ends the block and is noted in `signals`, so that the record can follow."""

    def terminate(number: int, frame: FrameType | None) -> None:
        signals.append(number)
        handler = signal.getsignal(signal.SIGINT)
        (handler if callable(handler) else signal.default_int_handler)(number, frame)

    is_main = threading.current_thread() is threading.main_thread()
    before = signal.signal(signal.SIGTERM, terminate) if is_main else None
    try:
        yield
    except KeyboardInterrupt:
        signals.append(signal.SIGINT)
    finally:
        if is_main:
            signal.signal(signal.SIGTERM, before)


def _latest(tracks: Sequence[Track], seed: int | None) -> Opened:
    names = tuple(dict.fromkeys(track.name for track in tracks))
    for kept in map(summary_of, kept_files("shows")):
        if not kept.kind:
            output.warn(f"{kept.path} is passed over, because it is damaged")
        elif seed in (None, kept.seed) and names in ((), kept.tracks):
            return open_checked(Unopened(kept.path, [Show.kind]))
    which = " has these tracks and this seed" if tracks or seed is not None else " is saved"
    raise WhirlyError(f"no show{which}; leave out --resume to begin one")


def _continued(saved: Opened) -> Show:
    show = saved.subject
    assert isinstance(show, Show)
    output.note(f"Resuming after the {plural(show.races, 'race')} in {saved.path}.")
    return show
