"""Trying house rules in some quick games, to find one that fails or never acts."""

import json
import time
from collections import Counter
from collections.abc import Sequence
from itertools import cycle, islice
from random import Random

from playmat.errors import MoveError, quoted
from playmat.house_rules import RuleBook, RuleFailedError
from playmat.kernel import Game, Setup, Shuffler, state_of
from playmat.variants.house import rule_places
from playmat.variants.lookup import origin_of
from playmat.variants.mistakes import Mistake
from playmat.variants.stack import Stack

GAMES = 30
_LONGEST_GAME = 400
_MOST_SECONDS = 10  # Only rules that are near the limit of work for each decision take so long.
_RANDOM_MOVE_RATES = (1.0, 0.0, 0.1)  # The game's greedy bot makes the other moves.


def try_rules(stack: Stack, setups: Sequence[Setup]) -> tuple[list[Mistake], list[Mistake]]:
    """The rule that fails first, if one does; and otherwise a warning for each that never acts."""
    places, deadline = rule_places(stack), time.monotonic() + _MOST_SECONDS
    acted, games = Counter[int](), 0
    for games, setup in enumerate(islice(cycle(setups), GAMES), 1):
        book, moves = setup.house_rules, list[str]()
        assert isinstance(book, RuleBook)
        rules = book.all
        try:
            counts = book.acted(state_of(_play(setup, games, moves, acted, deadline)))
        except RuleFailedError as error:
            number = next((r.number for r in book.all if r.sentence == error.sentence), 0)
            script = "\n".join(f"    {line}" for line in [*_settings(stack, setup, games), *moves])
            message = f"{error.message}. This script shows it:\n{script}"
            place = places[number] if places else stack.layers[-1].place
            return [Mistake(place, "rules", message, code=error.code)], []
        acted.update(
            {rule.number: counts.get(rule.sentence, rule.kind == "use") for rule in book.all}
        )
        if time.monotonic() > deadline:
            break
    shipped = {
        str(x.path) for x in stack.layers if x.path and origin_of(stack.spec, x.path) == "plugin"
    }
    advice = f"had no effect in {games} quick games; check its conditions, unless it is that rare"
    return [], [
        Mistake(places[rule.number], "rules", f"{quoted(rule.sentence)} {advice}")
        for rule in rules
        if not acted[rule.number] and places[rule.number].source not in shipped
    ]


def _play(setup: Setup, seed: int, moves: list[str], acted: Counter[int], deadline: float) -> Game:
    """Play a game, noting its ``moves``, and in ``acted`` the labels that show."""
    assert isinstance(setup.house_rules, RuleBook)
    game, rng = Game(setup, setup.deal(Shuffler(seed))), Random(seed)
    greedy = setup.spec.bots["greedy"]() if "greedy" in setup.spec.bots else None
    rate = rng.choice(_RANDOM_MOVE_RATES)
    while game.seat is not None and game.moves < _LONGEST_GAME and time.monotonic() < deadline:
        view, move = game.view(game.seat), rng.choice(game.legal_moves())
        if game.moves % 10 == 0:
            acted.update(rule.number for rule in setup.house_rules.labels_shown(view))
        if greedy is not None and rng.random() >= rate:
            try:
                move = game.parse_move(str(chosen := greedy.choose(view, rng)))
                move = chosen if game.is_legal(move) else rng.choice(view.legal)
            except (MoveError, RuleFailedError, LookupError, AttributeError, TypeError, ValueError):
                pass  # An older plugin's bot may know nothing of house rules.
        moves.append(f"{game.seat}: {move}")
        game.play(move)
    return game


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
