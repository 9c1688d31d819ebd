"""``rules``."""

import textwrap

from playmat.display import described_options, rules_text, table_talk
from playmat.extensions import find_game
from playmat.variants import name_players, set_up, stacked
from playmat_cli import flags
from playmat_cli.markdown import show_markdown
from playmat_cli.output import echo, emit


def rules(
    game: flags.GameName,
    players: flags.Players = None,
    variant: flags.Variants = None,
    settings: flags.Settings = None,
    as_json: flags.Json = False,
) -> None:
    """Describe a game as it will be played: its rules, moves and options."""
    spec = find_game(game)
    stack = stacked(spec, variant, overrides=flags.overrides(settings))
    setup = set_up(stack, players)
    variants = [
        {"name": layer.path.stem, "description": layer.description}
        for layer in stack.layers[1:]
        if layer.path
    ]
    if as_json:
        about = {"game": spec.name, "title": spec.title, "players": setup.players}
        words = {"moves": dict(setup.notation.moves), "talk": table_talk(setup)}
        options = {"variants": variants, "options": described_options(setup)}
        emit({**about, "text": rules_text(setup), **words, **options})
        return
    show_markdown(rules_text(setup))
    notes = ["Variant " + ": ".join(filter(None, entry.values())) for entry in variants]
    if players is None and len(stack.counts) > 1:
        notes.append(f"The game takes {name_players(stack.counts)}; --players shows another count.")
    if notes:
        echo("\n" + "\n".join(textwrap.fill(note, 80) for note in notes))
