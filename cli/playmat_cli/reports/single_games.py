"""A run's best, worst and failed games, and the commands that play them again."""

from collections.abc import Sequence

import typer

from playmat import SeatError
from playmat.inputs import join_list
from playmat.lab import RULE_FAILED, Example, Organizer, RunSpec, Simulation
from playmat.session import MOVE_TIMEOUT
from playmat_cli.output import command_line, counted, emit_error, warn, with_flags

_FAILURES_SHOWN = 3


def play_command(example: Example, run_spec: RunSpec) -> str:
    """The command that plays one game of a run again, move for move."""
    words = ["play", run_spec.spec.name, "--players", len(example.seats), "--seed", example.seed]
    words += ["--seats", join_list(named_seats(example.seats)), *rule_flags(run_spec)]
    if run_spec.position_file:
        words += ["--position", run_spec.position_file]
    if run_spec.move_timeout != MOVE_TIMEOUT:
        words += ["--move-timeout", run_spec.move_timeout]
    return command_line(*words)


def rule_flags(run_spec: RunSpec) -> list[object]:
    variants = (("--variant", variant) for variant in run_spec.variants)
    settings = (("--set", override.text) for override in run_spec.overrides)
    return [word for flag in (*variants, *settings) for word in flag]


def named_seats(seats: Sequence[str]) -> list[str]:
    """The shortest list for ``--seats``, whose last entry fills the remaining seats."""
    named = list(seats)
    while named[-2:-1] == named[-1:]:
        named.pop()
    return named


def warn_of_gaps(
    runs: Sequence[tuple[Simulation, RunSpec]], planned: int, precise: bool | None = None
) -> None:
    """Warn of games that failed or were not played. ``precise`` is None without --precision."""
    failed = sum(run.failed for run, _ in runs)
    played = failed + sum(run.games for run, _ in runs)
    if precise is False:
        warn(f"\nStopped after {counted(played, 'game')}, before the precision was reached.")
    elif precise is None and played < planned:
        warn(f"\nStopped after {played:,} of {counted(planned, 'game')}.")
    if failed:
        warn(f"\nerror: {counted(failed, 'game')} failed. A failed game is no win and no loss.")
    failures = [(failure, run_spec) for run, run_spec in runs for failure in run.failures]
    for failure, run_spec in failures[:_FAILURES_SHOWN]:
        warn_of_failure("Game", failure, run_spec)


def warn_of_failure(noun: str, failure: Example, run_spec: RunSpec) -> None:
    warn(f"{noun} {failure.number}: {with_flags(failure.fault)}")
    warn(f"  {play_command(failure, run_spec)}")


def exit_if_failed(runs: Sequence[Simulation | Organizer], *, as_json: bool) -> None:
    if failed := sum(sum(run.failure_codes.values()) for run in runs):
        if as_json:
            by_rules = any(RULE_FAILED in run.failure_codes for run in runs)
            code = RULE_FAILED if by_rules else SeatError.code
            emit_error(code, f"{counted(failed, 'game')} failed")
        raise typer.Exit(1)


def with_commands(
    data: dict[str, object], simulation: Simulation, run_spec: RunSpec
) -> dict[str, object]:
    """A simulation's JSON, where the best, worst and failed games have their commands."""

    def with_command(example: Example | None) -> object:
        return example and example.to_json() | {"command": play_command(example, run_spec)}

    return data | {
        "best": with_command(simulation.best),
        "worst": with_command(simulation.worst),
        "failures": [with_command(failure) for failure in simulation.failures],
    }
