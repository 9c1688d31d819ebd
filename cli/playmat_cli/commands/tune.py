"""``tune``."""

from typing import Annotated

import typer

from playmat.lab import Tuner, Tuning, tuned_path
from playmat_cli import flags
from playmat_cli.lab_flags import Bots, LabFlags
from playmat_cli.output import command_line, counted, echo, emit, warn
from playmat_cli.reports.progress import run_job
from playmat_cli.reports.single_games import exit_if_failed, warn_of_gaps
from playmat_cli.reports.tuning import show_answer, show_search


@flags.grouped
def tune(
    lab: LabFlags,
    game: flags.GameName,
    target: Annotated[str, typer.Option(metavar="50%", help="The win rate that you want.")],
    vary: Annotated[
        list[str],
        typer.Option(
            metavar="KEY=A,B|A..B", help="Values to try for an option or parameter. Repeats."
        ),
    ],
    tolerance: Annotated[
        str | None,
        typer.Option(metavar="5%", help="How far from the target is near. At most 5% by default."),
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(
            "--games", "-n", metavar="N", help="Games in all. By default, two minutes' worth."
        ),
    ] = None,
    seats: Bots = None,
    save: Annotated[
        str | None, typer.Option(metavar="NAME|FILE", help="Write the answer as a variant.")
    ] = None,
    force: flags.Force = False,
) -> None:
    """Find the smallest change to the rules that gives a wanted win rate."""
    run_spec, as_json = lab.run_spec(game, seats), lab.as_json
    tuner = Tuner(run_spec, vary, "--vary", target, tolerance, games)
    if save is not None:
        tuned_path(run_spec, save, force=force)
    if tuner.refused:
        left_out = counted(len(tuner.refused), "combination")
        warn(f"Leaving out {left_out} that cannot be played. The first:\n{tuner.refused[0]}")
    try:
        tuning = run_job(tuner, "games", run_spec, lab.jobs, lab.cluster)
    finally:  # However it stops, the search so far is reported.
        candidates = tuner.candidates()
        if tuner.played and as_json:
            for candidate in candidates:
                emit(candidate.to_json())
        elif tuner.played:
            show_search(tuner, candidates, run_spec)
    _answer(tuning, tuner, save, force=force, as_json=as_json)
    runs = [
        (each.simulation, row.run_spec) for each, row in zip(candidates, tuner.rows, strict=True)
    ]
    runs.append((tuning.simulation, tuner.chosen.run_spec))
    warn_of_gaps(runs, planned=0)
    exit_if_failed([run for run, _ in runs], as_json=as_json)


def _answer(tuning: Tuning, tuner: Tuner, save: str | None, *, force: bool, as_json: bool) -> None:
    """The answer is given even if it cannot be saved."""
    if not as_json:
        show_answer(tuning, tuner.chosen.played())
    elif not tuning.near:
        warn("No candidate was found near the target.")
    saved = None
    try:
        saved = None if save is None else tuning.save(save, force=force)
    finally:
        if as_json:
            emit(tuning.to_json() | {"saved": saved and str(saved)})
    if saved and not as_json:
        run = tuning.simulation
        echo(f"Saved as {saved}. To play it:")
        echo("  " + command_line("play", run.spec.name, "-p", run.players, "--variant", save))
