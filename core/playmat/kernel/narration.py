"""Events as sentences and as JSON, through the same filter for the table, replays and pages."""

from collections.abc import Mapping
from typing import Any

from playmat.kernel.events import Event
from playmat.kernel.notation import Notation

_SENTENCES = {
    "move": "{seat} {does}.",
    "choice-revealed": "{seat} {does}.",
    "say": '{seat} says "{say}".',
}


def narrate(
    event: Event, viewer: int | None, notation: Notation[Any, Any], names: Mapping[int, str]
) -> dict[str, Any]:
    """An event as ``viewer`` knows it: its kind, its details, and a sentence as ``text``."""
    details = dict(event.seen_by(viewer))
    words = {key: _in_words(key, value, names) for key, value in details.items()}
    template = _SENTENCES.get(event.kind) or notation.sentences.get(event.kind)
    if template is None:
        text = f"{event.kind}: " + ", ".join(f"{key} {word}" for key, word in words.items())
    else:
        text = template.format_map(words)
    details.pop("does", None)
    return {**details, "kind": event.kind, "text": text}


def _in_words(key: str, value: Any, names: Mapping[int, str]) -> str:
    if key in ("seat", "owner"):
        return names[value]
    if not isinstance(value, list):
        return str(value)
    if "?" in value:
        return "a card" if len(value) == 1 else f"{len(value)} cards"
    *first, last = [str(item) for item in value] or ["nothing"]
    return f"{', '.join(first)} and {last}" if first else last
