"""dnup in a browser: its goal, its tips, and the players' words for its sets."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from playmat import Face, Look, Part, View
from playmat_dnup.moves import Card, Move
from playmat_dnup.rules import Dnup

_COUNTS = {2: "two", 3: "three", 4: "four", 5: "five", 6: "six", 7: "seven", 8: "eight"}
_SET = r"\b(\d+)/\d+\b(?:(?:,| and)? \1/\d+\b)*"
_AREA = r"area (\d+)[a-z]?\b"


def face_of(card: Card) -> Face:
    return Face(str(card.up), str(card.down), card=str(card), kind="two-ended")


def set_name(number: int | str, size: int) -> str:
    if size > 1:
        return f"{_COUNTS.get(size, size)} {number}s"
    return f"{'an' if str(number) in ('8', '11', '18') else 'a'} {number}"


class DnupLook(Look[Dnup]):
    folder = Path(__file__).with_name("static")
    unsaid = ("cleared",)

    def goal(self, view: View[Dnup]) -> str:
        points = view.state.options_for(view.you or 1).points_to_win
        if points and points <= view.state.options.awards[0]:
            return f"Empty your hand first: that scores {view.state.options.awards[0]}, and wins."
        race = f" First to {points} wins." if points else ""
        return f"Empty your hand first to score.{race}"

    def tips(self, view: View[Dnup]) -> Iterator[str]:
        state, options = view.state, view.state.options
        actions = {move.action for move in view.legal if isinstance(move, Move)}
        if "play" in actions:
            yield "Tap one or more cards with the same big number, and play them as a set."
        if state.to_beat():
            way = "lower" if options.lower_beats_higher else "higher"
            yield f"Your set must be {way} than any set with the same number of cards."
        if "flip" in actions:
            yield "A card's small number comes up when you turn your hand over. That takes a turn."
        if "add" in actions:
            yield "You can add one card to a rival's set of its number: tap the card, then the set."
        if "take" in actions:
            yield "Tap a rival's set to take it. Its cards come into your hand turned over."
        if options.beaten_set == "return":
            yield "A beaten set comes back turned over. One that lasts to your next turn is gone."

    def face(self, card: Card) -> Face:
        return face_of(card)

    def words(self, text: str, names: Mapping[int, str]) -> str:
        def owner(area: re.Match[str]) -> str:
            return f"{names.get(int(area[1]), area[1])}'s"

        if re.match(r"[^:]+ \(\d+\): ", text):  # In a list of cards, both ends matter.
            return text
        text = re.sub(r"holds the \d+/\d+", "holds the starting card", text)
        text = re.sub(_SET, lambda cards: set_name(cards[1], cards[0].count("/")), text)
        text = re.sub(rf"the set in {_AREA}", lambda area: f"{owner(area)} set", text)
        text = re.sub(rf" in {_AREA}", "", text).replace(" (turned)", ", turned over")
        text = text.replace("discards the old set", "discards the set that nobody beat")
        text = re.sub(r" wins: .+ reached (\d+ points?)\.$", r" wins with \1.", text)
        text = re.sub(rf"from {_AREA}", lambda area: f"from {owner(area)[:-2]}", text)
        text = re.sub(
            r"That beats (.*), which (.*) takes back, turned",
            r"\2 is beaten, and takes \1 back, turned over",
            text,
        )
        return text.replace("flips the hand", "turns the hand over")

    def move_for(self, view: View[Dnup], parts: Sequence[Part]) -> str:
        cards = " ".join(part.text for part in parts if part.kind == "card")
        area = next((part.text for part in parts if part.kind == "place"), view.state.area)
        if area == view.state.area:
            return f"play {cards}"
        return f"add {cards} to {area}" if cards else f"take {area}"
