"""What a rule's ``do`` can do: reading each effect, and carrying it out."""

import ast
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from playmat.errors import quoted, suggestion
from playmat.house_rules.expressions import Compiled, Compiler
from playmat.house_rules.mistakes import CannotError, RuleMistakeError
from playmat.house_rules.names import Context
from playmat.house_rules.syntax import parse_statements, text_of
from playmat.house_rules.values import Scope, number
from playmat.house_rules.vocabulary import EFFECTS
from playmat.kernel import HIDDEN, ONLOOKER, Event, Zone, holds_of, journal_of, sees, upright

_STEPS_AN_EFFECT = 250

ENDING = "house-rule"
SENTENCES = {
    "rule": "House rule: {rule}.",
    "rule-cards": "To the {zone}: {cards}.",
    "rule-cards-to-seat": "To {owner}'s {zone}: {cards}.",
    "rule-show": "{owner} is shown {cards}.",
    "rule-number": "{name} is now {value}.",
}


def compile_effect(text: str, context: Context) -> Compiled:
    compiler = Compiler(context)
    match parse_statements(text):
        case [ast.Expr(ast.Call(ast.Name(name), arguments, []))]:
            code = _call(compiler, name.lower(), arguments)
        case [ast.Assign([target], value)]:
            code = _change(compiler, target, value)
        case [ast.AugAssign(target, ast.Add() | ast.Sub() as operator, value)]:
            code = _change(compiler, target, ast.BinOp(target, operator, value))
        case _:
            forms = ", ".join(f"{name}()" for name in EFFECTS) + " or NAME += N"
            raise RuleMistakeError(f"{quoted(text)} is not one effect; use {forms}, one a line")
    return compiler.function(f"s.spend({_STEPS_AN_EFFECT}); {code}", text)


def _call(compiler: Compiler, name: str, arguments: Sequence[ast.expr]) -> str:
    if name not in EFFECTS:
        raise RuleMistakeError(f"unknown effect {quoted(name)}; {suggestion(name, EFFECTS)}")
    wanted = EFFECTS[name][0].replace(",", "").split()
    if len(arguments) != len(wanted) and (name, len(arguments)) != ("deal", 2):
        raise RuleMistakeError(f"write {name}({EFFECTS[name][0]}), not {len(arguments)} values")
    codes = ["s"]
    for role, argument in zip(wanted, arguments, strict=False):
        if role == "CARD":  # Two decks can have equal cards, so say where this one was chosen.
            key = compiler.constant("@" + ast.unparse(argument).lower())
            codes.append(f"({compiler.value(argument)}, s.names.get({key}))")
        elif role not in ("FROM", "TO", "ZONE"):
            codes.append(compiler.value(argument))
        elif zone := compiler.zone(argument):
            codes.append(zone)
        else:
            terms = compiler.context.vocabulary.terms
            zones = [f"{n}[{t.by}]" if t.by else n for n, t in terms.items() if t.zone]
            hint = suggestion(ast.unparse(argument), ["hand"] * ("hands" in terms) + zones)
            raise RuleMistakeError(f"{text_of(argument)} is no zone that a rule may touch; {hint}")
    if name in ("win", "lose"):
        codes.append(compiler.constant(compiler.context.sentence))
    return f"{compiler.constant(_EFFECTS[name])}({', '.join(codes)})"


def _change(compiler: Compiler, target: ast.expr, value: ast.expr) -> str:
    context, is_entry = compiler.context, isinstance(target, ast.Subscript)
    name = ast.unparse(target.value if isinstance(target, ast.Subscript) else target).lower()
    term = compiler.term(ast.Name(name))
    if name in context.counters and not is_entry:
        write = None
    elif term and term.write and bool(term.by) == is_entry:
        write = term.write
    else:
        facts = [
            f"{n}[{t.by}]" if t.by else n for n, t in context.vocabulary.terms.items() if t.write
        ]
        choices = [*context.counters, *facts]
        hint = f", or {suggestion(name, choices)}" if choices else ""
        raise RuleMistakeError(f"{text_of(target)} cannot be changed; add it to counters{hint}")
    key = [compiler.value(target.slice)] if isinstance(target, ast.Subscript) else []
    codes = [compiler.constant(name), compiler.constant(term if write else None)]
    return f"{compiler.constant(_write)}(s, {', '.join([*codes, compiler.value(value), *key])})"


def _write(scope: Scope, name: str, term: Any, value: Any, *key: Any) -> None:
    value = number(value)
    if term is None:
        scope.referee.counters = {**scope.referee.counters, name: value}
    else:
        if key and key[0] not in term.read(scope.state):
            raise KeyError
        term.write(scope.state, *key, value)
        value = term.read(scope.state)[key[0]] if key else term.read(scope.state)
    label = name.replace("_", " ").capitalize() + "".join(f" of seat {seat}" for seat in key)
    report(scope.state, "rule-number", name=label, value=value)


