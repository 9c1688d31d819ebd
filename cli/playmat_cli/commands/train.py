"""``train``."""

import time
from datetime import timedelta
from typing import TYPE_CHECKING, Annotated

import typer

from playmat.lab import Comparison, RunSpec, check_games
from playmat.workers import Workers, open_workers
from playmat_cli import flags
from playmat_cli.output import counted, echo, echo_wrapped, emit, show_table, warn
from playmat_cli.reports.progress import progress_bar
from playmat_cli.reports.single_games import exit_if_failed
from playmat_cli.reports.wording import mean, percent, rules_label

if TYPE_CHECKING:
    from playmat.learning import Trainer

_PROGRESS_LINES = 20

Decisions = Annotated[
    int | None,
    typer.Option(
        "--decisions", metavar="N", help="How many to learn from. By default, a few minutes' worth."
    ),
]
Games = Annotated[
    int | None,
    typer.Option(
        "--games", "-n", metavar="N", help="Fresh deals to measure the bot on at the end."
    ),
]
Out = Annotated[
    str | None,
    typer.Option("--out", metavar="FILE", help="Keep the bot here, to be seated as trained:FILE."),
]
FromNothing = Annotated[
    bool, typer.Option("--from-nothing", help="Do not start from the game's expert.")
]
Force = Annotated[
    bool, typer.Option("--force", help="Start again, and replace the bot that is there.")
]


def train(
    game: flags.GameName,
    players: flags.Players = None,
    variant: flags.Variants = None,
    settings: flags.Settings = None,
    decisions: Decisions = None,
    games: Games = None,
    out: Out = None,
    from_nothing: FromNothing = False,
    force: Force = False,
    seed: flags.Seed = None,
    jobs: flags.Jobs = None,
    cluster: flags.Cluster = None,
    as_json: flags.Json = False,
) -> None:
    """Teach a bot these rules by self-play. Run it again to teach it more."""
    from playmat.learning import Trainer  # NumPy would slow down --help.

    overrides = flags.overrides(settings)
    run_spec = RunSpec.of(game, players, None, variant, overrides=overrides, seed=seed)
    games = None if games is None else check_games(games)
    trainer = Trainer(run_spec, out or "", decisions, from_nothing=from_nothing, force=force)
    start = trainer.start
    with open_workers(jobs, cluster) as workers:
        origin = "starting from expert" if trainer.from_expert else "starting from nothing"
        origin = f"going on after {start.decisions:,}" if start.decisions else origin
        warn(f"{rules_label(run_spec)}, {counted(trainer.setup.players, 'player')}")
        effort = counted(trainer.decisions, "decision")
        warn(f"Training for {effort}, {origin}, seed {run_spec.seed}.")
        try:
            _learn(trainer, workers)
            trainer.save()
            games = games or trainer.usual_games()
            with progress_bar(games, "deals") as advance:
                comparison = trainer.measure(games, workers, advance)
        except BaseException:
            if trainer.done:
                trainer.save()
                warn(f"Kept {trainer.saved.decisions:,} decisions' learning in {trainer.path}.")
                warn(
                    "To go on, run the same command again"
                    + (", without --force." if force else ".")
                )
            raise
    trainer.save()
    seat = "trained" if out is None else f"trained:{out}"
    if as_json:
        for arm in comparison.to_json():
            emit(arm)
        facts = {
            "decisions": trainer.saved.decisions,
            "from": "expert" if trainer.from_expert else None,
            "habits": list(map(str, trainer.saved.habits)),
            "kept": trainer.saved.habits == trainer.newest.habits,
        }
        emit({"seat": seat, "file": str(trainer.path), **facts})
    else:
        _show(trainer, comparison, seat)
    exit_if_failed([arm.simulation for arm in comparison.arms], as_json=as_json)


def _learn(trainer: "Trainer", workers: Workers) -> None:
    """With a line now and then. Only a team's results say how the learning goes."""
    began, shown, results = time.monotonic(), 0, []
    for records in trainer.learn(workers):
        results += [record.result for record in records if record.result]
        share = min(1, trainer.done / trainer.decisions)
        if int(share * _PROGRESS_LINES) > shown:
            left = timedelta(seconds=round((time.monotonic() - began) * (1 / share - 1)))
            line = f"{share:5.0%}  {left} left  {counted(len(results), 'game')}"
            if trainer.setup.cooperative and results:
                line += (
                    f", {sum(bool(result.winners) for result in results) / len(results):.0%} won"
                )
                if scores := [result.scores[0] for result in results if result.scores]:
                    line += f", mean score {sum(scores) / len(scores):.1f}"
            warn(line)
            shown, results = int(share * _PROGRESS_LINES), []


def _show(trainer: "Trainer", comparison: Comparison, seat: str) -> None:
    first, *_, last = comparison.arms
    deals = counted(first.simulation.games + first.simulation.failed, "fresh deal")
    table = "in every seat" if trainer.setup.cooperative else f"against {first.label}"
    echo_wrapped(f"Each bot {table}, on the same {deals}, with 95% intervals:")
    runs = [(arm.label, arm.simulation) for arm in comparison.arms]
    order = "lower" if trainer.setup.lower_is_better else "higher"
    show_table(
        ["Bot", "Win rate", f"Mean score ({order} is better)"],
        [(label, percent(run.win_rate), mean(run.mean_score)) for label, run in runs],
    )
    echo()
    if last.difference is not None:
        echo(f"{last.label} against {first.label}")
        for sentence in last.difference.verdict.splitlines():
            echo_wrapped(sentence, "  ", "    ")
        echo()
    if trainer.from_expert:
        _show_habits(trainer, seat)
    echo(f"Saved in {trainer.path}")
    echo(f"Under these rules, seat it with --seats {seat}")


def _show_habits(trainer: "Trainer", seat: str) -> None:
    habits = trainer.saved.habits
    if habits != trainer.newest.habits:
        echo_wrapped("The new bot did worse, so it is not used. Training again goes on from it.")
    echo(f"The seat {seat} plays as expert does{', but for these habits:' if habits else '.'}")
    for habit in habits:
        echo_wrapped(str(habit), "  ", "    ")
    echo()
