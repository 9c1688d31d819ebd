"""A game as it will be played, in Markdown."""

import re
from collections.abc import Mapping
from typing import Any

from playmat.extensions import find_game
from playmat.inputs import decode
from playmat.kernel import GameSpec, HouseRules, Setup, Shuffler
from playmat.variants import (
    Variants,
    name_players,
    option_shapes,
    resolve,
    standard_counts,
    written,
)

_MARKUP = re.compile(r"[\\`*\[\]<>&#|~]|(?<![^\W_])_|_(?![^\W_])")
_TALK = (
    "A remark is no move, and every seat hears it. Write `say`, one of these words and what it "
    "is about. It stands until you replace it, withdraw it with `say clear`, or its subject "
    "changes."
)


def describe_game(
    game: str | GameSpec,
    players: int | None = None,
    *,
    variant: Variants = None,
    options: Mapping[str, Any] | None = None,
) -> str:
    """The rules in Markdown, as ``new_game`` with the same arguments would play them."""
    return rules_text(resolve(find_game(game), players, variant, options))


def rules_text(setup: Setup) -> str:
    """The rule page, moves, table talk and options, with the values of this setup."""
    title, _, page = _page(setup).partition("\n\n")
    parts = [title, _changes(setup), page]
    if setup.house_rules is not None:
        parts += _house_rules(setup.house_rules)
    if moves := setup.notation.moves:
        parts += ["## Moves", "\n".join(f"- `{m}`: {_text(means)}" for m, means in moves.items())]
    if talk := table_talk(setup):
        parts += ["## Table talk", _TALK]
        parts.append("\n".join(f"- `{word}`: {_text(means)}" for word, means in talk.items()))
    if options := described_options(setup):
        parts.append(f"## Options for {name_players([setup.players])}")
        parts.append("\n".join(_option_line(name, option) for name, option in options.items()))
    return "\n\n".join(filter(None, parts)) + "\n"


def _changes(setup: Setup) -> str:
    """What a reader must know before the standard rules: the variants, and any new goal."""
    names = [f"**{_text(name)}**" for name in setup.variants if name != "standard"]
    said = [f"This is the variant {' with '.join(names)}."] if names else []
    if (rules := setup.house_rules) and rules.sentences:
        said.append("Where the house rules further down differ from the rest, they hold.")
    if rules and rules.goals:
        said += ["They decide the result:", *(f"**{_text(goal)}.**" for goal in rules.goals)]
    return " ".join(said)


def _house_rules(rules: HouseRules) -> list[str]:
    parts = ["## House rules"] if rules.sentences else []
    parts += ["\n".join(f"- {_text(sentence)}." for sentence in rules.sentences)]
    for title, values in (("Parameters", rules.parameters), ("Counters", rules.counters)):
        lines = [f"- `{name}` = {_text(written(value))}" for name, value in values.items()]
        parts += [f"### {title}", "\n".join(lines)] if lines else []
    return parts


def table_talk(setup: Setup) -> dict[str, str]:
    """The words that may be said, with their meanings. The rules know if talk is allowed."""
    talk = setup.spec.notation.talk
    return dict(talk) if talk and setup.deal(Shuffler(0)).may_talk else {}


def described_options(setup: Setup) -> dict[str, dict[str, Any]]:
    """Each option's value and meaning, beside its value in the nearest standard game."""
    nearest = min(standard_counts(setup.spec), key=lambda count: abs(count - setup.players))
    standard = resolve(setup.spec, nearest).options.model_dump(mode="json")
    return {
        name: {
            "value": value,
            "standard": standard[name],
            "description": option_shapes(setup.spec.options).get(name, {}).get("description", ""),
        }
        for name, value in setup.options.model_dump(mode="json").items()
    }


def _option_line(name: str, option: dict[str, Any]) -> str:
    line = f"`{name}` = {_text(written(option['value']))}"
    if option["value"] != option["standard"]:
        line += f" **(changed; standard is {_text(written(option['standard']))})**"
    meaning = _text(option["description"].rstrip("."))
    return f"- {line}. {meaning}." if meaning else f"- {line}"


def _page(setup: Setup) -> str:
    """The rule page, filled in with ``players`` and the options, or as written if Jinja fails."""
    from jinja2 import DebugUndefined, Environment, TemplateError  # Only this needs Jinja.

    spec = setup.spec
    if spec.rules_page is None or not spec.rules_page.is_file():
        about = _text(spec.summary.rstrip(".") + ". ") if spec.summary else ""
        return f"# {_text(spec.title)}\n\n{about}This game comes with no rule page."
    page = decode(spec.rules_page.read_bytes(), str(spec.rules_page))
    environment = Environment(
        undefined=DebugUndefined,  # A misspelt name stays as written, and the rest is filled in.
        finalize=_text,
        trim_blocks=True,
        lstrip_blocks=True,
        comment_start_string="<!--",
        comment_end_string="-->",
    )
    values = {"players": setup.players, **setup.options.model_dump(mode="json")}
    try:
        return environment.from_string(page).render(values).strip()
    except TemplateError:
        return page.strip()


def _text(value: object) -> str:
    """Text with Markdown markup and control characters escaped."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(value))
    return _MARKUP.sub(r"\\\g<0>", shown)
