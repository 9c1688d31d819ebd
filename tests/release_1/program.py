"""A program as it was written for release 1. Never edit it to make a test pass."""

import json
from pathlib import Path

import playmat
from playmat.testing import check_game

variant = Path(__file__).with_name("variant.yaml")
check_game("snap", 2, games=2)
for name, rules in (("snap", None), ("the-game", variant), ("cursed", "easy"), ("dnup", None)):
    game = playmat.new_game(name, 3, seed=5, variant=rules, record=True)
    playmat.run(game, "greedy")
    game.undo(2)
    playmat.save_log(game, f"{name}.jsonl")
    with playmat.resume_log(f"{name}.jsonl") as game:
        winners, scores, ending, reason = playmat.run(game, "greedy")
    print(json.dumps(game.records[:2]), game.moves, winners, scores, ending)
    print(json.dumps(game.at(4).view(2).to_json()))
    status, bands = game.spec.display(game.view(1), game.names)
    for title, faces, notes, tone in bands[-1]:
        print(title, [(text, foot) for text, foot, tone, notes in faces], list(notes), tone)
    Path("script.txt").write_text(playmat.to_script(game))
    print(playmat.run_script("script.txt").result == game.result)
    print(playmat.simulate(name, 3, seats="greedy", games=20, seed=1, jobs=1).mean_moves.value)
