"""The moves that a rule offers: their text, their words for people, and their parts."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from playmat.errors import MoveError, UnreadableMoveError, quoted
from playmat.house_rules.expressions import Context, Scope
from playmat.house_rules.kinds.action import Action
from playmat.house_rules.kinds.reader import Reader
from playmat.house_rules.mistakes import RuleMistakeError, failure
from playmat.house_rules.vocabulary import Vocabulary
from playmat.kernel import HIDDEN, PROMPT_WORDS, Notation, Outline, Part, Rules, visible_card

_MOST_WORDS = 12

Names = Mapping[str, Any]


class Offer:
    """A move for each choice of the names in ``for``, which its text shows in braces."""

    def __init__(self, keys: Any, reader: Reader, context: Context) -> None:
        self.number, self.sentence = reader.number, context.sentence
        self.action = action = Action(keys, reader, context)
        self.words: list[str] = []
        with reader.at("move"):
            self.words = _read_words(keys.move, action.names, reader.vocabulary)
        self.names = [word[1:-1] if word[0] == "{" else "" for word in self.words]
        """For each of the words, the name that it stands for, if it does."""
        self._found = found = context.found
        given = found.card_names.intersection(action.names) - found.seat_names
        self._cards = action.from_hand | action.from_zone | given
        """The names that may stand for cards."""
        self.secret = action.from_hand | (given - action.from_zone)
        """Those that a seat is told only if it comes to see the card."""
        self._ends_turn = any(text.lower().startswith("end_turn") for text in keys.do)

    def moves(self, scope: Scope, names: Names, seat: int) -> dict[str, Names]:
        """Each text that is possible for a seat now, with the names that it stands for."""
        scope.names, scope.seat = names, seat
        found = {self.text(chosen): chosen for chosen in self.action.choices(scope)}
        return {text: found[text] for text in sorted(found, key=_by_size)}

    def text(self, names: Names, hidden: Collection[str] = ()) -> str:
        words = []
        for word, name in zip(self.words, self.names, strict=True):
            if name:
                value = HIDDEN if name in hidden else names[name]
                word = str(value)
                if type(value) is list or not _is_word(word):
                    raise failure(self.sentence, "a name in its text is no number, card or word")
            words.append(word)
        return " ".join(words)

    def fits(self, words: list[str]) -> bool:
        pairs = zip(words, self.words, strict=False)
        return len(words) == len(self.words) and all(f == w or f[0] == "{" for w, f in pairs)

    def describe(self, text: str) -> str:
        """What a seat does, to follow its name: ``trades 3 with seat 2``."""
        verb, *rest = self._with_seats(text)
        verb = re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(s|sh|ch|x|z|o)$", r"\1e", verb))
        return " ".join([f"{verb}s", *rest])

    def outline(self, text: str, state: Rules[Any, Any]) -> Outline:
        """Its kind is its plain words, such as ``trade-with``. Its parts are its names."""
        parts, places = [], {zone.name for zone in state.kernel.zones}
        for word, name in zip(text.split(), self.names, strict=True):
            if name in self._found.seat_names:
                parts.append(Part("seat", word))
            elif name in self._cards and (card := visible_card(state, word)):
                parts.append(card)
            elif name and word in places:
                parts.append(Part("place", word))
            elif name:
                parts.append(Part("number" if word.lstrip("-").isdecimal() else "word", word))
        label = " ".join(self._with_seats(text))
        kind = "-".join(word for word in self.words if word[0] != "{")
        return Outline(kind, tuple(parts), label[0].upper() + label[1:], self._ends_turn)

    def _with_seats(self, text: str) -> list[str]:
        pairs = zip(text.split(), self.names, strict=True)
        return [f"seat {word}" if name in self._found.seat_names else word for word, name in pairs]


def _read_words(text: str, names: list[str], vocabulary: Vocabulary) -> list[str]:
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
    for stand_in in ("1", *vocabulary.dealt.kernel.cards[:1]):
        example = " ".join(str(stand_in) if word[0] == "{" else word for word in words)
        if _is_games_move(example.lower(), vocabulary.spec.notation, vocabulary.dealt):
            message = f"{quoted(example)} reads like one of the game's moves; reword it"
            raise RuleMistakeError(message)
    return words


def _is_games_move(text: str, notation: Notation[Any, Any], dealt: Rules[Any, Any]) -> bool:
    try:
        notation.parse(dealt, text)
    except MoveError as error:
        has_grammar = type(notation).parse is not Notation.parse
        return text in notation.moves or (has_grammar and type(error) is not UnreadableMoveError)
    return True


def _is_word(text: str) -> bool:
    """Whether a script and the prompt would read it back as it is."""
    return 0 < len(text) <= 40 and text.isprintable() and not any(c in text for c in " ,;:#")


def _by_size(text: str) -> list[tuple[int, str]]:
    """Sorts texts with their numbers by size, whatever the order of a hand."""
    return [(len(word), word) for word in text.split()]
