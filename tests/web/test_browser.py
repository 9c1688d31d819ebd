"""The live table in a real browser, with real touches."""

import random
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import playmat
from playmat.logs import history_of
from positions import scripted
from serving import FLAWS, Server, dealt
from tapping import SCREENS, at_version, drag, middle, resize, tap_move, touch

CODES = re.compile(r"\b((up|down)\d|[ic]\d+|\d[abrygw]|\d+/\d+|seat \d)\b|\?")
ROWS = "game: the-game; players: 2; set: hand_size=3; deck: 44 2 30 3 95 4;"
FIGHT = "game: cursed; players: 1; deck: i3 i30 c10 i5 i6; end; end"

# A socket whose messages wait on their way out until ``flow()``.
SLOW_LINE = """
    const send = WebSocket.prototype.send;
    window.waiting = null;
    WebSocket.prototype.send = function (text) {
        if (waiting) waiting.push(() => send.call(this, text));
        else send.call(this, text);
    };
    window.flow = () => { const late = waiting; waiting = null; late.forEach((go) => go()); };
"""


def seated(script, seats=None):
    game = scripted(script)
    names = ["Red", "Blue", "Green"][: game.players]
    history_of(game).reseat(seats or ["human"] * game.players, names)
    return game


def card(zone, text):
    return f'[data-card="{zone} {text}"]'


def place(name):
    return f'[data-place="{name}"]'


def moves_made(server, link):
    return [r["move"] for r in playmat.read_log(server.log(link)).records if "move" in r]


def serious_faults(page):
    found = Axe().run(page).response["violations"]
    bad = [fault for fault in found if fault["impact"] in ("serious", "critical")]
    return [(fault["id"], [node["html"] for node in fault["nodes"]]) for fault in bad]


@pytest.mark.parametrize(
    ("name", "seats", "variant", "seed"),  # These seeds make the games short.
    [
        ("the-game", "human,greedy", "extreme", 5),
        ("cursed", "human,greedy,greedy", "nightmare", 5),
        ("dnup", "human,greedy,greedy", "quick", 2),
    ],
)
def test_a_whole_game_is_played_by_touch(server, visit, name, seats, variant, seed):
    links = server.lay(dealt(name, seats, seed, variant=variant))
    page, you, tapped = visit(links[1]), server.sit(links[1]), []
    bot, rng = playmat.make_bot(name, "greedy" if name == "dnup" else "random"), random.Random(1)
    while (state := you.until(lambda state: state["legal"] or state["ending"]))["legal"]:
        tapped.append(str(bot.choose(playmat.read_log(server.log(links[1])).view(1), rng)))
        if page.locator("dialog").count():
            touch(page, "dialog .primary")
        at_version(page, state["version"])
        assert not CODES.search(page.inner_text("body"))
        tap_move(page, state, tapped[-1])
        if "warning" in you.ask("check", text=tapped[-1]) and you.state is state:
            touch(page, "text=Make it anyway")
        you.until(lambda later: later["version"] > state["version"])
    game = playmat.read_log(server.log(links[1]))
    assert [r["move"] for r in game.records if "move" in r and r["seat"] == 1] == tapped
    assert page.text_content(".verdict p") == state["ending"]["lines"][0]
    assert serious_faults(page) == []


@pytest.mark.parametrize(
    ("name", "variant"),
    [("the-game", "extreme"), ("cursed", None), ("dnup", None), ("quick-and-easy", None)],
)
def test_five_named_seats_fit_each_screen_and_axe_finds_no_fault(server, visit, name, variant):
    whole = dealt(name, "human,human,human,human,human", variant=variant, move_cap=40)
    playmat.run(whole, "greedy")
    game = whole.branch(whole.moves - 5)
    history_of(game).reseat(["human"] * 5)
    page = visit(server.lay(game, hints=True)[game.seat])
    assert serious_faults(page) == []
    for size in SCREENS:
        resize(page, size)
        assert page.evaluate(FLAWS) == []
        assert page.evaluate("news.scrollHeight <= news.clientHeight + 1")
        assert page.locator(".hand.own .card").first.bounding_box()["width"] >= 36


def test_a_card_is_dragged_and_a_wrong_drop_says_why(server, visit):
    links = server.lay(seated(ROWS))
    page = visit(links[1], moving=True)
    lay = page.locator(card("hand1", 95)).bounding_box()
    drag(page, card("hand1", 44), place("up1"))
    at_version(page, 1)
    assert page.locator(card("hand1", 95)).bounding_box() == pytest.approx(lay, abs=1)
    drag(page, card("hand1", 30), place("up1"))
    reason = "30 cannot go on Rising 1: it shows 44, and only 34 goes back."
    expect(page.locator("#prompt")).to_have_text(reason)
    assert page.locator(".figure").all_text_contents() == ["jump 29", "jump 70", "jump 70"]
    assert moves_made(server, links[1]) == ["44 up1"]


