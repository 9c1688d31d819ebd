"""How often each house rule acted, so that a reader sees when the bots ignored one."""

from playmat.lab import RuleUse, Simulation
from playmat_cli.output import echo, echo_items, echo_wrapped


def show_rule_uses(run: Simulation, label: str = "") -> None:
    """``label`` names the row or arm, where there are several."""
    if run.house_rules:
        echo()
        echo_wrapped(f"House rules in {label}" if label else "House rules")
        echo_items(f"{use.rule}: {_how_often(use, run.games)}" for use in run.house_rules)


def _how_often(use: RuleUse, games: int) -> str:
    if not use.times:
        return "never acted"
    if use.games * 100 < games:
        return f"acted in {use.games:,} of {games:,} games"
    return f"acted {use.times / games:,.2f} times a game, in {use.games / games:.0%} of games"
