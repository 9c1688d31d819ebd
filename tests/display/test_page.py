"""The replay page, as a file and in a browser."""

import dataclasses
import itertools
from pathlib import Path

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

import playmat
from playmat.display import outcome, players_words, to_html
from playmat.logs.recorded import history_of
from positions import scripted
from serving import FLAWS, SIZES, chromium, dealt

PHONE = 360, 560
THE_GAME = (
    "game: the-game; players: 2; names: Red, Blue; deck: 5 97 12 90 45 83 47 71;"
    "5 up1; 12 up1; end; 97 down1; 90 down1; end; 45 up2"
)


def bot_game(game, players):
    game = playmat.new_game(game, players, seed=2, record=True)
    playmat.run(game, "greedy")
    return game


@pytest.mark.parametrize(
    "lines",
    [
        "game: the-game; hand 1: 5 12 20 30 40 50 60; hand 2: 97 90; draw: 7 8;"
        "5 up1; 12 up1; end; 97 down1; 90 down1; end",
        "game: cursed; draw: i1 i{0} c5 c6; end; end; end; fight 5 with {0}; pass; pass",
        "game: dnup; hand 1: 1/5 1/6 1/6 1/7 1/7 1/8 1/9 2/4 2/4 2/5 2/5 2/6 2/9; hand 2: 3/4;"
        "play 1/5; play 3/4",
    ],
)
def test_a_seats_page_does_not_depend_on_what_was_hidden_from_it(lines):
    first, second = (scripted(f"seed: {n}; players: 2; {lines.format(n)}") for n in (31, 32))
    history_of(second).reseat(["human", "exec:bot --key secret"])
    assert to_html(first, 1) == to_html(second, 1)
    assert to_html(first, 2) != to_html(second, 2)
    assert to_html(first, open_hands=True) != to_html(second, open_hands=True)
    assert "secret" not in to_html(second)


def test_a_seat_and_a_position_may_be_numpy_numbers():
    game, one = scripted(THE_GAME), np.int64(1)
    assert to_html(game, one, at=one) == to_html(game, 1, at=1)


def test_a_seat_or_position_that_is_not_there_is_refused():
    game = scripted(THE_GAME)
    with pytest.raises(playmat.InputError, match="no seat 3"):
        to_html(game, 3)
    with pytest.raises(playmat.InputError, match="no position 8"):
        to_html(game, at=8)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield chromium(playwright) or pytest.skip("no chromium is on the PATH")


@pytest.fixture
def opened(browser):
    """Open a page. It may ask for nothing but itself, and raise no error."""
    page = browser.new_page(reduced_motion="reduce")
    requests, errors = set(), []
    page.on("request", lambda request: requests.add(request.url.partition("#")[0]))
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("console", lambda message: errors.append(message.text))
    address = Path("page.html").absolute().as_uri()

    def open_page(html, size=SIZES["laptop"]):
        page.set_viewport_size({"width": size[0], "height": size[1]})
        Path("page.html").write_text(html, encoding="utf-8")
        page.goto(address)
        return page

    yield open_page
    page.close()
    assert requests == {address}
    assert errors == []


def position(page):
    return int(page.input_value("#timeline"))


def serious_faults(page):
    found = Axe().run(page).response["violations"]
    bad = [fault for fault in found if fault["impact"] in ("serious", "critical")]
    return [(fault["id"], [node["html"] for node in fault["nodes"]]) for fault in bad]


def cards(page):
    return page.locator(".card b").all_text_contents()


def test_keys_buttons_timeline_and_move_list_all_step(opened):
    page = opened(to_html(scripted(THE_GAME), at=1, open_hands=True))
    assert "Red places 5 on Rising 1." in page.text_content("#caption")
    steps = {"ArrowDown": 3, "ArrowRight": 4, "ArrowUp": 3, "End": 7, "ArrowLeft": 6, "Home": 0}
    for key, moves in steps.items():
        page.keyboard.press(key)
        assert position(page) == moves
    page.get_by_role("button", name="On a turn").click()
    assert position(page) == 3
    page.get_by_role("button", name="Blue places 90 on Falling 1").click()
    assert position(page) == 5
    assert cards(page)[:4] == ["12", "1", "90", "100"]
    assert page.locator(".card.new").all_text_contents() == ["90"]
    page.fill("#timeline", "6")
    assert "Blue ends the turn." in page.text_content("[aria-current]")
    page.get_by_role("button", name="Play").click()
    page.get_by_text("Move 7 of 7").wait_for()
    assert page.get_attribute("#play", "aria-label") == "Play (Space)"


