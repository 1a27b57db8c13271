"""`whirly replay`: watch or film a record again, or continue a saved game or season."""

from pathlib import Path
from typing import Annotated

import typer

from whirly.cli import board_games, output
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
from whirly.errors import WhirlyError
from whirly.formats.json_files import read_record
from whirly.formats.records import Record
from whirly.games.records import KINDS as GAMES
from whirly.games.saves import load_game

FileArgument = Annotated[
    Path, typer.Argument(metavar="FILE", help="A record printed by --json or kept by the window.")
]


def command(
    file: FileArgument,
    video: VideoOption = None,
    highlights: HighlightsOption = False,
    size: SizeOption = None,
    stream: StreamOption = False,
) -> None:
    """Watch a race, a draw, a season or a game again, or continue a saved one."""
    pixels = parse_size(size, drawn=True)
    record = read_record(file, ("race", "draw", "season", *GAMES))
    if highlights and record["kind"] != "race":
        raise WhirlyError("--highlights is for a single race")
    if record["kind"] in GAMES:
        if video or size or stream:
            raise WhirlyError("--video, --size and --stream are for races, draws and seasons")
        board_games.play_in_window(load_game(file, record), file)
        return
    check_stream(stream, window=not video)
    check_destinations([video], inputs=[file])
    check_filmable(video, pixels, highlights=highlights)
    if record["kind"] == "race":
        _replay_race(record, file, video, pixels, streaming=stream, highlights=highlights)
    elif video:
        _film_event(record, file, video, pixels)
    else:
        from whirly.cli.events import open_kept

        open_kept(file, pixels, streaming=stream)


def _replay_race(
    record: Record,
    file: Path,
    video: Path | None,
    size: Size | None,
    *,
    streaming: bool,
    highlights: bool,
) -> None:
    from whirly.events.trust import replay_marks
    from whirly.racing.record import race_from_record
    from whirly.view.race.story.labelling import Labelling

    race = race_from_record(record, file)
    labelling = Labelling(marks=replay_marks(race, record))
    if video:
        from whirly.view.race.video.export import export_video

        video = export_video(
            race, video, size=size, progress=frames_bar, labelling=labelling, highlights=highlights
        )
        output.note(f"Wrote {video}")
    else:
        from whirly.view.race.watch import watch_record

        watch_record(race, size=size, labelling=labelling, streaming=streaming)


def _film_event(record: Record, file: Path, video: Path, size: Size | None) -> None:
    from whirly.cli.events import film
    from whirly.cli.verify import verified
    from whirly.events.records import restore
    from whirly.events.trust import CHANGED_RECORD, REPLAY, UNCHECKED_RECORD

    event, found = restore(record, str(file)), verified(record, file)
    marks = [REPLAY]
    if found.outcome == "changed":
        output.warn(f"{file} was changed, so the video says so and shows no race: {found.reason}")
        marks.append(CHANGED_RECORD)
    elif found.outcome == "unknown":
        output.warn(f"the video has the results, but not the races: {found.reason}")
        marks.append(UNCHECKED_RECORD)
    film(event, video, size, *marks)
