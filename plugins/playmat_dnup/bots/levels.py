"""Three styles of play below the expert. They are rules of thumb, and are not fitted to people."""

from collections.abc import Iterable
from random import Random

from playmat import Bot, View
from playmat_dnup.bots.goals import helpful_moves
from playmat_dnup.bots.plans import without
from playmat_dnup.moves import Card, Move
from playmat_dnup.rules import Dnup


class Beginner(Bot[Dnup]):
    """Lays its largest set, the lowest first. It adds or flips only when it can lay nothing."""

    def choose(self, view: View[Dnup], rng: Random) -> Move | str:
        state, moves = view.state, helpful_moves(view, rng)
        if state.actions > min(3 * len(state.options.cards), state.options.max_round_actions // 2):
            moves = [move for move in moves if move.cards] or moves  # Flips could go on for ever.
        if not moves:  # Only the new moves of house rules are left.
            forced: str = rng.choice(view.legal)
            return forced
        return max(moves, key=lambda move: self.score(state, move))

    def score(self, state: Dnup, move: Move) -> float:
        if move.action == "play":
            return len(move.cards) + 1 / (move.cards[0].up + 1)
        return {"add": 1, "flip": 0, "take": -1}[move.action]


class Casual(Beginner):
    """Keeps its sets whole, and flips to get far fewer. It does not watch the other seats."""

    def score(self, state: Dnup, move: Move) -> float:
        hand = state.hand
        if move.action == "flip":
            return _sets(hand) - len({card.down for card in hand}) - 1.2
        if move.action == "take":
            return -2
        number = move.cards[0].up
        is_whole = len(move.cards) == sum(card.up == number for card in hand)
        return is_whole + 0.1 * len(move.cards) + 0.1 * (move.action == "add") - 0.01 / number


class Skilled(Beginner):
    """Looks at both ends of its cards, and beats sets. It does not guess what rivals hold."""

    def score(self, state: Dnup, move: Move) -> float:
        hand = list(state.hand)
        if move.action == "flip":
            return -_turns([card.turned() for card in hand]) - 0.2
        if move.action == "take":
            return -_turns(hand + [card.turned() for card in state.areas[move.area]]) - 0.1
        hand = without(hand, move.cards)
        if not hand:
            return 100
        turns, number = _turns(hand), move.cards[0].up
        size = len(state.areas[move.area or state.area]) + len(move.cards)
        score = -turns
        if state.options.beaten_set != "return":
            return score
        for area, cards in state.areas.items():
            if len(cards) == size and state.beats(number, cards[0].up):
                owner = state.owners[area]
                if owner == state.seat:
                    score -= _turns(hand + [card.turned() for card in cards]) - turns
                elif held := len(state.hands[owner]):
                    score += size * (0.15 + 0.6 / held) * 2 / state.players
        return score


def _sets(hand: Iterable[Card]) -> int:
    return len({card.up for card in hand})


def _turns(hand: list[Card]) -> float:
    """About how long a hand needs, as it lies or after a flip. Low numbers take longer."""
    ups, downs = {card.up for card in hand}, {card.down for card in hand}
    return min(len(ups), len(downs) + 1.1) + 0.3 / min(ups, default=1)
