"""From a rule as it is written to a checked ``Rule``."""

import keyword
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from playmat.errors import listing, quoted, suggestion
from playmat.extensions import installed
from playmat.house_rules.effects import compile_effect
from playmat.house_rules.expressions import (
    CARDS_IN_HAND,
    Compiled,
    compile_filter,
    compile_value,
    compile_zone,
)
from playmat.house_rules.kinds import Limit, Loop, Rule
from playmat.house_rules.mistakes import RuleMistakeError
from playmat.house_rules.move_text import read_move_text
from playmat.house_rules.names import Context
from playmat.house_rules.syntax import CUT_BY_YAML, is_cut, names_in, parse_expression
from playmat.house_rules.vocabulary import SEAT_TERMS, START
from playmat.kernel import GameSpec, Options, Rules

KEYS_OF_KINDS = {
    "forbid": ("if", "after"),
    "allow": ("if", "times", "do"),
    "set": ("while",),
    "when": ("for", "if", "times", "do"),
    "move": ("for", "if", "times", "do", "reply"),
    "label": ("cards",),
    "use": ("with",),
}
_REPLY_KEYS = ("by", "move", "for", "if", "do")
LONGEST_SENTENCE = 300
LONGEST_LABEL = 12
MOST_EFFECTS = 20
MOST_NAMES = 6


