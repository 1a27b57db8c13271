"""The options by which an audience joins, and the host's view of its entries in a terminal."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from whirly.cli import output
from whirly.errors import WhirlyError

if TYPE_CHECKING:
    from whirly.audience.doors import Doors, Ways

PhonesOption = Annotated[
    bool, typer.Option("--phones", help="Serve a page on the local network, to join by phone.")
]
HostOption = Annotated[
    str | None,
    typer.Option("--host", metavar="ADDRESS", help="The private address to serve phones on."),
]
PortOption = Annotated[
    int | None,
    typer.Option("--port", metavar="N", min=0, max=65535, help="For phones. 0 takes a free one."),
]
JoinFileOption = Annotated[
    Path | None,
    typer.Option("--join-file", metavar="F", help="Enter each name that is added to this file."),
]
ChatOption = Annotated[
    str | None,
    typer.Option(
        "--chat",
        metavar="CHANNEL",
        help="twitch:CHANNEL, or irc[s]://HOST:PORT/CHANNEL. !join enters the sender.",
    ),
]
ApproveOption = Annotated[
    bool, typer.Option("--approve", help="Each entry waits until the host lets it in.")
]
WaitOption = Annotated[
    float | None,
    typer.Option(
        "--wait", metavar="SECONDS", help="How long entries are taken. The default is 30."
    ),
]

_LONGEST_WAIT = 24 * 3600


def read_join_options(
    phones: bool,
    host: str | None,
    port: int | None,
    file: Path | None = None,
    chat: str | None = None,
    approve: bool = False,
) -> "Ways":
    from whirly.audience.chat import parse_channel
    from whirly.audience.doors import Ways

    if not phones and (host is not None or port is not None):
        raise WhirlyError("--host and --port say where to serve phones; add --phones")
    return Ways(phones, host, port, file, None if chat is None else parse_channel(chat), approve)


def settle_wait(wait: float | None, *, is_watched: bool) -> float:
    """Nothing waits by default unless somebody is watching, or could join meanwhile."""
    from whirly.audience.doors import USUAL_WAIT

    if wait is not None and not 0 <= wait <= _LONGEST_WAIT:
        raise WhirlyError(f"--wait takes from 0 to {_LONGEST_WAIT:,} seconds, not {wait:g}")
    return USUAL_WAIT * is_watched if wait is None else wait


def announce(doors: "Doors") -> None:
    if doors.phones:
        output.note(f"Join at {doors.phones.url}")
