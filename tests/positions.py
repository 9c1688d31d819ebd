"""Setting up positions for tests."""

import playmat
from playmat.scripts.reader import parse_script
from playmat.scripts.runner import follow, start_script
from playmat.session.lineup import Lineup


def scripted(text):
    """The game after a script, in which ``;`` also ends a line."""
    script = parse_script(text.replace(";", "\n"), "test")
    if script.seed is None:
        script.seed = 1
    game = start_script(script)
    follow(Lineup(game, game.seats), script.steps)
    return game


def play(game, moves):
    for move in moves.split(";"):
        game.play(move)
    return game


def legal(game):
    return [str(move) for move in game.legal_moves()]


def cards(game, zone, seat=None):
    """What a seat knows to be in a zone."""
    return game.view(seat).to_json()["zones"][zone]["cards"]


def refusal(game, move):
    """The error for a move, which must leave the game as it was."""
    before = game.view(None)
    try:
        game.play(move)
    except playmat.MoveError as error:
        assert game.view(None) == before
        return error
    raise AssertionError(f"{move} was accepted")


def rearranged(game, zones, rest):
    """Put the named cards in the named zones, and all the others in the zone ``rest``."""
    state = game._state
    by_name = {zone.name: zone for zone in state.kernel.zones}
    for zone in by_name.values():
        if zone.name != rest:
            by_name[rest] += zone
            zone.clear()
    for name, wanted in zones.items():
        for card in wanted:
            by_name[rest].remove(card)
            by_name[name].append(card)
    return state
