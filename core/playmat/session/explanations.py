"""What a seat can tell from play so far: why the others moved as they did, and what is gone."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import Any

from playmat.errors import IllegalMoveError
from playmat.kernel import HIDDEN, Bot, View, setup_of, state_of
from playmat.logs import RecordedGame
from playmat.session.forced import needs_no_asking

_MOST_MOVES = 30
_LONGEST_VALUE = 40


def explain_last_turns(game: RecordedGame, seat: int, bot: Bot[Any]) -> list[str]:
    """The others' moves before this seat's turn, each with what can be read from it in public."""
    held = state_of(game).kernel.choices
    last = game.moves - (len(held.made) if held else 0)
    while last and game.mover(last) == seat:
        last -= 1
    first = last
    while first and game.mover(first) != seat and last - first < _MOST_MOVES:
        first -= 1
    if not last:
        raise IllegalMoveError("nobody else has moved yet")
    lines = []
    for _, numbers in groupby(range(first + 1, last + 1), game.mover):
        lines += _explain_turn(game, seat, bot, list(numbers))
    return lines


def _explain_turn(game: RecordedGame, seat: int, bot: Bot[Any], numbers: list[int]) -> list[str]:
    before, mover = game.at(numbers[0] - 1).view(seat), game.mover(numbers[0])
    reasons = [_reason(game, seat, bot, number) for number in numbers]
    lines = []
    for number, reason in zip(numbers, reasons, strict=True):
        told, *effects = _told(game, seat, number)
        told = f"{told.removesuffix('.')}: {reason}." if reason else told
        lines.append(" ".join([told, *effects]))
    for speaker, remarks in groupby(before.remarks, lambda remark: remark.seat):
        if speaker != mover:
            said = ", ".join(remark.text for remark in remarks)
            lines.append(
                f'  {"You" if speaker == seat else game.names[speaker]} had said "{said}".'
            )
    if not any(reasons) and (changes := _changes(before, game.at(numbers[-1]).view(seat))):
        lines.append(f"  That took {', '.join(changes)}.")
    return lines


def _told(game: RecordedGame, seat: int, number: int) -> list[str]:
    """A move and what it caused. A secret choice is told as it was revealed."""
    if state_of(game.at(number - 1)).kernel.choices is not None:
        for event in game.events(seat, number, number + game.players):
            if event["kind"] == "choice-revealed" and event["seat"] == game.mover(number):
                return [event["text"]]
    return [e["text"] for e in game.events(seat, number, number + 1) if e["kind"] != "say"]


def _reason(game: RecordedGame, seat: int, bot: Bot[Any], number: int) -> str:
    """A bot may have ``public_reason(view, move)``. It gets both as the asking seat saw them."""
    before = game.at(number - 1)
    if needs_no_asking(before, [seat]):
        return "there was no choice"
    public_reason = getattr(bot, "public_reason", None)
    if not callable(public_reason):
        return ""
    made, seen = (game.events(who, number, number + 1)[0]["move"] for who in (None, seat))
    move = setup_of(game).notation.mask(state_of(before), before.parse_move(made))
    return str(public_reason(before.view(seat), move) or "") if str(move) == seen else ""


def _changes(before: View[Any], after: View[Any]) -> list[str]:
    old, new = (dict(_flat(view.state.facts())) for view in (before, after))
    changed = [name for name in new if name in old and old[name] != new[name]]
    return [f"{name} from {old[name]} to {new[name]}" for name in changed]


def _flat(facts: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """The facts that are one short number or word, by their names."""
    for key, value in facts.items():
        name = f"{prefix} {key}".strip().replace("_", " ")
        if isinstance(value, Mapping):
            yield from _flat(value, name)
        elif type(value) in (int, str) and len(str(value)) <= _LONGEST_VALUE:
            yield name, str(value) or "nothing"


def list_seen(view: View[Any]) -> list[str]:
    """Each place with the cards known to be there, the seat's own hand aside, and then the rest."""
    lines = []
    for name, zone in view.zones.items():
        known = [card for card in zone if card is not HIDDEN]
        if known and not (zone.is_private and zone.owner == view.you):
            place = name if zone.is_seen_by(view.you or 0) else f"{name}, as you remember"
            lines.append(f"  {place} ({len(known)}): {_in_runs(known)}")
    heading = "Cards that you have seen:" if lines else "You have seen no cards but your own."
    if unseen := view.unseen:
        lines.append(f"Not seen ({len(unseen)}): {_in_runs(unseen)}")
    return [heading, *lines]


def _in_runs(cards: Iterable[Any]) -> str:
    """Cards in order, with a run of three or more as ``c4-c9``, and copies as ``7(x2)``."""
    copies = Counter(map(str, sorted(cards, key=lambda card: (type(card).__name__, card))))
    runs: list[list[str]] = []
    for text, count in copies.items():
        if runs and text == _next_after(runs[-1][-1]) and count == copies[runs[-1][-1]]:
            runs[-1].append(text)
        else:
            runs.append([text])
    return " ".join(
        text + (f"(x{copies[run[0]]})" if copies[run[0]] > 1 else "")
        for run in runs
        for text in ([f"{run[0]}-{run[-1]}"] if run[2:] else run)
    )


def _next_after(text: str) -> str | None:
    kind = text.rstrip("0123456789")
    is_numbered = kind != text and (not kind or kind.isalpha())
    return f"{kind}{int(text.removeprefix(kind)) + 1}" if is_numbered else None
