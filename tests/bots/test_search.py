import re
from dataclasses import replace
from random import Random

import pytest

import playmat
from playmat import Bot, GameSpec, Options, Rules, Seen
from playmat.bots.names import make_bot
from playmat.bots.rollouts import LONGEST_PLAYOUT, Worth, play_out, rollout_bot, worth
from playmat.bots.search import Search
from playmat.bots.sure_wins import Solver


class Pick(Rules):
    """Seat 1 picks a number, and scores it. Seat 2 scores 2. The higher score wins."""

    choices = range(5)

    def setup(self):
        self.deck = self.zone("deck", Seen.BY_NOBODY, cards=range(4))
        self.shuffle(self.deck)
        self.begin_turn(1)

    def legal_moves(self):
        return list(self.choices)

    def apply(self, move):
        self.finish("done", "picked", winners=[1 if move > 2 else 2], scores=[move, 2])


class Golf(Pick):
    def apply(self, move):
        self.finish("done", "all lose", winners=(), scores=[move + 10] * 2)


class Bet(Pick):
    """Only 3 wins, and only if the top card is not 0. There are no scores."""

    def apply(self, move):
        self.finish("done", "bet", winners=[1 if move == 3 and self.deck[-1] else 2], scores=None)


class Twice(Pick):
    """Seat 1 moves twice, and wins with 1 and then 4."""

    first = None

    def apply(self, move):
        if self.first is None:
            self.first = move
        else:
            won = (self.first, move) == (1, 4)
            self.finish("done", "twice", winners=[1 if won else 2], scores=None)


class GiveUp(Pick):
    def apply(self, move):
        self.finish("abandoned" if move == 2 else "lost", "over", winners=(), scores=None)


class Wide(Pick):
    choices = range(900)


class Forced(Pick):
    choices = (7,)

    def apply(self, move):
        raise AssertionError("a forced move needs no playout")


class Endless(Pick):
    def apply(self, move):
        self.begin_turn()


class Second(Bot):
    def choose(self, view, rng):
        return str(view.legal[1])


@pytest.fixture
def toy(tmp_path):
    (tmp_path / "standard.yaml").write_text("game: toy\nplayers: 2\noptions: {}\n")
    spec = GameSpec(name="toy", title="Toy", rules=Pick, options=Options, configs=tmp_path)
    return lambda rules, **traits: playmat.new_game(replace(spec, rules=rules, **traits), seed=1)


def ranking(game, effort=200):
    return Search(str(effort)).rank(game.view(game.seat), Random(1))


@pytest.mark.parametrize(
    ("rules", "traits", "best"),
    [
        (Pick, {}, 4),
        (Golf, {"cooperative": True}, 4),
        (Golf, {"cooperative": True, "lower_is_better": True}, 0),
        (Bet, {}, 3),
        (Bet, {"bots": {"greedy": Second}}, 3),
        (Twice, {}, 1),
        (GiveUp, {}, 2),
    ],
)
def test_it_finds_the_best_move(toy, rules, traits, best):
    assert ranking(toy(rules, **traits))[0].move == best


def test_with_nothing_to_choose_between_it_follows_greedy(toy):
    assert ranking(toy(Endless, bots={"greedy": Second}), 10)[0].move == 1


def test_a_reason_counts_the_playouts_won(toy):
    best, *others = ranking(toy(Bet), 600)
    won, played = map(int, re.fullmatch(r"won (\d+) of (\d+) playouts", best.reason).groups())
    assert won / played == best.score == pytest.approx(0.75, abs=0.1)
    assert all(entry.reason.startswith("won 0 of") for entry in others)


def test_a_forced_move_takes_no_playout(toy):
    assert ranking(toy(Forced)) == [(7, 0, "it is the only legal move")]


def test_of_hundreds_of_moves_it_tries_what_it_can_pay_for(toy):
    moves = [entry.move for entry in ranking(toy(Wide, bots={"greedy": Second}))]
    assert len(moves) == 50
    assert 1 in moves
    assert moves[0] == max(moves)


