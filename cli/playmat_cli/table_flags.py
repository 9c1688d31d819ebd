"""The groups of flags with which ``play``, ``resume``, ``serve`` and ``join`` set up a table."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated

import typer

from playmat import RecordedGame
from playmat.inputs import same_file, user_path
from playmat.logs import fresh_log_path
from playmat.scripts import Script, parse_step, read_script
from playmat.session import MOVE_TIMEOUT
from playmat_cli import flags

Names = Annotated[list[str] | None, typer.Option(metavar="A,B", help="Names for the seats.")]
NoInput = Annotated[bool, typer.Option("--no-input", help="Stop when a human is to move.")]


@dataclass(repr=False, eq=False)
class MoveFlags:
    """Where the moves come from."""

    script: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Moves for the human seats; - is standard input."),
    ] = None
    moves: Annotated[
        list[str] | None, typer.Option("--move", metavar="TEXT", help="One such move. Repeats.")
    ] = None
    move_timeout: flags.MoveTimeout = MOVE_TIMEOUT
    as_json: flags.Json = False

    @cached_property
    def plan(self) -> Script:
        """The script, with what the other flags add to it."""
        plan = Script() if self.script is None else read_script(flags.source(self.script))
        for number, text in enumerate(self.moves or (), 1):
            plan.steps.append(parse_step(text, f"--move {number}"))
        return plan


@dataclass(repr=False, eq=False)
class TableFlags(MoveFlags):
    """Who sits at the table, and where its game is saved."""

    seats: Annotated[
        list[str] | None,
        typer.Option(
            metavar="A,B",
            help="Who plays: human, a bot, FILE.py:CLASS or exec:COMMAND. The last fills the rest.",
            autocompletion=flags.complete_seat,
        ),
    ] = None
    names: Names = None
    log_name: Annotated[
        str | None,
        typer.Option("--log", metavar="FILE", help="Save here, not in your data folder."),
    ] = None
    no_log: Annotated[bool, typer.Option("--no-log", help="Save nothing.")] = False
    force: flags.Force = False

    def __post_init__(self) -> None:
        self.log = None if self.log_name is None else user_path(self.log_name)

    @cached_property
    def plan(self) -> Script:
        plan, names = super().plan, ",".join(self.names) if self.names else None
        script = None if self.script in (None, "-") else user_path(self.script or "")
        if script and self.log and same_file(self.log, script):
            raise flags.UsageError("the log would replace the script; give --log another name")
        plan.override(seats=",".join(self.seats or ()) or None, names=names)
        return plan

    def log_path(self, game: RecordedGame) -> Path | None:
        if self.no_log and self.log is not None:
            raise flags.UsageError("give --log or --no-log, not both")
        return None if self.no_log else self.log or fresh_log_path(game.spec.name)


@dataclass(repr=False, eq=False)
class DealFlags(flags.RuleFlags):
    """How a new game begins."""

    seed: flags.Seed = None
    position: flags.Position = None

    def new_plan(self, game: str | None, table: TableFlags) -> Script:
        """The script of a new game, in which the flags replace its own settings."""
        if self.position == table.script == "-":
            raise flags.UsageError("only one of --position and --script can be standard input")
        plan = table.plan
        plan.override(game=game, players=self.players, seed=self.seed, variants=self.variants)
        plan.overrides += self.overrides
        if self.position is not None:
            from playmat.positions import read_position  # Few games start from one.

            place = "standard input" if self.position == "-" else self.position
            plan.start_from(read_position(flags.source(self.position)), place)
        elif plan.position is not None:
            plan.start_from(plan.position, plan.places["position"])
        return plan
