"""``stats``."""

from typing import Annotated

import typer

from playmat import saved_logs
from playmat.errors import quoted
from playmat.extensions import find_game
from playmat.logs import short_name
from playmat.stats import (
    FEWEST_GAMES,
    NearestLevel,
    PersonalRecord,
    nearest_level,
    personal_records,
)
from playmat_cli import flags
from playmat_cli.output import counted, echo, echo_items, emit, warn

_SECONDS_A_LEVEL_SEARCH = 5.0
_MOST_LEVEL_SEARCHES = 4


def stats(
    game: flags.AnyGame = None,
    who: Annotated[
        str | None,
        typer.Option("--as", metavar="NAME", help="Whose record. By default, the first human's."),
    ] = None,
    as_json: flags.Json = False,
) -> None:
    """Show your record in your saved games, and the bot level that it is nearest.

    Games are grouped by their rules and number of players, and count in the order in which they
    were finished. A copy of a log counts once. Games from a set position do not count, nor does
    a seat that a bot played for a while. Games in which an undo showed cards are counted apart.
    """
    spec = None if game is None else find_game(game)
    records = personal_records(saved_logs(), spec, who, warn)
    for number, record in enumerate(records):
        is_searched = number < _MOST_LEVEL_SEARCHES
        level = nearest_level(record, _SECONDS_A_LEVEL_SEARCH) if is_searched else None
        if as_json:
            emit(record.to_json() | {"level": level and level._asdict()})
            continue
        setup = record.setup
        echo("\n" * bool(number) + f"{setup.spec.title} for {setup.players}, {record.variant}")
        echo_items(_lines(record, level))
    if as_json:
        return
    if not records:
        person = "a human seat" if who is None else f"a human seat called {quoted(who)}"
        echo(f"No saved game{'' if spec is None else f' of {spec.title}'} has {person}.")
    elif len(records[0].games) < FEWEST_GAMES:
        echo(f"\nAfter {FEWEST_GAMES} games by the same rules, this also names your nearest level.")


def _lines(record: PersonalRecord, level: NearestLevel | None) -> list[str]:
    lines, games = [], len(record.games)
    if games:
        lines.append(f"Won {record.wins} of {games} ({record.wins / games:.0%}).")
    if games > 1:
        now = f"{abs(record.streak)} {'won' if record.streak > 0 else 'lost'}"
        lines.append(f"Streak: {now}. Most wins in a row: {record.longest_streak}.")
    if best := record.best:
        lines.append(f"Best score: {best.score}, in {short_name(best.log)}.")
    if level:
        lines.append(
            f"Nearest level: {level.name}, from {level.games} games of each in your place."
        )
        rates = (f"{who} {rate:.0%}" for who, rate in level.win_rates.items())
        lines.append(f"Wins: {', '.join(rates)}.")
    if level and level.mean_scores:
        scores = (f"{who} {score:.1f}" for who, score in level.mean_scores.items())
        lines.append(
            f"Mean {'score' if record.setup.cooperative else 'lead'}: {', '.join(scores)}."
        )
    if undone := record.with_undo:
        won = f"{sum(game.won for game in undone)} of {counted(len(undone), 'game')}"
        lines.append(f"Counted apart, since an undo showed cards: won {won}.")
    if record.unfinished:
        lines.append(f"Unfinished: {counted(record.unfinished, 'game')}.")
    return lines
