"""Trying house rules in some quick games, to find one that fails or does not do what it says."""

import json
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from random import Random

from playmat.errors import quoted
from playmat.house_rules import RuleFailedError, RuleSet, referee_of
from playmat.kernel import Game, Setup, Shuffler, state_of
from playmat.variants.lookup import origin_of
from playmat.variants.mistakes import Mistake, Place
from playmat.variants.stack import Stack

GAMES = 30
_LONGEST_GAME = 400
_MOST_SECONDS = 10  # Only rules that are near the limit of work for each decision take so long.
_RANDOM_MOVE_RATES = (1.0, 0.0, 0.1)  # The game's greedy bot makes the other moves.
_ROUNDS_OF_WAITING = 25

_ADVICE = {
    "gave way": "gave way where it would have left a seat no move; narrow its if, or add a new "
    "move such as move: wait with do: end_turn()",
    "widened": "names only some of a team in win(), so the whole team wins; for one seat to win "
    "alone, write do: finish() and a rule with win:",
    "endless": "lets a game go on for ever, since every seat can use it turn after turn; limit it "
    "with times:, or with an if that runs out",
}

Tally = Counter[tuple[int, str]]


def sentences_at(stack: Stack, setup: Setup) -> list[tuple[str, Place]]:
    sentences = [rule.sentence for rule in _rule_set(setup).all]
    return list(zip(sentences, stack.rule_places(), strict=True))


def _rule_set(setup: Setup) -> RuleSet:
    assert isinstance(setup.house_rules, RuleSet)
    return setup.house_rules


def try_rules(stack: Stack, setups: Sequence[Setup]) -> tuple[list[Mistake], list[Mistake]]:
    """The rule that fails first, if one does; and otherwise the warnings."""
    places, deadline = stack.rule_places(), time.monotonic() + _MOST_SECONDS
    tally, games = Tally(), 0
    for games, setup in enumerate(islice(cycle(setups), GAMES), 1):
        rules, moves = _rule_set(setup).all, list[str]()
        try:
            _play(setup, games, moves, tally, deadline)
            if games <= len(setups):
                moves.clear()
                tally.update((number, "endless") for number in _endless(setup, games, moves))
        except RuleFailedError as error:
            number = next((rule.number for rule in rules if rule.sentence == error.sentence), 0)
            script = "\n".join(f"    {line}" for line in [*_settings(stack, setup, games), *moves])
            message = f"{error.message}. This script shows it:\n{script}"
            place = places[number] if places else stack.layers[-1].place
            return [Mistake(place, "rules", message, code=error.code)], []
        if time.monotonic() > deadline:
            break
    shipped = {
        str(x.path) for x in stack.layers if x.path and origin_of(stack.spec, x.path) == "plugin"
    }
    idle = f"had no effect in {games} quick games; check its conditions, unless it is that rare"
    warnings = []
    for rule in rules:
        advice = [text for what, text in _ADVICE.items() if tally[rule.number, what]]
        if not advice and not tally[rule.number, "acted"] and rule.key != "use":
            advice = [idle]
        if (place := places[rule.number]).source not in shipped:
            warnings += [Mistake(place, "rules", f"{quoted(rule.sentence)} {a}") for a in advice]
    return [], warnings


def _play(setup: Setup, seed: int, moves: list[str], tally: Tally, deadline: float) -> None:
    """Play a game, noting its ``moves``, and what each rule did."""
    game, rng = Game(setup, setup.deal(Shuffler(seed))), Random(seed)
    greedy = setup.spec.bots["greedy"]() if "greedy" in setup.spec.bots else None
    rate = rng.choice(_RANDOM_MOVE_RATES)
    while game.seat is not None and game.moves < _LONGEST_GAME and time.monotonic() < deadline:
        view, move = game.view(game.seat), rng.choice(game.legal_moves())
        if game.moves % 10 == 0:
            tally.update((number, "acted") for number in _rule_set(setup).labels_shown(view))
        if greedy and rng.random() >= rate and not view.state.awaits_reply():
            chosen = greedy.choose(view, rng)
            move = chosen if game.is_legal(chosen) else move
        moves.append(f"{game.seat}: {move}")
        game.play(move)
    tally.update(referee_of(state_of(game)).ledger.tally or {})


def _endless(setup: Setup, seed: int, moves: list[str]) -> Iterator[int]:
    """The rules by which the seats can hand the turn round and round, and never move a card."""
    game = Game(setup, setup.deal(Shuffler(seed)))
    state, acted = state_of(game), Tally()

    def table() -> object:
        return [len(zone) for zone in state.kernel.zones], referee_of(state).ledger.counters

    for turn in range(_ROUNDS_OF_WAITING * setup.players):
        outlines = {move: game.outline(move) for move in game.legal_moves()[-_LONGEST_GAME:]}
        waits = [
            move for move, outline in outlines.items() if outline.ends_turn and not outline.parts
        ]
        if not waits:
            return
        before, acted = table(), Tally(referee_of(state).ledger.tally or {})
        moves.append(f"{game.seat}: {waits[0]}")
        game.play(waits[0])
        if turn >= setup.players * (_ROUNDS_OF_WAITING - 2) and table() != before:
            return
    rules = referee_of(state).book.all
    for number, _ in Tally(referee_of(state).ledger.tally or {}) - acted:
        if rules[number].key in ("allow", "move") and game.result is None:
            yield number


def _settings(stack: Stack, setup: Setup, seed: int) -> list[str]:
    """The head of a script that deals this game."""
    files = [layer for layer in stack.layers[1:] if layer.path]
    given = {name for layer in stack.layers if not layer.path for name in layer.settings}
    return [
        f"game: {setup.spec.name}",
        f"players: {setup.players}",
        f"seed: {seed}",
        *(f"variant: {layer.path.absolute()}" for layer in files if layer.path),
        *(f"set: {name}={json.dumps(setup.values()[name])}" for name in sorted(given)),
    ]
