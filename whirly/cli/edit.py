"""`whirly edit`."""

from pathlib import Path
from typing import Annotated

import typer

from whirly.cli import output
from whirly.formats.atomic import check_writable
from whirly.track.catalog import DEFAULT_TRACK

TrackArgument = Annotated[
    str | None,
    typer.Argument(
        metavar="[TRACK]",
        help=f"A track file, or the name of a shipped track. The default is {DEFAULT_TRACK}.",
    ),
]
NewOption = Annotated[
    bool, typer.Option("--new", help="Start from a bare bowl, to be saved as TRACK if given.")
]


def command(track: TrackArgument = None, new: NewOption = False) -> None:
    """Shape a track, and see at once what each change does to its races."""
    from whirly.view.editor.screen import editor_screen, new_track_screen
    from whirly.view.kit import show

    if new:
        screen = new_track_screen(None if track is None else _destination(track))
    else:
        screen = editor_screen(DEFAULT_TRACK if track is None else track)
    document = screen.document
    opened = document.path, document.is_new
    show(screen)
    if (document.path, document.is_new) != opened:
        output.say(f"Saved as {document.path}")


def _destination(typed: str) -> Path:
    path = Path(typed)
    if path.name and not path.suffix:
        path = path.with_suffix(".yaml")
    check_writable(path)
    return path
