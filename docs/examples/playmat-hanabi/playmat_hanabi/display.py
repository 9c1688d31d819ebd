"""The table of Hanabi: each hand is a grid, with the clues under its cards."""

from collections.abc import Mapping

from playmat import Face, Group, Scene, View
from playmat_hanabi.rules import COLOURS, RANKS, Hanabi


def display(view: View[Hanabi], names: Mapping[int, str]) -> Scene:
    state = view.state
    tops = [Face(f"{colour}{rank}" if rank else "") for colour, rank in state.heights.items()]
    fireworks = Group("Fireworks", tops, columns=len(tops))
    discards = Group("Discards", notes=[" ".join(sorted(state.discard)) or "none"])
    hands = []
    for seat in state.seats_after(view.you or state.players):
        is_yours, faces = seat == view.you, []
        for place, card in enumerate(state.hands[seat], 1):
            notes, word = _clues(state.could_be[seat][place - 1]), str(place) if is_yours else ""
            faces.append(Face(str(card), str(place), notes=notes, card=word))
        title, name = ("Your hand", "") if is_yours else (f"{seat}: {names[seat]}", str(seat))
        hands.append(Group(title, faces, name=name, columns=state.options.hand_size))
    status = [f"Deck: {len(state.deck)}", f"Clues: {state.clues}", f"Lives: {state.lives}"]
    return Scene(status, [[fireworks, discards], hands[:-1], hands[-1:]])


def _clues(signs: str) -> list[str]:
    """The colours and the ranks that a card could have, where clues have narrowed them."""
    left = ["".join(sign for sign in kind if sign in signs) for kind in (COLOURS, RANKS)]
    return [text for text in left if len(text) < len(RANKS)]
