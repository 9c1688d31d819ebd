"""Scripts of games played with real cards: ``hand``, ``draw`` and ``?``."""

import json
from pathlib import Path

import pytest

import faulty_games as faulty
import playmat
from playmat import GameSpec, InputError, MoveError
from playmat.extensions.registry import Registry


def played(text, seed=1):
    Path("game.txt").write_text(f"{text}\nseed: {seed}", encoding="utf-8")
    return playmat.run_script("game.txt")


def hand(game, seat, moves=None):
    view = game.at(game.moves if moves is None else moves).view(None)
    return sorted(view.to_json()["zones"][f"hand{seat}"]["cards"])


def written_down(game, knower):
    """A finished game as one seat could have noted it; with None, as an onlooker who saw all."""
    lines = [f"game: {game.spec.name}", f"players: {game.players}"]
    for number in range(game.moves + 1):
        if number:
            lines.append(f"{game.mover(number)}: {game.events(None, number)[0]['move']}")
        events = game.events(knower, number, number + 1)
        dealt = any(event["kind"] == "round" for event in events)
        if dealt or (number == 0 and game.spec.name in ("the-game", "tiny")):
            seats = game.names if knower is None else [knower]
            lines += [f"hand {seat}: {' '.join(hand(game, seat, number))}" for seat in seats]
        for event in events:
            if event["kind"] in ("draw", "item"):
                lines.append("draw: " + " ".join(event["cards"]))
            elif event["kind"] == "creature":
                lines.append(f"draw: c{event['creature']}")
    result = {key: game.result.to_json()[key] for key in ("winners", "scores", "ending")}
    return "\n".join([*lines, f"expect: {json.dumps(result)}"])


def bot_game(name, players, seed):
    game = playmat.new_game(name, players, seed=seed, record=True)
    playmat.run(game, "greedy")
    return game


TABLES = [(name, players) for name in ("the-game", "cursed", "dnup") for players in (2, 4)]


@pytest.mark.parametrize(("name", "players"), [*TABLES, ("the-game", 1), ("cursed", 1)])
def test_a_game_with_every_card_noted_comes_out_the_same(name, players):
    real = bot_game(name, players, seed=3)
    copy = played(written_down(real, None))
    assert copy.result == real.result
    for moves in range(real.moves + 1):
        assert all(hand(copy, seat, moves) == hand(real, seat, moves) for seat in real.names)


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_one_seats_notes_are_enough_and_give_that_seat_its_own_game(name, players):
    real = bot_game(name, players, seed=4)
    copy = played(written_down(real, 1))
    assert copy.result == real.result
    assert copy.events(1) == real.events(1)
    assert all(hand(copy, 1, moves) == hand(real, 1, moves) for moves in range(real.moves + 1))


def test_an_expected_result_shapes_a_hand_that_was_never_seen():
    real = bot_game("the-game", 3, seed=17)
    assert real.result.reason.startswith("seat 2 cannot")
    assert played(written_down(real, 1)).result == real.result


def test_the_log_holds_ordinary_decks(cli):
    Path("game.txt").write_text(written_down(bot_game("cursed", 2, seed=4), 2))
    assert cli("play", "--script", "game.txt", "--seed", 1, "--log", "game.jsonl").status == 0
    assert cli("verify", "game.jsonl").status == 0
    decks = [
        record["deck"] for record in playmat.read_log("game.jsonl").records if "deck" in record
    ]
    assert len(decks) > 1
    assert len(set(decks[0])) == 80
    assert not any("?" in deck for deck in decks)


def test_draw_lines_join_up_wherever_they_stand():
    game = played(
        "game: the-game\nplayers: 2\ndraw: 14\nhand 2: 97, 90\nhand 1: 5 12 ?\n"
        "5 up1\n12 up1\nend\n97 down1\n90 down1\nend\ndraw: 63 ? 40"
    )
    assert {"14", "63"} <= set(hand(game, 1))
    assert "40" in hand(game, 2)


def test_a_creature_is_drawn_again_after_a_reshuffle():
    game = played(
        "game: cursed\nplayers: 1\ndraw: c5 c6 i2 c6 ? ?\nend\npass\nend\nend\nend\nend\n"
    )
    zones = game.view(None).to_json()["zones"]
    assert zones["display"]["cards"] == ["c6"]
    assert zones["hand1"]["size"] == 3


