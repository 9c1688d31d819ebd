"""One game under test, and how a fault in it is named and reproduced."""

import json
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from playmat.errors import PlaymatError
from playmat.kernel import Game, Setup, View, Zone, copy_state, setup_of, state_of, to_json
from playmat.logs import RecordedGame
from playmat.scripts import to_script

_LONGEST_VALUE = 120


class FaultError(Exception):
    """A game failed the check that ``check`` names."""

    def __init__(self, message: str, check: str = "") -> None:
        super().__init__(message)
        self.check = check


@contextmanager
def checking(check: str, context: str = "") -> Iterator[None]:
    """Turn any exception in the block into a ``FaultError`` of this check, unless it has one.

    The ``context`` opens its message.
    """
    try:
        yield
    except FaultError as fault:
        raise FaultError(f"{context}{fault}", fault.check or check) from fault
    except PlaymatError as error:
        raise FaultError(f"{context}{error}", check) from error
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        where = f"{frame.name}, {Path(frame.filename).name}:{frame.lineno}"
        raise FaultError(f"{context}{type(error).__name__}: {error} (in {where})", check) from error


@dataclass
class GameUnderTest:
    """A deal and its steps, each a seat with a move or a ``say`` as a script would write it."""

    setup: Setup
    seed: int
    steps: list[tuple[int, str]] = field(default_factory=list)
    notes: list[dict[str, Any]] = field(default_factory=list)
    """A summary of each position in the first playthrough, from the deal on."""
    reached: int = 0
    """How many steps the latest playthrough has begun."""

    def deal(self) -> RecordedGame:
        self.reached = 0
        return RecordedGame(self.setup, self.seed)

    def begin_step(self, seat: int, text: str) -> None:
        self.steps.append((seat, text))
        self.reached += 1

    def walk(self) -> Iterator[RecordedGame]:
        """Play again from the deal, and yield the game at each position."""
        game = self.deal()
        yield game
        for seat, text in self.steps:
            self.reached += 1
            if text.startswith("say "):
                game.say(seat, text.removeprefix("say "))
            else:
                game.play_as(seat, text)
            yield game

    def script(self, *extra: str) -> str:
        """A script of the latest playthrough, as far as it went. Empty if the deal itself fails."""
        try:
            head = to_script(RecordedGame(self.setup, self.seed)).splitlines()
        except Exception:
            return ""
        settings = [line for line in head if not line.startswith(("deck:", "expect:"))]
        steps = [f"{seat}: {text}" for seat, text in self.steps[: self.reached]]
        return "\n".join([*settings, *extra, *steps]) + "\n"


def with_seat_to_move(game: Game, seat: int) -> Game:
    """The game as it is for one of several seats that choose together. Do not play on in it."""
    if seat == state_of(game).seat:
        return game
    state = copy_state(state_of(game))
    state.seat = seat
    return Game(setup_of(game), state, game.moves)


def snapshot(view: View[Any]) -> dict[str, Any]:
    """All that a bot can read from a view except the legal moves, private attributes included."""
    shown = view.to_json()
    own = {name: value for name, value in vars(view.state).items() if not _only_zones(value)}
    decks = [deck for zone in view.zones.values() if (deck := zone.deck) is not None]
    return {
        **{f"zone {name}": z.get("places", z["cards"]) for name, z in shown["zones"].items()},
        **{f"the unseen cards of deck {deck}": to_json(view.unseen_in(deck)) for deck in decks},
        "the zone sizes": {name: zone["size"] for name, zone in shown["zones"].items()},
        "the seat to move": view.seat,
        "the secret choices": shown.get("choices"),
        **{f"self.{name}": to_json(value) for name, value in own.items()},
        "the facts": shown["facts"],
        "the remarks": shown["remarks"],
        "the result": to_json(view.state.result),
    }


def _only_zones(value: object) -> bool:
    items = value.values() if isinstance(value, dict) else [value]
    return all(isinstance(item, Zone) for item in items)


def difference(first: dict[str, Any], second: dict[str, Any]) -> str | None:
    """The first entry on which two descriptions of a position differ, in words."""
    for key in first | second:
        one, other = first.get(key), second.get(key)
        if one != other:
            return f"{key}: {_cut(one)} against {_cut(other)}"
    return None


def _cut(value: object) -> str:
    text = json.dumps(value, default=str)
    return text if len(text) <= _LONGEST_VALUE else text[:_LONGEST_VALUE] + "..."