def test_long_playouts_mean_fewer_of_them(toy):
    assert [entry.reason for entry in ranking(toy(Endless), 40)] == ["won 0 of 2 playouts"] * 2


@pytest.mark.parametrize("effort", [1, 30])
@pytest.mark.parametrize("name", ["the-game", "cursed", "dnup"])
def test_the_ranking_is_legal_in_order_and_blind_to_hidden_cards(name, effort):
    game, rng = playmat.new_game(name, 3, seed=2), Random(2)
    for _ in range(5):
        view, advice = game.view(game.seat), ranking(game, effort)
        assert len({entry.move for entry in advice} & set(view.legal)) == len(advice)
        assert advice == sorted(advice, key=lambda entry: -entry.score)
        assert ranking(view.sample(rng), effort) == advice
        assert Search(str(effort)).choose(view, Random(1)) == advice[0].move
        game.play(advice[0].move)


def test_it_wins_more_than_its_share_against_greedy():
    wins = 0
    for seed in range(10):
        game = playmat.new_game("dnup", 2, seed=seed, variant="quick")
        wins += playmat.run(game, "search:40,greedy").winners == (1,)
    assert wins >= 7


@pytest.mark.parametrize("effort", ["", "0", "-5", "2.5", "lots", "100001", "9" * 5_000, "²"])
def test_a_bad_effort_is_refused(effort):
    with pytest.raises(playmat.InputError, match="whole number of playouts from 1 to 100,000"):
        make_bot(playmat.games()["dnup"], f"search:{effort}")


def test_a_playout_stops_at_its_bound_and_is_then_a_draw(toy):
    game = toy(Endless)
    assert play_out(game, None, Random(1)) is None
    assert game.moves == LONGEST_PLAYOUT
    assert worth(game, 1) == Worth(0.5, None)


def test_a_playout_is_the_game_that_its_bot_would_play():
    game = playmat.new_game("dnup", 3, seed=4)
    assert play_out(game.copy(), rollout_bot(game.spec), Random(1)) == playmat.run(game, "greedy")


def test_worth_is_a_win_and_a_lead_over_the_rivals(toy):
    game = toy(Pick)
    game.play(4)
    assert (worth(game, 1), worth(game, 2)) == ((1, 2), (0, -2))


class Combination(Pick):
    """Only 0, 4, 2, 3 in turn wins for sure. Any other start is a bet that scores far more."""

    made = ()

    def apply(self, move):
        self.made += (move,)
        if self.made == (0, 4, 2, 3):
            self.finish("done", "found", winners=[1], scores=[1, 0])
        elif self.made[0]:
            self.finish("done", "bet", winners=[1 if self.deck[-1] else 2], scores=[50, 0])
        elif self.made != (0, 4, 2, 3)[: len(self.made)]:
            self.finish("done", "slip", winners=[2], scores=[0, 1])


class Guess(Pick):
    """After 0, seat 1 wins by naming the hidden card. After 1, it wins unless that card is 0."""

    def apply(self, move):
        if self.turn == 1 and move == 0:
            self.begin_turn(1)
        else:
            won = move == self.deck[-1] if self.turn > 1 else move == 1 and self.deck[-1]
            self.finish("done", "named", winners=[1 if won else 2], scores=None)


class Trap(Pick):
    """Seat 2 answers. Only 3 wins against every answer; the others lose to one in five."""

    first = None

    def apply(self, move):
        if self.first is None:
            self.first = move
            self.begin_turn()
        else:
            won = self.first == 3 or move != 4
            self.finish("done", "answered", winners=[1 if won else 2], scores=None)


class TrapTogether(Trap):
    def setup(self):
        super().setup()
        self.choose_together()


class TrapByDie(Trap):
    def setup(self):
        super().setup()
        self.die = self.dice_zone("die", Seen.BY_ALL)

    def apply(self, move):
        self.roll(self.die)
        self.finish(
            "done", "rolled", winners=[1 if move == 3 or self.die[0] > 2 else 2], scores=None
        )