def test_the_seat_switch_hides_the_other_hands(opened):
    page = opened(to_html(scripted(THE_GAME), open_hands=True))
    assert {"47", "83"} <= set(cards(page))
    page.keyboard.press("s")
    assert {"47", "83"} & set(cards(page)) == {"47"}
    page.get_by_role("button", name="Blue", exact=True).click()
    assert {"47", "83"} & set(cards(page)) == {"83"}
    assert "Red draws 2 cards" in page.text_content("#moves")


@pytest.mark.parametrize(
    ("name", "own_display"), [("the-game", True), ("cursed", True), ("dnup", True), ("dnup", False)]
)
def test_a_whole_game_steps_through_within_a_phones_width(opened, name, own_display):
    spec = playmat.games()[name]
    game = bot_game(spec if own_display else dataclasses.replace(spec, display=None), 3)
    page = opened(to_html(game))
    page.set_viewport_size({"width": 360, "height": 720})
    seen = page.evaluate(
        """moves => Array.from({length: moves}, () => {
            document.getElementById("forward").click();
            const told = document.querySelector("#caption strong").textContent;
            return [told, document.documentElement.scrollWidth];
        })""",
        game.moves,
    )
    told = [event["text"] for event in game.events(None) if event["kind"] == "move"]
    assert seen == [[players_words(text, game), 360] for text in told]
    assert players_words(outcome(game)[0], game) in page.text_content(".outcome")


def test_names_and_descriptions_stay_text(opened):
    markup = "</script><b id=x>&amp;"
    spec = dataclasses.replace(playmat.games()["dnup"], title=markup)
    game = playmat.new_game(spec, 2, seed=1, record=True)
    history_of(game).reseat(game.seats, [markup, "<!--<script>\ud800"])
    game.play("flip")
    page = opened(to_html(game, open_hands=True))
    assert page.locator("#x").count() == 0
    assert page.text_content("h1") == page.text_content("#seats :nth-child(2)") == markup


def test_the_address_keeps_the_move_and_the_seat(opened):
    page = opened(to_html(scripted(THE_GAME), at=1, open_hands=True))
    for key in ("ArrowDown", "s", "s"):
        page.keyboard.press(key)
    assert page.url.endswith("#move=3&seat=2")
    page.reload()
    assert (position(page), page.text_content("#seats [aria-pressed=true]")) == (3, "Blue")
    page.evaluate("location.hash = 'move=99&seat=x'")
    page.get_by_text("Move 7 of 7").wait_for()
    page.go_back()
    page.get_by_text("Move 3 of 7").wait_for()


def test_space_presses_a_button_or_else_plays_and_a_sheet_stops_that(opened):
    page = opened(to_html(bot_game("the-game", 1)))
    page.focus("#forward")
    page.keyboard.press("Space")
    assert (position(page), page.get_attribute("#play", "aria-label")) == (1, "Play (Space)")
    page.focus("#timeline")
    page.keyboard.press("Space")
    assert page.get_attribute("#play", "aria-label") == "Pause (Space)"
    page.get_by_role("button", name="Rules").click()
    assert page.get_attribute("#play", "aria-label") == "Play (Space)"
    assert "tap" not in page.text_content(".legend")
    page.keyboard.press("End")
    page.wait_for_function("() => document.querySelector('.sheet').scrollTop > 0")
    assert position(page) < 20


def test_a_game_that_is_still_going_says_so_and_shows_no_hand(opened):
    page = opened(to_html(scripted(THE_GAME), at=7))
    assert page.text_content("#seats") == "As an onlooker saw it"
    assert "still going" in page.text_content("#caption")
    assert not {"47", "83"} & set(cards(page))


def test_a_review_of_other_hands_does_not_go_into_a_seats_page():
    game = scripted(THE_GAME)
    with pytest.raises(playmat.InputError, match="names cards"):
        to_html(game, 1, review=playmat.review(game, 2, effort=1))


@pytest.fixture(scope="module")
def reviewed():
    """A lost game whose seventh move, 94 on a rising row, is its one great mistake."""
    game = scripted(THE_GAME.replace("45", "94"))
    playmat.run(game, "greedy")
    return to_html(game, review=playmat.review(game, 1, effort=200))


