"""The scene for a position of a recorded game, in which no guessed card passes for a real one."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from playmat.display.scenes import scene_of
from playmat.errors import listing
from playmat.kernel import HIDDEN, Face, Group, Scene, View, view_for
from playmat.logs import RecordedGame, guessed_cards


def scene_at(
    game: RecordedGame, viewer: int | None, moves: int | None = None, *, show_guesses: bool = False
) -> Scene:
    """The table after so many moves, by default all of them. The viewer may be ``ONLOOKER``.

    Cards that Playmat guessed are drawn as unknown. For someone who plays on with them,
    ``show_guesses`` draws them, and names them as guesses.
    """
    moves = game.moves if moves is None else moves
    then, names = game if moves == game.moves else game.at(moves), game.names
    view = view_for(then, viewer)
    scene = scene_of(view, names)
    guessed = {
        zone: cards
        for zone, cards in guessed_cards(game, moves, viewer).items()
        if not view.zones[zone].is_face_down
    }
    if not guessed:
        return scene
    certain = None if show_guesses else _scene_without(view_for(then, viewer), guessed, names)
    if certain is None:
        cards = listing([card for cards in guessed.values() for card in cards], 60)
        return Scene([*scene.status, f"Guessed, since nobody noted them: {cards}"], scene.bands)
    groups = [group for band in certain.bands for group in band]
    bands = [[_only_what_is_in(groups, group) for group in band] for band in scene.bands]
    return Scene([*scene.status, "Cards that nobody noted are shown as ?"], bands)


def _scene_without(
    view: View[Any], cards: Mapping[str, list[Any]], names: Mapping[int, str]
) -> Scene | None:
    """What the game draws once some cards are taken away. None if it cannot do without them."""
    for zone, guessed in cards.items():
        for card in guessed:
            view.zones[zone].remove(card)
    try:
        return scene_of(view, names)
    except Exception:  # No game promises to draw a position that cannot arise.
        return None


def _only_what_is_in(certain: list[Group], group: Group) -> Group:
    """A group with a card's back for each face that the guesses brought, and no note on them."""
    alike = [other for other in certain if other.title == group.title]
    known = Counter((face.text, face.foot) for other in alike for face in other.faces)
    faces = []
    for face in group.faces:
        known[face.text, face.foot] -= 1
        if known[face.text, face.foot] >= 0 or face.text == str(HIDDEN):
            faces.append(face)
    notes = [note for note in group.notes if any(note in other.notes for other in alike)]
    if unknown := len(group.faces) - len(faces):
        return group._replace(faces=faces + [Face(str(HIDDEN))] * unknown, notes=notes)
    return group._replace(notes=notes)
