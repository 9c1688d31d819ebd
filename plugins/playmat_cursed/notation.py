"""Parsing and describing the moves of Cursed!"""

import re
from collections.abc import Mapping, Sequence
from typing import ClassVar

from playmat import HIDDEN, IllegalMoveError, Notation, Outline, Part
from playmat_cursed.moves import END, PASS, Fight, Move, NamedItem, creature, item
from playmat_cursed.rules import Cursed

_FIGHT = re.compile(r"(?:f(?:ight)? ?)?c?(\d{1,9})(?: with| w)?((?: i?\d{1,9})*)")


class CursedNotation(Notation[Cursed, Move]):
    moves: ClassVar = {
        "fight 23 with 10 14": "spend items on a creature; fight 23 alone offers the ways to pay",
        "pass": "in an attack, leave it to the next seat or to a seal",
        "end": "finish the turn",
    }
    sentences: ClassVar = {
        "item": "{seat} draws {cards} (an item).",
        "creature": "{seat} turns up creature {creature}.",
        "group-attack": "Group attack by {attackers}!",
        "lone-attack": "The display is full: {attackers} attacks {seat}!",
        "repelled": "The attack is repelled.",
        "spent": "{seat} discards {cards}.",
        "take-back": "{seat} takes back {cards}.",
        "seal": "A seal breaks, leaving {seals}. Shuffled back into the pool: {attackers}.",
        "last-round": "The pool is empty: the team has survived. Each seat may fight once more.",
        "banished": "An unbroken seal removes creature {creature}.",
    }
    talk: ClassVar = {
        "can": "I could fight this creature",
        "cheap": "I could fight it with little waste",
        "cannot": "I could not fight it",
        "please": "someone should fight it",
    }

    def parse(self, state: Cursed, text: str) -> Move:
        if text in (END, PASS):
            return text
        words = text.replace("+", " ").split()
        cards = [
            self.card_named(state, word)
            for word in words
            if word[0].isalpha() and state.has_house_rules()
        ]
        named = [card for card in cards if isinstance(card, NamedItem)]
        match = _FIGHT.fullmatch(" ".join(word for word in words if word not in named))
        if match is None:
            raise self.unreadable(text)
        target, items = int(match[1]), sorted([*named, *map(int, re.findall(r"\d+", match[2]))])
        if items:
            return Fight(target, tuple(items))
        if reason := state.why_not_target(target):
            raise IllegalMoveError(reason)
        ways = [m for m in state.allowed_moves() if isinstance(m, Fight) and m.creature == target]
        ways.sort(key=lambda fight: (fight.waste, len(fight.items)))
        return self.only(text, ways, f"seat {state.seat}'s items add up to less than {target}")

    def describe(self, state: Cursed, move: Move) -> str:
        if not isinstance(move, Fight):
            return "passes" if move == PASS else "ends the turn"
        if HIDDEN in move.items:
            count = len(move.items)
            return f"sets {count} {'item' if count == 1 else 'items'} aside against {move.creature}"
        items = " + ".join(map(str, move.items))
        if state.phase == "group-attack":
            return f"sets {items} aside against {move.creature}"
        return f"fights {move.creature} with {items}"

    def outline(self, state: Cursed, move: Move) -> Outline:
        if not isinstance(move, Fight):
            return Outline(move, (), "Pass" if move == PASS else "End the turn", move == END)
        items = [Part("card", str(item(value)), state.hand.name) for value in move.items]
        target = Part("card", str(creature(move.creature)), state.display.name)
        label = f"Fight {move.creature} with {' + '.join(map(str, move.items))}"
        return Outline("fight", (target, *items), label)

    def mask(self, state: Cursed, move: Move) -> Move:
        if isinstance(move, Fight) and state.phase == "group-attack":
            return Fight(move.creature, (HIDDEN,) * len(move.items))
        return move

    def subjects(self, state: Cursed, word: str) -> Mapping[str, Sequence[str]]:
        return {str(value): [str(value)] for value in state.creatures()}
