"""`--volume`, which sets the volumes for one run of a command."""

from typing import Annotated

import typer

from whirly.errors import WhirlyError
from whirly.words import listed


def _use_volumes(text: str | None) -> str | None:
    if text is None:
        return None
    from whirly.view.sound import volumes

    levels = {}
    for part in text.split(","):
        kind, _, level = (word.strip() for word in part.casefold().partition("="))
        if kind not in volumes.KINDS:
            kinds = listed(volumes.KINDS, "or")
            raise WhirlyError(f"--volume sets {kinds}, as in music=0,crowd=50, not {part!r}")
        level = level.removesuffix("%")
        if not (level.isdecimal() and len(level) <= 3 and int(level) <= volumes.FULL):
            raise WhirlyError(f"a volume is a whole number from 0 to {volumes.FULL}, not {part!r}")
        levels[kind] = int(level)
    volumes.use_for_this_run(levels)
    return text


VolumeOption = Annotated[
    str | None,
    typer.Option(
        "--volume",
        metavar="KIND=0..100,...",
        help="Of marbles, crowd, signals or music, in the window or a video.",
        callback=_use_volumes,
    ),
]