class RuleReader:
    """Reads the rules of one setup, and collects their mistakes."""

    def __init__(self, spec: GameSpec, dealt: Rules[Any, Any], context: Context) -> None:
        self.mistakes: list[RuleMistakeError] = []
        self._spec, self._dealt, self._context = spec, dealt, context
        self._vocabulary = context.vocabulary
        self._path: tuple[int | str, ...] = ()

    def read(self, number: int, written: Any) -> Rule | None:
        with self._at(number):
            rule = Rule(number, _kind_of(written), "")
            self._check_keys(written, ("rule", rule.kind, *KEYS_OF_KINDS[rule.kind]), rule.kind)
            if "rule" in written:
                with self._at("rule"):
                    rule.sentence = _sentence(written["rule"], self._context.parameters)
            elif rule.kind not in ("label", "use"):
                raise RuleMistakeError("rule is missing; add a line such as rule: what it does")
            context = replace(self._context, sentence=rule.sentence)
            getattr(self, f"_{rule.kind}")(rule, written, context)
            return rule
        return None

    @contextmanager
    def _at(self, step: int | str) -> Iterator[None]:
        """Note a mistake in the block, at this key or item, and go on after it."""
        before, self._path = self._path, (*self._path, step)
        try:
            yield
        except RuleMistakeError as mistake:
            mistake.path = self._path + mistake.path
            self.mistakes.append(mistake)
        finally:
            self._path = before

    def _check_keys(self, written: Mapping[str, Any], keys: tuple[str, ...], what: str) -> None:
        for key, value in written.items():
            if is_cut(key):
                raise RuleMistakeError(f"{quoted(key)} is part of an expression: {CUT_BY_YAML}")
            if key not in keys:
                hint = suggestion({"if": "while", "while": "if"}.get(key, key), keys)
                raise RuleMistakeError(f"a {what} rule has no such key; {hint}", (key,))
            if value is None:
                raise RuleMistakeError("this is empty; give it a value, or drop it", (key,))

    def _forbid(self, rule: Rule, written: Mapping[str, Any], context: Context) -> None:
        rule.about = self._about(written, rule.kind, list(self._vocabulary.moves))
        context = replace(context, kind=rule.about)
        if "if" in written:
            with self._at("if"):
                rule.guard, rule.condition = compile_filter(_condition(written["if"]), context)
        rule.limit = self._limit(written, "after" if rule.kind == "forbid" else "times")

    def _allow(self, rule: Rule, written: Mapping[str, Any], context: Context) -> None:
        self._forbid(rule, written, context)
        kinds = [name for name, kind in self._vocabulary.moves.items() if kind.allowable]
        if rule.about not in kinds:
            hint = f"it can allow {listing(kinds)}" if kinds else "write a new move instead"
            raise RuleMistakeError(f"this game cannot allow {rule.about}; {hint}", ("allow",))
        self._effects(rule, written, replace(context, kind=rule.about, terms_taken=True))

    def _set(self, rule: Rule, written: Mapping[str, Any], context: Context) -> None:
        public = replace(context, is_public=True, before_set=True)
        rule.condition = self._expression(written, "while", public)
        with self._at("set"):
            changing = self._vocabulary.game.changing_options
            if not isinstance(written["set"], dict) or not written["set"]:
                raise RuleMistakeError("this needs options with values, as in {OPTION: VALUE}")
            for name in written["set"]:
                if name not in self._vocabulary.options:
                    hint = suggestion(name, changing)
                    raise RuleMistakeError(f"unknown option; {hint}", (name,))
                if name not in changing:
                    hint = f"; these can: {listing(changing, 20)}" if changing else ""
                    message = f"this option cannot change in play, so put it under options:{hint}"
                    raise RuleMistakeError(message, (name,))
            options = self._dealt.options
            checked = self._options(type(options), options.model_dump() | written["set"])
            rule.value = {name: getattr(checked, name) for name in written["set"]}

    def _when(self, rule: Rule, written: Mapping[str, Any], context: Context) -> None:
        vocabulary = self._vocabulary
        rule.about = self._about(written, "when", [*vocabulary.moves, *vocabulary.events, START])
        if "do" not in written:
            raise RuleMistakeError("do is missing; say what happens")
        self._action(rule, written, replace(context, kind=rule.about, terms_taken=True))

    def _move(self, rule: Rule, written: Mapping[str, Any], context: Context) -> None:
        context = self._action(rule, written, context)
        with self._at("move"):
            names = [loop.name for loop in rule.loops]
            rule.words = read_move_text(_text(written["move"]), names, self._spec, self._dealt)
        if "reply" in written:
            with self._at("reply"):
                rule.reply = self._reply(rule, written["reply"], context)

    def _reply(self, rule: Rule, written: Any, context: Context) -> Rule:
        if not isinstance(written, dict) or not {"by", "move"} <= written.keys():
            raise RuleMistakeError("a reply needs by, the seat that answers, and its move")
        self._check_keys(written, _REPLY_KEYS, "reply")
        reply = Rule(rule.number, "reply", rule.sentence)
        context = replace(
            context, bound=context.bound - rule.masked, masked=rule.masked, others=frozenset()
        )
        reply.value = self._expression(written, "by", replace(context, is_public=True))
        self._move(reply, written, context)
        return reply

    def _label(self, rule: Rule, written: Mapping[str, Any], context: Context) -> None:
        rule.about = _text(written["label"])
        if not 0 < len(rule.about) <= LONGEST_LABEL or not rule.about.isprintable():
            message = f"a label has 1 to {LONGEST_LABEL} characters, to fit on a card"
            raise RuleMistakeError(message, ("label",))
        if "cards" not in written:
            raise RuleMistakeError("cards is missing; say which cards show the label")
        rule.sentence = rule.sentence or f"label {rule.about}"
        public = replace(context, sentence=rule.sentence, is_public=True)
        rule.value = self._expression(written, "cards", public, _compile_list)

    def _use(self, rule: Rule, written: Mapping[str, Any], context: Context) -> None:
        name, offered = _text(written["use"]).lower(), installed().rules(self._spec)
        if name not in offered:
            hint = f", or {suggestion(name, offered)}" if offered else ""
            message = f"no installed plugin offers the rule {quoted(name)} for {self._spec.name}; "
            raise RuleMistakeError(f"{message}install the one that does{hint}", ("use",))
        with self._at("with"):
            if not isinstance(given := written.get("with", {}), dict):
                raise RuleMistakeError("this needs options with values, as in {OPTION: VALUE}")
            options = self._options(offered[name].options, given)
            rule.value = offered[name].extend, options
            values = {**context.parameters, **options.model_dump(mode="json")}
            rule.sentence = rule.sentence or _sentence(offered[name].sentence, values)

    def _about(self, written: Mapping[str, Any], key: str, kinds: list[str]) -> str:
        about = _text(written[key]).lower()
        if about not in kinds:
            what = "move or event" if key == "when" else "move"
            message = f"{quoted(about)} is no kind of {what}; {suggestion(about, kinds)}"
            raise RuleMistakeError(message, (key,))
        return about

    def _action(self, rule: Rule, written: Mapping[str, Any], context: Context) -> Context:
        """Read ``for``, ``if``, ``times`` and ``do``. Returns the context with the names bound."""
        loops = written.get("for", {})
        if not isinstance(loops, dict) or len(loops) > MOST_NAMES:
            message = f"this needs up to {MOST_NAMES} names with their lists, as in {{card: hand}}"
            raise RuleMistakeError(message, ("for",))
        for name in loops:
            if is_cut(name) or not is_name(name):
                cause = CUT_BY_YAML if is_cut(name) else "use letters, digits and _"
                raise RuleMistakeError(f"{quoted(name)} is no name; {cause}", ("for", name))
        for name in loops:
            with self._at("for"), self._at(name):
                text = self._source(loops[name], context)
                context.used.discard(CARDS_IN_HAND)
                loop = Loop(name, _compile_list(text, context), compile_zone(text, context))
                rule.loops = [*rule.loops, loop]
                if CARDS_IN_HAND in context.used or rule.masked & names_in(parse_expression(text)):
                    rule.masked |= {name}
            if re.fullmatch(
                r"others|seats|\[(\w+) for \1 in (others|seats)\b.*\]", str(loops[name])
            ):
                rule.seat_names |= {name}
            others = context.others | {name} if loops[name] == "others" else context.others
            context = replace(context, bound=context.bound | {name}, others=others)
            context = replace(context, masked=context.masked - {name})
        if len(rule.loops) < len(loops):  # Keep the names, so that one mistake is told once.
            rule.loops = [Loop(name, _compile_list("[]", context), None) for name in loops]
        rule.condition = self._expression(written, "if", context)
        rule.limit = self._limit(written, "times")
        self._effects(rule, written, context)
        return context

    def _effects(self, rule: Rule, written: Mapping[str, Any], context: Context) -> None:
        texts = written.get("do", [])
        texts = texts if isinstance(texts, list) else [texts]
        with self._at("do"):
            if len(texts) > MOST_EFFECTS:
                raise RuleMistakeError(f"a rule has {MOST_EFFECTS} effects at most")
            if len(texts) > 1 and (cut := [text for text in texts if is_cut(_text(text))]):
                raise RuleMistakeError(f"{quoted(cut[0])} is not whole: {CUT_BY_YAML}")
            for number, text in enumerate(texts):
                with self._at(number):
                    rule.effects = [*rule.effects, compile_effect(_text(text), context)]
        terms = self._vocabulary.move_terms(context.kind)
        rule.move_terms = {name: term for name, term in terms.items() if name in context.used}

    def _expression(
        self,
        written: Mapping[str, Any],
        key: str,
        context: Context,
        compiler: Callable[[str, Context], Compiled] = compile_value,
    ) -> Compiled | None:
        if key in written:
            with self._at(key):
                is_list = key == "cards"
                text = self._source(written[key], context) if is_list else _condition(written[key])
                return compiler(text, context)
        return None

    def _source(self, value: Any, context: Context) -> str:
        """An expression's text. YAML has read a list as data, and dropped its words' quotes."""
        if not isinstance(value, list):
            return _text(value)
        vocabulary = self._vocabulary
        names = {*context.bound, *context.parameters, *context.counters, *SEAT_TERMS, "hand"}
        names |= {*vocabulary.terms, *vocabulary.move_terms(context.kind)}
        items = [self._source(item, context) for item in value]
        if cut := [item for item in items if is_cut(item)]:
            raise RuleMistakeError(f"{quoted(cut[0])} is not whole: {CUT_BY_YAML}")
        words = [
            repr(item) if isinstance(raw, str) and _is_word(raw) and raw not in names else item
            for raw, item in zip(value, items, strict=True)
        ]
        return f"[{', '.join(words)}]"

    def _limit(self, written: Mapping[str, Any], key: str) -> Limit | None:
        if key not in written:
            return None
        with self._at(key):
            first, *periods = re.split(r"\s+per\s+", _text(written[key]).lower())
            count = self._context.parameters.get(first, {"once": 1, "twice": 2}.get(first))
            count = int(first) if re.fullmatch(r"[0-9]{1,9}", first) else count
            if type(count) is not int or count < 0:
                form = "a number from 0 up or a parameter, and then such as per seat or per turn"
                raise RuleMistakeError(f"{quoted(written[key])} is not valid; use {form}")
            known = ["seat", "turn", "game", *self._vocabulary.events]
            for period in periods:
                if period not in known:
                    raise RuleMistakeError(f"per {quoted(period)}: {suggestion(period, known)}")
            return Limit(count, "seat" in periods, tuple(sorted({*periods} - {"seat", "game"})))
        return None

    def _options(self, model: type[Options], given: Mapping[str, Any]) -> Options:
        """Check options, where a value may name a parameter."""
        parameters = self._context.parameters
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


