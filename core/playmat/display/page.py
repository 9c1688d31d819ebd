"""A game as one web page that needs no other file and no network."""

from base64 import b64encode
from collections.abc import Hashable
from hashlib import sha256
from pathlib import Path
from typing import Any

from playmat.display.scenes import scene_of
from playmat.display.story import outcome
from playmat.kernel import Group, require_seat, state_of
from playmat.logs import RecordedGame, require_history, require_position

_TEMPLATES = Path(__file__).with_name("templates")


def to_html(game: RecordedGame, seat: int | None = None, *, at: int = 0) -> str:
    """A page that replays a game, and opens after ``at`` moves.

    Its reader can switch between all hands open and each seat's view. With a ``seat``, the page
    is made from that seat's views and events alone, so it holds nothing that was hidden from it.
    """
    from jinja2 import Environment, StrictUndefined  # Imported late: only a page needs it.

    require_position(require_history(game, "a page"), at)
    if seat is not None:
        require_seat(game, seat)
    style, script, layout = (
        (_TEMPLATES / f"page.{kind}").read_text(encoding="utf-8") for kind in ("css", "js", "html")
    )
    templates = Environment(autoescape=True, undefined=StrictUndefined, keep_trailing_newline=True)
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return templates.from_string(layout).render(
        spec=game.spec,
        players=game.players,
        replay=_replay(game, [None, *game.names] if seat is None else [seat]) | {"start": at},
        style=style,
        script=script,
        digest=lambda text: b64encode(sha256(text.encode()).digest()).decode(),
    )


class _Numbering(dict[Hashable, int]):
    """Numbers each distinct thing, so that the page stores it once."""

    def __missing__(self, thing: Hashable) -> int:
        self[thing] = len(self)
        return self[thing]


def _replay(game: RecordedGame, viewers: list[int | None]) -> dict[str, Any]:
    """What ``page.js`` shows. Each viewer has one frame for each position."""
    names, texts, faces, groups = game.names, _Numbering(), _Numbering(), _Numbering()

    def group_number(group: Group) -> int:
        cards = tuple(faces[f.text, f.foot, f.tone, tuple(f.notes)] for f in group.faces)
        return groups[texts[group.title], cards, tuple(texts[n] for n in group.notes), group.tone]

    frames: dict[int | None, list[Any]] = {viewer: [] for viewer in viewers}
    turns, movers = [], []
    for moves in range(game.moves + 1):
        then = game.at(moves)
        turns.append(state_of(then).turn)
        movers.append(then.seat)
        for viewer in viewers:
            status, bands = scene_of(then.view(viewer), names)
            events = game.events(viewer, moves, moves + 1)
            frames[viewer].append((
                tuple(texts[fact] for fact in status),
                tuple(tuple(map(group_number, band)) for band in bands),
                tuple(texts[event["text"]] for event in events if event["kind"] != "say"),
                tuple(texts[event["text"]] for event in events if event["kind"] == "say"),
            ))  # fmt: skip
    return {
        "names": list(names.values()),
        "outcome": outcome(game) if game.result is not None else [],
        "turns": turns,
        "movers": movers,
        "views": [{"seat": viewer, "frames": frames[viewer]} for viewer in viewers],
        "texts": list(texts),
        "faces": list(faces),
        "groups": list(groups),
    }