def test_a_wrong_tap_in_dnup_gives_its_reason_and_never_becomes_a_take(server, visit):
    links = server.lay(seated("game: dnup; players: 3; deck: 1/5 7/1 2/4 3/6 2/9 2/5; play 3/6"))
    page = visit(links[2])
    touch(page, card("hand2", "7/1"))
    touch(page, place("1"))
    expect(page.locator("#prompt")).to_contain_text("A set has one number, so a 7 cannot join a 3")
    assert page.locator("#actions button").all_text_contents() == ["Play a 7", "Cancel"]


def test_a_fight_may_overpay_and_a_double_tap_on_it_does_not_end_the_turn(server, visit):
    links = server.lay(seated(FIGHT))
    page = visit(links[1])
    touch(page, card("display", "c10"))
    touch(page, card("hand1", "i3"))
    expect(page.locator("#prompt")).to_have_text("3 in items is too little for creature 10.")
    touch(page, card("hand1", "i30"))
    touch(page, button := "text=Fight 10 with 3 + 30")
    spot = middle(page, "#actions button")
    page.evaluate("{ const now = performance.now(); performance.now = () => now; }")
    page.touchscreen.tap(*spot)
    page.get_by_text("End the turn").wait_for()
    page.wait_for_selector(".settling", state="detached")
    page.touchscreen.tap(*spot)
    assert page.locator(button).count() == 0
    assert server.sit(links[1]).state["moves"] == 3
    assert moves_made(server, links[1])[2:] == ["fight 10 with 3 30"]


def test_taps_on_a_slow_network_make_one_move_and_a_very_late_one_none(server, visit):
    links = server.lay(seated("game: cursed; players: 1; deck: i3 i30 i4 i5 i6"))
    page = visit(links[1], script=SLOW_LINE)
    page.wait_for_selector(".settling", state="detached")
    spot = middle(page, "#actions button")
    page.evaluate("waiting = []")
    for _ in range(3):
        page.touchscreen.tap(*spot)
        page.evaluate("skew += 1000")
    # The answer comes just as the finger falls once more.
    page.evaluate(
        """([x, y]) => new Promise((done) => {
            const watch = () => document.querySelector("#actions button")
                ? done(document.elementFromPoint(x, y).click()) : setTimeout(watch);
            flow();
            watch();
        })""",
        spot,
    )
    at_version(page, 1)
    page.evaluate("waiting = []")
    touch(page, "#actions button")
    page.wait_for_selector("#app.sending")
    page.evaluate("skew += 10_000; flow()")
    expect(page.locator("#prompt")).to_contain_text("that move was not made")
    assert moves_made(server, links[1]) == ["end"]


def test_a_page_comes_back_after_the_server_is_killed_and_no_tap_is_played_late(visit):
    with Server("dnup", "-p", 2, "--seed", 1) as first:
        link = first.seats[playmat.new_game("dnup", 2, seed=1).seat]
        page = visit(link)
        spot = middle(page, "#actions button")
        first.kill()
    page.touchscreen.tap(*spot)
    page.get_by_text("The connection is lost").wait_for()
    page.touchscreen.tap(*spot)
    with Server(port=first.port) as second:
        touch(page, "text=Turn your hand over")
        at_version(page, 1)
        assert moves_made(second, link) == ["flip"]


def test_a_move_that_loses_at_once_asks_first(server, visit):
    script = "game: the-game; players: 1; set: hand_size=2; set: descending_rows=0;"
    links = server.lay(seated(script + "set: ascending_rows=1; deck: 20 90"))
    page = visit(links[1])
    for answer in ("Go back", "Make it anyway"):
        assert moves_made(server, links[1]) == []
        touch(page, card("hand1", 90))
        touch(page, place("up1"))
        expect(page.get_by_role("dialog")).to_contain_text("Red cannot place a card")
        touch(page, f"text={answer}")
        page.wait_for_selector("#app:not(.sending)")
    expect(page.get_by_role("dialog")).to_contain_text("You lose")


def test_a_forced_move_is_made_for_you_but_not_the_first_nor_after_an_undo(server, visit):
    links = server.lay(seated("game: cursed; players: 1; deck: i30 c40 c10"))
    told = ["A gold dot marks each card that has come since your last turn."]
    page = visit(links[1], forced=True, tipsSeen=told + server.sit(links[1]).state["tips"])
    expect(page.locator("#prompt")).to_have_text("Your turn.")
    touch(page, "#actions button")
    expect(page.locator("#prompt")).to_contain_text("No choice")
    at_version(page, 2)
    assert re.search(r"creature 40.*creature 10", page.text_content("#news"))
    touch(page, "#undo")
    at_version(page, 3)
    expect(page.locator("#prompt")).to_have_text("1 move taken back.")
    touch(page, card("hand1", "i30"))
    expect(page.locator("#prompt")).not_to_contain_text("No choice")


