"""What Hearts knows and hides, and what it gets from Playmat without a line of its own."""

import ast
import json
from pathlib import Path
from random import Random

import pytest

import playmat
from outside import HEARTS
from playmat.testing import check_game

pytestmark = pytest.mark.usefixtures("hearts")


def hand(game, seat):
    return list(game.view(None).zones[f"hand{seat}"])


def dealt(*hands):
    """A game in which each seat holds the cards given, and no move is made."""
    deck = [card for cards in zip(*map(str.split, hands), strict=True) for card in cards]
    Path("deal.txt").write_text(f"game: hearts\ndeck: {' '.join(deck)}\n")
    return playmat.run_script("deal.txt")


def suit(letter, ranks="23456789TJQKA"):
    return " ".join(rank + letter for rank in ranks)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("variant", ["standard", "passing"])
def test_it_passes_the_kit(variant):
    check_game("hearts", variant=variant, games=4)


def test_it_imports_only_public_names():
    for path in (HEARTS / "playmat_hearts").glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom) and node.module.split(".")[0] == "playmat":
                assert node.module == "playmat"
                assert {name.name for name in node.names} <= set(playmat.__all__)
            if isinstance(node, ast.Attribute) and node.attr.startswith("_"):
                assert node.attr == "__getitem__" or f"def {node.attr}(" in path.read_text()


def test_a_hand_of_nothing_but_points_may_play_them_first_and_the_moon_costs_the_others():
    game = dealt(suit("C"), suit("D"), suit("S"), suit("H"))
    game.play("2c")
    game.play("10d")
    with pytest.raises(playmat.IllegalMoveError, match="no points may be played"):
        game.play("QS")
    playmat.run(game, "random")
    assert game.result[:3] == ((1,), (0, 26, 26, 26), "moon")


def test_refusals_give_the_rule():
    low, high = "2345678", "9TJQKA"
    game = dealt(
        f"{suit('C', low)} {suit('H', high)}",
        f"{suit('C', high)} {suit('H', low)}",
        suit("D"),
        suit("S"),
    )
    for move, reason, right in [
        ("3C", "2C leads the first trick", "2C"),
        ("2H", "clubs were led, and seat 2 can follow suit", "9C"),
        ("2S", "2S is not in seat 3's hand", "2D"),
        ("QS", "no points may be played on the first trick", "2S"),
        ("2H", "hearts are not broken", "TC"),
    ]:
        with pytest.raises(playmat.IllegalMoveError, match=reason):
            game.play(move)
        game.play(right)


def test_a_sample_gives_the_opener_to_the_seat_that_must_lead_it():
    game = playmat.new_game("hearts", seed=1)
    view, rng = game.view(game.seat % 4 + 1), Random(1)
    assert all("2C" in hand(view.sample(rng), game.seat) for _ in range(50))


@pytest.mark.parametrize("seed", range(5))
def test_every_play_so_far_would_have_been_legal_with_a_samples_cards(seed):
    game, rng, plays = playmat.new_game("hearts", seed=seed), Random(seed), []
    while game.moves < 44:
        plays.append((game.seat, rng.choice(game.legal_moves())))
        game.play(plays[-1][1])
        if game.moves % 11 == 0:
            sample = game.view(1).sample(rng)
            played = {seat: [card for by, card in plays if by == seat] for seat in range(1, 5)}
            other = dealt(*(" ".join(hand(sample, seat) + played[seat]) for seat in played))
            for _, card in plays:
                other.play(card)
            assert other.view(1) == game.view(1)


def test_only_the_giver_remembers_passed_cards_and_nobody_sees_them_early():
    game = playmat.new_game("hearts", seed=1, variant="passing", record=True)
    given = hand(game, 1)[:3]

    def known(viewer, zone):
        return sorted(game.view(viewer).to_json()["zones"][zone]["cards"])

    for card in given:
        game.play(card)
    while game.moves < 11:
        game.play(game.legal_moves()[0])
    assert not set(given) & set(json.dumps(game.position(2)).replace('"', " ").split())
    game.play(game.legal_moves()[0])
    assert set(given) <= set(known(2, "hand2"))
    assert known(1, "hand2") == sorted(given)
    assert known(3, "hand2") == known(4, "hand2") == []
    assert not any(card in json.dumps(game.events(3)) for card in given)
    rng = Random(1)
    assert all(set(given) <= set(hand(game.view(1).sample(rng), 2)) for _ in range(20))


def test_the_commands_all_work_on_it(cli):
    def ok(*words, **stdin):
        done = cli(*words, **stdin)
        assert done.status == 0, done.err
        return done

    Path("mine.yaml").write_text("game: hearts\nextends: passing\noptions: {cards_passed: 1}\n")
    terms = ["hearts", "--variant", "mine.yaml", "--seed", 1]
    played = ok("play", *terms, "--seats", "search:8,random", "--log", "g.jsonl", "--json")
    assert played.lines[-1]["moves"] == 56
    assert "shot the moon" in " ".join(ok("rules", "hearts").out.split())
    assert "ok" in ok("verify", "g.jsonl").out
    assert "takes the trick" in ok("replay", "g.jsonl").out
    script = ok("replay", "g.jsonl", "--to-script").out
    again = ok("play", "--script", "-", "--json", stdin=script)
    assert again.lines[-1]["result"] == played.lines[-1]["result"]
    assert "Decisions" in ok("review", "g.jsonl", "--as", 2, "--effort", 100).out
    ok("replay", "g.jsonl", "--html", "g.html")
    assert "takes the trick" in Path("g.html").read_text(encoding="utf-8")
    measured = ok("simulate", *terms, "--seats", "random", "--games", 8, "--jobs", 1, "--json")
    assert measured.lines[0]["games"] == 8
    assert "Your hand" in ok("play", *terms, "--seats", "human,random").out
