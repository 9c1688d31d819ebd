"""Three styles of play below the expert. They are rules of thumb, and are not fitted to people."""

from random import Random
from typing import ClassVar

from playmat import Bot, View
from playmat_cursed.bots.new_moves import spoiling_move, way_out
from playmat_cursed.moves import END, PASS, Fight, Move, creature
from playmat_cursed.rules import Cursed


class Beginner(Bot[Cursed]):
    """Fights at once if the price looks fair. It adds up two items at most, unless attacked."""

    item_cost: ClassVar[float] = 0
    """What each further item in a fight is worth, as waste."""

    def choose(self, view: View[Cursed], rng: Random) -> Move:
        state, legal = view.state, view.legal
        best: Move = legal[0]
        if len(legal) == 1:
            return best
        if spoiler := spoiling_move(view, rng):
            return spoiler
        scale = 40 / state.options.highest_value  # The figures here suit the standard deck.
        limits: dict[int, float] = {}
        most = None
        for move in legal:
            if isinstance(move, Fight):
                target, items = move
                if target not in limits:
                    limits[target] = self.most_waste(state, target)
                waste = max(0, sum(items) - target) * scale
                margin = limits[target] - waste - self.item_cost * (len(items) - 1)
                score = margin - self.overlooks(state, move), target
                if most is None or score > most:
                    best, most = move, score
        if most and most[0] >= 0:
            return best
        stop = PASS if state.attackers else END
        if stop in legal:
            return stop
        return way_out(view, rng) or best

    def most_waste(self, state: Cursed, target: int) -> float:
        """The waste that it will put up with to be rid of a creature."""
        return 5 if _is_quiet(state) else _ANY

    def overlooks(self, state: Cursed, fight: Fight) -> float:
        return _ANY if len(fight.items) > 2 and not state.attackers else 0


class Casual(Beginner):
    """Waits for a close fit until the display fills. It counts no cards, and does not talk."""

    item_cost = 6

    def most_waste(self, state: Cursed, target: int) -> float:
        return _by_room(state, (12, 7, 5, 4)) if _is_quiet(state) else _ANY

    def overlooks(self, state: Cursed, fight: Fight) -> float:
        return 0


class Skilled(Casual):
    """Knows which creatures are gone, and leaves harmless ones standing.

    It lets a seal break rather than overpay. It listens to table talk, but says nothing.
    """

    item_cost = 7

    def most_waste(self, state: Cursed, target: int) -> float:
        if state.phase == "group-attack":
            return self._in_group_attack(state, target)
        if not _is_quiet(state):
            return _ANY
        highest = state.options.highest_value
        neighbours = sum(
            0 < value <= highest and creature(value) not in state.discard
            for value in (target - 1, target + 1)
        )
        limit = _by_room(state, (17, 8, 3, 1)) + 1.5 * neighbours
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


_ANY = 100_000


def _is_quiet(state: Cursed) -> bool:
    return state.phase == "turn"


def _by_room(state: Cursed, limits: tuple[float, ...]) -> float:
    """The first limit is for a display that one more creature would fill, and so on."""
    room = state.options.display_limit - 1 - len(state.display)
    return limits[max(0, min(room, len(limits) - 1))]


def _is_said(state: Cursed, word: str, target: int) -> bool:
    return any(r.word == word and r.subject == str(target) for r in state.remarks)
