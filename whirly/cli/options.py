"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from whirly.track.catalog import DEFAULT_TRACK as DEFAULT_TRACK

DEFAULT_MARBLES = "12"

TrackArgument = Annotated[
    str, typer.Argument(metavar="TRACK", help="A track file, or the name of a shipped track.")
]
ThunderballOption = Annotated[
    bool, typer.Option("--thunderball", help="Load the Thunderball with the marbles.")
]
LoadOption = Annotated[
    str,
    typer.Option("--load", metavar="shuffled|listed", help="The order of the launcher's slots."),
]
SetOption = Annotated[
    list[str] | None,
    typer.Option(
        "--set", metavar="KEY=VALUE", help="Change a track key, as in hole.radius=14. Repeats."
    ),
]
SeedOption = Annotated[
    int | None,
    typer.Option("--seed", metavar="N", help="Up to 15 digits. Without it, one is drawn."),
]
JsonOption = Annotated[
    bool, typer.Option("--json", help="Print one JSON document, and open no window.")
]
HeadlessOption = Annotated[
    bool, typer.Option("--headless", help="Print the result, and open no window.")
]
PlayersOption = Annotated[
    str | None,
    typer.Option(
        "--players",
        metavar="SEATS",
        help="People and bots, as in Otter,bot:expert. Levels: random, casual, expert.",
    ),
]
RulesOption = Annotated[
    Path | None, typer.Option("--rules", metavar="F.yaml", help="Play with this rule file.")
]
WorkersOption = Annotated[
    int | None,
    typer.Option("--workers", metavar="N", help="Processes to use. The default is one per core."),
]
SchedulerOption = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster."),
]
ReportOption = Annotated[
    Path | None, typer.Option("--report", metavar="F.html", help="Write a report as one page.")
]
CsvOption = Annotated[
    Path | None, typer.Option("--csv", metavar="F.csv", help="Write every result as a table.")
]
