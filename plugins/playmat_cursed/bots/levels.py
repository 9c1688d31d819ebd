"""Three styles of play below the expert. They are rules of thumb, and are not fitted to people."""

from random import Random
from typing import ClassVar

from playmat import Bot, View
from playmat_cursed.bots.new_moves import spoiling_move, way_out
from playmat_cursed.moves import END, PASS, Fight, Move, creature
from playmat_cursed.rules import Cursed

_ANY = 100_000


class Beginner(Bot[Cursed]):
    """Fights at once if the price looks fair. It adds up two items at most, unless attacked."""

    item_cost: ClassVar[float] = 0
    """What each further item in a fight is worth, as waste."""
    limits: ClassVar[tuple[float, ...]] = (5,)
    """The most waste on a display that one more creature would fill, that two would, and so on."""
    most_items: ClassVar[float] = 2
    """It overlooks a fight with more, unless it is attacked."""

    def choose(self, view: View[Cursed], rng: Random) -> Move:
        state, legal = view.state, view.legal
        best: Move = legal[0]
        if len(legal) == 1:
            return best
        if spoiler := spoiling_move(view, rng):
            return spoiler
        scale = 40 / state.options.highest_value  # The figures here suit the standard deck.
        most_waste: dict[int, float] = {}
        most = None
        for move in legal:
            if isinstance(move, Fight):
                target, items = move
                if target not in most_waste:
                    most_waste[target] = self.most_waste(state, target)
                waste = max(0, sum(items) - target) * scale
                margin = most_waste[target] - waste - self.item_cost * (len(items) - 1)
                is_overlooked = len(items) > self.most_items and not state.attackers
                score = margin - _ANY * is_overlooked, target
                if most is None or score > most:
                    best, most = move, score
        if most and most[0] >= 0:
            return best
        stop = PASS if state.attackers else END
        return stop if stop in legal else way_out(view, rng) or best

    def most_waste(self, state: Cursed, target: int) -> float:
        """The waste that it will put up with to be rid of a creature."""
        if state.phase != "turn":
            return _ANY
        room = state.options.display_limit - 1 - len(state.display)
        return self.limits[max(0, min(room, len(self.limits) - 1))]


class Casual(Beginner):
    """Waits for a close fit until the display fills. It counts no cards, and does not talk."""

    item_cost = 6
    limits = 12, 7, 5, 4
    most_items = _ANY


class Skilled(Casual):
    """Knows which creatures are gone, and leaves harmless ones standing.

    It lets a seal break rather than overpay. It listens to table talk, but says nothing.
    """

    item_cost = 7
    limits = 17, 8, 3, 1

    def most_waste(self, state: Cursed, target: int) -> float:
        if state.phase == "group-attack":
            return self._in_group_attack(state, target)
        if state.phase != "turn":
            return _ANY
        highest = state.options.highest_value
        neighbours = sum(
            0 < value <= highest and creature(value) not in state.discard
            for value in (target - 1, target + 1)
        )
        limit = super().most_waste(state, target) + 1.5 * neighbours
        if not neighbours and len(state.pool) < highest:  # It may stay to the end, unpaid.
            limit -= 10 * target / highest
        return limit - 2 * _is_said(state, "cheap", target) + 3 * _is_said(state, "please", target)

    def _in_group_attack(self, state: Cursed, target: int) -> float:
        helpers = state.seats_after(state.seat)[: state.players - 1 - state.passes]
        if helpers and _is_said(state, "cheap", target):
            return 4
        if state.seals > 1 or sum(len(state.hands[seat]) for seat in helpers) >= 4:
            return 9
        return _ANY


def _is_said(state: Cursed, word: str, target: int) -> bool:
    return any(r.word == word and r.subject == str(target) for r in state.remarks)
