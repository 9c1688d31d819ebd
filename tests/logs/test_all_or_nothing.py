"""What cannot be written to a game's log does not happen, and a finished log never changes."""

from pathlib import Path

import pytest

import playmat
from playmat.logs import history_of


class Disk:
    """Stands in for the listener that saves a log."""

    is_full = False

    def __call__(self, records):
        if self.is_full:
            raise playmat.InputError("no room", code="log-not-written")


CHANGES = {
    "move": lambda game: game.play(game.legal_moves()[-1]),
    "say": lambda game: game.say(2, "avoid up2"),
    "undo": lambda game: game.undo(2),
    "seats": lambda game: history_of(game).reseat(["human", "greedy"], ["Red"]),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_change_that_cannot_be_saved_is_not_made_and_can_be_made_later(change):
    def standing(game):
        return game.position(None), game.records, game.seats, game.names, history_of(game).version

    game, twin = (playmat.new_game("the-game", 2, seed=1, record=True) for _ in range(2))
    for each in (game, twin):
        each.play(each.legal_moves()[0])
        each.say(1, "avoid up1")
        each.play(each.legal_moves()[0])
    history_of(game).listeners.append(disk := Disk())
    disk.is_full = True
    with pytest.raises(playmat.InputError):
        change(game)
    assert standing(game) == standing(twin)
    disk.is_full = False
    change(game)
    change(twin)
    assert standing(game) == standing(twin)


def test_a_finished_log_takes_no_new_seats_names_or_decks(cli):
    cli("play", "dnup", "--seats", "greedy", "--seed", 1, "--log", "g.jsonl")
    before = Path("g.jsonl").read_bytes()
    flags = "--seats", "human", "--names", "Red", "--script", "-"
    assert cli("resume", "g.jsonl", *flags, stdin="deck: 1/5").status == 0
    assert Path("g.jsonl").read_bytes() == before
