"""A game's words, with those of the new moves added."""

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from playmat.errors import MoveError, UnreadableMoveError
from playmat.house_rules.effects import SENTENCES
from playmat.house_rules.kinds import Rule
from playmat.kernel import HIDDEN, Notation, Rules

if TYPE_CHECKING:
    from playmat.house_rules.book import RuleBook

RESIGN = "resign"


class HouseNotation(Notation[Any, Any]):
    def __init__(self, book: "RuleBook") -> None:
        self._game = game = book.spec.notation
        self._rules = [rule for new in book.new_moves for rule in (new, new.reply) if rule]
        self._may_resign = bool(self._rules and book.terms.give_up)
        forms = {re.sub(r"\{(\w+)\}", _capitals, " ".join(r.words)): r for r in self._rules}
        moves = {
            form: ("the answer in: " if rule.kind == "reply" else "") + rule.sentence
            for form, rule in forms.items()
        }
        if self._may_resign:
            moves[RESIGN] = "give up, when only the house rules' new moves are left"
        sentences = {**game.sentences, **SENTENCES}
        vars(self).update(moves={**game.moves, **moves}, sentences=sentences, talk=game.talk)

    def rules_for(self, text: str) -> list[Rule] | None:
        """The rules whose move a text could be; None if it is the game's, and [] for resign."""
        if not self._rules:
            return None
        if text == RESIGN and self._may_resign:
            return []
        words = text.lower().split()
        return [rule for rule in self._rules if _has_form(words, rule.words)] or None

    def parse(self, state: Rules[Any, Any], text: str) -> Any:
        """A new move may be cut short, to any of its words that tell it from the others."""
        typed = re.sub(r"\bseat (?=\d)", "", text).split()
        rules = [r for r in self._rules if typed[:1] == r.words[:1] and len(typed) <= len(r.words)]
        if text == RESIGN and self._may_resign:
            return text
        if not rules:
            return self._parse_in_game(state, text)
        legal = [move for move in state.legal_moves() if type(move) is str and self.rules_for(move)]
        if exact := [move for move in legal if move.lower() == text]:
            return exact[0]
        try:
            return self._parse_in_game(state, text)
        except MoveError:
            if fits := [move for move in legal if _is_short_for(typed, move.lower().split())]:
                return self.only(text, fits, "")
        if self.rules_for(whole := " ".join(typed)):
            return whole
        return " ".join(str(HIDDEN) if word[0] == "{" else word for word in rules[0].words)

    def _parse_in_game(self, state: Rules[Any, Any], text: str) -> Any:
        try:
            return self._game.parse(state, text)
        except UnreadableMoveError as error:
            if self._game.moves and error.message == self._game.unreadable(text).message:
                raise self.unreadable(text) from None  # This one lists the new moves too.
            raise

    def describe(self, state: Rules[Any, Any], move: Any) -> str:
        if type(move) is not str or self.rules_for(move) is None:
            return self._game.describe(state, move)
        verb, *rest = move.split()
        for rule in (self.rules_for(move) or [])[:1]:
            pairs = zip(rest, rule.words[1:], strict=True)
            rest = [
                f"seat {word}" if form[1:-1] in rule.seat_names else word for word, form in pairs
            ]
        verb = re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(s|sh|ch|x|z|o)$", r"\1e", verb))
        return " ".join([f"{verb}s", *rest])

    def mask(self, state: Rules[Any, Any], move: Any) -> Any:
        rules = self.rules_for(move) if type(move) is str else None
        if rules is None:
            return self._game.mask(state, move)
        words = move.split()
        for rule in rules:
            pairs = zip(words, rule.words, strict=True)
            words = [str(HIDDEN) if form[1:-1] in rule.masked else word for word, form in pairs]
        return " ".join(words)

    def subjects(self, state: Rules[Any, Any], word: str) -> Mapping[str, Sequence[str]]:
        return self._game.subjects(state, word)


def _capitals(match: re.Match[str]) -> str:
    return match[1].upper()


def _has_form(words: Sequence[str], form: Sequence[str]) -> bool:
    pairs = zip(words, form, strict=False)
    return len(words) == len(form) and all(
        part in (word, f"{{{part[1:-1]}}}") for word, part in pairs
    )


def _is_short_for(typed: Sequence[str], words: Sequence[str]) -> bool:
    """Whether the typed words come in this order in a move, where 28 will do for i28 or 28/3."""
    rest = iter(words)
    return all(
        any(part in (word, *re.findall(r"^[a-z]?(\d+)(?:/\d+)?$", word)) for word in rest)
        for part in typed
    )
