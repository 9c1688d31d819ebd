"""The expert's plans for one decision, and the chance of winning that each leaves."""

from math import log
from typing import NamedTuple

from playmat_cursed.bots.features import Outlook, Position
from playmat_cursed.bots.hands import bits_of, lowest, total, values_of
from playmat_cursed.bots.network import chance_to_win
from playmat_cursed.moves import Fight

_KEPT = 3  # Ways to pay for the same attackers.
_MOST_PLANS = 512
_FAINT = 0.001  # Below this chance the network cannot tell one position from another.
_MOST_COST = (11, 7, 5, 4)  # Of a fight by choice, by the room on display, in the standard deck.


class Plan(NamedTuple):
    """Fights that a seat makes before it ends or passes. Outside an attack there is one at most."""

    fought: int = 0
    spent: int = 0
    cost: int = 0
    """A rule of thumb, in waste, by which hopeless plans are left out."""
    first: Fight | None = None

    def and_fight(self, position: Position, creature: int, spent: int) -> "Plan":
        items = values_of(spent)
        cost = self.cost + sum(items) - creature + (len(items) - 1) * position.item_cost
        first = self.first or Fight(creature, items)
        return Plan(self.fought | 1 << creature, self.spent | spent, cost, first)


NO_FIGHT = Plan()


class Verdict(NamedTuple):
    score: float
    """The log-odds of a win, as the network sees them."""
    risk: float
    """The chance that the attack under way gets through."""


def log_odds(chance: float) -> float:
    return log((chance + 1e-6) / (1.000001 - chance))


def fighting_plans(position: Position, start: Plan = NO_FIGHT) -> list[Plan]:
    """The plans worth judging that fight more than ``start`` does."""
    plans = _defences(position, start) if position.state.attackers else _single_fights(position)
    if len(plans) < 2:
        return plans
    least: dict[int, int] = {}
    for plan in plans:
        least[plan.fought] = min(plan.cost, least.get(plan.fought, plan.cost))
    return [plan for plan in plans if plan.cost <= least[plan.fought] + 2]


def _single_fights(position: Position) -> list[Plan]:
    """Dear ones count only if a partner asks, or near the end, when items may be left over."""
    hand, item_cost, left = position.hand, position.item_cost, position.to_come.bit_count()
    most: float = _MOST_COST[max(0, min(position.room, 3))]
    most = (999 if left <= 4 else most + 7 if left <= 10 else most) * position.highest / 40
    asked = [int(remark.subject) for remark in position.state.remarks if remark.word == "please"
             and remark.seat != position.seat]  # fmt: skip
    return [
        NO_FIGHT.and_fight(position, creature, spent)
        for creature in values_of(position.display)
        for spent in position.ways(hand, creature)
        if total(spent) - creature + (spent.bit_count() - 1) * item_cost <= most
        or creature in asked
    ]


def _defences(position: Position, start: Plan) -> list[Plan]:
    """From the highest attacker down, each plan so far takes it on or leaves it."""
    plans = [start]
    targets = [value for value in position.state.targets() if not start.fought >> value & 1]
    for seen, creature in enumerate(reversed(targets), 1 + start.fought.bit_count()):
        grown: dict[int, dict[int, Plan]] = {}
        for plan in plans[:_MOST_PLANS]:
            if plan.fought and seen - plan.fought.bit_count() > 2:  # It has left out too many.
                continue
            for spent in position.ways(position.hand & ~plan.spent, creature):
                more = plan.and_fight(position, creature, spent)
                grown.setdefault(more.fought, {}).setdefault(more.spent, more)
        for alike in grown.values():
            plans += sorted(alike.values(), key=lambda plan: plan.cost)[:_KEPT]
    return plans[1:]


def best_score(position: Position) -> float:
    """The score of the seat's best plan, as if the standard rules held from here on."""
    if position.state.phase == "last-round":
        return log_odds(1)
    plans = [NO_FIGHT, *fighting_plans(position)]
    if position.seat == position.state.seat and position.state.must_fight():
        plans = plans[1:] or plans
    return max(judge(position, plan).score for plan in plans)


