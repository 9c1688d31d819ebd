"""What every kind of rule needs for reading its keys, with each mistake noted at its key."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from pydantic import ValidationError

from playmat.errors import listing, quoted, suggestion
from playmat.house_rules.expressions import (
    ALWAYS,
    CUT_BY_YAML,
    SEAT_TERMS,
    Compiled,
    Context,
    compile_value,
    is_cut,
)
from playmat.house_rules.kinds.keys import as_text
from playmat.house_rules.ledger import Limit
from playmat.house_rules.mistakes import RuleMistakeError
from playmat.kernel import Options

LONGEST_SENTENCE = 300


class Reader:
    """Reads the rule of this ``number``."""

    def __init__(
        self, number: int, context: Context, foreign: frozenset[str], *, is_old: bool
    ) -> None:
        self.number, self.context, self.vocabulary = number, context, context.vocabulary
        self.mistakes: list[RuleMistakeError] = []
        self.is_old = is_old
        """Whether the rule comes from a log of format 2, which must be read as it was then."""
        self._foreign = foreign
        self._path: tuple[int | str, ...] = ()

    @contextmanager
    def at(self, step: int | str) -> Iterator[None]:
        """Note a mistake in the block, at this key or item, and go on after it."""
        before, self._path = self._path, (*self._path, step)
        try:
            yield
        except RuleMistakeError as mistake:
            mistake.path = self._path + mistake.path
            self.mistakes.append(mistake)
        finally:
            self._path = before

    def sentence(self, text: str, values: Mapping[str, Any]) -> str:
        """A rule's sentence, with the values of the parameters that it names in braces."""

        def filled(match: re.Match[str]) -> str:
            if (name := match[1].lower()) not in values:
                raise RuleMistakeError(f"{{{name}}} is no parameter; {suggestion(name, values)}")
            value = values[name]
            return listing(value, 30) if isinstance(value, list) else str(value)

        with self.at("rule"):
            if not 0 < len(text := text.removesuffix(".")) <= LONGEST_SENTENCE:
                raise RuleMistakeError(f"a rule's sentence has 1 to {LONGEST_SENTENCE} characters")
            return re.sub(r"\{ ?(\w+) ?\}", filled, text)
        return text

    def subject(self, key: str, text: str, *, or_event: bool = False) -> str:
        """The kind of move, or of event, that a rule is about."""
        vocabulary, about = self.vocabulary, text.lower()
        vocabulary.look_for(about)
        events = [*vocabulary.events, "start"]
        if about in vocabulary.moves or (or_event and about in events):
            return about
        if about in events:
            raise RuleMistakeError(f"{about} is an event and no move; write when: {about}", (key,))
        hint = suggestion(about, [*vocabulary.moves, *events * or_event])
        what = "move or event" if or_event else "move"
        raise RuleMistakeError(f"{quoted(about)} is no kind of {what}; {hint}", (key,))

    def expression(self, key: str, text: str | None, context: Context) -> Compiled:
        """One that is left out always holds."""
        if text is not None:
            with self.at(key):
                return compile_value(text, context)
        return ALWAYS.holds

    def list_text(self, value: Any, context: Context) -> str:
        """An expression's text. YAML has read a list as data, and dropped its words' quotes."""
        if not isinstance(value, list):
            return as_text(value)
        own = {*context.parameters, *context.added} - self._foreign
        names = {*own, *context.bound, *SEAT_TERMS, "hand", *self.vocabulary.terms}
        names |= context.move_terms.keys()
        items = [self.list_text(item, context) for item in value]
        if cut := [item for item in items if is_cut(item)]:
            raise RuleMistakeError(f"{quoted(cut[0])} is not whole: {CUT_BY_YAML}")
        words = [
            repr(item) if isinstance(raw, str) and _is_word(raw) and raw not in names else item
            for raw, item in zip(value, items, strict=True)
        ]
        return f"[{', '.join(words)}]"

    def limit(self, key: str, text: str | None) -> Limit | None:
        if text is None:
            return None
        with self.at(key):
            first, *periods = re.split(r"\s+per\s+", text.lower())
            count = self.context.parameters.get(first, {"once": 1, "twice": 2}.get(first))
            count = int(first) if re.fullmatch(r"[0-9]{1,9}", first) else count
            if type(count) is not int or count < 0:
                form = "a number from 0 up or a parameter, and then such as per seat or per turn"
                raise RuleMistakeError(f"{quoted(text)} is not valid; use {form}")
            known = ["seat", "game", *self.vocabulary.events]
            for period in periods:
                if period not in known:
                    raise RuleMistakeError(f"per {quoted(period)}: {suggestion(period, known)}")
            counted = tuple(sorted({*periods} - {"seat", "game"}))
            return Limit(self.number, count, "seat" in periods, counted)
        return None

    def options(self, model: type[Options], given: Mapping[str, Any]) -> Options:
        """Check options, where a value may name a parameter."""
        parameters = self.context.parameters
        values = {k: parameters.get(v, v) if isinstance(v, str) else v for k, v in given.items()}
        try:
            return model.model_validate(values)
        except ValidationError as error:
            detail = error.errors()[0]
            name = str(detail["loc"][0]) if detail["loc"] else ""
            if detail["type"] == "extra_forbidden":
                message = f"unknown option; {suggestion(name, model.model_fields)}"
            elif detail["type"] == "missing":
                message = "this option is missing; give it a value"
            else:
                message = f"{quoted(detail['input'])} is not valid: {detail['msg'].lower()}"
            raise RuleMistakeError(message, (name,)) from None


def _is_word(text: str) -> bool:
    return re.fullmatch(r"[A-Za-z][\w]*|\d+[A-Za-z/][\w/]*", text) is not None
