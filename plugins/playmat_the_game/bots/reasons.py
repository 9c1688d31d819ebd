"""The expert's reasons, in a player's words."""

from itertools import pairwise

from playmat import View
from playmat_the_game.bots.marks import Marks
from playmat_the_game.bots.masks import Knowledge, ahead, between, cards_in, first, is_number
from playmat_the_game.bots.remarks import AVOID, BACKWARDS, CAREFUL, heard
from playmat_the_game.bots.turn_costs import LOSS
from playmat_the_game.bots.turn_search import Plan
from playmat_the_game.moves import Place
from playmat_the_game.rules import TheGame

_LONGEST_STEP = 5
_EFFECTS = {
    "quiet": "stops talk",
    "stiff": "keeps rows from going back",
    "slow": "cuts the draw",
    "tight": "makes turns harder",
}


def why_place(state: TheGame, known: Knowledge, plan: Plan) -> str:
    """What the first card of a plan does, and what it has for or against it."""
    card, row = plan.moves[0]
    number, top = known.rows.index(row), state.tops[row]
    if known.unplayed == 1 << card:
        return "places the last card"
    gap, words = state.gap(card, row), heard(state, known).get(row, {})
    skipped = (known.unplayed & between(top, card)).bit_count()
    parts = [f"covers the fire on {row}"] if row in state.burning else []
    if gap < 0:
        parts.append(f"takes {row} back by {-gap}" + (", as asked" if BACKWARDS in words else ""))
    else:
        parts.append(f"skips {_cards(skipped)} still in play")
        direction = known.directions[number]
        if held := known.hand & known.behind(card, direction):
            parts.append(f"{row} can then go back to {first(held, direction)}")
        elif back := _later_comeback(state, plan):
            parts.append(f"{row} can then jump ahead and come back to {back}")
        elif lost := _stranded(known, number, card):
            parts.append(f"leaves {_cards(lost)} with no row")
        if AVOID in words:
            parts.append(f"a partner asked to keep {row} free")
        elif CAREFUL in words and skipped:
            parts.append(f"a partner asked for small steps on {row}")
    if card in state.options.fire_cards:
        parts.append(f"sets {row} on fire")
    if state.options.when_stuck == "end" and plan.is_stuck:
        parts.append("the turn cannot then be finished")
    return "; ".join(parts)


def why_marked(state: TheGame, marks: Marks, move: Place) -> list[str]:
    """What house rules make of the card that is placed, and of the one that it covers."""
    card, row = move
    parts = [f"covers a card that {_EFFECTS[name]}" for name in marks.effects(state.tops[row])]
    parts += [f"while it shows, it {_EFFECTS[name]}" for name in marks.effects(card)]
    if (marks.needs_cover | marks.needs_company) >> card & 1:
        parts.append("it is a hard card to place later")
    return parts


def why_end(state: TheGame, known: Knowledge) -> str:
    for row, since in state.burning.items():
        if since < state.turn:
            return f"loses the game to the fire on {row}"
    if not state.hand:
        return "the hand is empty"
    if not state.can_place(state.hand):
        return "no card in hand fits"
    if state.placed < state.minimum:
        return "a house rule lets the turn end early, which spares the rows a jump"
    return f"keeps {_cards(len(state.hand))} for a later turn, and the rows as they are"


def why_new(state: TheGame, gain: float, price: float) -> str:
    """For a move that a house rule adds, which is known only by what it saves."""
    if state.seat != state.active:
        return f"an answer, weighed by how it helps seat {state.active}'s turn and this hand"
    if gain > LOSS / 20:
        return "gives a chance to finish a turn that cannot be finished as it is"
    if gain > price:
        return "likely to spare the rows a long jump"
    return "would help a little, but is better saved" if gain > 1 else "unlikely to help this turn"


def why_seen(view: View[TheGame], move: Place) -> str:
    """What the viewer can tell of a placement that another seat is about to make."""
    state, (card, row) = view.state, move
    if not is_number(state, card):
        return ""
    if (gap := state.gap(card, row)) < 0:
        return f"takes {row} back by {-gap}"
    gone = {card for zone in state.rows.values() for card in zone}
    passed = [other for other in cards_in(between(state.tops[row], card)) if other not in gone]
    size = "a step" if gap <= _LONGEST_STEP else "a jump"
    parts = [f"{size} of {gap} that skips {_cards(len(passed))} still in play"]
    if row in state.burning:
        parts.append(f"it covers the fire on {row}")
    elif len(passed) > _LONGEST_STEP:
        back = [card - step * state.directions[row] for step in state.options.backwards_steps]
        mine = state.hands.get(view.you or 0, ())
        may_hold = [c for c in back if is_number(state, c) and c not in gone and c not in mine]
        guesses = ["had nothing closer"] * (state.placed < state.minimum)
        guesses += [f"meant to come back with {other}" for other in may_hold[:1]]
        parts.append("it probably " + " or ".join(guesses or ["wanted rid of that card"]))
    if (view.you, AVOID, row) in state.remarks:
        parts.append(f"you had asked to keep {row} free")
    return "; ".join(parts)


def _later_comeback(state: TheGame, plan: Plan) -> int | None:
    """The card with which the plan takes its first row back."""
    row = plan.moves[0].row
    cards = [card for card, on in plan.moves if on == row]
    backs = (card for top, card in pairwise(cards) if (card - top) * state.directions[row] < 0)
    return next(backs, None)


def _stranded(known: Knowledge, row: int, card: int) -> int:
    """How many of the cards that a placement skips fit nowhere after it."""
    skipped = known.unplayed & between(known.tops[row], card)
    for number, direction in enumerate(known.directions):
        top = card if number == row else known.tops[number]
        skipped &= ~(ahead(top, direction) | known.behind(top, direction))
    return skipped.bit_count()


def _cards(count: int) -> str:
    return f"{count or 'no'} card{'s' * (count > 1)}"
