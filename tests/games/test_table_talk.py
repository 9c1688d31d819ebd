import pytest

import playmat
from positions import play, scripted

START = "game: the-game; players: 2; deck: 5 97 12 90"


def standing(game):
    return [(remark.seat, remark.text) for remark in game.view(1).remarks]


def test_talk_is_no_move_and_everyone_hears_it():
    game = scripted(START + "; 2: say avoid up")
    assert (game.moves, game.seat) == (0, 1)
    assert standing(game) == [(2, "avoid up1"), (2, "avoid up2")]
    assert game.records[-1] == {"seat": 2, "say": "avoid up"}


def test_a_remark_stands_until_replaced_withdrawn_or_its_row_changes():
    game = scripted(START + "; 2: say avoid up; 2: say careful up2; 2: say backwards")
    game.say(1, "avoid down1")
    assert standing(game) == [
        (1, "avoid down1"),
        (2, "avoid up1"),
        (2, "backwards"),
        (2, "careful up2"),
    ]
    game.play("5 up1")
    game.say(2, "clear up2")
    assert standing(game) == [(1, "avoid down1"), (2, "backwards")]
    game.say(2, "clear")
    assert standing(game) == [(1, "avoid down1")]


def test_in_cursed_a_remark_lapses_with_its_creature_or_its_speakers_items():
    game = scripted("game: cursed; players: 2; deck: i9 c5 c20 i1; end; end")
    for seat, remark in [(1, "cannot 20"), (2, "please 5"), (2, "cannot 20")]:
        game.say(seat, remark)
    assert standing(play(game, "fight 5")) == [(2, "cannot 20")]


@pytest.mark.parametrize(
    ("start", "remark", "words"),
    [
        (START, "avoid 45", "cannot be said of '45'"),
        (START, "avoid", "needs a subject"),
        (START, "avoyd up1", "did you mean avoid"),
        (START + "; variant: silent", "avoid up1", "not allowed"),
        ("game: dnup", "avoid up1", "not allowed"),
        ("game: cursed; deck: c5", "can 6", "choose from 5"),
    ],
)
def test_only_the_vocabulary_can_be_said(start, remark, words):
    game = scripted(start)
    with pytest.raises(playmat.MoveError, match=words):
        game.say(1, remark)
    assert standing(game) == []
