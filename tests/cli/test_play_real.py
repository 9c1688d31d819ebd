"""Following a real table: at the prompt with ``--real``, and by going on with a script."""

import re
from pathlib import Path

import pytest

import playmat
from playmat.kernel import setup_of
from playmat.real import RealGame, answer, next_question
from real_table import bot_game, move_as_seen, reply

NOTED = "game: the-game\nhand 1: 4 9 23 41 56 78 95\n1: 4 up1 9 up1 end\n"


def followed(true):
    """The lines that seat 1 types for a game, and the game that they give."""
    game, skipped, lines = RealGame(setup_of(true), 7, [], {}), [], []
    for moves in range(true.moves + 1):
        if moves:
            lines.append(move_as_seen(true, 1, moves))
            game.play_as(true.mover(moves), lines[-1])
        while question := next_question(game, 1, true.names, skipped):
            attempt, stage = game.attempt, game.attempt.stages[-1]
            spots = stage.spots(question.zone) if question.zone else []
            known = [
                attempt.as_it_lies(s, attempt.state, stage)
                for s in spots
                if not attempt.is_guess(s)
            ]
            if question.spots and not question.zone:
                known = [spot for spot in game.drawn() if spot < question.spots[0]]
            lines.append(
                reply(true, 1, moves, question.zone if question.spots else "starter", known)
            )
            answer(game, question, lines[-1], true.names)
            skipped += [question] * ("?" in lines[-1])
        game.go_on_if_possible()
        for name, zone in true.at(moves).view(1).zones.items():
            assert sorted(map(str, game.view(1).zones[name])) == sorted(map(str, zone))
    return lines + ["stuck"] * (game.result is None), game


@pytest.mark.parametrize(
    ("name", "players", "variant"),
    [
        ("the-game", 3, None),
        ("the-game", 3, "market"),
        ("cursed", 2, None),
        ("cursed", 3, "traitor"),
        ("cursed", 2, "head-start"),
        ("dnup", 3, "quick"),
        ("dnup", 3, ["quick", "pass-left"]),
        ("face-to-face", 2, None),
        ("quick-and-easy", 2, None),
    ],
)
def test_what_one_seat_sees_is_enough_to_follow_a_whole_game(name, players, variant):
    true = bot_game(name, players, 8, variant)
    lines, game = followed(true)
    if lines[-1] == "stuck":
        game.require(lambda game: game.result is not None, "")
    playmat.save_log(game.recorded(["human"] * players, []), "g.jsonl")
    assert playmat.read_log("g.jsonl").result[:3] == true.result[:3]


def test_a_game_is_followed_from_piped_lines_in_two_sittings(cli):
    true = bot_game("cursed", 2, 8)
    lines = followed(true)[0]
    half = next(n for n, line in enumerate(lines) if n > 45 and line == "end")
    first = cli("play", "cursed", "--real", "--log", "g.jsonl", stdin="\n".join(lines[:half]))
    assert "resume g.jsonl --as 1 --real" in first.out
    assert any("seen" in record for record in playmat.read_log("g.jsonl").records)
    assert cli("resume", "g.jsonl", "--real", stdin="\n".join(lines[half:])).status == 0
    assert playmat.read_log("g.jsonl").result == true.result


def test_undo_takes_back_a_move_with_the_cards_that_it_drew(cli):
    lines = "4 9 23 41 56 78 95", "4 u1 9 u1 end", "19 62", "undo", "end", "19 63", "62 down1"
    run = cli("play", "the-game", "--real", "--json", stdin="\n".join(lines))
    zones = run.lines[-1]["view"]["zones"]
    assert (zones["down1"]["cards"], zones["hand1"]["cards"][-2:]) == (["62"], ["19", "63"])
    assert "guessed" not in zones["hand1"]


def test_no_guess_is_taken_for_another_seats_card(cli):
    hand = "1/6 1/7 2/4 2/9 4/3 4/8 6/2 7/5 8/3 10/1"
    run = cli("play", "dnup", "-p", 3, "--real", "--seed", 1, stdin=f"{hand}\n3\nplay 3")
    assert "Who starts?" in run.out
    assert (run.status, playmat.read_log(run.out.split("resume ")[1].split()[0]).moves) == (1, 0)


def test_a_saved_game_takes_more_draws_and_guesses_again(cli):
    cli("play", "--script", "-", "--seed", 1, "--log", "g.jsonl", stdin=NOTED)
    guessed = playmat.read_log("g.jsonl").view(None).guessed
    mine, (theirs, other) = guessed["hand2"][:2], sorted(guessed["draw"])[-2:]
    more = f"draw: {mine[0]} {mine[1]}\n2: {other} down1 {theirs} down1 end\ndraw: ? ?"
    run = cli("resume", "g.jsonl", "--script", "-", stdin=more)
    assert (run.status, run.err) == (0, "")
    game = playmat.read_log("g.jsonl")
    assert set(mine) < set(game.view(1).zones["hand1"])
    assert (game.view(1).guessed, list(game.view(1).zones["down1"])) == ({}, [other, theirs])


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("draw: 23 50", "23 is named already"),
        ("2: 23 up1", "23 is not in seat 2's hand"),
        ("2: 3 up1", "3 cannot go on up1"),
    ],
)
def test_what_no_guess_allows_is_refused_and_the_log_is_as_it_was(cli, lines, words):
    cli("play", "--script", "-", "--seed", 1, "--log", "g.jsonl", stdin=NOTED)
    before = Path("g.jsonl").read_bytes()
    assert (
        f"standard input:1: {words}" in cli("resume", "g.jsonl", "--script", "-", stdin=lines).err
    )
    assert Path("g.jsonl").read_bytes() == before


def test_a_game_that_playmat_dealt_has_no_cards_to_note(cli):
    cli("play", "the-game", "--no-input")
    assert "Playmat dealt" in cli("resume", "last", "--script", "-", stdin="draw: 5").err
    assert "Playmat dealt" in cli("resume", "last", "--real").err


def test_the_guides_scripts_play_and_replay(cli, root):
    guide = (root / "docs" / "scripting.md").read_text(encoding="utf-8")
    scripts = re.findall(r"```text\n(game: .*?)```", guide, re.DOTALL)
    assert len(scripts) > 3
    for script in scripts:
        run = cli("play", "--script", "-", "--seed", 1, stdin=script)
        assert (run.status, run.err, cli("verify", "last").status) == (0, "", 0)