def test_the_bots_moves_travel_one_by_one_and_can_be_skipped(server, visit):
    links = server.lay(dealt("dnup", "human,greedy,greedy,greedy,greedy", 4))
    you = server.sit(links[1])
    you.until(lambda state: state["legal"])
    counting = """
        window.flights = 0;
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (...how) {
            flights++;
            return animate.apply(this, how);
        }
    """
    page, version = visit(links[1], moving=True, pace=True, script=counting), you.state["version"]
    page.evaluate("{ const now = performance.now(); performance.now = () => now; }")
    you.play("flip")
    you.until(lambda state: state["legal"] and state["version"] > version)
    at_version(page, version + 1)
    assert page.evaluate("flights") > 0
    expect(page).to_have_title("● Your turn · dnup")
    touch(page, "text=Skip ahead")
    at_version(page, you.state["version"])
    told = page.inner_text("#news")
    assert all(seat["name"] in told for seat in you.state["seats"][1:])
    assert page.locator(".area.changed").count() > 0


def test_undo_says_how_much_it_takes_back_and_who_refused(server, visit):
    links = server.lay(seated(ROWS + "44 up1; 95 down1; end; 2 up2; 3 up2"))
    red, blue, onlooker = visit(links[1]), visit(links[2]), visit(links[0])
    assert "only watching" in onlooker.text_content("#prompt")
    touch(blue, place("up1"))
    expect(blue.locator("#prompt")).to_have_class("trouble")
    touch(red, "#undo")
    touch(red, "text=Take back 3 moves")
    expect(blue.locator("#prompt")).to_have_text("Red asks to take back the last 3 moves.")
    touch(blue, "#actions >> text=No")
    expect(red.locator("#prompt")).to_have_text("Blue did not allow your undo.")
    touch(red, "#rules")
    assert serious_faults(red) == []
    red.go_back()
    expect(red.get_by_role("dialog")).to_have_count(0)
    assert red.url == links[1]


def test_a_round_ends_with_its_standings(server, visit):
    game = dealt("dnup", "human,human,human", 2)
    playmat.run(game, "greedy")
    last = next(n for n in range(game.moves) if game.at(n + 1).view(1).facts["round"] == 2)
    before, points = game.branch(last), game.at(last + 1).view(1).facts["points"]
    history_of(before).reseat(["human"] * 3)
    links = server.lay(before)
    page = visit(links[1])
    server.sit(links[before.seat]).play(game.events(None, last + 1)[0]["move"])
    expect(page.get_by_role("dialog")).to_contain_text("Round 1 is over")
    assert page.locator(".standings td").all_text_contents() == [*map(str, points.values())]


def test_the_keyboard_alone_plays_and_a_screen_reader_is_told(server, visit):
    links = server.lay(seated(ROWS))
    page = visit(links[1], "laptop")
    for key in ("ArrowRight", "Enter", "Enter"):
        page.keyboard.press(key)
    at_version(page, 1)
    page.keyboard.press("Enter")
    assert "Red places 30 on Rising 1.Your turn." in page.get_by_role("log").text_content()
    page.keyboard.press("/")
    page.keyboard.type("200 up1\n")
    assert "200" in page.locator("[role=alert]:not(:empty)").text_content()
    page.get_by_label("Your move", exact=True).last.fill("44 up1 end")
    page.keyboard.press("Enter")
    at_version(page, 3)
    assert page.text_content("#prompt") == "Waiting for Blue…"


def test_a_terminal_and_a_browser_share_a_table(cli, server, visit):
    game = dealt("dnup", "human,human", names=["<img src=x>", "<img src=x>!"])
    links, first = server.lay(game, hints=True), game.seat
    page = visit(links[3 - first])
    assert cli("join", links[first], "--move", "flip").status == 0
    at_version(page, 1)
    touch(page, "#hint")
    touch(page, "dialog .primary")
    at_version(page, 2)
    assert cli("join", links[first], "--no-input", "--json").lines[0]["moves"] == 2
    assert page.locator("img").count() == 0
    assert "<img src=x>" in page.text_content("#mat")


def test_a_plugin_with_no_look_is_played_to_its_end_and_again(server, visit):
    links = server.lay(dealt("awkward", "human,passer"))
    page = visit(links[1])
    assert page.locator("#seats li").all_text_contents() == ["Red you", "Blue Heron bot"]
    touch(page, "#actions >> text=Win")
    touch(page, "dialog >> text=Play again")
    at_version(page, 2)
    touch(page, "#menu")
    assert "game=1" in page.get_by_text("Replay the last game").get_attribute("href")
