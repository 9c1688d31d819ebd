"""Checking the text of a new move."""

import re
from typing import Any

from playmat.errors import MoveError, UnreadableMoveError, quoted
from playmat.house_rules.mistakes import RuleMistakeError
from playmat.kernel import PROMPT_WORDS, GameSpec, Notation, Rules

_MOST_WORDS = 12


def read_move_text(
    text: str, names: list[str], spec: GameSpec, dealt: Rules[Any, Any]
) -> list[str]:
    """The words of a text that shows each of the ``names``, and reads like nothing else."""
    words = re.sub(r"\{\s*(\w+)\s*\}", r"{\1}", text.lower()).split()
    is_plain = all(re.fullmatch(r"\{\w+\}|[^\W_][\w'/-]{0,39}", word) for word in words)
    if not (is_plain and 0 < len(words) <= _MOST_WORDS and words[0][0].isalpha()):
        form = "plain words and names in braces, with a word first, as in give {card} to {to}"
        raise RuleMistakeError(f"{quoted(text)} is not valid; use {form}")
    used = [word[1:-1] for word in words if word[0] == "{"]
    for name in used:
        if name not in names:
            raise RuleMistakeError(f"{{{name}}} is not among the names of for; add it there")
    for name in names:
        if name not in used:
            raise RuleMistakeError(f"the text does not show the choice of {name}; add {{{name}}}")
    if words[0] in (*PROMPT_WORDS, "say", "resign"):
        raise RuleMistakeError(f"{words[0]} is a word of the prompt; choose another")
    for stand_in in ("1", *dealt.kernel.cards[:1]):
        example = " ".join(str(stand_in) if word[0] == "{" else word for word in words)
        if _is_games_move(example.lower(), spec, dealt):
            message = f"{quoted(example)} reads like one of the game's moves; reword it"
            raise RuleMistakeError(message)
    return words


def _is_games_move(text: str, spec: GameSpec, dealt: Rules[Any, Any]) -> bool:
    notation = spec.notation
    try:
        notation.parse(dealt, text)
    except MoveError as error:
        has_grammar = type(notation).parse is not Notation.parse
        return text in notation.moves or (has_grammar and type(error) is not UnreadableMoveError)
    return True


def is_word(text: str) -> bool:
    """Whether a script and the prompt would read it back as it is."""
    return 0 < len(text) <= 40 and text.isprintable() and not any(c in text for c in " ,;:#")
