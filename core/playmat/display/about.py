"""What a page says besides the table: the rules, how they are changed, and how the game ended."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from playmat.display.page_words import players_words
from playmat.display.story import outcome
from playmat.kernel import setup_of
from playmat.logs import RecordedGame

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode


def ending_json(game: RecordedGame, viewer: int | None) -> dict[str, Any] | None:
    """The result in words, and whether it is ``won``, ``lost`` or just ``over`` for a viewer."""
    if (result := game.result) is None:
        return None
    if not result.decided:
        mood = "over"
    elif setup_of(game).cooperative or not viewer:
        mood = "won" if result.winners else "lost"
    else:
        mood = "won" if viewer in result.winners else "lost"
    lines = [players_words(line, game) for line in outcome(game)]
    return {"mood": mood, "lines": lines, "result": result.to_json()}


def about_json(game: RecordedGame) -> dict[str, Any]:
    """The rules as Markdown and as nested ``[tag, child, ...]`` lists, and what is not standard."""
    from markdown_it import MarkdownIt  # Imported late: a table is drawn without these.
    from markdown_it.tree import SyntaxTreeNode

    from playmat.display.rule_page import described_options, rules_text
    from playmat.variants import written

    setup = setup_of(game)
    changed = [
        f"{name.replace('_', ' ')}: {written(option['value'])}"
        for name, option in described_options(setup).items()
        if option["value"] != option["standard"]
    ]
    text = rules_text(setup)
    tokens = MarkdownIt("commonmark", {"html": False}).enable("table").parse(text)
    return {
        "markdown": text,
        "rules": _elements(SyntaxTreeNode(tokens)),
        "changed_options": changed,
        "house_rules": list(game.house_rules),
        "variants": list(setup.variants),
        "look": _look_json(game.spec.look.folder),
    }


def _look_json(folder: Path | None) -> dict[str, str]:
    files = {} if folder is None else {kind: folder / f"look.{kind}" for kind in ("css", "svg")}
    return {kind: file.read_text("utf-8") for kind, file in files.items() if file.exists()}


def _elements(parent: "SyntaxTreeNode") -> list[Any]:
    """Links and pictures leave only their text, so a rule page loads nothing and leads nowhere."""
    elements: list[Any] = []
    for node in parent.children:
        if node.type in ("inline", "link", "image") or node.hidden:
            elements += _elements(node)
        elif node.type in ("text", "softbreak"):
            elements.append(node.content if node.type == "text" else " ")
        elif node.type in ("code_inline", "code_block", "fence"):
            elements.append(["code" if node.type == "code_inline" else "pre", node.content])
        else:
            elements.append([node.tag, *_elements(node)])
    return elements
