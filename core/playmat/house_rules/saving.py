"""What the house rules remember, as a printed position holds it."""

from collections import Counter
from collections.abc import Callable, Mapping
from inspect import isfunction
from typing import Any, Literal

from pydantic import Field

from playmat.house_rules.ledger import Question
from playmat.house_rules.referee import referee_of
from playmat.kernel import Options, Rules, to_json


class _Use(Options):
    rule: int = Field(ge=1)
    seat: int = 0
    times: int = Field(1, ge=0, le=1_000_000)


class _Reply(Options):
    rule: int = Field(ge=1)
    seat: int
    names: dict[str, Any] = Field({})
    to_answer: tuple[int, ...] | None = None


class _Saved(Options):
    """The first five are facts. Rules count from 1, in the order of their files."""

    counters: dict[str, Any] | None = None
    teams: list[list[int]] | None = None
    direction: Literal[1, -1] = 1
    skips: tuple[int, ...] = ()
    next_turn: int | None = None
    used: tuple[_Use, ...] = ()
    replies: tuple[_Reply, ...] = ()
    interrupted: tuple[int, tuple[int, ...]] | None = None
    turn_to_end: int | None = None
    after_round: str | None = None
    touched: tuple[str, ...] = ()


def saved(state: Rules[Any, Any]) -> dict[str, Any]:
    """All but the facts, and only where there is something to say."""
    referee = referee_of(state)
    ledger, clock, used = referee.ledger, referee.ledger.clock(state.turn), []
    for rule, seat in sorted(ledger.uses):
        limit = referee.book.all[rule].limit
        if limit and (times := limit.times - ledger.uses_left(limit, seat, clock)):
            used.append({"rule": rule + 1, "seat": seat, "times": times})
    data = {
        "used": used,
        "replies": [question._replace(rule=question.rule + 1) for question in ledger.questions],
        "interrupted": ledger.interrupted,
        "turn_to_end": ledger.turn_to_end,
        "after_round": state.kernel.after_round,
        "touched": type(state).misfit is not Rules.misfit and ledger.touched,
    }
    return {key: to_json(value) for key, value in data.items() if value}


def restore(state: Rules[Any, Any], data: Mapping[str, Any], read: Callable[..., Any]) -> None:
    """``read`` turns JSON into a value like another. Raises ``ValueError``."""
    given, referee, kernel = _Saved.model_validate(data), referee_of(state), state.kernel
    ledger, rules = referee.ledger, dict(enumerate(referee.book.all, 1))
    seats = [*given.skips, *filter(None, [given.next_turn, *(use.seat for use in given.used)])]
    seats += [seat for reply in given.replies for seat in (reply.seat, *(reply.to_answer or ()))]
    seats += [given.interrupted[0], *given.interrupted[1]] if given.interrupted else []
    for seat in set(seats).difference(state.seats):
        raise ValueError(f"there is no seat {seat}: seats run from 1 to {state.players}")
    if given.teams not in (None, to_json(ledger.teams)):
        raise ValueError(f"the house rules make the teams {to_json(ledger.teams)}")
    if given.counters:
        counters = read(given.counters, dict(ledger.counters))
        if counters.keys() != ledger.counters.keys():
            raise ValueError(f"the counters are {', '.join(ledger.counters) or 'none'}")
        ledger.counters = counters
    kernel.order = type(kernel.order)(given.direction, given.skips, given.next_turn)
    ledger.uses, ledger.tally, ledger.sets_in_force = {}, Counter(), ()
    for use in given.used:
        if use.rule not in rules or (limit := rules[use.rule].limit) is None:
            raise ValueError(f"house rule {use.rule} has no limit to use up")
        ledger.charge(limit, use.seat or state.seat, ledger.clock(state.turn), use.times)
    if ledger.interrupted is not None:  # The deal itself had asked for replies.
        kernel.choices = None
    for reply in given.replies:
        if reply.rule not in rules or rules[reply.rule].reply is None:
            raise ValueError(f"house rule {reply.rule} asks for no reply")
    ledger.questions = tuple(
        Question(r.rule - 1, r.seat, {k: read(v, None) for k, v in r.names.items()}, r.to_answer)
        for r in given.replies
    )
    ledger.interrupted = given.interrupted if given.replies else None
    ledger.turn_to_end, ledger.touched = given.turn_to_end, frozenset(given.touched)
    step = given.after_round
    if step is not None and (hasattr(Rules, step) or not isfunction(getattr(type(state), step, 0))):
        raise ValueError(f"a round of this game does not end with {step:.40}")
    kernel.after_round = step
