"""Scenes as data: which cards are new, and storing each part once."""

import dataclasses
import json

import pytest

import playmat
from playmat import Face, Group, Notation, Scene
from playmat.display import (
    outlines_json,
    replay_json,
    scene_at,
    scene_from_json,
    scene_json,
    scenes_json,
)
from positions import scripted
from serving import dealt


def new_cards(game, viewer, moves):
    groups = [group for band in scene_json(game, viewer, moves)["bands"] for group in band]
    return sorted(face["text"] for group in groups for face in group["faces"] if face.get("new"))


def untitled(view, names):
    status, bands = playmat.games()["the-game"].display(view, names)
    plain = [[Group("", [Face(f.text, f.foot) for f in g.faces]) for g in band] for band in bands]
    return Scene(status, plain)


@pytest.mark.parametrize("has_titles", [True, False])
def test_the_new_cards_are_those_that_the_move_brought(has_titles):
    spec = playmat.games()["the-game"]
    spec = spec if has_titles else dataclasses.replace(spec, display=untitled)
    game = dealt(spec, "human,human,human", 3, ["Red", "Red", "Red"], variant="on-fire")
    playmat.run(game, "greedy")
    assert game.moves > 10
    for moves in range(1, game.moves + 1):
        move, *later = game.events(None, moves, moves + 1)
        drawn = [card for event in later if event["kind"] == "draw" for card in event["cards"]]
        assert new_cards(game, None, moves) == sorted(map(str, drawn + move["move"].split()[:-1]))


def test_a_scene_comes_back_from_json_as_it_was():
    game = dealt("dnup", "human,human,human")
    status, bands = scene_at(game, 1)
    again = scene_from_json(json.loads(json.dumps(scenes_json(game, 1, 0, 0)[0])))
    plain = [[(g.title, [tuple(f[:3]) for f in g.faces], list(g.notes)) for g in b] for b in bands]
    assert [
        [(g.title, [f[:3] for f in g.faces], list(g.notes)) for g in b] for b in again.bands
    ] == plain
    assert again.status == status


def assembled(stored, parts):
    """As ``replay.js`` does it."""
    part = stored if isinstance(stored, str) else parts[stored]
    if isinstance(part, list):
        return [assembled(item, parts) for item in part]
    if isinstance(part, dict):
        return {key: assembled(item, parts) for key, item in part.items()}
    return part


@pytest.mark.parametrize("name", ["the-game", "dnup"])
def test_a_page_holds_every_scene_in_far_less_room(name):
    game = dealt(name, "human,human,human")
    playmat.run(game, "greedy")
    every = [scene_json(game, seat, n) for seat in (None, 1, 2, 3) for n in range(game.moves + 1)]
    replay = json.loads(json.dumps(replay_json(game)))
    numbers = [number for view in replay["views"] for number in view["scenes"].values()]
    assert json.dumps([assembled(n, replay["parts"]) for n in numbers]) == json.dumps(every)
    assert len(json.dumps([replay["views"], replay["parts"]])) < len(json.dumps(every)) / 2


def trips(game, viewer):
    made = scene_json(game, viewer, game.moves).get("trips", [])
    return sorted(
        tuple(trip[end][key] for end in ("from", "to") for key in ("zone", "text")) for trip in made
    )


def test_cards_travel_as_far_as_the_viewer_knows_them():
    game = scripted(
        "game: the-game; players: 2; set: hand_size=2; set: min_play=1; deck: 44 2 30 3 95; 44 up1"
    )
    assert trips(game, 1) == [("hand1", "44", "up1", "44")]
    assert trips(game, 2) == [("hand1", "?", "up1", "44")]
    game.play("end")
    assert trips(game, 1) == [("draw", "?", "hand1", "95")]
    assert trips(game, 2) == [("draw", "?", "hand1", "?")]
    assert "95" not in json.dumps(scene_json(game, 2, 2))


def test_a_beaten_set_travels_home_turned_over():
    game = scripted("game: dnup; players: 3; deck: 1/5 7/1 2/4 3/6 2/9 2/5; play 3/6; play 7/1")
    assert trips(game, 3) == [("area1", "3/6", "hand1", "6/3"), ("hand2", "?", "area2", "7/1")]


def parts(game, move):
    (outline,) = outlines_json(game, game.seat, [move], game.names)
    return outline["label"], [" ".join(part.values()) for part in outline["parts"]]


def test_a_seats_number_is_never_taken_for_a_card():
    game = scripted("game: the-game; players: 2; names: Red, Blue; variant: trade; deck: 3 9 2")
    assert parts(game, "trade 3 with 2") == ("Trade 3 with Blue", ["card 3 hand1", "seat 2"])


def test_a_default_outline_is_matched_to_the_faces_and_names_of_the_display():
    def display(view, names):
        hand = [Face("*", card=str(card)) for card in view.state.hands[view.you]]
        return Scene([], [[Group(row, name=row) for row in view.state.rows], [Group("Hand", hand)]])

    spec = dataclasses.replace(playmat.games()["the-game"], display=display, notation=Notation())
    game = dealt(spec, "human,human")
    card = game.view(1).zones["hand1"][0]
    assert parts(game, f"{card} up2")[1] == [f"card {card} #4", "place up2"]


@pytest.mark.parametrize(
    ("name", "variant", "goal", "rules_goals"),
    [
        ("dnup", "penalties", None, ["The fewest penalty points win."]),
        (
            "dnup",
            "teams",
            "Empty your hand first to score.",
            ["A team wins when its points add up to 6."],
        ),
        (
            "the-game",
            "heavy-hands",
            "Together, get every card onto the rows.",
            ["A card that is left in a hand counts double."],
        ),
    ],
)
def test_a_goal_that_a_rule_has_replaced_is_not_shown(name, variant, goal, rules_goals):
    scene = scene_json(dealt(name, "human,human,human,human", variant=variant), 1, 0)
    notes = [note for note in scene["status"] if isinstance(note, dict)]
    assert scene.get("goal") == goal
    assert [note["text"] for note in notes if "goal" in note.get("kind", "")] == rules_goals