@pytest.mark.parametrize("size", [PHONE, SIZES["laptop"]])
def test_the_page_opens_on_the_review_and_draws_a_moment_on_the_table(opened, reviewed, size):
    page = opened(reviewed, size)
    for part in (".gist", ".graph"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert serious_faults(page) == []
    page.get_by_role("button", name="Move 7 ").click()
    assert position(page) == 6
    expect(page.locator(".advice")).to_contain_text("Move 7 · Red · Mistake")
    expect(page.locator(".advice dd").first).to_contain_text("Play 94 on Rising 2: skips")
    ring = page.locator(".marks .made").first.bounding_box()
    card = page.locator("[data-card='hand1 94']").bounding_box()
    assert ring == pytest.approx(card, abs=20)
    assert page.locator(".marks .other").count() == 3  # Its card, its row, and an arrow.
    assert page.evaluate(FLAWS) == serious_faults(page) == []
    page.reload()
    expect(page.locator(".advice")).to_contain_text("Move 7 ")
    page.go_back()
    expect(page.locator(".advice")).to_have_count(0)
    expect(page.locator(".gist")).to_be_visible()


@pytest.mark.parametrize("name", ["the-game", "cursed", "dnup"])
def test_five_named_seats_fit_each_screen_in_each_view(opened, name):
    game = dealt(name, "human,human,human,human,human")
    playmat.run(game, "greedy")
    page = opened(to_html(game))
    for (width, height), view in itertools.product(
        [PHONE, SIZES["sideways"], SIZES["laptop"]], (0, 4)
    ):
        page.set_viewport_size({"width": width, "height": height})
        flaws = page.evaluate(
            f"""([view, positions]) => positions.flatMap((moves) => {{
                document.getElementById("seats").children[view].click();
                document.getElementById("moves").children[moves].firstChild.click();
                return ({FLAWS})().map((flaw) => `move ${{moves}}: ${{flaw}}`);
            }})""",
            [view, [1, game.moves // 3, game.moves // 2, game.moves]],
        )
        assert flaws == [], (width, view)


def test_a_loss_looks_unlike_a_win_and_the_rules_say_what_is_changed(opened):
    game = playmat.new_game("dnup", 2, seed=2, variant="quick", record=True)
    playmat.run(game, "greedy")
    page, colours = opened(to_html(game, at=game.moves)), set()
    for _ in range(2):
        page.keyboard.press("s")
        colours.add(page.evaluate("getComputedStyle(document.querySelector('.outcome')).color"))
    assert len(colours) == 2
    assert page.text_content("header small") == "Quick"
    page.get_by_role("button", name="Rules").click()
    for words in ("Changed from the standard game", "turn your whole hand", "A gold dot"):
        assert words in page.text_content("dialog")


def test_the_move_that_ends_a_round_is_on_the_table(opened):
    game = bot_game("dnup", 3)
    ends = next(n for n in range(1, game.moves) if history_of(game).frames[n].decks)
    page = opened(to_html(game, at=ends))
    shown = [card.get_attribute("aria-label") for card in page.locator(".played .card").all()]
    move = game.events(None, ends)[0]["move"]
    assert shown == [word.replace("/", " / ") for word in move.split() if "/" in word] != []


def test_a_guessed_card_is_drawn_as_a_guess(opened):
    game = scripted("game: the-game; players: 2; hand 1: 5 12; 5 up1; 12 up1")
    page = opened(to_html(game, open_hands=True))
    assert page.locator(".card:not(.guess) b").all_text_contents() == [
        "1",
        "1",
        "100",
        "100",
        "5",
        "12",
    ]
    assert page.locator(".card.guess").count() == page.get_by_text("a guess").count() == 12


def test_at_a_large_table_a_seat_sees_its_hand_on_its_own_turns(opened):
    Path("large.yaml").write_text("game: the-game\nplayers: 8\noptions: {hand_size: 3}")
    game = playmat.new_game("the-game", 8, seed=2, variant="large.yaml", move_cap=20, record=True)
    playmat.run(game, "greedy")
    page = opened(to_html(game))
    page.get_by_role("button", name="Seat 2", exact=True).click()
    for moves in range(game.moves):
        page.fill("#timeline", str(moves))
        hand = set(game.at(moves).view(2).to_json()["zones"]["hand2"]["cards"])
        is_near = moves == 0 or 2 in (game.mover(moves), game.mover(moves + 1))
        assert set(page.locator(".hand .card b").all_text_contents()) == (
            hand if is_near else set()
        )
