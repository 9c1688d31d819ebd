"""The expert's reasons, in a player's words."""

from playmat_the_game.bots.masks import Knowledge, ahead, between, first
from playmat_the_game.bots.planning import Plan
from playmat_the_game.bots.remarks import AVOID, BACKWARDS, CAREFUL, heard
from playmat_the_game.rules import TheGame


def why_place(state: TheGame, known: Knowledge, plan: Plan) -> str:
    """What the first card of a plan does, and what it has for or against it."""
    number, _, card, _ = plan.runs[0]
    row, top = known.rows[number], known.tops[number]
    if known.unplayed == 1 << card:
        return "places the last card"
    gap, words = state.gap(card, row), heard(state, row)
    skipped = (known.unplayed & between(top, card)).bit_count()
    parts = [f"covers the fire on {row}"] if row in state.burning else []
    if gap < 0:
        parts.append(f"takes {row} back by {-gap}" + (", as asked" if BACKWARDS in words else ""))
    else:
        parts.append(f"skips {_cards(skipped)} still in play")
        direction = known.directions[number]
        if held := known.hand & known.behind(card, direction):
            parts.append(f"{row} can then go back to {first(held, direction)}")
        elif back := _later_comeback(known, plan):
            parts.append(f"{row} can then jump ahead and come back to {back}")
        elif lost := _stranded(known, number, card):
            parts.append(f"leaves {_cards(lost)} with no row")
        if AVOID in words:
            parts.append(f"a partner asked to keep {row} free")
        elif CAREFUL in words and skipped:
            parts.append(f"a partner asked for small steps on {row}")
    if card in state.options.fire_cards:
        parts.append(f"sets {row} on fire")
    return "; ".join(parts)


def why_end(state: TheGame, known: Knowledge) -> str:
    for row, since in state.burning.items():
        if since < state.turn:
            return f"loses the game to the fire on {row}"
    if not known.hand:
        return "the hand is empty"
    if not state.can_place(state.hand):
        return "no card in hand fits"
    return f"keeps {_cards(len(state.hand))} for a later turn, and the rows as they are"


def _later_comeback(known: Knowledge, plan: Plan) -> int | None:
    """The card with which the plan takes its first row back."""
    row = plan.runs[0].row
    direction, placed = known.directions[row], 0
    for run in plan.runs:
        if run.row == row:
            placed |= run.cards
            if placed & ahead(run.top, direction):
                return run.top
    return None


def _stranded(known: Knowledge, row: int, card: int) -> int:
    """How many of the cards that a placement skips fit nowhere after it."""
    skipped = known.unplayed & between(known.tops[row], card)
    for number, direction in enumerate(known.directions):
        top = card if number == row else known.tops[number]
        skipped &= ~(ahead(top, direction) | known.behind(top, direction))
    return skipped.bit_count()


def _cards(count: int) -> str:
    return f"{count or 'no'} card{'s' * (count > 1)}"
