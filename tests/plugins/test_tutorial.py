"""Follows the guides to writing a game from top to bottom, as a reader would."""

import re
import shlex
import sys
from pathlib import Path
from random import Random

import pytest

import playmat
from outside import HEARTS, announce_project
from playmat.extensions.registry import installed
from playmat.testing import check_game

PAGES = ("writing-a-game", "hidden-information", "plugins")
PROJECT = Path("playmat-ferry")


def patch(path, diff):
    text = path.read_text()
    for hunk in diff.split("@@\n"):
        lines = [line if line.strip() else " \n" for line in hunk.splitlines(keepends=True)]
        old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    path.write_text(text)


def is_example(name):
    return name.startswith("playmat_") and not name.startswith("playmat_ferry")


def follow_code(language, block):
    heading, _, code = block.partition("\n")
    name = heading.split()[-1]
    path = next(HEARTS.parent.glob(f"*/{name}")) if is_example(name) else PROJECT / name
    if language == "diff":
        patch(path, code)
    elif heading.startswith(("# new file", "# add to")):
        with path.open("x" if "new file" in heading else "a") as file:
            file.write(code)
    else:
        for excerpt in code.split("    ...\n"):
            assert excerpt in path.read_text()
    for module in [module for module in sys.modules if module.startswith("playmat_ferry")]:
        del sys.modules[module]
    installed.cache_clear()


@pytest.fixture
def follow_command(cli, install, tmp_path):
    def follow(line):
        program, *words = shlex.split(line)
        if program == "playmat":
            done = cli(*words, *["--jobs", 1] * (words[0] == "compare"))
            assert done.status == 0, done.err
            return done.out + done.err
        if "pip" in words:  # Real pip, and the package's own tests, run in test_scaffold.py.
            install(*announce_project(tmp_path / "site", tmp_path / PROJECT))
        return ""

    return follow


def test_the_tutorial_leads_to_a_working_game(root, cli, examples, follow_command, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)  # Files change within one second.
    page = "".join((root / "docs" / f"{name}.md").read_text(encoding="utf-8") for name in PAGES)
    printed = ""
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```", page, re.MULTILINE | re.DOTALL):
        if language == "sh":
            printed += "".join(map(follow_command, block.splitlines()))
            if not Path("old.jsonl").exists():
                follow_command("playmat play ferry --seats greedy --seed 1 --log old.jsonl")
        elif language == "console":
            line, _, output = block.partition("\n")
            assert cli(*shlex.split(line)[2:]).out.startswith(output)
        elif language == "text":
            Path("script.txt").write_text(block)
            assert playmat.run_script("script.txt").result
        else:
            follow_code(language, block)

    assert re.search(r"The Game took \d+ moves", printed)
    assert "the-game/sprint" in printed
    assert "room for 20" in follow_command("playmat play ferry")
    check_game("ferry", 3, options={"must_play": True}, games=4)
    assert playmat.run_script(PROJECT / "tests" / "short-game.txt").result.winners == (1, 2)

    old, new = playmat.read_log("old.jsonl"), playmat.new_game("ferry", seed=1)
    assert sum(playmat.run(new, "greedy").scores) < sum(old.result.scores)

    game, rng = playmat.new_game("ferry", seed=1, options={"must_play": True}), Random(1)
    while game.legal_moves() != ["take"]:
        game.play(game.legal_moves()[-1])
    taker, room = game.seat, game.view(None).state.room
    game.play("take")
    samples = [game.view(game.seat).sample(rng).view(None) for _ in range(50)]
    assert all(min(sample.state.hands[taker]) > room for sample in samples)
