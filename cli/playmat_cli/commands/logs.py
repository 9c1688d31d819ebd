"""``logs``."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from playmat import PlaymatError, RecordedGame, saved_logs
from playmat.bots import HUMAN
from playmat.display import outcome
from playmat.extensions import find_game, shell_line
from playmat.inputs import plain_name
from playmat.kernel import setup_of
from playmat.logs import history_of, load_log, replay_lines, short_name
from playmat.stats import rules_key, variant_words
from playmat.variants import folded
from playmat_cli import flags
from playmat_cli.output import echo, echo_items, emit

_DAY = ["%Y-%m-%d"]


@dataclass
class Filter:
    game: flags.AnyGame = None
    variants: Annotated[
        list[str] | None,
        typer.Option("--variant", metavar="NAME", help="Only games with this variant. Repeats."),
    ] = None
    names: Annotated[
        list[str] | None,
        typer.Option("--name", metavar="NAME", help="Only games with this player or bot. Repeats."),
    ] = None
    result: Annotated[
        Literal["won", "lost", "finished", "unfinished"] | None,
        typer.Option("--result", help="Won or lost by the first --name, or the first human."),
    ] = None
    since: Annotated[
        datetime | None,
        typer.Option(formats=_DAY, metavar="YYYY-MM-DD", help="Saved on this day or later."),
    ] = None
    until: Annotated[
        datetime | None,
        typer.Option(formats=_DAY, metavar="YYYY-MM-DD", help="Saved on this day or earlier."),
    ] = None

    def find(self) -> Iterator[tuple[dict[str, Any], list[str]]]:
        """Each log that fits, as JSON and as lines for people."""
        name = self.game and find_game(self.game).name
        words: dict[object, list[str]] = {}
        for path in saved_logs():
            saved = datetime.fromtimestamp(path.stat().st_mtime)
            if not (self.since or saved).date() <= saved.date() <= (self.until or saved).date():
                continue
            row: dict[str, Any] = {"log": str(path), "saved": f"{saved:%Y-%m-%d %H:%M}"}
            try:
                lines = load_log(path).lines
                if name not in (None, (lines[0].record or {}).get("game")):
                    continue
                game = replay_lines(lines)
            except PlaymatError as error:
                if not (self.variants or self.names or self.result):
                    yield row | {"problem": error.message}, [error.message]
                continue
            setup = setup_of(game)
            if (rules := (rules_key(setup), setup.variants)) not in words:
                words[rules] = variant_words(setup)
            if self._fits(game, words[rules]):
                yield _described(game, row | {"variant": " ".join(words[rules])})

    def _fits(self, game: RecordedGame, variants: list[str]) -> bool:
        seats = [_seat_called(game, name) for name in self.names or ()]
        wanted = {folded(Path(name).name.removesuffix(".yaml")) for name in self.variants or ()}
        if None in seats or not wanted <= set(map(folded, variants)):
            return False
        standing = {None, "unfinished" if game.result is None else "finished"}
        seat = seats[0] if seats else _seat_called(game, HUMAN)
        if game.result and game.result.decided and (seat or setup_of(game).cooperative):
            standing.add("won" if (seat or 1) in game.result.winners else "lost")
        return self.result in standing


@flags.grouped
def logs(
    wanted: Filter,
    limit: Annotated[
        int, typer.Option("--limit", min=1, metavar="N", help="The most games to list.")
    ] = 10,
    as_json: flags.Json = False,
) -> None:
    """List your saved games, newest first."""
    found = list(islice(wanted.find(), limit + (not as_json)))
    for row, lines in found[:limit]:
        if as_json:
            emit(row)
            continue
        echo(f"{row['saved']}  {shell_line([short_name(Path(row['log']))])}")
        echo_items(lines)
    if found and not as_json:
        echo("\nGive one of these names, or last, to resume, replay or review.")
        if len(found) > limit:
            echo("There are more: raise --limit, or see --help for ways to narrow the list.")
    elif not as_json:
        echo("No saved game fits that." if wanted != Filter() else "No game has been saved yet.")


def _seat_called(game: RecordedGame, name: str) -> int | None:
    """The first seat that has this name, or that this bot plays."""
    called = [*game.names.items(), *enumerate(game.seats, 1)]
    return next((seat for seat, each in called if plain_name(each) == plain_name(name)), None)


def _described(game: RecordedGame, row: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
    row |= {"game": game.spec.name, "seats": game.seats, "names": list(game.names.values())}
    row |= {"moves": game.moves, "result": game.result and game.result.to_json()}
    given = dict(enumerate(history_of(game).names))
    players = ", ".join(given.get(number) or who for number, who in enumerate(game.seats))
    return row, [f"{game.spec.title}, {row['variant']}: {players}", outcome(game)[0]]
