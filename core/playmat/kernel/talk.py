"""Table talk: a fixed vocabulary that changes no rule state."""

from typing import Any

from playmat.errors import IllegalMoveError, UnreadableMoveError, quoted, suggestion
from playmat.kernel.notation import Notation
from playmat.kernel.remarks import Remark
from playmat.kernel.rules import Rules

CLEAR = "clear"


def phrases(state: Rules[Any, Any], notation: Notation[Any, Any]) -> list[str]:
    """Everything that may be said now."""
    if not state.may_talk:
        return []
    words = [*notation.talk, CLEAR]
    return [f"{word} {name}".strip() for word in words for name in notation.subjects(state, word)]


def remarks_after(
    state: Rules[Any, Any], notation: Notation[Any, Any], seat: int, text: str
) -> tuple[Remark, ...]:
    """The remarks that stand once a seat has said ``text``."""
    if not state.may_talk:
        raise IllegalMoveError("table talk is not allowed in this game")
    word, _, name = text.partition(" ")
    if word != CLEAR and word not in notation.talk:
        hint = suggestion(word, [*notation.talk, CLEAR])
        problem = f"{quoted(word)} is not a word of table talk" if word else "say needs a remark"
        raise UnreadableMoveError(f"{problem}; {hint}")
    if text == CLEAR:
        return tuple(remark for remark in state.remarks if remark.seat != seat)
    known = notation.subjects(state, word)
    if name not in known:
        hint = suggestion(name, filter(None, known))
        problem = f"cannot be said of {quoted(name)} now" if name else "needs a subject"
        hint = hint if known else "nothing is in play for it to be about"
        raise IllegalMoveError(f"{quoted(word)} {problem}; {hint}")
    subjects = known[name]
    remarks = [r for r in state.remarks if r.seat != seat or r.subject not in subjects]
    if word != CLEAR:
        remarks += [Remark(seat, word, subject) for subject in subjects]
    return tuple(sorted(remarks))
