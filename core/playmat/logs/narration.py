"""A history's events as a viewer is told them, and what its undone moves had shown."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from playmat.kernel import HIDDEN, ONLOOKER, Event, Notation, copy_state, narrate
from playmat.logs.guesses import key
from playmat.logs.history import Frame, Record


def tell(
    frames: Sequence[Frame],
    moves: int,
    viewer: int | None,
    notation: Notation[Any, Any],
    names: Mapping[int, str],
) -> Iterator[Record]:
    """The events of one position.

    A secret card that was guessed is told as unknown, and one that came up openly as a guess.
    """
    frame = frames[moves]
    guessed = {str(c) for cards in frame.guesses.seen_by(None, frame.state).values() for c in cards}
    for event in frame.events:
        details, is_secret = event.seen_by(viewer), event.masked is not None or event.by_seat
        may_be_guess = guessed and event.kind not in ("move", "say")
        if may_be_guess and is_secret and guessed.intersection(details.get("cards", ())):
            cards = [str(HIDDEN) if card in guessed else card for card in details["cards"]]
            told = narrate(Event(event.kind, {**details, "cards": cards}), viewer, notation, names)
        else:
            told = narrate(event, viewer, notation, names)
        if may_be_guess and not is_secret and _turns_up_a_guess(frames, moves):
            told |= {"text": told["text"].removesuffix(".") + " (a guess).", "guessed": True}
        yield copied(told)


def _turns_up_a_guess(frames: Sequence[Frame], moves: int) -> bool:
    def in_the_open(frame: Frame) -> set[str]:
        zones = frame.guesses.seen_by(ONLOOKER, frame.state)
        return {key(card) for cards in zones.values() for card in cards}

    return bool(in_the_open(frames[moves]) - (in_the_open(frames[moves - 1]) if moves else set()))


def show_secrets(frames: Sequence[Frame], seat: int) -> bool:
    """Whether a seat sees a card or a choice that it did not know in the first position."""

    def known(frame: Frame) -> Counter[str]:
        zones = copy_state(frame.state, seat).kernel.zones
        return Counter(key(card) for zone in zones for card in zone if card is not HIDDEN)

    at_first = known(frames[0])
    revealed = any(event.kind == "choice-revealed" for f in frames[1:] for event in f.events)
    return revealed or any(known(frame) - at_first for frame in frames[1:])


def copied(data: Any) -> Any:
    """A copy of JSON data, so that no caller can change the history."""
    if isinstance(data, dict):
        return {name: copied(value) for name, value in data.items()}
    return [copied(item) for item in data] if isinstance(data, list) else data
