"""A game told in plain sentences."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from playmat.kernel import CLEAR, ONLOOKER, setup_of
from playmat.logs import Record, RecordedGame, history_of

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
        if spoke_first or not _continues(run, event, names):
            yield from filter(None, (_run_sentence(run, names), _talk_line(talk, names)))
            run, talk = [], []
        run.append(event)
    yield from filter(None, (_run_sentence(run, names), _talk_line(talk, names)))


def _continues(run: Sequence[Record], event: Record, names: Mapping[int, str]) -> bool:
    """Whether an event joins the sentence. A one-word move like ``end`` is its last move."""
    if not 0 < len(run) < _LONGEST_RUN or _actor(run[0], names) != _actor(event, names):
        return False
    if not _action(run[0], names) or not _action(event, names):
        return False
    return event["kind"] != "move" or all(" " in e["move"] for e in run if e["kind"] == "move")


def _actor(event: Record, names: Mapping[int, str]) -> str:
    return names.get(event.get("seat") or event.get("owner") or 0, "")


def _action(event: Record, names: Mapping[int, str]) -> str:
    """What a seat did, as in ``places 45 on up1``; nothing if the sentence is of another form."""
    before, name, action = str(event["text"]).partition(_actor(event, names) + " ")
    return action.removesuffix(".") if name and not before and ". " not in action else ""


def _run_sentence(run: Sequence[Record], names: Mapping[int, str]) -> str:
    if len(run) < 2:
        return "".join(event["text"] for event in run)
    actions = [_action(event, names).partition(" ") for event in run]
    clauses = [
        f"{verb} {joined([rest for _, _, rest in alike])}".strip()
        for verb, alike in groupby(actions, lambda action: action[0])
    ]
    return f"{_actor(run[0], names)} {joined(clauses)}."


def _talk_line(talk: Iterable[Record], names: Mapping[int, str]) -> str:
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


def joined(parts: Sequence[str]) -> str:
    """As in ``A, B and C``."""
    return " and ".join(filter(None, (", ".join(parts[:-1]), parts[-1])))


def title_of(game: RecordedGame) -> str:
    """The game, its number of players, and its variants by name."""
    variants = [name for name in setup_of(game).variants if name != "standard"]
    return f"{game.spec.title} for {game.players}" + f" ({', '.join(variants)})" * bool(variants)


def heading(game: RecordedGame, viewer: int | None) -> str:
    """The game, and whose view a replay shows."""
    names = game.names | {ONLOOKER: "an onlooker"}
    whose = "all hands open" if viewer is None else f"as {names[viewer]} saw it"
    guesses = " (some cards were not noted)" if history_of(game).marks else ""
    return f"{title_of(game)}, {whose}{guesses}"


def with_names(text: str, game: RecordedGame) -> str:
    """A game's own words, with each ``seat 4`` that has a name called by it."""
    given = enumerate(history_of(game).names, 1)
    names = {str(seat): game.names[seat] for seat, name in given if name.strip()}
    return re.sub(r"\b[Ss]eat (\d+)\b", lambda found: names.get(found[1], found[0]), text)


def outcome(game: RecordedGame) -> list[str]:
    """The result in words, or whose move it is."""
    result, names, setup = game.result, game.names, setup_of(game)
    if result is None:
        made = "1 move" if game.moves == 1 else f"{game.moves} moves"
        movers = [names[seat] for seat in game.seats_to_move]
        return [f"{joined(movers)} {'are' if movers[1:] else 'is'} to move, after {made}."]
    if not result.decided:
        verdict = "No result"
    elif setup.cooperative:
        verdict = "The team wins" if result.winners else "The team loses"
    else:
        winners = joined([names[seat] for seat in result.winners] or ["Nobody"])
        verdict = f"{winners} {'win' if len(result.winners) > 1 else 'wins'}"
    reason = with_names(result.reason, game)
    lines = [f"{verdict}: {'the game was ended ' * reason.startswith('by the ')}{reason}."]
    if result.scores is not None:
        each = ", ".join(f"{names[seat]}: {score}" for seat, score in enumerate(result.scores, 1))
        is_shared = len(setup.teams) == 1 == len(set(result.scores))
        scores = f"Score: {result.scores[0]}" if is_shared else f"Scores: {each}"
        lines.append(scores + (" (lower is better)." if setup.lower_is_better else "."))
    return lines
