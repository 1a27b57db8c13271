"""Options that races, draws and seasons share."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from whirly.errors import WhirlyError

if TYPE_CHECKING:
    from whirly.cli.progress import ProgressBar

Size = tuple[int, int]

_SHORTEST_SIDE, _LONGEST_SIDE = 160, 7680

MarblesOrNamesOption = Annotated[
    str | None,
    typer.Option(
        "--marbles", metavar="FIELD", help="A count of numbered marbles, or teams (red=3,blue=2)."
    ),
]
VideoOption = Annotated[
    Path | None, typer.Option("--video", metavar="F.mp4", help="Write it as a video.")
]
SizeOption = Annotated[
    str | None,
    typer.Option("--size", metavar="WIDTHxHEIGHT", help="Of the window, screenshot or video."),
]
HighlightsOption = Annotated[
    bool, typer.Option("--highlights", help="Cut a race's video to a clip of at most 30 s.")
]
StreamOption = Annotated[
    bool, typer.Option("--stream", help="Show races with no buttons, for streaming.")
]


def parse_size(size: str | None, *, drawn: bool) -> Size | None:
    if size is None:
        return None
    if not drawn:
        raise WhirlyError("--size needs something to draw, such as the window or --video")
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})\s*", size)
    if not match:
        raise WhirlyError(f"--size takes a width and a height, such as 1280x720, not {size!r}")
    width, height = map(int, match.groups())
    if not _SHORTEST_SIDE <= min(width, height) <= max(width, height) <= _LONGEST_SIDE:
        raise WhirlyError(
            f"--size takes sides from {_SHORTEST_SIDE} to {_LONGEST_SIDE} pixels, not {size}"
        )
    return width, height


def check_stream(stream: bool, *, window: bool) -> None:
    if stream and not window:
        raise WhirlyError("--stream is a view of the window, which the other options leave closed")


def check_filmable(video: Path | None, size: Size | None, *, highlights: bool = False) -> None:
    if highlights and not video:
        raise WhirlyError("--highlights cuts a video; add --video F.mp4")
    if video:
        from whirly.view.race.video.export import check_video

        check_video(video, size)


def frames_bar(frames: int) -> "ProgressBar":
    from whirly.cli.progress import ProgressBar

    return ProgressBar(frames, "frames")
