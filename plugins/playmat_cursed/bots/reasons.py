"""The expert's view of a move, in a player's words."""

from playmat import HIDDEN
from playmat_cursed.bots.features import Position
from playmat_cursed.moves import END, PASS, Fight, Move
from playmat_cursed.rules import Cursed


def reason(position: Position, move: Move, risk: float) -> str:
    """What the move costs and what it does: true whether the move is a good one or not."""
    state = position.state
    if move == END:
        return f"spends nothing, and {_danger(position)}"
    if move == PASS:
        return f"spends nothing, and {_last_pass(state) or _defence(state, risk)}"
    if not isinstance(move, Fight):
        return "is a move of the house rules, judged by the items and seals that it leaves"
    if not state.attackers:
        effect = _relief(position, move.creature)
    elif len(state.targets()) == 1:
        effect = "repels the attack"
    else:
        effect = _defence(state, risk)
    is_offered = position.team.cheap >> move.creature & 1
    return f"{_cost(move)}, and {effect}{'; a partner can fight it cheaply' * is_offered}"


def public_reason(state: Cursed, move: Move) -> str:
    """As ``reason``, for a seat that cannot see the mover's hand; empty if it tells nothing."""
    position, held = Position(state, state.seat), len(state.hand)
    if move == PASS and state.phase == "lone-attack" and not state.options.voluntary_seal:
        return f"its items add up to less than {state.attackers[0]}"
    if move in (END, PASS) and not held:
        return "it has no items"
    if move == PASS:
        return "it could fight no attacker that is left, or only with much waste"
    if move == END and state.display and state.phase == "turn":
        return f"it probably has no close fit for what is on display, and {_danger(position)}"
    if not isinstance(move, Fight) or HIDDEN in move.items:
        return ""
    if state.phase == "last-round":
        return f"it takes {move.creature} off the display, and waste no longer matters"
    effect = "repels the attack" if state.attackers else _relief(position, move.creature)
    return f"it {_cost(move)}, and {effect}"


def _cost(fight: Fight) -> str:
    cost = f"wastes {fight.waste or 'nothing'}" if fight.waste >= 0 else f"saves {-fight.waste}"
    return f"takes {len(fight.items)} items, {cost}" if len(fight.items) > 1 else cost


def _last_pass(state: Cursed) -> str:
    if state.phase == "lone-attack" or state.passes == state.players - 1:
        return "breaks a seal" if state.seals else "loses the game"
    return ""


def _defence(state: Cursed, risk: float) -> str:
    if risk < 0.1:
        return "the attack should still be repelled"
    stake = "a seal" if state.seals else "the game"
    if risk > 0.9:
        return f"all but gives up {stake}"
    return f"risks {stake}, with a chance of about {round(10 * risk)} in 10"


def _danger(position: Position) -> str:
    if not (left := position.to_come.bit_count()):
        return "no creature is left to come: the last round is the time to fight"
    if position.room <= 0:
        return "the next creature will set off an attack"
    if threats := len(position.threats(position.to_come, position.display)):
        return f"{threats} of the {left} creatures to come would start an attack"
    return "the next creature cannot form a group with those on display"


def _relief(position: Position, creature: int) -> str:
    if position.team.asked >> creature & 1:
        return "a partner has asked for it"
    if position.room == 0 and position.to_come:
        return "makes room before the next creature sets off an attack"
    threats = position.threats(position.to_come, position.display)
    if joining := [str(value) for value, group in threats if group >> creature & 1]:
        return f"{creature} is gone before {' or '.join(joining)} can join it"
    return "makes room on the display"
