"""Options that `fairness`, `compare` and `tune` share."""

from typing import Annotated

import typer

FieldsOption = Annotated[
    list[str] | None,
    typer.Option(
        "--marbles",
        metavar="FIELD",
        help="A count (12, the default), a range (4-20) or teams (red=3,blue=2). Repeats.",
    ),
]
ByOption = Annotated[
    str,
    typer.Option(
        "--by",
        metavar="WHAT",
        help="Judge each slot, or, in far fewer races, each tenth, quarter or third of them.",
    ),
]
JudgeOption = Annotated[
    str | None,
    typer.Option(
        "--judge",
        metavar="win,podium,last,stopped",
        help="What must be fair. The default is win,podium,last, or with the Thunderball "
        "win,podium,stopped.",
    ),
]
