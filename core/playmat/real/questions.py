"""What a person at a real table has seen and Playmat has not been told."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from playmat.errors import AmbiguousMoveError, InputError, MoveError, quoted, suggestion
from playmat.inputs import plain_name
from playmat.kernel import HIDDEN, Game, Zone, card_names, state_of
from playmat.logs import Spot, key, spellings, words_of
from playmat.real.game import RealGame
from playmat.real.search import may_be_secret

_OTHER_DEALS = 12


class Question(NamedTuple):
    text: str
    spots: tuple[Spot, ...] = ()
    """The cards that it asks for. With none, it asks who starts."""
    zone: str = ""
    """Where they lie, unless that is for the answer to tell."""
    is_in_order: bool = False


def next_question(
    game: RealGame, you: int, names: Mapping[int, str], skipped: Collection[Question]
) -> Question | None:
    """The next thing to ask seat ``you``, but for what was ``skipped`` with a ``?``."""
    state, attempt = state_of(game), game.attempt

    def unknown(spots: Sequence[Spot], zone: str = "") -> tuple[Spot, ...]:
        done = {spot for question in skipped if question.zone == zone for spot in question.spots}
        return tuple(sorted(spot for spot in spots if attempt.is_guess(spot) and spot not in done))

    for spot in unknown(game.drawn())[:1]:  # Where a card goes may depend on what it is.
        cards = [attempt.decks[s] for s in attempt.decks.free(spot[0], attempt.stages[-1].named)]
        if not all(may_be_secret(state, card) for card in cards):
            holders = [
                z.owner for z in state.kernel.zones if spot in attempt.stages[-1].spots(z.name)
            ]
            if (seat := holders[0] or state.active) == you:
                return Question("Which card do you draw?", (spot,))
            return Question(f"Which card does {names[seat]} draw? (? if it is not shown)", (spot,))
    for zone in state.kernel.zones:
        is_shown = game.result is not None and zone.is_own_deck and zone.owner  # Such as a role.
        seen = attempt.stages[-1].spots(zone.name) if is_shown else _seen(game, you, zone)
        if spots := unknown(seen, zone.name):
            many = "card is" if len(spots) == 1 else f"{len(spots)} cards are"
            in_order = zone.is_face_down and len(spots) > 1
            text = f"Which {many} new {_where(zone, you, names)}{', from the top' * in_order}?"
            return Question(text, spots, zone.name, in_order)
    if game.result is None and _starter_is_a_guess(game):
        return Question("Who starts?")
    return None


def answer(game: RealGame, question: Question, text: str, names: Mapping[int, str]) -> None:
    """Take an answer, or raise what is wrong with it."""
    if not question.spots:
        called = {
            plain_name(n): s for s, name in names.items() for n in (name, str(s), f"seat {s}")
        }
        if (seat := called.get(plain_name(text))) is None:
            raise InputError(f"there is no seat {quoted(text)}; {suggestion(text, called)}")
        refusal = f"{names[seat]} cannot be the one to start"
        game.require(lambda game: state_of(game).active == seat, refusal, seat)
        return
    deck = game.attempt.decks.cards[question.spots[0][0]]
    words = "/".join(part.strip() for part in text.split("/")).replace(",", " ").split()
    cards = [_card(word, game, deck) for word in words] * (
        len(question.spots) if words == ["?"] else 1
    )
    if len(cards) != len(question.spots):
        raise InputError(f"that is {len(cards)}, and {len(question.spots)} are needed")
    if question.is_in_order:
        for spot, card in zip(question.spots, cards, strict=True):
            game.note([spot], [card])
    else:
        game.note(question.spots, cards)
        attempt, left = game.attempt, Counter(map(key, cards))
        for spot in attempt.stages[-1].spots(question.zone) if question.zone else ():
            if attempt.is_guess(spot) and left[key(attempt.decks[spot])] > 0:
                attempt.decks.noted[spot] = ""  # It came by a secret choice, which names no card.


def take_back(game: RealGame, you: int) -> str:
    """Undo the last move, and forget the cards that it showed to a seat. Returns its text."""

    def seen() -> set[Spot]:
        return {spot for zone in state_of(game).kernel.zones for spot in _seen(game, you, zone)}

    shown, text = seen() | {*game.drawn()}, game.undo()
    for spot in shown - seen() if text else shown:
        game.attempt.decks.noted.pop(spot, None)
    return text


def unnamed_cards(game: Game, seat: int, text: str) -> bool:
    """Whether a text is short for a move, and leaves the cards from a hand to be guessed."""
    try:
        parts = game.outline(text).parts if "?" not in text else ()
    except AmbiguousMoveError as error:
        parts = game.outline(error.choices[0]).parts
    except MoveError:
        return False
    view, words = game.view(seat), words_of(re.sub(r" ?/ ?", "/", text))
    held = [p.text for p in parts if p.kind == "card" and view.zones[p.zone].is_private]
    return any(spellings(card).isdisjoint(words) for card in held)


def _seen(game: RealGame, you: int, zone: Zone[Any]) -> list[Spot]:
    """The cards of a zone that a seat sees, or has been shown."""
    attempt = game.attempt
    spots = attempt.stages[-1].spots(zone.name)
    if zone.is_seen_by(you):
        return spots
    if not zone.is_remembered or (zone.is_face_down and not zone.is_ordered):
        return []
    known, found = Counter(map(key, game.view(you).zones[zone.name])), []
    for spot in sorted(spots, key=lambda spot: (attempt.is_guess(spot), spot)):
        known[name := key(attempt.decks[spot])] -= 1
        if known[name] >= 0:
            found.append(spot)
    return found


def _where(zone: Zone[Any], you: int, names: Mapping[int, str]) -> str:
    name = zone.title.lower() or zone.name.removesuffix(str(zone.owner))
    name = "draw pile" if name == "draw" else name
    if zone.owner is None:
        return f"to you in the {name}" if zone.is_face_down else f"in the {name}"
    return f"in your {name}" if zone.owner == you else f"in {names[zone.owner]}'s {name}"


def _card(word: str, game: RealGame, deck: Sequence[Any]) -> Any:
    if word == "?":
        return HIDDEN
    names = card_names(state_of(game).kernel.cards)
    if word.lower() in names:
        return names[word.lower()]
    if len(fits := [card for card in names.values() if word in spellings(card)]) > 1:
        raise InputError(f"{word} could be {' or '.join(map(str, fits))}")
    if not fits:
        raise InputError(f"there is no card {quoted(word)}; {suggestion(word, card_names(deck))}")
    return fits[0]


def _starter_is_a_guess(game: RealGame) -> bool:
    """Whether other guesses at a new deal would let another seat begin."""
    attempt, rng = game.attempt, Random(0)
    if not game.dealt() or (attempt.steps and not attempt.steps[-1].is_move):
        return False
    for _ in range(_OTHER_DEALS):
        trial = attempt.copy()
        for number in trial.stages[-1].shuffled:
            free = [at for _, at in trial.decks.free(number, ())]
            cards = rng.sample([trial.decks[number, at] for at in free], len(free))
            for at, card in zip(free, cards, strict=True):
                trial.decks.cards[number][at] = card
        trial.play()
        if trial.state.active != attempt.state.active:
            return True
    return False
