"""Setting a game up in a position, in place of the deal."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from playmat.errors import InputError, MoveError, PlaymatError, quoted, suggestion
from playmat.kernel import (
    HIDDEN,
    ONLOOKER,
    Choices,
    Game,
    Journal,
    Rules,
    Setup,
    Shuffler,
    checked_move,
    copy_state,
    misfit_of,
    remarks_after,
    settle,
    to_json,
)
from playmat.positions.cards import Layout
from playmat.positions.facts import RULE_FACTS, checked_seat, set_facts
from playmat.positions.own_decks import own_stacks
from playmat.positions.text import from_short_form, impossible, is_printed, printed

State = Rules[Any, Any]

_DEALS = 8
_KEPT = ("you", "seat", "view", "result")
"""What a log keeps of a printed position."""


def with_position(setup: Setup, data: Mapping[str, Any], place: str = "") -> Setup:
    """A setup whose games start from a position. An impossible one is an ``InputError``."""
    try:
        position = Position(setup._replace(position=None), to_json(dict(data)))
        position.deal(Shuffler(0), None)
    except PlaymatError as error:
        raise InputError(error.message, code="bad-position", place=place) from None
    except Exception as error:  # No game promises to run on facts that cannot arise.
        message = f"the game cannot go on from this position ({type(error).__name__}: {error})"
        raise InputError(message[:300], code="bad-position", place=place) from error
    return setup._replace(position=position)


class Position:
    """It deals the cards that it does not name afresh for each game."""

    def __init__(self, setup: Setup, data: dict[str, Any]) -> None:
        deals = [setup.deal(Shuffler(seed)) for seed in range(_DEALS)]
        zones = {zone.name: zone for zone in deals[0].kernel.zones}
        facts = ["turn", "active", *deals[0].facts(), *(RULE_FACTS if setup.house_rules else ())]
        self.has_guesses = is_printed(data)
        given = printed(data) if self.has_guesses else from_short_form(data, zones, facts)
        if given.game not in (None, setup.spec.name):
            raise impossible(f"this is a position of {quoted(given.game)}, not {setup.spec.name}")
        for name in sorted(given.view.zones.keys() - zones.keys()):
            raise impossible(f"this game has no zone {quoted(name)}; {suggestion(name, zones)}")
        self._setup, self._given, self._layout = setup, given, Layout(given.view, deals)
        self._blank = deals[0]
        self._data = {key: data[key] for key in _KEPT if key in data} if "view" in data else data
        own_decks = {name for name, zone in zones.items() if zone.is_own_deck}
        self._only_stacks = bool(data) and own_decks.issuperset(map(str.lower, data))

    def named_cards(self) -> dict[str, list[Any]]:
        zones = {} if self._only_stacks else self._layout.cards
        return {name: [card for card in zones[name] if card is not HIDDEN] for name in zones}

    def to_json(self) -> dict[str, Any]:
        return dict(to_json(self._data))

    def deal(self, shuffler: Shuffler, journal: Journal | None) -> State:
        if self._only_stacks:
            wanted = {name: self._layout.cards[name] for name in self._given.view.zones}
            stacks = {**own_stacks(self._setup, shuffler.seed, wanted), **shuffler.stacks}
            return self._setup.deal(Shuffler(shuffler.seed, stacks), journal)
        state = self._arranged(shuffler)
        if HIDDEN in self._layout.cards.get(_misfit(state), ()):
            state = self._arranged(shuffler, self._layout.orders_that_fit(state))
        if name := _misfit(state):
            raise impossible(f"the cards in {name} contradict the facts")
        self._layout.let_seats_know(state, self._given.you and checked_seat(state, self._given.you))
        self._find_decision(state)
        if journal is not None:
            vars(journal).update(vars(state.kernel.journal))
        state.kernel.journal = journal
        return state

    def __reduce__(self) -> tuple[Any, ...]:
        return Position, (self._setup, self._data)

    def _arranged(self, shuffler: Shuffler, orders: list[list[Any]] | None = None) -> State:
        state = copy_state(self._blank)
        kernel, cards = state.kernel, state.kernel.cards
        kernel.shuffler, kernel.journal = shuffler, Journal()
        kernel.shuffles = kernel.own_shuffles = 0
        self._layout.deal(state, orders)
        set_facts(state, self._setup, self._given, cards, merges=not self.has_guesses)
        return state

    def _find_decision(self, state: State) -> None:
        """Let the rules look at the position, and take the talk and the secret choices so far."""
        view, kernel = self._given.view, state.kernel
        if self.has_guesses:  # A printed position says so if seats are choosing.
            kernel.choices = None
        if view.seats_to_move:
            state.choose_together([*view.seats_to_move, *view.choices])
        for seat, text in [(checked_seat(state, said.seat), said.say) for said in view.remarks]:
            with suppress(MoveError):  # Talk changes no rule, and may be about what has gone.
                state.remarks = remarks_after(state, self._setup.notation, seat, text)
        if state.result is None:
            settle(state)
        if state.result is None and kernel.choices is not None:
            made = {seat: self._choice(state, seat) for seat in sorted(view.choices)}
            waiting = tuple(seat for seat in kernel.choices.waiting if seat not in made)
            kernel.choices, state.seat = Choices(waiting, made), waiting[0]
        if state.result is None and not state.allowed_moves():
            raise impossible(f"seat {state.seat} has no move in this position")

    def _choice(self, state: State, seat: int) -> Any:
        state.seat, text = checked_seat(state, seat), self._given.view.choices[seat]
        game = Game(self._setup, state)
        if text == str(HIDDEN):
            texts = list(map(str, game.legal_moves()))
            text = Shuffler(state.kernel.shuffler.seed).arrange(texts, seat)[0]
        return checked_move(game, text)


def _misfit(state: State) -> str:
    """The name of any hidden zone whose cards the game itself calls impossible."""
    hidden = [zone for zone in state.kernel.zones if zone and not zone.is_seen_by(ONLOOKER)]
    return next((z.name for z in hidden if state.result is None and misfit_of(state, z)), "")