def judge(position: Position, plan: Plan) -> Verdict:
    """An attack that the plan leaves open may be repelled by partners, or break a seal."""
    state, hoped = position.state, _after(position, plan)
    left = bits_of(state.targets()) & ~plan.fought if state.attackers else 0
    if not left:
        return _verdict(position, plan, _chance(position, hoped), 0.0)
    team, helpers = position.team, position.helpers(after_a_fight=bool(plan.fought))
    repelled = team.help_with(left.bit_length() - 1, helpers).chance(left.bit_count())
    if repelled < 0.01:
        repelled = 0
        if plan.fought and not state.options.partial_defence:
            return Verdict(-99, 1.0)  # The items would only come back.
    worth = 0.0
    if repelled < 1:
        if position.if_broken is None or state.options.partial_defence:
            position.if_broken = _chance(position, _broken(position, plan, left))
        worth = (1 - repelled) * position.if_broken
    if repelled:
        for creature in values_of(left):
            waste = team.help_with(creature, helpers).waste
            _guess_payment(hoped, creature, waste)
            hoped.spare += creature
            hoped.partners_waste += waste
        hoped.display &= ~left
        hoped.left_to_partners, hoped.risk = left.bit_count(), 1 - repelled
        hoped.partners_items = max(0, hoped.partners_items - left.bit_count())
        worth += repelled * _chance(position, hoped)
    return _verdict(position, plan, worth, 1 - repelled)


def _chance(position: Position, outlook: Outlook) -> float:
    if outlook.seals < 0:
        return 0.0
    return max(chance_to_win(position.terms(outlook)), _FAINT) if outlook.to_come else 1.0


def _verdict(position: Position, plan: Plan, chance: float, risk: float) -> Verdict:
    """A rule of thumb settles ties, as in a game that is all but won or lost."""
    saved = plan.fought.bit_count() * position.item_cost - plan.cost
    return Verdict(log_odds(chance) + 1e-4 * (saved - risk * position.highest / 2), risk)


def _after(position: Position, plan: Plan) -> Outlook:
    """The plan's fights are made, and so are those that seats have set items aside for."""
    state, team = position.state, position.team
    display, hand = position.display & ~plan.fought, position.hand & ~plan.spent
    spare = position.spare + total(position.display & plan.fought) - total(position.hand ^ hand)
    outlook = Outlook(
        position.to_come, display, hand, position.unseen, max(0, state.seals), team.items, spare
    )
    for creature, seat, _ in sorted(state.covers) if state.covers else ():
        outlook.display &= ~(1 << creature)
        outlook.spare += creature
        if seat != position.seat:
            _guess_payment(outlook, creature, position.highest // 10)
    if plan.fought and not state.attackers:
        outlook.fight = True
        if plan.fought & team.asked:  # Chosen and not learned, so that a person's plea counts.
            outlook.spare += position.highest / 16
    return outlook


def _broken(position: Position, plan: Plan, left: int) -> Outlook:
    """The attack gets through."""
    state, outlook = position.state, _after(position, plan)
    outlook.seals -= 1
    if not state.options.partial_defence:
        left = bits_of(state.attackers)
        outlook.hand, outlook.unseen = position.hand | position.aside, position.unseen
        outlook.partners_items += sum([c.items for c in state.covers if c.seat != position.seat])
        items = total(outlook.hand) + total(outlook.unseen)
        outlook.spare = items - total(position.to_come) - total(position.display)
    outlook.to_come |= left
    outlook.display &= ~left
    return outlook


def _guess_payment(outlook: Outlook, creature: int, waste: float) -> None:
    """A partner pays for a creature, with the nearest item that it might hold."""
    if unseen := outlook.unseen:
        enough = unseen >> creature
        outlook.unseen ^= 1 << (creature + lowest(enough) if enough else unseen.bit_length() - 1)
    outlook.spare -= creature + waste
