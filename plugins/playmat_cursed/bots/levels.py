"""Three styles of play below the expert. They are rules of thumb, and are not fitted to people."""

from collections.abc import Iterator
from random import Random
from typing import ClassVar

from playmat import Bot, View
from playmat_cursed.bots.new_moves import way_out
from playmat_cursed.bots.remarks import remarks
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
    """Knows which creatures are gone, leaves harmless ones standing, and talks in an attack."""

    item_cost = 10

    def most_waste(self, state: Cursed, target: int) -> float:
        if state.attackers:
            return self._in_attack(state, target)
        if state.phase == "last-round":
            return _ANY
        highest = state.options.highest_value
        neighbours = sum(
            0 < value <= highest and creature(value) not in state.discard
            for value in (target - 1, target + 1)
        )
        limit = _by_room(state, (14, 6, 3, 1)) + 1.5 * neighbours
        if not neighbours and len(state.pool) < highest:  # It may stay to the end, unpaid.
            limit -= 6 * target / highest
        return limit + _heard(state, target, {"cheap": -2, "please": 3})

    def _in_attack(self, state: Cursed, target: int) -> float:
        partners_left = state.phase == "group-attack" and state.passes < state.players - 1
        if partners_left and _heard(state, target, {"cheap": 1}):
            return 4
        return 20 if state.seals > 1 and not state.covers else _ANY

    def speak(self, view: View[Cursed]) -> Iterator[str]:
        if view.you and view.state.phase == "group-attack" and view.state.may_talk:
            yield from remarks(view.state, view.you)


_ANY = 100_000


def _is_quiet(state: Cursed) -> bool:
    return state.phase == "turn"


def _by_room(state: Cursed, limits: tuple[float, ...]) -> float:
    """The first limit is for a display that one more creature would fill, and so on."""
    room = state.options.display_limit - 1 - len(state.display)
    return limits[max(0, min(room, len(limits) - 1))]


def _heard(state: Cursed, target: int, effects: dict[str, float]) -> float:
    """What partners' words about a creature add up to."""
    words = {r.word for r in state.remarks if r.subject == str(target) and r.seat != state.seat}
    return sum(effect for word, effect in effects.items() if word in words)
