"""What house rules may use in Cursed!"""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import get_args

from playmat import Effect, MoveKind, Term, Terms
from playmat_cursed.moves import PASS, Fight, Move, NamedItem
from playmat_cursed.rules import Cursed, Phase

_MOST_SHORT_FIGHTS = 500
"""For each creature. A rule may allow others, which can be typed but are not listed."""


def _short_fights(state: Cursed) -> Iterator[Fight]:
    items = tuple(sorted([card.value for card in state.hand]))
    for target in state.targets():
        for spent in islice(_sums_below(target, items), _MOST_SHORT_FIGHTS):
            yield Fight(target, spent)


def _sums_below(limit: int, items: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    """Each choice of ascending items that adds up to less than the limit, the fewest first."""
    choices: list[tuple[tuple[int, ...], tuple[int, ...]]] = [((), items)]
    while choices:
        longer = (
            ((*chosen, value), rest[rest.index(value) + 1 :])
            for chosen, rest in choices
            for value in dict.fromkeys(rest)
            if sum(chosen) + value < limit
        )
        choices = list(islice(longer, _MOST_SHORT_FIGHTS))
        yield from (chosen for chosen, _ in choices)


def _fights_with_an_item_to_spare(state: Cursed) -> Iterable[Fight]:
    fights = [move for move in state.legal_moves() if type(move) is Fight]
    more = [Fight(c, tuple(sorted((*items, i.value)))) for c, items in fights for i in state.hand]
    return sorted({fight for fight in more if not state.why_not_spend(fight)})


def _could_fight(state: Cursed, fight: Fight) -> bool:
    return not (state.why_not_target(fight.creature) or state.why_not_spend(fight))


def _set_seals(state: Cursed, seals: int) -> None:
    state.seals = max(seals, 0)


def _draw_card(state: Cursed) -> None:
    if state.pool and state.phase == "turn":
        state.draw_card()


def _end_turn(state: Cursed) -> bool:
    """An attack comes first."""
    if state.attackers:
        return False
    state.end_turn()
    return True


def _kind_of(move: Move) -> str:
    return "fight" if type(move) is Fight else str(move)


TERMS = Terms(
    terms={
        "pool": Term("the cards yet to be drawn", lambda state: state.pool, zone=True),
        "discard": Term("the cards that are spent", lambda state: state.discard, zone=True),
        "creatures": Term("the values on display, ascending", lambda state: state.creatures()),
        "attackers": Term("the values that attack now", lambda state: list(state.attackers)),
        "phase": Term("the part of the game", lambda state: state.phase, words=get_args(Phase)),
        "seals": Term("the seals left", lambda state: state.seals, write=_set_seals),
    },
    moves={
        "fight": MoveKind(
            "items are spent on a creature; allow can let them fall short",
            {
                "creature": Term("its value", lambda state, move: move.creature),
                "items": Term("their values", lambda state, move: list(move.items)),
                "waste": Term("the surplus; below 0 if short", lambda state, move: move.waste),
            },
            allowable=_short_fights,
            may_allow=_could_fight,
        ),
        "pass": MoveKind(
            "a seat leaves an attack alone; allow can let it pass on a lone attack",
            allowable=lambda state: [PASS] if state.attackers else [],
        ),
        "end": MoveKind("the turn ends", ends_turn=True),
    },
    kind_of=_kind_of,
    events={
        **dict.fromkeys(("item", "spent", "take-back"), ("seat", "cards")),
        **dict.fromkeys(("group-attack", "lone-attack"), ("seat", "attackers")),
        **dict.fromkeys(("repelled", "last-round"), ()),
        "creature": ("seat", "creature"),
        "defeated": ("seat", "creature", "waste"),
        "seal": ("attackers", "seals"),
        "banished": ("creature",),
    },
    card={"value": "its number"},
    changing_options=("display_limit", "group_size", "voluntary_seal", "partial_defence", "talk"),
    seat_options=("display_limit", "group_size", "voluntary_seal"),
    scores=lambda state: [state.score()] * state.players,
    effects={
        "draw_card": Effect("draws as at the start of a turn, unless an attack is on", _draw_card)
    },
    end_turn=_end_turn,
    spare_moves=_fights_with_an_item_to_spare,
    named_card=NamedItem,
)
