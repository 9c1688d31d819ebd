"""Parsing and describing the moves of dnup."""

import re
from collections import Counter
from typing import ClassVar

from playmat import Notation, Outline, Part, UnreadableMoveError
from playmat_dnup.look import set_name
from playmat_dnup.moves import FLIP, Card, Move, by_number, plays
from playmat_dnup.rules import Dnup

_CARD = r"\d{1,9}(?:/\d{1,9})?"
_AREA = r"\d{1,9}[a-z]?"
_PLAY = re.compile(rf"(?:p(?:lay)? )?({_CARD}(?: {_CARD})*)")
_ADD = re.compile(rf"a(?:dd)? ({_CARD})(?: (?:to )?({_AREA}))?")
_TAKE = re.compile(rf"t(?:ake)?(?: ({_AREA}))?")


class DnupNotation(Notation[Dnup, Move]):
    moves: ClassVar = {
        "play 5/1 5/7": "lay a set of one number; play 5 5 does where only one choice fits",
        "add 5/8 to 2": "add a card to another seat's set; or add 5 to 2",
        "take 2": "take another seat's set into your hand, turned",
        "flip": "turn your whole hand upside down",
    }
    sentences: ClassVar = {
        "round": "Round {round} is dealt. {seat} holds the {card} and starts.",
        "beaten": "That beats {cards}, which {owner} takes back, turned.",
        "beaten-out": "That beats {cards}, which {owner} discards.",
        "cleared": "{owner} discards the old set.",
        "out": "{seat} is out. That scores {award}, making {points}.",
        "stalled": "The round has lasted {actions} actions, and is called off.",
    }

    def parse(self, state: Dnup, text: str) -> Move:
        text = re.sub(r" ?/ ?", "/", text)
        if text in ("flip", "f"):
            return FLIP
        if match := _PLAY.fullmatch(text):
            meanings = [Move("play", cards) for cards in _sets(state, match[1].split())]
        elif match := _ADD.fullmatch(text):
            sets, areas = _sets(state, [match[1]]), _areas(state, match[2])
            meanings = [Move("add", cards, area) for area in areas for cards in sets]
        elif match := _TAKE.fullmatch(text):
            meanings = [Move("take", (), area) for area in _areas(state, match[1])]
        else:
            raise self.unreadable(text)
        if legal := [move for move in meanings if not state.why_refused(move)]:
            return self.only(text, legal, "")
        if meanings:
            return meanings[0]
        return self.only(text, [], f"seat {state.seat} has no such cards of one number facing up")

    def describe(self, state: Dnup, move: Move) -> str:
        cards = " ".join(map(str, move.cards or state.areas.get(move.area, ())))
        where = f" in area {state.area}" if state.options.play_areas > 1 else ""
        return {
            "play": f"plays {cards}{where}",
            "add": f"adds {cards} to the set in area {move.area}",
            "take": f"takes {cards} from area {move.area} (turned)",
            "flip": "flips the hand",
        }[move.action]

    def outline(self, state: Dnup, move: Move) -> Outline:
        parts = [Part("card", str(card), state.hand.name) for card in move.cards]
        parts += [Part("place", move.area)] if move.area else []
        laid = move.cards or state.areas.get(move.area, ())
        cards = set_name(laid[0].up, len(laid)) if laid else ""
        label = {
            "play": f"Play {cards}",
            "add": f"Add {cards} to seat {state.owners.get(move.area)}'s set",
            "take": f"Take {cards}, turned over",
            "flip": "Turn your hand over",
        }[move.action]
        return Outline(move.action, tuple(parts), label, ends_turn=True)


def _sets(state: Dnup, words: list[str]) -> list[tuple[Card, ...]]:
    """The sets that the words could mean, where a bare number is any held card that shows it."""
    ends = [[int(number) for number in word.split("/")] for word in words]
    named = sorted(Card(*pair) for pair in ends if len(pair) == 2)
    if len(named) == len(words):
        return [tuple(named)]
    if len({pair[0] for pair in ends}) > 1:
        return []
    sets = dict(plays(by_number(state.hand).get(ends[0][0], ()))).get(len(words), [])
    return [move.cards for move in sets if Counter(named) <= Counter(move.cards)]


def _areas(state: Dnup, name: str | None) -> list[str]:
    """The areas that a name could mean: one, all of a seat's, or all of the other seats'."""
    if name is None:
        areas = [area for area, seat in state.owners.items() if seat != state.seat]
    else:
        areas = [area for area, seat in state.owners.items() if name in (area, str(seat))]
    if not areas:
        raise UnreadableMoveError(f"there is no area {name}; use {', '.join(state.areas)}")
    return sorted(areas, key=lambda area: not state.areas[area])
