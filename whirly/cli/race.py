"""`whirly race`: one race, in the window or into files."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from whirly.cli import options, output
from whirly.cli.cast_option import CastOption, entered_field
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
    HighlightsOption,
    MarblesOrNamesOption,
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

if TYPE_CHECKING:
    from whirly.racing.field import Field
    from whirly.racing.race import Race
    from whirly.racing.result import RaceResult
    from whirly.track.model import Track
    from whirly.view.race.story.labelling import Labelling

_Trace = Annotated[
    Path | None,
    typer.Option("--trace", metavar="F.csv", help="Write every ball's motion, 60 times a second."),
]
_Odds = Annotated[
    Path | None,
    typer.Option("--odds", metavar="F.csv", help="Write every marble's chance, once a second."),
]
_Screenshot = Annotated[
    Path | None, typer.Option("--screenshot", metavar="F.png", help="Write a picture of the race.")
]
_At = Annotated[
    float | None,
    typer.Option("--at", metavar="SECONDS", help="The race time that the screenshot shows."),
]


def command(
    source: options.TrackArgument = options.DEFAULT_TRACK,
    marbles: MarblesOrNamesOption = None,
    cast: CastOption = None,
    names: NamesOption = None,
    column: ColumnOption = None,
    tickets: TicketsOption = None,
    repeats: RepeatsOption = None,
    where: WhereOption = None,
    encoding: EncodingOption = None,
    thunderball: options.ThunderballOption = False,
    load: options.LoadOption = "shuffled",
    settings: options.SetOption = None,
    seed: options.SeedOption = None,
    headless: options.HeadlessOption = False,
    as_json: options.JsonOption = False,
    trace: _Trace = None,
    odds: _Odds = None,
    screenshot: _Screenshot = None,
    at: _At = None,
    video: VideoOption = None,
    highlights: HighlightsOption = False,
    size: SizeOption = None,
    volume: VolumeOption = None,
    stream: StreamOption = False,
) -> None:
    """Watch a race, or run one without a window."""
    from whirly.cli.destinations import check_destinations
    from whirly.racing.launcher import check_field
    from whirly.racing.result import race_record
    from whirly.seeds import settle_seed
    from whirly.track.catalog import find_track
    from whirly.track.load import load_track, parse_overrides
    from whirly.track.warnings import thunderball_warning

    window = not (headless or as_json or trace or odds or screenshot or video)
    _check_screenshot(screenshot, at)
    check_stream(stream, window=window)
    pixels = parse_size(size, drawn=bool(window or screenshot or video))
    chosen, seed = seed is not None, settle_seed(seed)
    read = read_name_options(names, column, tickets, repeats, where, encoding, marbles=marbles)
    field = entered_field(read, marbles, cast, thunderball=thunderball, load=load)
    track = load_track(source, overrides=parse_overrides(settings))
    check_field(track, field)
    check_destinations([trace, odds, screenshot, video], inputs=[find_track(source), names])
    check_filmable(video, pixels, highlights=highlights)
    if thunderball and (warning := thunderball_warning(track)):
        output.warn(str(warning))

    def marks() -> tuple[str, ...]:
        from whirly.events.trust import race_marks

        return race_marks(track, field, chosen=chosen, overridden=bool(settings))

    def labelling() -> "Labelling":
        from whirly.view.race.story.labelling import Labelling

        return Labelling(marks=marks())

    if window:
        from whirly.view.race.watch import watch_race

        waits = names is not None
        watch_race(
            track,
            field,
            seed,
            wait_for_key=waits,
            size=pixels,
            labelling=labelling(),
            streaming=stream,
        )
        return
    race = _race_recorded(track, field, seed) if screenshot or video else None
    if race and video:
        from whirly.view.race.video.export import export_video

        video = export_video(
            race,
            video,
            size=pixels,
            progress=frames_bar,
            labelling=labelling(),
            highlights=highlights,
        )
    if race and screenshot:
        from whirly.view.race.video.screenshot import save_screenshot

        screenshot = save_screenshot(race, screenshot, at=at, size=pixels, labelling=labelling())
    if trace:
        result, trace = _race_traced(track, field, seed, trace)
    else:
        result = race.finish() if race else _race_unrecorded(track, field, seed)
    if odds:
        odds = _write_odds(track, field, result, odds)
    if as_json:
        output.print_json(race_record(track, field, result, marks()))
    else:
        from whirly.cli.race_table import print_result

        print_result(track, result)
    for path in filter(None, (trace, odds, screenshot, video)):
        output.note(f"Wrote {path}")


def _check_screenshot(screenshot: Path | None, at: float | None) -> None:
    if screenshot and screenshot.suffix.lower() not in ("", ".png"):
        raise WhirlyError(f"--screenshot writes a PNG; name it {screenshot.with_suffix('.png')}")
    if at is not None and screenshot is None:
        raise WhirlyError("--at picks the moment of a screenshot; add --screenshot F.png")
    if at is not None and not 0 <= at < math.inf:
        raise WhirlyError(f"--at takes seconds from the start, 0 or more, not {at:g}")


def _race_unrecorded(track: "Track", field: "Field", seed: int) -> "RaceResult":
    from whirly.racing.fast import lone_race

    with _race_clock(track, field) as reached:
        return lone_race(track, field, seed, progress=reached)


def _race_traced(
    track: "Track", field: "Field", seed: int, path: Path
) -> tuple["RaceResult", Path]:
    from whirly.racing.trace import write_trace

    with _race_clock(track, field) as reached:
        return write_trace(track, field, seed, path, reached)


def _write_odds(track: "Track", field: "Field", result: "RaceResult", path: Path) -> Path:
    from whirly.cli.cost import state_build
    from whirly.cli.progress import ProgressBar
    from whirly.racing.odds import race_odds, write_odds

    state_build()
    seconds = math.ceil(result.marbles[0].time or result.duration)
    with ProgressBar(seconds, "seconds of odds") as bar:
        return write_odds(race_odds(track, field, result.seed, lambda _: bar.advance(1)), path)


def _race_recorded(track: "Track", field: "Field", seed: int) -> "Race":
    from whirly.racing.race import Race

    with _race_clock(track, field) as reached:
        race = Race(track, field, seed)
        while not race.done:
            race.advance(race.timeline.length + 1)
            reached(race.timeline.length)
    return race


@contextmanager
def _race_clock(track: "Track", field: "Field") -> Iterator[Callable[[float], None]]:
    """Says first if the race may be long, then shows how much of its time limit has gone."""
    from whirly.cli.cost import state_build, state_cost
    from whirly.cli.progress import ProgressBar
    from whirly.racing.drivers import suits_plain_driver
    from whirly.track.pace import step_rate

    if not suits_plain_driver(len(field.entrants) + field.thunderball, step_rate(track)):
        state_build()
    state_cost([(track, field, 1)], workers=1, on_interrupt="stops it")
    shown = 0
    with ProgressBar(math.ceil(track.time_limit), "seconds at most") as bar:

        def reached(seconds: float) -> None:
            nonlocal shown
            bar.advance(int(seconds) - shown)
            shown = int(seconds)

        yield reached
