"""``plugin list``, ``plugin new`` and ``plugin check``."""

import sys
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from playmat import CheckError, PlaymatError, plugins, variant_names
from playmat.extensions import Plugin, find_game, install_command, note_problem
from playmat.variants import resolve, stacked
from playmat_cli import flags
from playmat_cli.output import command_line, counted, echo, echo_wrapped, emit, emit_error, warn
from playmat_cli.scaffold import game_name, write_plugin

if TYPE_CHECKING:
    from playmat.testing import Report

plugin = typer.Typer(help="List plugins, start a new game, or check one.", no_args_is_help=True)


@plugin.command("list")
def list_plugins(as_json: flags.Json = False) -> None:
    """Show what each plugin adds, and why one failed."""
    for found in plugins():
        for game in found.games:
            try:
                resolve(find_game(game))
            except PlaymatError as error:
                note_problem(found, f"{game} cannot be played: {error}")
        if as_json:
            emit(asdict(found))
        else:
            _show_plugin(found)


def _show_plugin(found: Plugin) -> None:
    echo(f"{found.name} (package {found.package})")
    rows = [("games", found.games), ("bots", found.bots), ("variants", found.variants)]
    rows += [("rules", found.rules), ("observers", ["yes"] * found.observers)]
    rows += [("problem", [problem]) for problem in found.problems]
    for label, items in rows:
        if items:
            echo_wrapped(", ".join(items), f"  {label:<11}", " " * 13, max_width=sys.maxsize)


@plugin.command()
def new(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The game, such as ferry.")],
    as_json: flags.Json = False,
) -> None:
    """Write ./playmat-NAME, a small working game to make your own."""
    name = game_name(name)
    folder = write_plugin(name)
    if as_json:
        emit({"game": name, "folder": str(folder)})
        return
    echo(f"Wrote {folder}, a small working game. Install it, play it and check it:\n")
    echo(f"  {install_command(f'./{folder}', editable=True)}")
    echo(f"  {command_line('play', name)}")
    echo(f"  {command_line('plugin', 'check', name)}")
    echo("\nThen make it your own, starting with its rules.py.")


@plugin.command()
def check(
    game: flags.GameName,
    players: Annotated[
        int | None,
        typer.Option("--players", "-p", metavar="N", help="By default, every count allowed."),
    ] = None,
    variants: flags.Variants = None,
    settings: flags.Settings = None,
    games: Annotated[
        int, typer.Option("--games", "-n", metavar="N", help="Games at each player count.")
    ] = 10,
    seed: Annotated[int, typer.Option("--seed", metavar="N", help="The first game's seed.")] = 0,
    as_json: flags.Json = False,
) -> None:
    """Play a game many times, and look for faults and leaks in its code.

    A fault gives exit status 1, and a script that leads to it. Rules that only a variant switches
    on are checked only with that --variant.
    """
    from playmat.testing import HASH_SEED_SKIPPED, run_checks  # Only this command needs it.

    spec = find_game(game)
    overrides = flags.overrides(settings)
    reports = run_checks(stacked(spec, variants, None, overrides), players, games, seed)
    failures = [report.failure for report in reports if report.failure]
    for report in reports:
        if as_json:
            failure = report.failure and report.failure._asdict()
            emit({"game": spec.name, "ok": not failure, **vars(report), "failure": failure})
        else:
            echo(_summary(report))
    if failures:
        if as_json:
            emit_error(CheckError.code, f"{spec.name} fails the check of {failures[0].check}")
        else:
            echo(f"\n{spec.name} fails the check of {min(failures, key=lambda f: len(f.script))}")
            if any(failure.script for failure in failures):
                warn("To play a script: playmat play --script FILE")
        raise typer.Exit(1)
    if not all(report.hash_seed_tried for report in reports):
        warn(f"warning: {HASH_SEED_SKIPPED}")
    if not as_json:
        echo(f"\n{spec.name} passes every check.")
        if not variants and (others := [n for n in variant_names(spec) if n != "standard"]):
            note = f"Its variants are checked only with --variant: {', '.join(others)}."
            echo_wrapped(note, max_width=sys.maxsize)


def _summary(report: "Report") -> str:
    players = counted(report.players, "player")
    if report.failure:
        return f"{players:<10} FAILED: {report.failure.check}"
    games = counted(report.games, "game")
    return f"{players:<10} ok: {games}, {report.moves:,} moves, {report.probed:,} positions probed"
