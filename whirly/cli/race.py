"""`whirly race`: one race, in the window or into files."""

import math
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from whirly.cli import output
from whirly.cli.options import (
    DEFAULT_MARBLES,
    DEFAULT_TRACK,
    HeadlessOption,
    JsonOption,
    LoadOption,
    SeedOption,
    SetOption,
    ThunderballOption,
    TrackArgument,
)
from whirly.errors import WhirlyError

if TYPE_CHECKING:
    from whirly.racing.field import Marbles
    from whirly.racing.race import Race

Size = tuple[int, int]

_SHORTEST_SIDE, _LONGEST_SIDE = 160, 7680

_Marbles = Annotated[
    str | None,
    typer.Option(
        "--marbles", metavar="FIELD", help="A count, or teams (red=3,blue=2). The default is 12."
    ),
]
_Names = Annotated[
    Path | None,
    typer.Option("--names", metavar="FILE", help="One name a line; Ann*3 is three marbles."),
]
_Trace = Annotated[
    Path | None,
    typer.Option("--trace", metavar="F.csv", help="Write every ball's motion, 60 times a second."),
]
_Screenshot = Annotated[
    Path | None, typer.Option("--screenshot", metavar="F.png", help="Write a picture of the race.")
]
_At = Annotated[
    float | None,
    typer.Option("--at", metavar="SECONDS", help="The race time that the screenshot shows."),
]
_Video = Annotated[
    Path | None, typer.Option("--video", metavar="F.mp4", help="Write the race as a video.")
]
_Size = Annotated[
    str | None,
    typer.Option("--size", metavar="WIDTHxHEIGHT", help="Of the window, screenshot or video."),
]


def command(
    source: TrackArgument = DEFAULT_TRACK,
    marbles: _Marbles = None,
    names: _Names = None,
    thunderball: ThunderballOption = False,
    load: LoadOption = "shuffled",
    settings: SetOption = None,
    seed: SeedOption = None,
    headless: HeadlessOption = False,
    as_json: JsonOption = False,
    trace: _Trace = None,
    screenshot: _Screenshot = None,
    at: _At = None,
    video: _Video = None,
    size: _Size = None,
) -> None:
    """Watch a race, or run one without a window."""
    from whirly.cli.destinations import check_destinations
    from whirly.racing.field import make_field
    from whirly.racing.launcher import check_field
    from whirly.seeds import settle_seed
    from whirly.track.catalog import find_track
    from whirly.track.load import load_track, parse_overrides
    from whirly.track.warnings import thunderball_warning

    window = not (headless or as_json or trace or screenshot or video)
    _check_screenshot(screenshot, at)
    pixels = _parse_size(size, drawn=bool(window or screenshot or video))
    seed = settle_seed(seed)
    field = make_field(_entrants(marbles, names), thunderball=thunderball, load=load)
    track = load_track(source, overrides=parse_overrides(settings))
    check_field(track, field)
    check_destinations([trace, screenshot, video], inputs=[find_track(source), names])
    if thunderball and (warning := thunderball_warning(track)):
        output.warn(str(warning))

    if window:
        from whirly.view.race.watch import watch_race

        watch_race(track, field, seed, wait_for_key=names is not None, size=pixels)
        return

    from whirly.racing.race import Race

    race = Race(track, field, seed)
    if video:
        _film(race, video, pixels)
    if screenshot:
        from whirly.view.race.screenshot import save_screenshot

        save_screenshot(race, screenshot, at=at, size=pixels)
    if trace:
        from whirly.racing.trace import write_trace

        write_trace(race, trace)
    _report(race, as_json=as_json)
    for path in filter(None, (trace, screenshot, video)):
        output.note(f"Wrote {path}")


def _entrants(marbles: str | None, names: Path | None) -> "Marbles":
    if names is None:
        return DEFAULT_MARBLES if marbles is None else marbles
    if marbles is not None:
        raise WhirlyError("--names and --marbles both set the field; give only one")
    from whirly.files.names import read_names

    return read_names(names)


def _check_screenshot(screenshot: Path | None, at: float | None) -> None:
    if screenshot and screenshot.suffix.lower() not in ("", ".png"):
        raise WhirlyError(f"--screenshot writes a PNG; name it {screenshot.with_suffix('.png')}")
    if at is not None and screenshot is None:
        raise WhirlyError("--at picks the moment of a screenshot; add --screenshot F.png")
    if at is not None and not 0 <= at < math.inf:
        raise WhirlyError(f"--at takes seconds from the start, 0 or more, not {at:g}")


def _parse_size(size: str | None, *, drawn: bool) -> Size | None:
    if size is None:
        return None
    if not drawn:
        raise WhirlyError("--size needs something to draw: the window, --screenshot or --video")
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})\s*", size)
    if not match:
        raise WhirlyError(f"--size takes a width and a height, such as 1280x720, not {size!r}")
    width, height = map(int, match.groups())
    if not _SHORTEST_SIDE <= min(width, height) <= max(width, height) <= _LONGEST_SIDE:
        raise WhirlyError(
            f"--size takes sides from {_SHORTEST_SIDE} to {_LONGEST_SIDE} pixels, not {size}"
        )
    return width, height


def _film(race: "Race", path: Path, size: Size | None) -> None:
    from whirly.cli.progress import ProgressBar
    from whirly.view.video import export_video

    export_video(race, path, size=size, progress=lambda frames: ProgressBar(frames, "frames"))


def _report(race: "Race", *, as_json: bool) -> None:
    from whirly.cli.race_table import print_result
    from whirly.racing.result import race_record

    result = race.finish()
    if as_json:
        output.print_json(race_record(race.track, race.field, result))
    else:
        print_result(race.track, result)
