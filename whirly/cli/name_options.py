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
        "--names",
        metavar="FILE",
        help="A list as text, CSV, xlsx or ods. Otter*3 is three marbles.",
    ),
]
ColumnOption = Annotated[
    str | None,
    typer.Option(
        "--column", metavar="NAME", help="The heading or number of the list's column of names."
    ),
]
TicketsOption = Annotated[
    str | None,
    typer.Option("--tickets", metavar="COLUMN|none", help="The column that holds tickets, if any."),
]
RepeatsOption = Annotated[
    str | None,
    typer.Option(
        "--repeats",
        metavar="tickets|once|apart",
        help="Rows with one name are that many tickets, one person, or different people.",
    ),
]
WhereOption = Annotated[
    list[str] | None,
    typer.Option(
        "--where", metavar="COLUMN=VALUE...", help="Enter only these rows. != leaves rows out."
    ),
]
EncodingOption = Annotated[
    str | None,
    typer.Option(
        "--encoding", metavar="NAME", help="Of a list that is not Unicode, such as cp1252 or gbk."
    ),
]


def read_name_options(
    names: Path | None,
    column: str | None = None,
    tickets: str | None = None,
    repeats: str | None = None,
    where: list[str] | None = None,
    encoding: str | None = None,
    *,
    marbles: str | None = None,
    most: int | None = None,
) -> "NameList | None":
    """The list, if one was named, with its notes printed. `most` tickets default to a race's."""
    if names is None:
        given = {"column": column, "tickets": tickets, "repeats": repeats, "where": where}
        for flag, value in (*given.items(), ("encoding", encoding)):
            if value:
                raise WhirlyError(f"--{flag} says how to read a list; add --names FILE")
        return None
    if marbles is not None:
        raise WhirlyError("--names and --marbles both set the field; give only one")
    from whirly.formats.names.entries import Answers
    from whirly.formats.names.read import MOST_NAMES, read_list

    answers = Answers(column, tickets, repeats, tuple(where or ()))
    read = read_list(names, answers, encoding=encoding, most=most or MOST_NAMES)
    for note in read.notes:
        output.warn(note)
    return read