def is_name(text: str) -> bool:
    """Whether an expression can use it as a name."""
    reserved = keyword.iskeyword(text) or text in ("true", "false", "none")
    return re.fullmatch(r"[a-z][a-z0-9_]{0,39}", text) is not None and not reserved


def _is_word(text: str) -> bool:
    return re.fullmatch(r"[A-Za-z][\w]*|\d+[A-Za-z/][\w/]*", text) is not None


def _compile_list(text: str, context: Context) -> Compiled:
    return compile_value(text, context, is_list=True)


def _kind_of(written: Any) -> str:
    if not isinstance(written, dict):
        raise RuleMistakeError("a rule is a table, with a line rule: and a line such as forbid:")
    kinds = [kind for kind in KEYS_OF_KINDS if kind in written]
    if len(kinds) > 1:
        message = f"this has both {kinds[0]} and {kinds[1]}; begin each rule with its own dash"
        raise RuleMistakeError(message + ", and give a condition as if", (kinds[1],))
    if not kinds:
        known = {"rule", *(key for keys in KEYS_OF_KINDS.values() for key in keys)}
        odd = next((key for key in written if key not in known), "")
        hint = suggestion(odd, KEYS_OF_KINDS)
        raise RuleMistakeError(f"this rule has no kind; {hint}", (odd,) if odd else ())
    return kinds[0]


def _condition(value: Any) -> str:
    if isinstance(value, list):
        raise RuleMistakeError(
            "this is one expression and no list; join conditions with 'and' or 'or'"
        )
    return _text(value)


def _text(value: Any) -> str:
    if isinstance(value, dict | list):
        raise RuleMistakeError("YAML reads this as a list or a table; put the text in quotes")
    return " ".join(str(value).split())


def _sentence(written: Any, values: Mapping[str, Any]) -> str:
    """A rule's sentence, with the values of the parameters that it names in braces."""

    def filled(match: re.Match[str]) -> str:
        if (name := match[1].lower()) not in values:
            raise RuleMistakeError(f"{{{name}}} is no parameter; {suggestion(name, values)}")
        value = values[name]
        return listing(value, 30) if isinstance(value, list) else str(value)

    text = _text(written).removesuffix(".")
    if not 0 < len(text) <= LONGEST_SENTENCE:
        raise RuleMistakeError(f"a rule's sentence has 1 to {LONGEST_SENTENCE} characters")
    return re.sub(r"\{ ?(\w+) ?\}", filled, text)
