import playmat


def test_changing_the_records_changes_no_log():
    game = playmat.new_game("the-game", seed=1, record=True)
    game.play(game.legal_moves()[0])
    game.undo()
    held = game.records
    held[0]["seed"], held[1]["deck"][0], held[-1]["undo"] = 2, "?", 9
    playmat.save_log(game, "game.jsonl")
    header, deck, *_, last = playmat.read_log("game.jsonl").records
    assert (header["seed"], "?" in deck["deck"], last) == (1, False, {"undo": 1})
