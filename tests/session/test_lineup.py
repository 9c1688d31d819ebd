from random import Random

import pytest

import playmat
from playmat.bots import available_bots, bot_rng, make_bot
from playmat.inputs import split_list

EVERY_BOT = [(name, bot) for name, spec in playmat.games().items() for bot in available_bots(spec)]


class Chatty(playmat.Bot):
    """Wants up1 left alone on odd moves, and any backwards play on every third."""

    def choose(self, view, rng):
        return str(view.legal[0])

    def speak(self, view):
        return ["avoid up1"] * (view.moves % 2) + ["backwards"] * (view.moves % 3 == 0)


@pytest.mark.parametrize(("name", "bot_name"), EVERY_BOT)
def test_reshuffling_all_that_a_seat_cannot_see_changes_no_decision_or_remark(name, bot_name):
    game, rng = playmat.new_game(name, 2 if name == "face-to-face" else 3, seed=11), Random(5)
    seat_name = "search:6" if bot_name == "search" else bot_name
    driver = make_bot(game.spec, "greedy")
    changed = 0
    while game.result is None and game.moves < 60:
        for seat in range(1, game.players + 1) if game.moves % 6 == 0 else ():
            other = game.view(seat).sample(rng)
            changed += other.view(None) != game.view(None)
            answers = []
            for world in (game, other):
                bot, view = make_bot(game.spec, seat_name), world.view(seat)
                choice = bot.choose(view, Random(1)) if seat == game.seat else None
                answers.append((choice, list(bot.speak(view))))
            assert answers[0] == answers[1]
        game.play(driver.choose(game.view(game.seat), rng))
    assert changed >= 10


@pytest.mark.parametrize("name", playmat.games())
def test_one_bot_object_in_every_seat_plays_as_separate_ones_do(name):
    apart, together = (playmat.new_game(name, 2, seed=4, record=True) for _ in range(2))
    bot = "expert" if "expert" in apart.spec.bots else "greedy"
    playmat.run(apart, bot)
    playmat.run(together, make_bot(together.spec, bot))
    played = [[line for line in game.records if "seats" not in line] for game in (apart, together)]
    assert played[0][1:] and played[0] == played[1]


def test_each_decision_has_a_generator_of_its_own():
    draws = {
        bot_rng(seed, seat, move).random() for seed in (1, 2) for seat in (1, 2) for move in (0, 1)
    }
    assert len(draws) == 8


def test_a_bot_stands_by_just_what_it_last_said():
    game = playmat.new_game("the-game", 2, seed=1, record=True)
    playmat.run(game, Chatty())
    assert game.moves > 5
    for moves in range(game.moves):
        then = game.at(moves)
        view = then.view(3 - then.seat)
        standing = [remark.text for remark in view.remarks if remark.seat == view.you]
        assert standing == Chatty().speak(view)


def test_bots_keep_quiet_where_talk_is_forbidden():
    game = playmat.new_game("the-game", 2, seed=1, variant="silent", record=True)
    playmat.run(game, Chatty())
    assert not any("say" in record for record in game.records)


def test_run_stops_for_a_human():
    game = playmat.new_game("the-game", 3, seed=1)
    assert playmat.run(game, "greedy,greedy,human") is None
    assert game.seat == 3


@pytest.mark.parametrize(
    ("method", "answer", "words"),
    [
        ("choose", lambda *_: 1 / 0, "seat 1 .*move 1, raised ZeroDivisionError"),
        ("choose", lambda *_: "end", "seat 1 .*chose 'end'"),
        ("speak", lambda *_: ["avoid 45"], "seat 2 .*said 'avoid 45'"),
        ("speak", lambda *_: None, "seat 2 .*raised TypeError"),
    ],
)
def test_a_bot_that_fails_is_named_and_never_replaced(method, answer, words):
    game = playmat.new_game("the-game", 2, seed=1)
    with pytest.raises(playmat.SeatError, match=words):
        playmat.run(game, type("Faulty", (Chatty,), {method: answer})())
    assert game.moves == 0


def test_a_quoted_comma_stays():
    typed = ["human, exec:bot --say 'a,b'", '"exec:bot 1,2",greedy']
    assert split_list(",".join(typed)) == [
        "human",
        "exec:bot --say 'a,b'",
        "exec:bot 1,2",
        "greedy",
    ]


@pytest.mark.parametrize("seats", [playmat.Bot, [max], None])
def test_a_seat_is_a_name_or_a_bot(seats):
    with pytest.raises(playmat.InputError, match="a name or a Bot object"):
        playmat.run(playmat.new_game("dnup"), seats)
