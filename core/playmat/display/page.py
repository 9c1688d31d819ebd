"""A game as one web page that needs no other file and no network."""

import re
from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import Any

from playmat.display.about import about_json, ending_json
from playmat.display.page_words import players_words
from playmat.display.scene_data import Data, scene_json
from playmat.display.viewers import viewer_for
from playmat.errors import InputError
from playmat.kernel import ONLOOKER, setup_of
from playmat.logs import RecordedGame, events_for, history_of, require_history, require_position

Parts = dict[tuple[type, Any], int]
"""The number of each value, by its type and content. Lists and objects hold texts and numbers."""

TEMPLATES = Path(__file__).with_name("templates")

_STYLES = ("mat", "page", "replay")
_LINKAGE = re.compile(r"^import [^;]*;\n|^export ", re.MULTILINE)
_MOST_SEATS_FOLLOWED = 6


def to_html(
    game: RecordedGame,
    seat: int | None = None,
    *,
    at: int = 0,
    review: Any = None,
    open_hands: bool = False,
) -> str:
    """A page that replays a game. It opens on the ``review``, or else after ``at`` moves.

    Its reader can switch between all hands open and each seat's view. With a ``seat``, the page
    is made from that seat's views and events alone, so it holds nothing that was hidden from it.
    While a person is still playing the game, the page is that person's, or an onlooker's if there
    are several, unless ``open_hands`` is set.
    """
    from jinja2 import Environment, StrictUndefined  # Imported late: only a page needs it.

    require_position(require_history(game, "a page"), at)
    seat = viewer_for(game, seat, open_hands=open_hands)
    replay: Data = replay_json(game, seat) | {"start": int(at)}
    if review is not None:
        replay["review"] = review if isinstance(review, dict) else review.to_json()
        if seat is not None and replay["review"]["you"] not in (seat, ONLOOKER):
            raise InputError("this review names cards that the page hides; give both one seat")
    # A file cannot import modules, so they are joined. No two of them may define one name,
    # and none may use another's as it loads.
    script = _LINKAGE.sub("", "".join(map(_read, sorted(TEMPLATES.glob("*.js")))))
    templates = Environment(autoescape=True, undefined=StrictUndefined, keep_trailing_newline=True)
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return templates.from_string(_read("page.html")).render(
        replay=replay,
        style="".join(_read(f"{sheet}.css") for sheet in _STYLES),
        script=script + 'new Replay(JSON.parse(byId("replay").textContent));\n',
        digest=lambda text: b64encode(sha256(text.encode()).digest()).decode(),
    )


def _read(name: str | Path) -> str:
    return (TEMPLATES / name).read_text(encoding="utf-8")


def replay_json(game: RecordedGame, seat: int | None = None) -> Data:
    """What ``replay.js`` shows: each viewer's scenes, as their numbers among the ``parts``.

    Following every seat through every move would cost players times moves. So at a large table a
    seat is followed through its own turns, and sees what an onlooker does in between.
    """
    everywhere = range(game.moves + 1)
    movers = [[*game.at(moves).seats_to_move] for moves in everywhere]
    followed: dict[int | None, Iterable[int]] = {seat: everywhere}
    if seat is None and game.players <= _MOST_SEATS_FOLLOWED:
        followed.update((other, everywhere) for other in game.names)
    elif seat is None:
        turns: dict[int, set[int]] = {other: {0} for other in game.names}
        for move in everywhere[1:]:
            turns[game.mover(move)] |= {move - 1, move}
        followed.update((other, sorted(turns[other])) for other in game.names)
        followed[ONLOOKER] = everywhere
    public = [_told(game, ONLOOKER if seat is None else seat, moves) for moves in everywhere]
    secrets = [n for n in everywhere if seat is None and _told(game, None, n) != public[n]]
    parts: Parts = {}
    views = [
        {
            "seat": viewer,
            "scenes": {n: _number_of(scene_json(game, viewer, n), parts) for n in positions},
            "story": {n: told for n in secrets if (told := _told(game, viewer, n)) != public[n]},
            "ending": ending_json(game, viewer),
        }
        for viewer, positions in followed.items()
    ]
    return {
        "title": game.spec.title,
        "cooperative": setup_of(game).cooperative,
        "names": list(game.names.values()),
        "about": {key: part for key, part in about_json(game).items() if key != "markdown"},
        "turns": [frame.state.turn for frame in history_of(game).frames],
        "movers": movers,
        "story": public,
        "views": views,
        "parts": [dict(zip(*part, strict=True)) if kind is dict else part for kind, part in parts],
    }


def _number_of(data: Any, parts: Parts) -> int:
    """Scenes have most of their parts in common, so each is stored once, and known by a number."""
    kind, content = type(data), data
    if kind in (dict, list):
        values = data.values() if kind is dict else data
        stored = [value if type(value) is str else _number_of(value, parts) for value in values]
        content = (tuple(data), tuple(stored)) if kind is dict else tuple(stored)
    return parts.setdefault((kind, content), len(parts))


def _told(game: RecordedGame, viewer: int | None, moves: int) -> list[list[str]]:
    """What happened at a position, and what was said there."""
    events = events_for(game, viewer, moves, moves + 1)
    return [
        [players_words(e["text"], game) for e in events if (e["kind"] == "say") == talk]
        for talk in (False, True)
    ]
