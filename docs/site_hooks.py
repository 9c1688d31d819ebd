"""MkDocs hooks that add what is written once elsewhere: help texts, and the cookbook's files."""

import re

import typer

import playmat
from playmat_cli.app import COMMANDS, build

GAMES = {"The Game": "the-game", "Cursed!": "cursed", "dnup": "dnup"}


def on_page_markdown(markdown, page, **_):
    if page.file.name == "commands":
        program = typer.main.get_command(build(COMMANDS))
        return "\n\n".join([markdown, "## Every command", *help_texts(program, "playmat")])
    if page.file.name == "cookbook":
        return "\n\n".join([markdown, *recipes(markdown)])
    return markdown


def help_texts(command, name):
    if subcommands := getattr(command, "commands", None):
        for word, subcommand in subcommands.items():
            yield from help_texts(subcommand, f"{name} {word}")
    else:
        context = typer.Context(command, info_name=name, terminal_width=96, max_content_width=96)
        yield f"### {name}\n\n```text\n{command.get_help(context)}\n```"


def recipes(table):
    for title, name in re.findall(r"(?m)^\| (.+?) \| `(.+?)`", table):
        text = playmat.variant_names(GAMES[title])[name].read_text(encoding="utf-8")
        yield f"## {title}: {name}\n\n```yaml\n{text}```"
