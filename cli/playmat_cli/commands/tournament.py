"""``tournament``."""

from typing import Annotated

import typer

from playmat.lab import Organizer, RunSpec
from playmat.session import MOVE_TIMEOUT
from playmat_cli import flags
from playmat_cli.commands.compare import Games
from playmat_cli.commands.simulate import CsvFile, PlotFile
from playmat_cli.output import echo, emit, warn
from playmat_cli.reports.files import Exports
from playmat_cli.reports.progress import run_job
from playmat_cli.reports.single_games import exit_if_failed
from playmat_cli.reports.spreadsheet import tournament_lines
from playmat_cli.reports.tournament import show_tournament, title, warn_of_faults

Bots = Annotated[
    list[str],
    typer.Option(
        "--bots",
        metavar="A,B,C",
        help="Who enters: bots, FILE.py:CLASS or exec:COMMAND. Repeats.",
        autocompletion=flags.complete_seat,
    ),
]


def tournament(
    game: flags.GameName,
    bots: Bots,
    games: Games = None,
    players: flags.Players = None,
    variant: flags.Variants = None,
    settings: flags.Settings = None,
    seed: flags.Seed = None,
    jobs: flags.Jobs = None,
    cluster: flags.Cluster = None,
    csv: CsvFile = None,
    plot: PlotFile = None,
    force: flags.Force = False,
    move_timeout: flags.MoveTimeout = MOVE_TIMEOUT,
    as_json: flags.Json = False,
) -> None:
    """Rank bots. Every grouping of them plays the same deals, with the seats rotated."""
    overrides = flags.overrides(settings)
    run_spec = RunSpec.of(
        game, players, None, variant, overrides=overrides, seed=seed, move_timeout=move_timeout
    )
    organizer = Organizer(run_spec, ",".join(bots), games)
    exports = Exports(csv, plot, force=force)
    try:
        run_job(organizer, "deals", run_spec, jobs, cluster)
    finally:  # However it stops, the deals that are complete are reported and saved.
        found = organizer.summary()
        if found.games:
            try:
                for line in found.to_json() if as_json else ():
                    emit(line)
                if not as_json:
                    show_tournament(found, run_spec)
            finally:
                heading, notify = title(found, run_spec), warn if as_json else echo
                exports.save(tournament_lines(found), heading, found, notify)
        if found.deals:
            warn_of_faults(found, run_spec, organizer.expected)
    exit_if_failed([organizer], as_json=as_json)
