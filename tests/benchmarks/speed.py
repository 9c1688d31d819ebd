"""Playmat's speed beside OpenSpiel and RLCard: ``python tests/benchmarks/speed.py``.

Contenders take turns in short rounds of one process, timed by CPU time, so that a busy or
throttled machine slows them alike. A figure is the median over the rounds, and a ratio is the
median of the rounds' own ratios.
"""

import argparse
import itertools
import platform
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

import playmat

sys.path.insert(0, str(Path(__file__).parent.parent))
from outside import HEARTS, announce_project

GAMES = ("the-game", "cursed", "dnup")
EXAMPLES = ("hanabi", "liars-dice", "goofspiel")
PLAYERS = 4
POSITIONS = 50


def rates(contenders, rounds, seconds):
    """Each contender's units of work a second, round by round. A call returns the units done."""
    for work in contenders.values():
        work()
    measured = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, work in contenders.items():
            done, start = 0, process_time()
            while (spent := process_time() - start) < seconds:
                done += work()
            measured[name].append(done / spent)
    return measured


def ratio(ours, theirs):
    return median(a / b for a, b in zip(ours, theirs, strict=True))


def playmat_games(name, count, players=PLAYERS):
    """Random games, deal included. Returns the moves made."""
    choice, seeds = Random(1).choice, itertools.count()

    def work():
        moves = 0
        for _ in range(count):
            game = playmat.new_game(name, players, seed=next(seeds))
            while game.result is None:
                game.play(choice(game.legal_moves()))
            moves += game.moves
        return moves

    return work


def deal_by_chance_nodes(state, rng):
    """As OpenSpiel's examples deal, and as a program must that does not know the game."""
    while state.is_chance_node():
        state.apply_action(rng.choice(state.chance_outcomes())[0])


def deal_by_legal_actions(state, rng):
    """Quicker, and right only where every outcome is as likely as the next."""
    while state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))


def deal_from_a_list(state, rng):
    """The quickest deal, which relies on knowing that the outcomes are the cards 0 to 51."""
    deck = list(range(52))
    rng.shuffle(deck)
    for card in deck:
        state.apply_action(card)


def openspiel_hearts(deal, count):
    import pyspiel

    hearts, rng = pyspiel.load_game("hearts", {"pass_cards": False}), Random(1)
    choice = rng.choice

    def work():
        for _ in range(count):
            state = hearts.new_initial_state()
            state.apply_action(0)  # No passing.
            deal(state, rng)
            while not state.is_terminal():
                state.apply_action(choice(state.legal_actions()))
        return 52 * count

    return work


def openspiel_games(name, count):
    """Random games by the default rules. Only Hanabi's outcomes differ in their chances."""
    import pyspiel

    game, rng = pyspiel.load_game(name.replace("-", "_")), Random(1)
    choice = rng.choice

    def work():
        for _ in range(count):
            state = game.new_initial_state()
            while not state.is_terminal():
                if name == "goofspiel" and state.is_simultaneous_node():
                    state.apply_actions([choice(state.legal_actions(seat)) for seat in (0, 1)])
                elif name == "hanabi" and state.is_chance_node():
                    state.apply_action(*rng.choices(*zip(*state.chance_outcomes(), strict=True)))
                else:
                    state.apply_action(choice(state.legal_actions()))
        return count

    return work


def rlcard_uno():
    """Each step of RLCard's environment also encodes an observation, as it gives no way not to."""
    import rlcard

    uno, choice = rlcard.make("uno", config={"seed": 1}), Random(1).choice

    def work():
        state, _ = uno.reset()
        moves = 0
        while not uno.is_over():
            state, _ = uno.step(choice(list(state["legal_actions"])))
            moves += 1
        return moves

    return work


def positions(name):
    """One position from each of some random games, at a random move."""
    rng = Random(1)
    for seed in range(POSITIONS):
        game, passed = playmat.new_game(name, PLAYERS, seed=seed), []
        while game.result is None and game.moves < 200:
            passed.append(game.copy())
            game.play(rng.choice(game.legal_moves()))
        yield rng.choice(passed)


