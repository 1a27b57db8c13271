"""`whirly export`: a track as something to build."""

from pathlib import Path
from typing import Annotated

import typer

from whirly.cli import options, output
from whirly.cli.destinations import check_destinations
from whirly.errors import WhirlyError
from whirly.lab.exporting.api import check_export, export_track, stage_sizes
from whirly.track.catalog import find_track
from whirly.track.load import load_track, parse_overrides

OutOption = Annotated[
    list[Path] | None,
    typer.Option("--out", metavar="F.stl|F.svg", help="A model to print, or a template. Repeats."),
]


def command(
    source: options.TrackArgument, outs: OutOption = None, overrides: options.SetOption = None
) -> None:
    """Write a track as an STL to print, or as an SVG template at true scale."""
    path = find_track(source)
    track = load_track(path, overrides=parse_overrides(overrides))
    if not outs:
        raise WhirlyError(f"name a file: --out {path.stem}.stl to print, or --out {path.stem}.svg")
    for out in outs:
        check_export(out)
    check_destinations(outs, inputs=[path])
    for out in outs:
        exported = export_track(track, out)
        output.note(f"Wrote {exported.path}")
        for note in exported.notes:
            output.note(note)
    for line in stage_sizes(track):
        output.say(line)
