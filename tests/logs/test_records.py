"""``RecordedGame.records`` is one growing list, as in release 1, and only a copy."""

import playmat


def test_a_held_list_grows_and_changing_it_changes_no_log():
    game = playmat.new_game("the-game", seed=1, record=True)
    held, move = game.records, game.legal_moves()[0]
    game.play(move)
    game.undo()
    assert held[-2:] == [{"seat": 1, "move": str(move)}, {"undo": 1}]
    assert game.records is held

    held[0]["seed"], held[1]["deck"][0], held[-1]["undo"] = 2, "?", 9
    playmat.save_log(game, "game.jsonl")
    header, deck, *_, last = playmat.read_log("game.jsonl").records
    assert (header["seed"], "?" in deck["deck"], last) == (1, False, {"undo": 1})
