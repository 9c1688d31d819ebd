"""The flags that ``simulate`` and ``compare`` share."""

from typing import Annotated

import typer

from playmat_cli.flags import complete_seat

Bots = Annotated[
    list[str] | None,
    typer.Option(
        "--seats",
        metavar="A,B",
        help="Who plays: a bot or exec:COMMAND. The last fills the remaining seats.",
        autocompletion=complete_seat,
    ),
]
Jobs = Annotated[
    int | None,
    typer.Option("--jobs", "-j", metavar="N", help="Processes to use. By default, one a core."),
]
Cluster = Annotated[
    str | None,
    typer.Option("--cluster", metavar="ADDRESS", help="Play on this Dask scheduler instead."),
]
