"""The flags that ``simulate``, ``compare``, ``tune`` and ``tournament`` share."""

from dataclasses import dataclass
from typing import Annotated

import typer

from playmat.lab import RunSpec
from playmat.positions import read_position
from playmat.session import MOVE_TIMEOUT
from playmat_cli import flags

Bots = Annotated[
    list[str] | None,
    typer.Option(
        metavar="A,B",
        help="Who plays: a bot, FILE.py:CLASS or exec:COMMAND. The last fills the rest.",
        autocompletion=flags.complete_seat,
    ),
]
Deals = Annotated[
    int | None,
    typer.Option("--games", "-n", metavar="N", help="Deals. By default, about a minute's worth."),
]
Precision = Annotated[
    str | None,
    typer.Option(
        metavar="1%", help="Play until each win rate is known to within this, or until --games."
    ),
]


@dataclass
class LabFlags(flags.RuleFlags):
    seed: flags.Seed = None
    jobs: flags.Jobs = None
    cluster: flags.Cluster = None
    move_timeout: flags.MoveTimeout = MOVE_TIMEOUT
    as_json: flags.Json = False

    def run_spec(
        self, game: str | None, seats: list[str] | None = None, position: str | None = None
    ) -> RunSpec:
        return RunSpec.of(
            game,
            self.players,
            ",".join(seats or ()),
            self.variants,
            overrides=self.overrides,
            seed=self.seed,
            move_timeout=self.move_timeout,
            position=None if position is None else read_position(flags.source(position)),
            position_file=position or "",
        )
