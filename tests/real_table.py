"""A person at a real table, who can tell Playmat only what one seat sees of a game."""

from collections import Counter

import playmat
from playmat import HIDDEN


def bot_game(name, players, seed, variant=None, bot="greedy", most=400):
    game = playmat.new_game(name, players, seed=seed, variant=variant, record=True, move_cap=most)
    playmat.run(game, bot)
    return game


def move_as_seen(true, you, number):
    move = next(e for e in true.events(you, number, number + 1) if e["kind"] == "move")["move"]
    return "pass ?" if move == "?" else move


def reply(true, you, moves, zone, known):
    """The answer to a question about a zone's new cards, a drawn card (no zone) or who starts."""
    view = true.at(moves).view(
        None if true.result and moves == true.moves and "role" in zone else you
    )
    if zone == "starter":
        return str(view.state.active)
    if not zone:
        drawn = []
        for event in true.events(you, moves, moves + 1):
            if event["kind"] == "creature":
                drawn.append(f"c{event['creature']}")
            elif event["kind"] == "item" or event.get("zone") == "hand":
                drawn += event["cards"]
        return drawn[len(known)]
    cards = Counter(str(card) for card in view.zones[zone][::-1] if card is not HIDDEN)
    return " ".join((cards - Counter(map(str, known))).elements())
