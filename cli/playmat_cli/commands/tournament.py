"""``tournament``."""

from typing import Annotated

import typer

from playmat.lab import Organizer
from playmat_cli import flags
from playmat_cli.lab_flags import Deals, LabFlags
from playmat_cli.output import emit
from playmat_cli.reports.files import Exports
from playmat_cli.reports.progress import run_job
from playmat_cli.reports.single_games import exit_if_failed
from playmat_cli.reports.tournament import show_tournament, title, warn_of_faults

Entrants = Annotated[
    list[str],
    typer.Option(
        metavar="A,B,C",
        help="Who enters: bots, FILE.py:CLASS or exec:COMMAND. Repeats.",
        autocompletion=flags.complete_seat,
    ),
]


@flags.grouped
def tournament(
    lab: LabFlags, exports: Exports, game: flags.GameName, bots: Entrants, games: Deals = None
) -> None:
    """Rank bots. Every grouping of them plays the same deals, with the seats rotated."""
    run_spec, as_json = lab.run_spec(game), lab.as_json
    organizer = Organizer(run_spec, ",".join(bots), games)
    try:
        run_job(organizer, "deals", run_spec, lab.jobs, lab.cluster)
    finally:  # However it stops, the deals that are complete are reported and saved.
        found = organizer.summary()
        if found.games:
            try:
                for line in found.to_json() if as_json else ():
                    emit(line)
                if not as_json:
                    show_tournament(found, run_spec)
            finally:
                exports.save(found, title(found, run_spec), as_json=as_json)
        if found.deals:
            warn_of_faults(found, run_spec, organizer.expected)
    exit_if_failed([organizer], as_json=as_json)