@pytest.mark.parametrize(
    ("rules", "sure"), [(Combination, 0), (Trap, 3), (TrapTogether, 3), (TrapByDie, 3)]
)
@pytest.mark.parametrize("effort", ["4", "200"])
def test_it_takes_a_sure_win(toy, rules, sure, effort):
    view = toy(rules, bots={"greedy": Second}).view(1)
    assert {Search(effort).choose(view, Random(seed)) for seed in range(5)} == {sure}


def test_a_win_that_needs_a_hidden_card_to_be_known_is_not_sure(toy):
    best = ranking(toy(Guess))[0]
    assert best.move == 1
    assert best.reason.startswith("won ")


OMENS = """
game: toy
zones:
  omens: {seen: all, cards: [good, bad, bad, bad, bad]}
  omen: {seen: all, deck: omens}
rules:
  - rule: A seat may draw an omen
    move: pray
    if: not omen
    do: [shuffle(omens), "deal(omens, omen)"]
  - {rule: A good omen wins, move: thank, if: '"good" in omen', do: win(1)}
"""


class Doomed(Twice):
    """By its own rules seat 1 loses with its second move, and no card is hidden."""

    choices = (0,)

    def setup(self):
        self.deck = self.zone("deck", Seen.BY_ALL, cards=[1])
        self.begin_turn(1)


def test_no_loss_is_sure_while_a_house_rules_own_deck_may_be_shuffled(toy, tmp_path):
    (tmp_path / "omens.yaml").write_text(OMENS)
    plain = toy(Doomed)
    ruled = playmat.new_game(plain.spec, seed=1, variant=tmp_path / "omens.yaml")
    for seed in range(5):
        assert Solver(Random(seed), 5_000).surely_loses(plain.view(1), 0)
        assert not Solver(Random(seed), 5_000).surely_loses(ruled.view(1), 0)


class Peek(Pick):
    """Seat 1 has seen seat 2's card, and wins by naming it. Another number is a rich bet."""

    choices = range(20)

    def setup(self):
        self.deck = self.zone("deck", Seen.BY_NOBODY, cards=self.choices)
        self.rival = self.zone("rival", Seen.BY_OWNER, owner=2)
        self.shuffle(self.deck)
        self.deck.draw(self.rival)
        self.rival.show_all([1])
        self.begin_turn(1)

    def apply(self, move):
        is_named = move in self.rival
        won = is_named or self.deck[-1] > 3
        self.finish("done", "named", winners=[1 if won else 2], scores=[1 if is_named else 50, 0])


def test_it_always_names_a_rivals_card_that_it_has_seen(toy):
    view = toy(Peek).view(1)
    assert {Search().choose(view, Random(seed)) for seed in range(20)} == {view.state.rival[0]}


class Climb(Pick):
    height = 0

    def apply(self, move):
        self.height += move if self.seat == 1 else 0
        self.begin_turn()


def test_a_games_own_evaluation_cuts_playouts_to_one_round(toy):
    asked = []

    def evaluate(view):
        asked.append((view.you, view.moves, set(view.state.deck)))
        return view.state.height / 10

    best = ranking(toy(Climb, evaluate=evaluate))[0]
    assert best == (
        4,
        pytest.approx(0.4),
        "leaves about a 40% chance, by an estimate a round ahead",
    )
    assert all(each == (1, 2, {playmat.HIDDEN}) for each in asked)


@pytest.mark.parametrize("answer", [None, 1.5, float("nan"), "half"])
def test_an_evaluation_that_is_no_chance_is_named(toy, answer):
    with pytest.raises(playmat.PlaymatError, match="toy's evaluate must give a chance from 0 to 1"):
        ranking(toy(Climb, evaluate=lambda view: answer))


def test_under_house_rules_it_plays_to_the_end():
    game = playmat.new_game("the-game", 2, seed=1, variant="wild")
    best = ranking(game, 4)[0]
    assert game.is_legal(best.move)
    assert best.reason.startswith("won ")
