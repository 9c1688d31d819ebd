"""``rules``."""

import textwrap
from collections.abc import Mapping
from typing import Annotated, Any

import typer

from playmat.display import described_options, rules_text, table_talk
from playmat.extensions import find_game
from playmat.variants import name_players, set_up, stacked
from playmat_cli import flags
from playmat_cli.output import echo, echo_wrapped, emit


@flags.grouped
def rules(
    given: flags.RuleFlags,
    game: flags.GameName,
    terms: Annotated[
        bool, typer.Option("--terms", help="List what a house rule may use, instead.")
    ] = False,
    as_json: flags.Json = False,
) -> None:
    """Describe a game as it will be played: its rules, moves and options."""
    spec = find_game(game)
    stack = stacked(spec, given.variants, overrides=given.overrides)
    setup = set_up(stack, given.players)
    if terms:
        from playmat.house_rules import list_terms  # Only this needs the package.

        listed = list_terms(setup)
        if as_json:
            emit({"game": spec.name, **listed})
        else:
            _show_terms(listed)
        return
    variants = [
        {"name": layer.path.stem, "description": layer.description}
        for layer in stack.layers[1:]
        if layer.path
    ]
    if as_json:
        about = {"game": spec.name, "title": spec.title, "players": setup.players}
        words = {"moves": dict(setup.notation.moves), "talk": table_talk(setup)}
        options: dict[str, Any] = {"variants": variants, "options": described_options(setup)}
        options["house_rules"] = list(setup.house_rules.sentences if setup.house_rules else ())
        emit({**about, "text": rules_text(setup), **words, **options})
        return
    from playmat_cli.screen import Screen  # JSON need not wait for Rich.

    screen = Screen()
    screen.show_lines(screen.markdown(rules_text(setup)))
    notes = ["Variant " + ": ".join(filter(None, entry.values())) for entry in variants]
    if given.players is None and len(stack.counts) > 1:
        notes.append(f"The game takes {name_players(stack.counts)}; --players shows another count.")
    if notes:
        echo("\n" + "\n".join(textwrap.fill(note, 80) for note in notes))


def _show_terms(listed: Mapping[str, Any]) -> None:
    moves = {}
    for name, kind in listed["moves"].items():
        moves[name] = kind["help"]
        moves |= {f"{name}  {term}": about for term, about in kind["terms"].items()}
    events = {
        name: ", ".join(f"event.{detail}" for detail in details)
        for name, details in listed["events"].items()
    }
    sections = {
        "Terms": listed["terms"],
        "Kinds of move, for forbid, allow and when, and the terms of each": moves,
        "Events, for when and per, with their details": events,
        "Effects, for do": listed["effects"],
        "Rules in Python, for use": listed["use"],
    }
    for title, entries in sections.items():
        if entries:
            echo(title)
            for name, about in entries.items():
                kind, _, term = name.partition("  ")
                label = f"    {term}" if term else f"  {kind}"
                if about:
                    echo_wrapped(about, f"{label:<23} ", " " * 24)
                else:
                    echo(label)
            echo()
    for title, key in (
        ("Zones that effects may touch", "zones"),
        ("Facts that effects may change", "changeable"),
        ("Options that set may change", "set"),
        ("Options for one seat", "seats"),
    ):
        echo_wrapped(f"{title}: {', '.join(listed[key]) or 'none'}", "", "  ")
