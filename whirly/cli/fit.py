"""`whirly fit`: make a track match a real bowl."""

from pathlib import Path
from typing import Annotated

import typer

from whirly.cli import options, output, repeat
from whirly.cli.destinations import check_destinations
from whirly.cli.studies import present
from whirly.errors import WhirlyError
from whirly.formats.atomic import write_file
from whirly.formats.text import read_text_file
from whirly.formats.yaml.scalars import read_number
from whirly.lab.fitting.findings import SLOPE
from whirly.lab.fitting.plan import make_plan
from whirly.lab.fitting.run import run_fit
from whirly.track.catalog import find_track
from whirly.track.load import parse_overrides, track_from_text
from whirly.track.rewrite import rewritten

PathsArgument = Annotated[
    list[Path] | None,
    typer.Argument(metavar="[F.csv]...", help="A lone marble's paths, with columns t, x and y."),
]
UnitOption = Annotated[
    str | None,
    typer.Option(
        "--unit", metavar="m|cm|mm", help="Of x and y. The default suits the bowl's size."
    ),
]
SlopeOption = Annotated[
    str | None,
    typer.Option("--slope", metavar="RISE/RUN", help="With no path: by ruler, as 0.2 or 27/137."),
]
TimeOption = Annotated[
    list[str] | None,
    typer.Option("--time", metavar="SECONDS", help="With no path: from launch to drop. Repeats."),
]
LapsOption = Annotated[
    list[str] | None,
    typer.Option("--laps", metavar="N", help="With no path: the laps in that time. Repeats."),
]
OutOption = Annotated[
    Path | None,
    typer.Option("--out", metavar="F.yaml", help="Write the fitted track, with its comments."),
]


def command(
    source: options.TrackArgument,
    paths: PathsArgument = None,
    unit: UnitOption = None,
    slope: SlopeOption = None,
    time: TimeOption = None,
    laps: LapsOption = None,
    overrides: options.SetOption = None,
    out: OutOption = None,
    as_json: options.JsonOption = False,
    report: options.ReportOption = None,
) -> None:
    """Find a real bowl's slope, resistance, launch speed and tilt from a marble's path."""
    file, settings, paths = find_track(source), parse_overrides(overrides), paths or []
    if file.suffix.lower() in (".csv", ".tsv"):
        raise WhirlyError(f"name the track before its paths, as in: whirly fit classic {source}")
    original = read_text_file(file)
    track = track_from_text(original.text, str(file), settings)
    check_destinations([out, report], inputs=[file, *paths])
    steepness = None if slope is None else _slope(slope)
    times = [_number("--time", text) for text in time or ()]
    turns = [_number("--laps", text) for text in laps or ()]
    result = run_fit(make_plan(track, paths, unit=unit, slope=steepness, time=times, laps=turns))

    ruled = [] if slope is None else [SLOPE, "surface.profile"]
    flags = {
        "--unit": [unit],
        "--slope": [slope],
        "--time": time,
        "--laps": laps,
        "--set": overrides,
    }
    words = [w for flag, given in flags.items() for v in given or () if v for w in (flag, v)]
    files = [repeat.track_word(str(name)) for name in (source, *paths)]

    try:
        again = repeat.command_line(["whirly", "fit", *files, *words])
        present(result, as_json=as_json, report=report, command=again)
    finally:  # a closed pipe must not cost the track
        if out:
            text = rewritten(original.text, result.track, [*settings, *ruled, *result.values])
            output.note(f"Wrote {write_file(out, original.encode(text))}")
    for warning in result.warnings:
        output.warn(warning)


def _slope(text: str) -> float:
    rise, slash, run = text.partition("/")
    length = _number("--slope", run) if slash else 1
    slope = _number("--slope", rise) / length if length else 0
    if not 0 < slope <= 3:
        raise WhirlyError(
            f"--slope is rise over run, above 0 and at most 3, not {text}; "
            "a cone of 11° that falls 27 mm in 137 is 0.2, or 27/137"
        )
    return float(f"{slope:.4g}")


def _number(flag: str, text: str) -> float:
    try:
        return read_number(text)
    except ValueError as error:
        raise WhirlyError(f"{flag} {error}") from None
