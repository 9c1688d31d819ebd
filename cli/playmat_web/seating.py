"""What a client may name: installed games, variants and bots, by their bare names."""

from collections.abc import Iterable
from contextlib import suppress

from pydantic import Field

from playmat import GameSpec, InputError, PlaymatError, RecordedGame, games, variant_names
from playmat.bots import HUMAN, available_bots, runs_outside_code, strongest_bot
from playmat.errors import quoted, suggestion
from playmat.scripts import LONGEST_NAME
from playmat.session import seed_or_new
from playmat.variants import resolve, stacked
from playmat_web.protocol import Message, RefusedError, Strict


class NewTable(Strict):
    game: str
    variants: list[str] = Field(default=[], max_length=10)
    seats: list[str]
    names: list[str] = Field(default=[])
    hints: bool = False


def catalogue() -> list[Message]:
    """Each game that the lobby offers. One whose files have a mistake is left out."""
    offered = []
    for name, spec in games().items():
        variants = {}
        for variant in variant_names(spec):
            with suppress(PlaymatError):
                if not (stack := stacked(spec, variant)).mistakes:
                    variants[variant] = list(stack.counts)
        if variants:
            about = {"name": name, "title": spec.title, "summary": spec.summary}
            bots = {"bots": list(available_bots(spec)), "default_bot": strongest_bot(spec)}
            offered.append(about | bots | {"variants": variants})
    return offered


def deal(wish: NewTable) -> RecordedGame:
    spec = games()[_one_of(wish.game, games(), "game")]
    variants = [_one_of(name, variant_names(spec), "variant") for name in wish.variants]
    seats = [checked_player(spec, seat) for seat in wish.seats]
    if len(wish.names) > len(seats):
        raise RefusedError("there are more names than seats", code="bad-name")
    names = [checked_name(name) for name in wish.names]
    try:
        setup = resolve(spec, len(seats), variants)
    except InputError as error:  # Only the host opens tables, and may read what is wrong.
        raise RefusedError(str(error), code=error.code) from None
    return RecordedGame(setup, seed_or_new(None, secret=True), seats, names if any(names) else ())


def checked_player(spec: GameSpec, name: str) -> str:
    """No colon is allowed, so no program, no class, and no more effort than a bot's default."""
    return _one_of(name, [HUMAN, *available_bots(spec)], "seat")


def checked_name(name: str) -> str:
    name = " ".join(name.split())
    if len(name) > LONGEST_NAME or name.isdecimal():
        message = f"a name has at most {LONGEST_NAME} characters, and is not a number"
        raise RefusedError(message, code="bad-name")
    return name


def public_label(seat: str) -> str:
    """A program's command line and a bot's file are the host's own business."""
    return "program" if runs_outside_code(seat) else seat


def _one_of(name: str, choices: Iterable[str], what: str) -> str:
    if name not in choices:
        message = f"there is no {what} {quoted(name)}; {suggestion(name, choices)}"
        raise RefusedError(message, code=f"unknown-{what}")
    return name
