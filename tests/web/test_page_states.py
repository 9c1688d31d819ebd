"""What the server works out for the page: warnings, forced moves, news and tips."""

from playmat.logs import history_of
from playmat_web.move_checks import check_move
from positions import scripted
from serving import Server, dealt

ONE_ROW = "game: the-game; set: descending_rows=0; set: ascending_rows=1; set: hand_size=2;"


def test_a_warning_rests_on_the_seats_own_view():
    game = scripted(ONE_ROW + "players: 2; deck: 20 2 90 3")
    assert check_move(game, 1, "90 up1", [])["warning"] == "seat 1 cannot place a card"
    assert "warning" not in check_move(game, 1, "20 up1", [])
    game = scripted(ONE_ROW + "players: 2; set: min_play=1; deck: 20 2 30 3; 20 up1")
    assert "warning" not in check_move(game, 1, "end", [])
    game.play("end")
    assert game.result.ending == "stuck"


def test_nothing_is_asked_where_every_move_loses():
    game = scripted(
        ONE_ROW + "players: 1; set: backwards_steps=[]; deck: 50 60 3 4; 50 up1; 60 up1"
    )
    assert "warning" not in check_move(game, 1, "end", [])


def test_a_refusal_names_the_house_rule():
    game = scripted("game: the-game; players: 1; variant: extreme; deck: 6 20; 6 up1")
    refusal = check_move(game, 1, "", [("card", "20", "hand1"), ("place", "up1", "")])["refusal"]
    assert refusal.endswith("Nothing follows a stop card in its turn")


def test_a_move_is_forced_only_if_the_other_people_can_tell(server):
    for deck, is_forced in (("c30", True), ("i1 i2 c30; end; end", False)):
        game = scripted(f"game: cursed; players: 2; deck: {deck}")
        history_of(game).reseat(["human"] * 2)
        state = server.sit(server.lay(game)[1]).state
        assert (state["legal"], state["forced"]) == (["end"], is_forced)


def test_the_news_and_the_marks_last_through_the_turn(server):
    script = (
        "game: the-game; players: 2; set: hand_size=3; set: min_play=1; deck: 44 2 30 3 95 4 9 8;"
    )
    game = scripted(script + "44 up1; end; 2 up2; 3 up2; end; 95 down1")
    history_of(game).reseat(["human"] * 2, ["Red", "Blue"])
    state = server.sit(server.lay(game)[1]).state
    faces = [face for band in state["table"]["bands"] for g in band for face in g["faces"]]
    assert state["recap"] == ["Blue places 2 and 3 on Rising 2."]
    assert sorted(face["text"] for face in faces if face.get("new")) == ["3", "9", "95"]


def test_tips_follow_the_options_and_name_a_rules_new_move(server):
    game = scripted("game: the-game; players: 2; variant: trade; set: backwards_steps=[7];"
                    "set: min_play=1; deck: 44 37; 44 up1; end")  # fmt: skip
    history_of(game).reseat(["human"] * 2)
    tips = " ".join(server.sit(server.lay(game)[2]).state["tips"])
    assert "exactly 7 the wrong way" in tips
    assert "House rule: Once a game, before placing, a seat may trade" in tips


def test_a_seat_can_hurry_the_bots():
    with Server(pace=60) as server:
        you = server.sit(server.lay(dealt("cursed", "greedy,greedy,human"))[3])
        assert you.ask("hurry")["type"] == "ok"
        assert you.until(lambda state: state["legal"])["moves"] >= 2
