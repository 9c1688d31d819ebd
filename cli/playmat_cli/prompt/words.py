"""The prompt's commands, and the output of those that only show something."""

from collections.abc import Mapping

from rich.text import Text

from playmat import Game, IllegalMoveError, Session
from playmat.bots import strongest_bot
from playmat.display import rules_text
from playmat.kernel import CLEAR, phrases, setup_of, state_of
from playmat_cli.markdown import markdown_lines
from playmat_cli.prompt.screen import Screen

WORDS = {
    "moves": "list the moves that you can make now",
    "hint": "what the strongest bot would do, and why",
    "say": "talk to the table; by itself, it lists what can be said",
    "undo": "take back your last decision",
    "rules": "how this game is played",
    "help": "this list",
    "quit": "stop here",
}
ESCAPE = "/"
"""Marks a word as a command, even where the game has a move of that spelling."""

_RUNNERS_UP = 2


def completions(game: Game) -> list[str]:
    """Everything that the seat to move could type."""
    talk = [f"say {phrase}" for phrase in phrases(state_of(game), setup_of(game).notation)]
    return [*map(str, game.legal_moves()), *_available_commands(game), *talk]


def help_lines(game: Game, screen: Screen) -> list[str]:
    moves = setup_of(game).notation.moves or {str(game.legal_moves()[0]): "for example"}
    return [
        "Moves",
        *_definitions(moves, screen),
        "Other words",
        *_definitions(_available_commands(game), screen),
        "Several moves can share a line; put ; between them if in doubt.",
        "Tab completes, Up recalls a line, and Enter alone shows the table again.",
    ]


def rules_lines(game: Game, screen: Screen) -> list[Text]:
    return list(markdown_lines(rules_text(setup_of(game)), screen.console))


def talk_lines(game: Game, screen: Screen) -> list[str]:
    state, notation = state_of(game), setup_of(game).notation
    if not state.may_talk:
        raise IllegalMoveError("table talk is not allowed in this game")
    meanings = {**notation.talk, CLEAR: "withdraw a remark; by itself, all of yours"}
    lines = _definitions({f"say {word}": meaning for word, meaning in meanings.items()}, screen)
    if not (possible := phrases(state, notation)):
        return [*lines, "There is nothing to talk about just now."]
    subjects = ", ".join(filter(None, notation.subjects(state, CLEAR)))
    about = f"Talk about {subjects}" if subjects else "Talk"
    return [*lines, *screen.wrap(f"{about}, as in: say {possible[0]}")]


def hint_lines(session: Session, seat: int, screen: Screen) -> list[str]:
    name, (best, *others) = strongest_bot(session.game.spec), session.hint(seat)
    lines = screen.wrap(f"The {name} bot's choice is {best.move}: {best.reason}.")
    for advice in others[:_RUNNERS_UP]:
        lines += screen.wrap(f"{advice.move}: {advice.reason}", "  or ")
    return lines


def _available_commands(game: Game) -> dict[str, str]:
    return {word: job for word, job in WORDS.items() if word != "say" or state_of(game).may_talk}


def _definitions(meanings: Mapping[str, str], screen: Screen) -> list[str]:
    width = max(map(len, meanings))
    labelled = (screen.wrap(meaning, f"  {word:<{width}}  ") for word, meaning in meanings.items())
    return [line for lines in labelled for line in lines]
