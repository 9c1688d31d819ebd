"""``variant list``, ``show``, ``new``, ``check`` and ``schema``."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from playmat import GameSpec, InputError, games, variant_names
from playmat.extensions import find_game
from playmat.inputs import expand_wildcards
from playmat.variants import (
    Place,
    VariantReport,
    examine,
    game_of,
    is_called,
    is_path,
    name_players,
    new_variant,
    origin_of,
    refusal,
    variant_schema,
    written,
)
from playmat_cli import flags
from playmat_cli.output import command_line, echo, emit, show_table, warn

variant = typer.Typer(help="List, show, write and check house-rule files.", no_args_is_help=True)


def _complete(context: typer.Context, incomplete: str) -> list[str]:
    return flags.complete_game(incomplete) + flags.complete_variant(context, incomplete)


Words = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="GAME|NAME|FILE",
        help="A game, and then its variants. A file that names its game needs no GAME.",
        autocompletion=_complete,
    ),
]


@variant.command("list")
def list_(game: flags.AnyGame = None, as_json: flags.Json = False) -> None:
    """List the variants that can be used by name, and where each comes from."""
    rows = []
    for spec in games().values() if game is None else [find_game(game)]:
        for name, path in variant_names(spec).items():
            report, origin = examine(spec, variant=path), origin_of(spec, path)
            about = report.files.get(path, "")
            if as_json:
                found = {"game": spec.name, "name": name, "description": about, "from": origin}
                found["file"] = str(path)
                emit({**found, "players": report.players, "ok": not report.mistakes})
            note = "(has mistakes; see playmat variant check)" if report.mistakes else about
            rows.append((spec.name, name, origin, note))
    if not as_json:
        show_table(("game", "variant", "from", "description"), rows)


@variant.command()
@flags.grouped
def show(given: flags.RuleFlags, words: Words = None, as_json: flags.Json = False) -> None:
    """Show each option's value, and the file and line that it came from."""
    spec, names = _split(words, given.variants)
    names += given.variants or ()
    spec = spec or game_of(names[0])
    report = examine(spec, given.players, names, overrides=given.overrides)
    if report.mistakes:
        raise refusal(report.mistakes)
    if as_json:
        files = [{"file": str(path), "description": text} for path, text in report.files.items()]
        options = {
            name: {"value": value, "sources": list(map(str, report.sources[name]))}
            for name, value in report.options.items()
        }
        rules = [{"rule": text, "source": str(place)} for text, place in report.rules]
        about = {"game": spec.name, "players": report.players, "files": files}
        emit({**about, "options": options, "rules": rules})
        return
    echo(f"{spec.title}, {name_players(report.players)}\n")
    rows = [
        (
            name,
            _cell(value),
            "\n".join(_source(place, report) for place in report.sources[name]),
        )
        for name, value in report.options.items()
    ]
    show_table(("option", "value", "from"), rows)
    if report.rules:
        echo()
        show_table(("rule", "from"), [(text, _source(at, report)) for text, at in report.rules])
    echo("\nFiles, in the order in which they apply:")
    for path, description in report.files.items():
        echo(f"  {path}" + (f"\n    {description}" if description else ""))


@variant.command()
def new(
    game: flags.GameName,
    name: Annotated[str, typer.Argument(metavar="NAME|FILE", help="What to call it.")],
    user: Annotated[
        bool, typer.Option("--user", help="Save it in your config folder, not in ./configs.")
    ] = False,
    force: flags.Force = False,
    as_json: flags.Json = False,
) -> None:
    """Write ./configs/GAME/NAME.yaml, a variant to edit, with every option in a comment."""
    spec = find_game(game)
    path = new_variant(spec, name, user=user, force=force)
    if as_json:
        emit({"game": spec.name, "file": str(path)})
        return
    reference = name if variant_names(spec).get(path.stem.lower()) == path else path
    echo(f"Wrote {path}. Edit it, and then:\n")
    echo("  " + command_line("variant", "check", spec.name, reference))
    echo("  " + command_line("play", spec.name, "--variant", reference))
    echo("  " + command_line("compare", spec.name, "standard", reference))


@variant.command()
@flags.grouped
def check(given: flags.RuleFlags, words: Words = None, as_json: flags.Json = False) -> None:
    """Check each variant at every player count that it allows.

    With only a game, this checks all of its variants. A mistake gives exit status 2.
    """
    variants, settings = given.variants or [], given.settings or []
    spec, names = _split(expand_wildcards(words or []), variants)
    if spec and not (names or variants or settings):
        names = list(variant_names(spec))
    failed = False
    for stack in [[name, *variants] for name in names] or [variants or ["standard"]]:
        label = "+".join([*stack, *settings])
        answer: dict[str, Any] = {"variant": label, "ok": False, "mistakes": [], "warnings": []}
        try:
            report = examine(
                spec or game_of(stack[0]),
                given.players,
                stack,
                overrides=given.overrides,
                plays=True,
            )
            answer |= {"game": report.game, "players": report.players, "ok": not report.mistakes}
            answer["mistakes"] = [mistake.to_json() for mistake in report.mistakes]
            answer["warnings"] = [warning.to_json() for warning in report.warnings]
            for warning in report.warnings:
                warn(f"warning: {warning}")
            if report.mistakes:
                raise refusal(report.mistakes)
        except InputError as error:
            failed = True
            answer["error"] = {"code": error.code, "message": str(error)}
            warn(error)
        if as_json:
            emit(answer)
        elif answer["ok"]:
            echo(f"{label}: ok for {answer['game']} with {name_players(answer['players'])}")
    raise typer.Exit(2 if failed else 0)


@variant.command()
def schema(game: flags.AnyGame = None, as_json: flags.Json = False) -> None:
    """Print the JSON Schema with which editors complete and check variant files."""
    echo(json.dumps(variant_schema(game), indent=None if as_json else 2))


def _split(
    words: list[str] | None, variants: list[str] | None
) -> tuple[GameSpec | None, list[str]]:
    """The game, if the words begin with one, and the variants that follow."""
    if not words and not variants:
        raise flags.UsageError("name a game or a variant file")
    names = list(words or ())
    if names and not is_path(names[0]):
        for spec in games().values():
            if is_called(spec, names[0]):
                return spec, names[1:]
        game_of(names[0])  # A misspelt game is one mistake, however many variants follow it.
    return None, names


def _cell(value: Any) -> str:
    """An option's value as text. A mapping too long for one line gets a line for each key."""
    if isinstance(value, dict) and len(written(value)) > 36:
        return "\n".join(f"{key}: {written(row)}" for key, row in value.items())
    return written(value)


def _source(place: Place, report: VariantReport) -> str:
    """The file's name alone, unless another file shares it."""
    name = Path(place.source).name
    is_unique = [path.name for path in report.files].count(name) == 1
    return str(place._replace(source=name) if is_unique else place)
