"""What the expert measures in a position: the terms and conditions that weights.json names.

Card values count as fractions of the highest value, so that the weights suit any deck.
"""

from math import fsum, sqrt

from playmat_cursed.bots.hands import Hand
from playmat_cursed.bots.remarks import little_waste
from playmat_cursed.bots.team import Creatures, Team
from playmat_cursed.moves import END, PASS, Fight, Move, is_item
from playmat_cursed.rules import Cursed

Terms = dict[str, float]


class Position:
    """What the seat to move knows."""

    def __init__(self, state: Cursed) -> None:
        self.state = state
        self.hand = Hand([card.value for card in state.hand])
        self.team = Team(state)
        self._highest = state.options.highest_value
        met = {card.value for card in (*state.display, *state.discard) if not is_item(card)}
        self.to_come = set(range(1, self._highest + 1)) - met
        """The creatures in the pool."""
        self._to_come_bits = sum(1 << value for value in self.to_come)

    def moves(self) -> list[Move]:
        """The legal moves worth evaluating. They are few, however large the hand."""
        state = self.state
        moves: list[Move] = [] if state.must_fight() else [PASS if state.attackers else END]
        for creature in state.targets():
            moves += self.hand.good_fights(creature)
        return moves

    def conditions(self) -> Terms:
        """The strength, from 0 to 1, of each condition that changes a term's weight."""
        left, bits = len(self.to_come), self._to_come_bits
        return {
            "always": 1.0,
            "alone": 1 / self.state.players,
            "early": left / self._highest,
            "late": 4 / (left + 4),
            "peril": 1 / (self.state.seals + 1),
            "dense": (bits & bits >> 1).bit_count() / (left + 1),  # Neighbours still to come.
        }

    def terms(self, move: Move) -> Terms:
        """What a move spends, and what it leaves behind. A term left out is 0."""
        fight = move if isinstance(move, Fight) else None
        hand = self.hand.without(fight.items) if fight else self.hand
        left = tuple([c for c in self.state.targets() if not fight or c != fight.creature])
        fits = hand.fits(self._to_come_bits, little_waste(self.state))
        terms = {
            "strength": sqrt(hand.total / self._highest),
            "fits": fits / (len(self.to_come) + 2),
        }
        if fight:
            terms |= self._spending(fight)
        if self.state.attackers:
            return terms | self._attack(fight, hand, left)
        waste = fight.waste / self._highest if fight else 0.0
        return terms | {"waste": waste} | self._display(hand, left)

    def threats(self, display: Creatures) -> list[Creatures]:
        """The group attack that each creature in the pool would set off, if it would."""
        groups = []
        for value in sorted(self.to_come & {c + step for c in display for step in (-1, 1)}):
            low = high = value
            while low - 1 in display:
                low -= 1
            while high + 1 in display:
                high += 1
            if high - low + 1 >= self.state.options.group_size:
                groups.append(tuple(range(low, high + 1)))
        return groups

    def _spending(self, fight: Fight) -> Terms:
        pieces = fsum([sqrt(value) for value in fight.items]) - sqrt(sum(fight.items))
        return {
            "fight": 1.0,
            "creature": fight.creature / self._highest,
            "items": len(fight.items),
            "split": pieces / sqrt(self._highest),  # 0 for one item, and most for equal parts.
            "offered": self.team.says("cheap", fight.creature),
            "asked": self.team.says("please", fight.creature),
        }

    def _display(self, hand: Hand, display: Creatures) -> Terms:
        """The attacks that the next creature could set off."""
        groups = self.threats(display)
        defences = [self.team.defence(hand, group, len(self.team.partners)) for group in groups]
        left = len(self.to_come)
        share = 1 / (left + 2)
        terms = {
            "threats": share * len(groups),
            "threat_value": share * sum(map(sum, groups)) / self._highest,
            "threat_risk": share * fsum([defence.risk for defence in defences]),
            "threat_waste": share * fsum([defence.waste for defence in defences]) / self._highest,
        }
        room = self.state.options.display_limit - 1 - len(display)
        if left > room:  # Otherwise the display can hold all that are left.
            for name in ("full", "room_for_one", "room_for_two")[room:]:
                terms[name] = 1 - len(groups) / left
        return terms

    def _attack(self, fight: Fight | None, hand: Hand, uncovered: Creatures) -> Terms:
        """How the attack under way is likely to end."""
        state = self.state
        helpers = len(self.team.partners) if state.phase == "group-attack" else 0
        if helpers and not fight:
            helpers -= state.passes
        risk, waste = self.team.defence(hand, uncovered, helpers, passing=not fight)
        terms = {
            "risk": risk,
            "risk_value": risk * sum(state.attackers) / self._highest,
            "rest_waste": waste / self._highest,
            "defeat": risk == 1 and not state.seals,
        }
        if not fight:
            return terms | {"surrender": risk == 1}
        # Items set aside come back if the defence fails, unless the fights made stand.
        spent = 1.0 if state.options.partial_defence else 1 - risk
        cover_waste = spent * fight.waste / self._highest
        return terms | {"cover": 1.0, "cover_waste": cover_waste, "cover_risk": risk}
