"""The prompt's commands, and the output of those that only show something."""

from collections.abc import Iterable, Mapping

from playmat import IllegalMoveError
from playmat.kernel import CLEAR
from playmat_cli.prompt.local import LocalTable
from playmat_cli.prompt.remote import RemoteTable
from playmat_cli.screen import Lines, Screen

AnyTable = LocalTable | RemoteTable

WORDS = {
    "moves": "list the moves that you can make now",
    "hint": "how the strongest bot would play this turn, and why; hint MOVE weighs your own idea",
    "why": "what can be read from the others' last moves",
    "seen": "the cards that you have seen, and those that you have not",
    "say": "talk to the table; by itself, it lists what can be said",
    "undo": "take back your last decision",
    "rules": "how this game is played",
    "help": "this list",
    "quit": "stop here",
}
TAKE_MORE = ("say", "hint")
"""The commands that other words may follow."""
ESCAPE = "/"
"""Marks a word as a command, even where the game has a move of that spelling."""


def completions(table: AnyTable, seat: int) -> list[str]:
    """Everything that a seat could type."""
    remarks = [f"say {phrase}" for phrase in table.phrases() or ()]
    return [*table.legal(seat), *_available_commands(table), *remarks]


def answer(word: str, rest: str, table: AnyTable, seat: int, screen: Screen) -> Lines:
    match word:
        case "moves":
            return screen.columns(table.legal(seat)) or ["Only your own moves can be listed."]
        case "hint" | "why" | "seen":
            return _paragraphs(table.explain(seat, word, rest), screen)
        case "say":
            return _talk_lines(table, screen)
        case "rules":
            return screen.markdown(table.rules())
        case _:
            return _help_lines(table, seat, screen)


def _help_lines(table: AnyTable, seat: int, screen: Screen) -> list[str]:
    moves = table.move_help or dict.fromkeys(table.legal(seat)[:1], "for example")
    return [
        "Moves",
        *_definitions(moves, screen),
        "Other words",
        *_definitions(_available_commands(table), screen),
        "Several moves can share a line; put ; between them if in doubt.",
        "Tab completes, Up recalls a line, and Enter alone shows the table again.",
    ]


def _talk_lines(table: AnyTable, screen: Screen) -> list[str]:
    if (phrases := table.phrases()) is None:
        raise IllegalMoveError("table talk is not allowed in this game")
    meanings = {**table.talk_help, CLEAR: "withdraw a remark; by itself, all of yours"}
    lines = _definitions({f"say {word}": meaning for word, meaning in meanings.items()}, screen)
    if not phrases:
        return [*lines, "There is nothing to talk about just now."]
    parts = (phrase.partition(" ") for phrase in phrases)
    subjects = ", ".join(subject for word, _, subject in parts if word == CLEAR and subject)
    about = f"Talk about {subjects}" if subjects else "Talk"
    return [*lines, *screen.wrap(f"{about}, as in: say {phrases[0]}")]


def _available_commands(table: AnyTable) -> dict[str, str]:
    may_talk = table.phrases() is not None
    return {word: job for word, job in WORDS.items() if word != "say" or may_talk}


def _paragraphs(paragraphs: Iterable[str], screen: Screen) -> list[str]:
    """One that begins with spaces is an item of a list."""
    items = (screen.wrap(p.lstrip(), "  - " if p.startswith(" ") else "") for p in paragraphs)
    return [line for lines in items for line in lines]


def _definitions(meanings: Mapping[str, str], screen: Screen) -> list[str]:
    width = max(map(len, meanings), default=0)
    labelled = (screen.wrap(meaning, f"  {word:<{width}}  ") for word, meaning in meanings.items())
    return [line for lines in labelled for line in lines]
