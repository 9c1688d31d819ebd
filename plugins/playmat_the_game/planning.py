"""Planning the rest of a turn. A set of cards is a bit mask, with card n as bit n."""

from collections.abc import Iterator, Mapping
from math import exp
from typing import NamedTuple

from playmat_the_game.rules import TheGame

_BEAM = 4
_LONGEST_PLAN = 8
_LOSS = 1_000.0


class Plan(NamedTuple):
    cost: float
    placements: tuple[tuple[int, int], ...]
    hand: int
    tops: tuple[int, ...]


def cards_in(mask: int) -> Iterator[int]:
    while mask:
        card = mask.bit_length() - 1
        mask ^= 1 << card
        yield card


class Planner:
    """One seat's knowledge of a position, and the search for its best turn."""

    def __init__(self, state: TheGame, seat: int, weights: Mapping[str, float]) -> None:
        self.state, self.weights = state, weights
        self.rows = list(state.tops)
        self.ways = list(state.directions.values())
        self.start = Plan(0, (), sum(1 << c for c in state.hands[seat]), (*state.tops.values(),))
        played = sum(1 << card for row in state.rows.values() for card in row)
        self.unseen = (2 << state.options.highest_card) - 4 - played - self.start.hand
        self.pleas = [
            sum(
                weights.get(r.word, 0) for r in state.remarks if r.subject == row and r.seat != seat
            )
            for row in self.rows
        ]

    def ahead(self, top: int, way: int) -> int:
        return -2 << top if way > 0 else (1 << top) - 1

    def behind(self, top: int, way: int) -> int:
        steps = self.state.options.backwards_steps
        return sum({1 << top - way * step for step in steps if top - way * step > 1})

    def between(self, one: int, other: int) -> int:
        return (1 << max(one, other)) - 1 & -2 << min(one, other)

    def best(self, start: Plan) -> Plan:
        """The cheapest way to finish the turn."""
        best = start._replace(cost=self.cost(start.hand, start.tops))
        owed = self.state.minimum - self.state.placed - len(start.placements)
        beam = [best]
        for depth in range(1, _LONGEST_PLAN):
            found: dict[tuple[int, tuple[int, ...]], Plan] = {}
            for plan in beam:
                for card, row in self.placements(plan):
                    hand, tops = (
                        plan.hand ^ 1 << card,
                        (*plan.tops[:row], card, *plan.tops[row + 1 :]),
                    )
                    if (hand, tops) not in found:
                        path = (*plan.placements, (card, row))
                        found[hand, tops] = Plan(self.cost(hand, tops), path, hand, tops)
            if not found:
                stuck = depth <= owed and best.hand
                return best._replace(cost=best.cost + _LOSS) if stuck else best
            beam = sorted(found.values())[:_BEAM]
            if depth <= owed or beam[0].cost < best.cost:
                best = beam[0]
            elif beam[0].cost > best.cost + 12:
                break
        return best

    def placements(self, plan: Plan) -> Iterator[tuple[int, int]]:
        for row, (top, way) in enumerate(zip(plan.tops, self.ways, strict=True)):
            cards = plan.hand & self.behind(top, way)
            if ahead := plan.hand & self.ahead(top, way):
                cards |= ahead & -ahead if way > 0 else 1 << ahead.bit_length() - 1
                for step in self.state.options.backwards_steps:
                    cards |= ahead & (plan.hand << step if way > 0 else plan.hand >> step)
            for card in cards_in(cards):
                yield card, row

    def cost(self, hand: int, tops: tuple[int, ...]) -> float:
        if not hand | self.unseen:
            return -_LOSS
        state, w, unseen = self.state, self.weights, self.unseen
        left, cost, fitting = hand | unseen, 0.0, 0
        once, twice = {1: 0, -1: 0}, {1: 0, -1: 0}
        skips: dict[int, int] = {}
        for row, top, was, way, plea in zip(
            self.rows, tops, self.start.tops, self.ways, self.pleas, strict=True
        ):
            ahead, behind = self.ahead(top, way), self.behind(top, way)
            twice[way] |= once[way] & ahead
            once[way] |= ahead
            fitting |= ahead | behind
            for card in cards_in(behind & left):
                whose = "held" if hand >> card & 1 else "unseen"
                reopened = (left & self.between(card, top)).bit_count()
                cost += w[f"backwards_{whose}"] + w[f"reopened_{whose}"] * reopened
                skips[card] = 0
            for card in cards_in(hand & ahead):
                skip = (unseen & self.between(card, top)).bit_count()
                skips[card] = min(skip, skips.get(card, skip))
            if plea and (top - was) * way > 0:
                cost += plea if unseen & self.between(was, top) else plea / 10
            if top in state.options.fire_cards:
                overdue = top == was and state.burning[row] < state.turn
                cost += _LOSS if overdue else w["no_row"] / 2
        cost += w["no_row"] * (left & ~once[1] & ~once[-1]).bit_count()
        one_way = left & (once[1] ^ once[-1])
        cost += w["one_row"] * (one_way & ~twice[1] & ~twice[-1]).bit_count()
        cost += w["two_rows_one_way"] * (one_way & (twice[1] | twice[-1])).bit_count()
        both_ways = left & once[1] & once[-1]
        cost += w["one_row_each_way"] * (both_ways & ~twice[1] & ~twice[-1]).bit_count()
        cost += w["three_rows"] * (both_ways & (twice[1] ^ twice[-1])).bit_count()
        for card in cards_in(hand):
            far = w["held_far"] * (1 - exp(-skips.get(card, 0) / 11))
            cost += far if fitting >> card & 1 else w["held_stranded"]
        for step in state.options.backwards_steps:
            cost += w["held_pair"] * (hand & hand >> step).bit_count()
        return cost if state.pile else cost + w["held_endgame"] * hand.bit_count()
