"""`--cast`, and the field that it makes with `--names` and `--marbles`."""

from typing import TYPE_CHECKING, Annotated

import typer

from whirly.errors import WhirlyError

if TYPE_CHECKING:
    from whirly.formats.names.entries import NameList
    from whirly.racing.field import Field

CastOption = Annotated[
    str | None,
    typer.Option(
        "--cast",
        metavar="NAME",
        help="Marbles with names: toybox (the default), swirls, cats-eyes, gems or planets.",
    ),
]


def entered_field(
    names: "NameList | None",
    marbles: str | None,
    cast: str | None,
    *,
    thunderball: bool = False,
    load: str = "shuffled",
) -> "Field":
    from whirly.racing.casts import CAST_SIZE, DEFAULT_CAST, cast_field
    from whirly.racing.field import make_field

    entered = names.entries if names else marbles
    if entered is None:
        chosen = DEFAULT_CAST if cast is None else cast
        return cast_field(chosen, CAST_SIZE, thunderball=thunderball, load=load)
    field = make_field(entered, thunderball=thunderball, load=load)
    if cast is None:
        return field
    if names:
        raise WhirlyError("--names and --cast both name the marbles; give only one")
    if "=" in entered:
        raise WhirlyError("a cast has no teams; with --cast, --marbles takes a count, such as 6")
    return cast_field(cast, len(field.entrants), thunderball=thunderball, load=load)
