"""The expert's view of a move, in a player's words."""

from playmat_cursed.bots.features import Position, Terms
from playmat_cursed.moves import Fight, Move


def reason(position: Position, move: Move, terms: Terms) -> str:
    """What the move costs and what it does: true whether the move is a good one or not."""
    state = position.state
    if not isinstance(move, Fight):
        outcome = _why_pass(position, terms) if state.attackers else _danger(position, terms)
        return f"spends nothing, and {outcome}"
    cost = f"wastes {move.waste or 'nothing'}"
    if len(move.items) > 1:
        cost = f"takes {len(move.items)} items, {cost}"
    if not state.attackers:
        effect = _relief(position, move.creature, terms)
    elif len(state.targets()) == 1:
        effect = "repels the attack"
    else:
        effect = _defence(position, terms)
    offer = "; a partner can fight it cheaply" if terms["offered"] else ""
    return f"{cost}, and {effect}{offer}"


def _why_pass(position: Position, terms: Terms) -> str:
    state = position.state
    if state.phase == "lone-attack" or state.passes == state.players - 1:
        return "breaks a seal" if state.seals else "loses the game"
    return _defence(position, terms)


def _defence(position: Position, terms: Terms) -> str:
    if terms["risk"] < 0.1:
        return "the attack should still be repelled"
    stake = "a seal" if position.state.seals else "the game"
    if terms["risk"] > 0.9:
        return f"all but gives up {stake}"
    return f"risks {stake}, with a chance of about {round(10 * terms['risk'])} in 10"


def _danger(position: Position, terms: Terms) -> str:
    if "full" in terms:
        return "the next creature will set off an attack"
    if threats := len(position.threats(tuple(position.state.creatures()))):
        return f"{threats} of the {len(position.to_come)} creatures to come would start an attack"
    return "the next creature cannot form a group with those on display"


def _relief(position: Position, creature: int, terms: Terms) -> str:
    state = position.state
    if terms["asked"]:
        return "a partner has asked for it"
    room = state.options.display_limit - 1 - len(state.display)
    if room == 0:
        return "makes room before the next creature sets off an attack"
    groups = [group for group in position.threats(tuple(state.creatures())) if creature in group]
    if joining := [value for group in groups for value in group if value in position.to_come]:
        return f"{creature} is gone before {' or '.join(map(str, joining))} can join it"
    return "makes room on the display"
