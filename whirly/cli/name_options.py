"""The options that name a list of entrants, shared by races, draws and seasons."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from whirly.cli import output
from whirly.errors import WhirlyError

if TYPE_CHECKING:
    from whirly.formats.names.entries import NameList

NamesOption = Annotated[
    Path | None,
    typer.Option(
        "--names", metavar="FILE", help="A list as text, CSV, xlsx or ods. Ann*3 is three marbles."
    ),
]
ColumnOption = Annotated[
    str | None,
    typer.Option(
        "--column", metavar="NAME", help="The heading or number of the list's column of names."
    ),
]
EncodingOption = Annotated[
    str | None,
    typer.Option(
        "--encoding", metavar="NAME", help="Of a list that is not Unicode, such as cp1250 or gbk."
    ),
]


def read_name_options(
    names: Path | None,
    column: str | None,
    encoding: str | None,
    *,
    marbles: str | None = None,
    most: int | None = None,
) -> "NameList | None":
    """The list, if one was named, with its doubts printed. `most` tickets default to a race's."""
    if names is None:
        for flag, value in (("--column", column), ("--encoding", encoding)):
            if value is not None:
                raise WhirlyError(f"{flag} says how to read a list; add --names FILE")
        return None
    if marbles is not None:
        raise WhirlyError("--names and --marbles both set the field; give only one")
    from whirly.formats.names.read import MOST_NAMES, read_list

    read = read_list(names, column=column, encoding=encoding, most=most or MOST_NAMES)
    for note in read.notes:
        output.warn(str(note))
    return read