def _deal(scope: Scope, source: Zone[Any], to: Zone[Any], count: int = 1) -> None:
    holds, count = holds_of(to), max(number(count), 0)
    if source is to:
        return
    places = [n for n in reversed(range(len(source))) if holds is None or holds(source[n])][:count]
    cards = [source[place] for place in places]
    passed_over = len(source) > len(places) and (
        len(places) < count or places[-1:] not in ([], [len(source) - len(places)])
    )
    if passed_over:
        for card in cards:
            source.move(card, to)
    else:
        source.draw(to, len(cards))
    _moved(scope, cards, source, to)
    if passed_over:
        scope.state.shuffle(source)


def _put(scope: Scope, named: Any, to: Zone[Any]) -> None:
    card, source = _find(scope, *named)
    holds = holds_of(to)
    if holds is not None and not holds(card):
        raise CannotError(f"{to.name} cannot hold that kind of card")
    if source is not to:
        source.move(card, to)
        _moved(scope, [card], source, to)


def _shuffle(scope: Scope, zone: Zone[Any]) -> None:
    scope.referee.touch(zone)
    scope.state.shuffle(zone)


def _expose(scope: Scope, zone: Zone[Any]) -> None:
    zone.expose()
    _note_seen(scope, zone, [ONLOOKER, *scope.state.seats])


def _show(scope: Scope, named: Any, seat: int) -> None:
    card, zone = _find(scope, *named)
    _require_seats(scope, [seat])
    zone.show(card, [seat])
    _tell_cards(scope, "rule-show", [card], [seat, *_viewers(scope, zone)], owner=seat)


def _win(scope: Scope, seats: Any, sentence: str) -> None:
    state, book = scope.state, scope.referee.book
    winners = sorted(set(_require_seats(scope, seats if type(seats) is list else [seats])))
    scores = book.terms.scores and book.terms.scores(state)
    team = state.seats if winners and book.spec.cooperative else winners
    state.finish(ENDING, f"by the house rule: {sentence}", winners=team, scores=scores)


_EFFECTS: dict[str, Callable[..., None]] = {
    "deal": _deal,
    "put": _put,
    "shuffle": _shuffle,
    "expose": _expose,
    "show": _show,
    "win": _win,
    "lose": lambda scope, sentence: _win(scope, [], sentence),
}


def _find(scope: Scope, named: Any, chosen_in: str | None) -> tuple[Any, Zone[Any]]:
    """A card, given as itself or as its text, and its zone. Cards in sight come first."""
    zones = sorted(
        scope.referee.book.touchable(scope.state),
        key=lambda zone: (
            zone.name != chosen_in,
            not sees(scope.seat, zone),
            zone.owner != scope.seat,
        ),
    )
    for zone in zones:
        if type(named) is not bool and named in zone:
            return zone[zone.index(named)], zone
        for card in zone if type(named) is str else ():
            if card is not HIDDEN and named.lower() in texts_of(card):
                return card, zone
    raise CannotError("that is no card in a zone that a rule may touch")


def texts_of(card: Any) -> set[str]:
    """A card's text in lower case; a two-ended card's both ways up."""
    turned = card.turned() if hasattr(card, "turned") else upright(card)
    return {str(card).lower(), str(turned).lower()}


def _require_seats(scope: Scope, seats: list[Any]) -> list[int]:
    if not all(type(seat) is int and seat in scope.state.seats for seat in seats):
        raise CannotError(f"seats run from 1 to {scope.state.players}")
    return seats


def _moved(scope: Scope, cards: list[Any], source: Zone[Any], to: Zone[Any]) -> None:
    if cards:
        scope.referee.touch(source, to)
        viewers = [*_viewers(scope, source), *_viewers(scope, to)]
        if to.owner is None:
            zone = "draw pile" if to.name == "draw" else to.name
            _tell_cards(scope, "rule-cards", cards, viewers, zone=zone)
        else:
            zone = to.name.removesuffix(str(to.owner))
            _tell_cards(scope, "rule-cards-to-seat", cards, viewers, zone=zone, owner=to.owner)


def _viewers(scope: Scope, zone: Zone[Any]) -> list[int]:
    return [seat for seat in (ONLOOKER, *scope.state.seats) if sees(seat, zone)]


def _note_seen(scope: Scope, cards: Iterable[Any], viewers: Iterable[int]) -> None:
    for card in cards:
        scope.seen_by.setdefault(card, set()).update(viewers)


def _tell_cards(
    scope: Scope, kind: str, cards: list[Any], viewers: list[int], **about: Any
) -> None:
    _note_seen(scope, cards, viewers)
    if (journal := journal_of(scope.state)) is not None:
        whole = {**about, "cards": [str(card) for card in cards]}
        masked = {**about, "cards": [str(HIDDEN)] * len(cards)}
        journal.events.append(Event(kind, whole, masked, by_seat=dict.fromkeys(viewers, whole)))


def report(state: Any, kind: str, **details: Any) -> None:
    """Add to the story. Unlike the game's own events, this sets off no rule."""
    if (journal := journal_of(state)) is not None:
        journal.events.append(Event(kind, details))
