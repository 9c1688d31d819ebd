"""The table of Cursed!: the creatures, what would make them attack, and the team's items."""

from collections.abc import Iterator, Mapping

from playmat import HIDDEN, Face, Group, Note, Scene, View
from playmat_cursed.look import face_of
from playmat_cursed.moves import Card, creature
from playmat_cursed.rules import Cursed

_SAYINGS = {
    "can": "I can fight {}",
    "cheap": "Cheap for me: {}",
    "cannot": "I cannot fight {}",
    "please": "Please fight {}",
}


def display(view: View[Cursed], names: Mapping[int, str]) -> Scene:
    state, options = view.state, view.state.options
    seals = state.seals, max(state.seals, options.seals)  # A house rule may add some.
    status: list[str] = [
        Note("Seals: {} of {}".format(*seals), "Seals", kind="seals", tally=seals),
        Note(f"Pool: {len(state.pool)}", kind="deck", zone=state.pool.name),
    ]
    if view.seat is not None:
        status.append(_whose_move(state, names))

    shown = len(state.display), options.display_limit
    creatures = Group(
        Note("Creatures on display: {} of {}".format(*shown), "Creatures", tally=shown),
        [_creature(state, value, names) for value in state.creatures()],
        [] if view.seat is None else list(_dangers(state, names)),
        "bad" if state.attackers else "plain",
        zone=state.display.name,
        kind="slots",
    )
    hands = {seat: _hand(view, seat, names) for seat in state.seats}
    others = [hand for seat, hand in hands.items() if seat != view.you]
    return Scene(status, [[creatures], others, [hands[view.you]] if view.you else []])


def _whose_move(state: Cursed, names: Mapping[int, str]) -> str:
    if state.phase == "last-round":
        return "The last fights"
    if state.phase == "group-attack":
        return Note(f"{names[state.seat]} defends", "")
    return Note(f"{names[state.active]}'s turn", "")


def _creature(state: Cursed, value: int, names: Mapping[int, str]) -> Face:
    face = face_of(creature(value))
    for cover in state.covers:
        if cover.creature == value:
            return face._replace(tone="good", notes=[Note("covered by", ""), names[cover.seat]])
    return (
        face._replace(tone="bad", notes=[Note("ATTACKS", "attacks")])
        if value in state.attackers
        else face
    )


def _dangers(state: Cursed, names: Mapping[int, str]) -> Iterator[str]:
    price = "a seal breaks" if state.seals else "the game is lost"
    if state.phase == "group-attack":
        yield f"Group attack: the team must fight every attacker, or {price}."
        if state.players > 1:
            yield f"Passes in a row: {state.passes} of {state.players}."
    elif state.phase == "lone-attack":
        yield f"Lone attack: {names[state.seat]} must fight {state.attackers[0]}, or {price}."
    elif not state.pool:
        yield "Each seal left removes the lowest creature; the rest count against you."
    else:
        if values := _triggers(state):
            drawn = ["any creature"] if state.options.group_size == 1 else [*map(str, values)]
            either = " or ".join(filter(None, [", ".join(drawn[:-1]), drawn[-1]]))
            page = f"A group attacks if {either} turns up."
            yield Note(f"Would set off a group attack: {' '.join(drawn)}", page)
        if len(state.display) + 1 >= state.options.display_limit:
            yield "One more creature fills the display, and the highest attacks."


def _triggers(state: Cursed) -> list[int]:
    """The creatures still in the pool that would complete a group."""
    out = {*state.display, *state.discard}
    return [
        value
        for value in range(1, state.options.highest_value + 1)
        if creature(value) not in out and len(state.run_around(value)) >= state.options.group_size
    ]


def _hand(view: View[Cursed], seat: int, names: Mapping[int, str]) -> Group:
    hand, aside = view.state.hands[seat], view.state.aside[seat]
    known = sorted(card for card in hand if card is not HIDDEN)
    faces = [face_of(card) for card in known]
    faces += [Face(str(HIDDEN))] * (len(hand) - len(known))
    notes = [f"{sum(card.value for card in known)} in all"] if len(hand) == len(known) > 1 else []
    if not hand:
        notes.append("none" if seat == view.you else "no items")
    if aside:
        notes.append(Note(_set_aside(aside), zone=aside.name))
    said = [remark for remark in view.remarks if remark.seat == seat]
    for word in sorted({remark.word for remark in said}):
        values = sorted(int(remark.subject) for remark in said if remark.word == word)
        page = _SAYINGS[word].format(", ".join(map(str, values)))
        notes.append(Note(f'"{word} {" ".join(map(str, values))}"', page, kind="talk"))
    return Group(
        "Your items" if seat == view.you else names[seat], faces, notes, zone=hand.name, kind="hand"
    )


def _set_aside(items: list[Card]) -> str:
    if HIDDEN in items:
        return f"{len(items)} set aside"
    return f"set aside: {' '.join(str(card.value) for card in items)}"
