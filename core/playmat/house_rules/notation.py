"""A game's words, with those of the new moves added."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from playmat.errors import MoveError, UnreadableMoveError
from playmat.house_rules.book import RESIGN, RuleBook
from playmat.house_rules.effects import SENTENCES
from playmat.house_rules.kinds import Reply
from playmat.house_rules.referee import referee_of
from playmat.kernel import HIDDEN, Notation, Outline, Rules


class HouseNotation(Notation[Any, Any]):
    def __init__(self, book: RuleBook) -> None:
        self._book, self._game, moves = book, book.spec.notation, {}
        for offer in book.offers:
            pairs = zip(offer.words, offer.names, strict=True)
            form = " ".join(name.upper() or word for word, name in pairs)
            moves[form] = ("the answer in: " if isinstance(offer, Reply) else "") + offer.sentence
        game = self._game
        if book.may_resign:
            moves[RESIGN] = "give up, when only new moves are left or everyone keeps passing"
        sentences = {**game.sentences, **SENTENCES}
        vars(self).update(moves={**game.moves, **moves}, sentences=sentences, talk=game.talk)

    def parse(self, state: Rules[Any, Any], text: str) -> Any:
        """A new move may be cut short, to any of its words that tell it from the others."""
        book, typed = self._book, re.sub(r"\bseat (?=\d)", "", text).split()
        rules = [o for o in book.offers if typed[:1] == o.words[:1] and len(typed) <= len(o.words)]
        if text == RESIGN and book.may_resign:
            return text
        if not rules:
            return self._parse_in_game(state, text)
        legal = list(filter(book.offers_for, state.allowed_moves()))
        if exact := [move for move in legal if move.lower() == text]:
            return exact[0]
        try:
            return self._parse_in_game(state, text)
        except MoveError:
            if fits := [move for move in legal if _is_short_for(typed, move.lower().split())]:
                return self.only(text, fits, "")
        if book.offers_for(whole := " ".join(typed)):
            return whole
        return rules[0].text({}, hidden=rules[0].names)

    def _parse_in_game(self, state: Rules[Any, Any], text: str) -> Any:
        try:
            return referee_of(state).ask_game(self._game.parse, state, text)
        except UnreadableMoveError as error:
            if self._game.moves and error.message == self._game.unreadable(text).message:
                raise self.unreadable(text) from None  # This one lists the new moves too.
            raise

    def describe(self, state: Rules[Any, Any], move: Any) -> str:
        if (offers := self._book.offers_for(move)) is None:
            return str(referee_of(state).ask_game(self._game.describe, state, move))
        return offers[0].describe(move) if offers else "resigns"

    def outline(self, state: Rules[Any, Any], move: Any) -> Outline:
        if offers := self._book.offers_for(move):
            return offers[0].outline(move, state)
        if offers is not None:
            return Outline(RESIGN, (), "Resign", ends_turn=True)
        lender = referee_of(state).lender
        return self._game.outline(state, move) if lender is None else lender.outline(move)

    def mask(self, state: Rules[Any, Any], move: Any) -> Any:
        if (offers := self._book.offers_for(move)) is None:
            return referee_of(state).ask_game(self._game.mask, state, move)
        words = move.split()
        for offer in offers:
            pairs = zip(words, offer.names, strict=True)
            words = [str(HIDDEN) if name in offer.secret else word for word, name in pairs]
        return " ".join(words)

    def subjects(self, state: Rules[Any, Any], word: str) -> Mapping[str, Sequence[str]]:
        return self._game.subjects(state, word)


def _is_short_for(typed: Sequence[str], words: Sequence[str]) -> bool:
    """Whether the typed words come in this order in a move, where 28 will do for i28 or 28/3."""
    rest = iter(words)
    return all(
        any(part in (word, *re.findall(r"^[a-z]?(\d+)(?:/\d+)?$", word)) for word in rest)
        for part in typed
    )
