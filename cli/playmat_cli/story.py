"""A game told in plain sentences."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path

from playmat import RecordedGame
from playmat.kernel.talk import CLEAR
from playmat.records.outcome import outcome
from playmat.records.recorded import Record
from playmat.seats.names import PROGRAM, join_list
from playmat_cli.output import command_line

_LONGEST_RUN = 8


def sentences(events: Iterable[Record], names: Mapping[int, str]) -> Iterator[str]:
    """The events in lines: one for what a seat does in one go, and one for the talk meanwhile."""
    run: list[Record] = []
    talk: list[Record] = []
    for event in events:
        if event["kind"] == "say":
            talk.append(event)
            continue
        spoke_first = talk and all(told["kind"] != "move" for told in run)
        if spoke_first or not _goes_on(run, event, names):
            yield from filter(None, (_folded(run, names), _chatter(talk, names)))
            run, talk = [], []
        run.append(event)
    yield from filter(None, (_folded(run, names), _chatter(talk, names)))


def _goes_on(run: Sequence[Record], event: Record, names: Mapping[int, str]) -> bool:
    """A move of one word, such as ``end``, is the last move in its sentence."""
    if not 0 < len(run) < _LONGEST_RUN or _doer(run[0], names) != _doer(event, names):
        return False
    if not _deed(run[0], names) or not _deed(event, names):
        return False
    return event["kind"] != "move" or all(" " in e["move"] for e in run if e["kind"] == "move")


def _doer(event: Record, names: Mapping[int, str]) -> str:
    return names.get(event.get("seat") or event.get("owner") or 0, "")


def _deed(event: Record, names: Mapping[int, str]) -> str:
    """What a seat did, as in ``places 45 on up1``; nothing if the sentence is of another form."""
    before, name, deed = str(event["text"]).partition(_doer(event, names) + " ")
    return deed.removesuffix(".") if name and not before and ". " not in deed else ""


def _folded(run: Sequence[Record], names: Mapping[int, str]) -> str:
    if len(run) < 2:
        return "".join(event["text"] for event in run)
    deeds = [_deed(event, names).partition(" ") for event in run]
    clauses = [
        f"{verb} {_joined([rest for _, _, rest in alike])}".strip()
        for verb, alike in groupby(deeds, lambda deed: deed[0])
    ]
    return f"{_doer(run[0], names)} {_joined(clauses)}."


def _chatter(talk: Iterable[Record], names: Mapping[int, str]) -> str:
    """Each speaker's last word on each subject."""
    last: dict[int, dict[str, str]] = {}
    for event in talk:
        word, _, subject = event["say"].partition(" ")
        if event["say"] == CLEAR:
            last[event["seat"]] = {}
        last.setdefault(event["seat"], {})[subject] = word
    speeches = []
    for seat, said in last.items():
        remarks = [
            " ".join([word, *(subject for subject in said if said[subject] == word)]).strip()
            for word in dict.fromkeys(said.values())
        ]
        speeches.append(f'{names[seat]} says "{", ".join(remarks)}".')
    return " ".join(speeches)


def _joined(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(parts[:-1]), parts[-1])))


def heading(game: RecordedGame, seat: int | None) -> str:
    """The game, and whose eyes a replay has."""
    eyes = "all hands open" if seat is None else f"as {game.names[seat]} saw it"
    return f"{game.spec.title} for {game.players}, {eyes}"


def farewell(game: RecordedGame, log: Path | None) -> list[str]:
    """How the game stands, and the command that picks it up. The seed is a secret until the end."""
    lines = outcome(game)
    if game.result is not None:
        lines.append(f"Seed: {game.seed}")
    if log is not None and game.result is not None:
        lines.append(f"Replay it with: {command_line('replay', log)}")
    elif log is not None:
        has_program = any(seat.startswith(PROGRAM) for seat in game.seats)
        seats = ["--seats", join_list(game.seats)] if has_program else []
        lines.append(f"Saved. Go on with: {command_line('resume', log, *seats)}")
    return lines
