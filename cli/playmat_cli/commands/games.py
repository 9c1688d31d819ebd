"""``games``."""

from playmat import PlaymatError, variant_names
from playmat.bots import available_bots
from playmat.extensions import installed
from playmat.variants import name_players, standard_counts
from playmat_cli import flags
from playmat_cli.output import echo, echo_items, emit, warn


def games(as_json: flags.Json = False) -> None:
    """List the installed games, with their player counts, variants and bots."""
    for name, spec in installed().games.items():
        try:
            counts = standard_counts(spec)
        except PlaymatError as error:
            warn(f"warning: {name} cannot be played: {error}")
            continue
        variants, bots = list(variant_names(spec)), list(available_bots(spec))
        if as_json:
            about = {"game": name, "title": spec.title, "summary": spec.summary, "players": counts}
            emit({**about, "cooperative": spec.cooperative, "variants": variants, "bots": bots})
            continue
        kind = "cooperative" if spec.cooperative else "competitive"
        echo(f"{name}: {spec.title}, {name_players(counts)}, {kind}")
        lists = f"variants: {', '.join(variants)}", f"bots: {', '.join(bots)}"
        echo_items([spec.summary, *lists])
        echo()
    if not as_json:
        echo("Learn one with playmat rules GAME, and start it with playmat play GAME.")
    for plugin in installed().survey():
        for problem in plugin.problems:
            warn(f"warning: plugin {plugin.name}: {problem}")
