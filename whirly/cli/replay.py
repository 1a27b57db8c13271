"""`whirly replay`: watch or film a record again, or continue a saved game or season."""

from pathlib import Path
from typing import Annotated

import typer

from whirly.cli import board_games, events, output
from whirly.cli.checking import open_checked
from whirly.cli.destinations import check_destinations
from whirly.cli.show_options import (
    HighlightsOption,
    Size,
    SizeOption,
    StreamOption,
    VideoOption,
    check_filmable,
    check_stream,
    frames_bar,
    parse_size,
)
from whirly.cli.volume_option import VolumeOption
from whirly.errors import WhirlyError
from whirly.events.event import Event
from whirly.events.show import Show
from whirly.events.trust import REPLAY
from whirly.games.records import KINDS as GAMES
from whirly.history.opening import Unopened
from whirly.racing.record import RaceRecord

FileArgument = Annotated[
    Path, typer.Argument(metavar="FILE", help="A record printed by --json or kept by the window.")
]


def command(
    file: FileArgument,
    video: VideoOption = None,
    highlights: HighlightsOption = False,
    size: SizeOption = None,
    volume: VolumeOption = None,
    stream: StreamOption = False,
) -> None:
    """Watch a race, a draw, a season or a game again, or continue a saved one."""
    pixels = parse_size(size, drawn=True)
    unopened = Unopened(file)
    if highlights and unopened.kind != "race":
        raise WhirlyError("--highlights is for a single race")
    if unopened.kind == Show.kind and video:
        raise WhirlyError("a show is too long to film; leave out --video")
    if unopened.kind in GAMES and (video or size or stream):
        raise WhirlyError("--video, --size and --stream are for races, draws and seasons")
    check_stream(stream, window=not video)
    check_destinations([video], inputs=[file])
    check_filmable(video, pixels, highlights=highlights)
    opened = open_checked(unopened)
    subject = opened.subject
    if isinstance(subject, RaceRecord):
        _replay_race(subject, video, pixels, streaming=stream, highlights=highlights)
    elif isinstance(subject, Show):
        from whirly.view.audience.show_screen import kept_show_screen
        from whirly.view.kit import show

        show(kept_show_screen(opened, streaming=stream), pixels)
    elif not isinstance(subject, Event):
        board_games.play_in_window(subject, file)
    elif video:
        events.film(subject, video, pixels, REPLAY)
    else:
        events.open_kept(opened, pixels, streaming=stream)


def _replay_race(
    race: RaceRecord, video: Path | None, size: Size | None, *, streaming: bool, highlights: bool
) -> None:
    if video:
        from whirly.view.race.video.export import export_video

        video = export_video(race, video, size=size, progress=frames_bar, highlights=highlights)
        output.note(f"Wrote {video}")
    else:
        from whirly.view.race.watch import watch_record

        watch_record(race, size=size, streaming=streaming)