def test_a_card_that_was_never_noted_can_be_played_and_come_round_again(monkeypatch):
    Path("standard.yaml").write_text("game: tiny\nplayers: 2-3\noptions: {hand_size: 2}\n")
    parts = {"rules": faulty.Reshuffles, "options": faulty.SoundOptions, "notation": faulty.Words()}
    spec = GameSpec(name="tiny", title="Tiny", configs=Path.cwd(), **parts)
    monkeypatch.setattr(Registry, "game", lambda self, name: spec)
    real = playmat.new_game(spec, 2, seed=2, record=True)
    playmat.run(real, "random")
    assert played(written_down(real, 1)).events(1) == real.events(1)


def test_an_unnoted_card_is_none_that_is_named_later():
    named = " ".join(f"i{value}" for value in range(1, 40))
    game = played(f"game: cursed\nplayers: 1\ndraw: ? {named}")
    assert hand(game, 1) == ["i40"]


def test_a_number_in_a_move_is_not_taken_for_a_card_that_it_does_not_spend():
    for seed in range(5):
        game = played("game: cursed\nplayers: 1\ndraw: ? ? c23\nend\nend\nfight 23 with 30", seed)
        assert "i30" in hand(game, 1, 2)
        assert hand(game, 1) != ["i23"]


def test_a_two_ended_card_lies_as_written_and_is_inferred_through_a_flip():
    game = played("game: dnup\nplayers: 3\nhand 2: 5/1 9/2\n2: flip\n3: flip\n1: flip\n2: play 7/3")
    assert {"5/1", "9/2", "3/7"} <= set(hand(game, 2, 0))


def test_bots_play_on_with_the_noted_cards():
    game = played("game: the-game\nplayers: 2\nseats: greedy\nhand 2: 97 90\ndraw: 14 63")
    assert game.result is not None
    assert {"97", "90"} <= set(hand(game, 2, 0))
    assert next(e for e in game.events(None) if e["kind"] == "draw")["cards"][:2] == ["14", "63"]


def test_a_deck_line_that_agrees_is_welcome():
    game = played("game: the-game\nplayers: 2\ndeck: 5 97 ? 90\nhand 1: 12 5\nhand 2: 90 33")
    assert {"5", "12"} <= set(hand(game, 1))
    assert {"97", "90", "33"} <= set(hand(game, 2))


@pytest.mark.parametrize(
    ("game", "lines", "words"),
    [
        ("the-game", "hand 1: 5\nhand 2: 7 5", "5 is named already, at game.txt:3"),
        ("the-game", "hand 1: 5\ndraw: 7 5", "5 is named already, at game.txt:3"),
        ("the-game", "draw: 5\ndraw: 5", "5 is named already, at game.txt:3"),
        ("the-game", "hand 1: 5\nhand 1: 7", "was given already, at game.txt:3"),
        ("the-game", "\nhand 1: 2 3 4 5 6 7 8 ?", "seat 1 is dealt 7 cards, not 8"),
        ("the-game", "\nhand 3: 5", "there is no seat 3"),
        ("the-game", "\nhand 0: 5", "there is no seat 0"),
        ("the-game", "\nhand 1: ,", "has nothing after it"),
        ("the-game", "\ndraw: 100", "there is no card '100'"),
        ("the-game", "deck: 5 97\nhand 1: 97", "97 is named already, at game.txt:3"),
        ("the-game", f"deck: {' '.join(map(str, range(2, 17)))}\nhand 1: 50", "no room for 50"),
        ("the-game", f"deck: {' '.join(map(str, range(2, 17)))}\ndraw: 50", "no room for 50"),
        ("the-game", "\ndraw:" + " ?" * 85, "no card is left"),
        ("cursed", "\nhand 1: i5", "deals no hands"),
        ("cursed", "draw: c5\ndraw: c5\nend\nend", "c5 is named already"),
        ("cursed", "draw: i1 c5 c6\ndraw: i1\nend\nend\npass\npass\nend", "not in the pile"),
        ("dnup", "hand 1: 1/6 6/1\nhand 2: 1/6", "1/6 is named already"),
        ("dnup", "\ndraw: 1/6", "no card is left"),
    ],
)
def test_a_mistake_names_its_line(game, lines, words):
    with pytest.raises(InputError, match=words) as refusal:
        played(f"game: {game}\nplayers: 2\n{lines}")
    assert refusal.value.place == "game.txt:4"


@pytest.mark.parametrize(
    "lines",
    ["hand 2: 40\n5 up1\n40 up1", "hand 1: 2 3 4 5 6 7 8\n5 up1\n40 up1", "draw: ?\n5 up1\n5 up2"],
)
def test_a_move_that_no_guess_allows_is_an_illegal_move(lines):
    with pytest.raises(MoveError, match="is not in seat 1's hand") as refusal:
        played(f"game: the-game\nplayers: 2\n{lines}")
    assert refusal.value.place == "game.txt:5"
