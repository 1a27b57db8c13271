"""`whirly edit`."""

from whirly.cli import output
from whirly.cli.options import TrackArgument
from whirly.track.catalog import DEFAULT_TRACK


def command(track: TrackArgument = DEFAULT_TRACK) -> None:
    """Shape a track, and see at once what each change does to its races."""
    from whirly.view.editor.screen import editor_screen
    from whirly.view.kit import show

    screen = editor_screen(track)
    opened = screen.document.path
    show(screen)
    if screen.document.path != opened:
        output.say(f"Saved as {screen.document.path}")