def dominoes_positions():
    import pyspiel
    from open_spiel.python.games import block_dominoes  # noqa: F401  (It registers the game.)

    dominoes, rng = pyspiel.load_game("python_block_dominoes"), Random(1)
    for _ in range(POSITIONS):
        state, passed = dominoes.new_initial_state(), []
        while not state.is_terminal():
            if not state.is_chance_node():
                passed.append(state.clone())
            state.apply_action(rng.choice(state.legal_actions()))
        yield rng.choice(passed)


def each(action, things):
    things = list(things)

    def work():
        for thing in things:
            action(thing)
        return len(things)

    return work


def hearts_table(timed):
    found = timed(
        {
            "Playmat": playmat_games("hearts", 10),
            "OpenSpiel, dealt by `chance_outcomes`": openspiel_hearts(deal_by_chance_nodes, 10),
            "OpenSpiel, dealt by `legal_actions`": openspiel_hearts(deal_by_legal_actions, 10),
            "OpenSpiel, dealt from a shuffled list": openspiel_hearts(deal_from_a_list, 10),
        }
    )
    yield "Random Hearts", "games a second", "Playmat, times this"
    for name, moves in found.items():
        yield name, f"{median(moves) / 52:,.0f}", f"{ratio(found['Playmat'], moves):.2f}"


def examples_table(timed):
    def games_of(name):
        play = playmat_games(name, 10, players=2)
        return lambda: play() and 10

    yield "Random games for two", "games a second: Playmat / OpenSpiel", "Playmat, times OpenSpiel"
    for name in EXAMPLES:
        ours, theirs = timed({"ours": games_of(name), "theirs": openspiel_games(name, 10)}).values()
        yield name, f"{median(ours):,.0f} / {median(theirs):,.0f}", f"{ratio(ours, theirs):.2f}"


def moves_table(timed):
    found = timed({name: playmat_games(name, 1) for name in GAMES} | {"RLCard uno": rlcard_uno()})
    yield "Random play", "moves a second", "times RLCard"
    for name, moves in found.items():
        yield name, f"{median(moves):,.0f}", f"{ratio(moves, found['RLCard uno']):.1f}"


def copies_table(timed):
    rng, contenders = Random(1), {}
    for name in (*GAMES, "hearts"):
        games = list(positions(name))
        views = [game.view(game.seat) for game in games]
        contenders[f"{name} `copy`"] = each(lambda game: game.copy(), games)
        contenders[f"{name} `sample`"] = each(lambda view: view.sample(rng), views)
    clone = "OpenSpiel `python_block_dominoes` `clone`"
    contenders[clone] = each(lambda state: state.clone(), dominoes_positions())
    found = timed(contenders)
    yield "One position", "microseconds", "share of `clone`"
    for name, calls in found.items():
        yield name, f"{1e6 / median(calls):,.1f}", f"{ratio(found[clone], calls):.3f}"


TABLES = {
    "hearts": hearts_table,
    "examples": examples_table,
    "moves": moves_table,
    "copies": copies_table,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", choices=TABLES, action="append", help="just this table")
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--seconds", type=float, default=0.05, help="for a contender in a round")
    arguments = parser.parse_args()
    print(f"Python {platform.python_version()} on {platform.machine()}, ", end="")
    tables = arguments.only or TABLES
    rlcard = f", RLCard {version('rlcard')}" if "moves" in tables else ""
    print(f"OpenSpiel {version('open_spiel')}{rlcard}")
    for name in tables:
        rows = TABLES[name](lambda work: rates(work, arguments.rounds, arguments.seconds))
        for number, row in enumerate(rows):
            line = f"| {' | '.join(row)} |"
            print(line if number else f"\n{line}\n|---|---:|---:|")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for example in ("hearts", *EXAMPLES):
            sys.path[:0] = announce_project(folder, HEARTS.with_name(f"playmat-{example}"))
        main()
