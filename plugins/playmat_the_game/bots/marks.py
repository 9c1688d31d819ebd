"""Finding out what house rules make single cards do, by trying each card on a fresh table."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from typing import NamedTuple
from weakref import WeakKeyDictionary

from playmat import View
from playmat_the_game.bots.masks import mask
from playmat_the_game.bots.trying import after, is_number, loses_by_ending
from playmat_the_game.moves import END, START, Place
from playmat_the_game.rules import TheGame

_MOST_COMPANY = 4
_TIGHT = 0.7  # A card is tight if it leaves less than this share of the usual placements.


class Marks(NamedTuple):
    """Masks of the cards that have each effect, and the numbers that go with them."""

    steps: tuple[int, ...]
    """The backwards steps while no stiff card shows."""
    most_drawn: int
    fewer_drawn: int = 0
    """The most that a turn draws while a slow card shows."""
    company: int = 0
    """The cards that a hand must have, to place one that needs company."""

    quiet: int = 0
    """While it shows, there is no talk."""
    stiff: int = 0
    """While it shows, rows go back less."""
    slow: int = 0
    """While it shows, fewer cards are drawn."""
    tight: int = 0
    """While it shows, a turn has fewer placements to choose from, or needs more."""
    closing: int = 0
    """No card can follow it in its turn."""
    needs_cover: int = 0
    """Its turn cannot end while it shows."""
    needs_company: int = 0

    def effects(self, card: int) -> list[str]:
        """What a card does while it shows."""
        if not (self.quiet | self.stiff | self.slow | self.tight) >> card & 1:
            return []
        return [name for name in _LASTING if getattr(self, name) >> card & 1]


_LASTING = "quiet", "stiff", "slow", "tight"
_FOUND: WeakKeyDictionary[object, Marks | None] = WeakKeyDictionary()


def marks_of(view: View[TheGame]) -> Marks | None:
    """None if the rules treat all cards alike, and let a hand fill up."""
    state = view.state
    if not view.house_rules:
        return _unmarked(state)
    if rules_of(view) not in _FOUND:
        _FOUND[rules_of(view)] = _try_each_card(first_turn(view))
    return _FOUND[rules_of(view)]


def rules_of(view: View[TheGame]) -> object:
    return view.state.kernel.referee.book  # type: ignore[union-attr]


def first_turn(view: View[TheGame], seed: int = 0) -> TheGame:
    """A new game by the same rules, with every card known and the first turn begun."""
    state: TheGame = view.new_deal(seed).view(None).state
    return (state.choosing_starter and after(state, START)) or state


def _unmarked(state: TheGame) -> Marks | None:
    options = state.options
    if options.draw_limit < options.hand_size:
        return Marks(options.backwards_steps, options.draw_limit)
    return None


def _try_each_card(fresh: TheGame) -> Marks | None:
    deck, options = range(2, fresh.options.highest_card + 1), fresh.options
    found: dict[str, dict[int, int]] = defaultdict(dict)
    # These positions are contrived, so a rule may well fail in one. That shows nothing.
    with suppress(Exception):
        under_way = _under_way(fresh)
        for card in deck:
            with suppress(Exception):
                for effect, amount in *_when_placed(fresh, card), *_when_showing(under_way, card):
                    found[effect][card] = amount
    if choices := found.pop("choices", None):
        usual = sorted(choices.values())[len(choices) // 2]
        found["tight"] |= {card: 1 for card, count in choices.items() if count < usual * _TIGHT}
    # What most cards do is the way of the game, and no reason to prefer one of them.
    found = {effect: cards for effect, cards in found.items() if 0 < len(cards) < len(deck) / 2}
    if not found:
        return _unmarked(fresh)
    return Marks(
        options.backwards_steps,
        options.draw_limit,
        min(found.get("slow", {}).values(), default=0),
        max(found.get("needs_company", {}).values(), default=0),
        **{effect: mask(cards) for effect, cards in found.items()},
    )


def _under_way(fresh: TheGame) -> TheGame:
    """A turn after its first card: the one off the first row that leaves the most choice."""
    first_row = next(iter(fresh.rows))
    moves = [move for move in fresh.allowed_moves() if isinstance(move, Place)]
    states = [after(fresh, move) for move in moves[-12:] if move.row != first_row]
    options = fresh.options
    usual = [state for state in states if state and not state.result and state.options == options]
    return max(usual, key=_choices, default=fresh)


def _when_placed(fresh: TheGame, card: int) -> Iterator[tuple[str, int]]:
    """What a card does as the first of a turn, on the row that it moves least."""
    move = Place(card, min(fresh.rows, key=lambda row: fresh.gap(card, row)))
    others = [other for other in fresh.hand if other != card and is_number(fresh, other)]
    state = copy(fresh)
    for size in range(1, _MOST_COMPANY + 1):
        state.hand[:] = [card, *others[: size - 1]]
        if state.why_refused(move) is None:
            break
    else:
        return
    if size > 1:
        yield "needs_company", size
        return
    state.hand[:] = [card, *others]
    state.minimum = 1
    if placed := after(state, move):
        if not _choices(placed):
            yield "closing", 1
        elif placed.why_refused(END) or loses_by_ending(placed):
            yield "needs_cover", 1


def _when_showing(under_way: TheGame, card: int) -> Iterator[tuple[str, int]]:
    """What a card does on top of the first row, in the middle of a later turn."""
    state, usual = copy(under_way), under_way.options
    row = next(iter(state.tops))
    state.tops[row] = card
    options = state.options_for(state.seat)
    if usual.talk and not options.talk and state.players > 1:
        yield "quiet", 1
    if len(options.backwards_steps) < len(usual.backwards_steps):
        yield "stiff", 1
    if options.hand_size < usual.hand_size:
        yield "slow", usual.min_play - 1
    elif options.draw_limit < usual.draw_limit:
        yield "slow", options.draw_limit
    if options.min_play > usual.min_play:
        yield "tight", 1
    yield "choices", _choices(state, apart_from=row)


def _choices(state: TheGame, apart_from: str = "") -> int:
    legal = [] if state.result else state.allowed_moves()
    return sum(isinstance(move, Place) and move.row != apart_from for move in legal)
