"""The live table and the lobby, in a real browser."""

import random

import pytest

import playmat
from playmat.logs import history_of
from serving import FLAWS, SECONDS, SIZES, Server, chromium, dealt

# Where to tap next for a move: its button, or else the first lit thing that one of its words names.
NEXT_TAP = """([move, words]) => {
    const middle = (part, word) => {
        const { left, top, width, height } = part.getBoundingClientRect();
        const completes = part.matches(".group") && document.querySelector(".picked") !== null;
        return [left + width / 2, top + height / 2, word, word === null || completes];
    };
    for (const part of document.querySelectorAll("#actions button")) {
        const text = part.textContent;
        if (text === move || text === `Play ${move}`) return middle(part, null);
        if (text.endsWith("…") && move.startsWith(text.slice(0, -1))) return middle(part, "");
    }
    for (const word of words) {
        for (const part of document.querySelectorAll("#mat .lit")) {
            const label = part.ariaLabel.toLowerCase();
            const names = [label.replace(" / ", "/"), label.split(/[ :]/)[0]];
            if (names.includes(word.toLowerCase())) return middle(part, word);
        }
    }
    throw new Error(`nothing to tap for ${words} of ${move}`);
}"""


@pytest.fixture(scope="module")
def browser():
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield chromium(playwright) or pytest.skip("no chromium is on the PATH")


@pytest.fixture
def visit(browser):
    """Open a link on a phone. No page may raise an error or break its security policy."""
    pages, errors = [], []

    def open_link(link, size="upright", shows="#app[data-version]"):
        pages.append(page := browser.new_page(has_touch=True, reduced_motion="reduce"))
        page.set_default_timeout(SECONDS * 1_000)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda said: "Policy" in said.text and errors.append(said.text))
        resize(page, size)
        page.goto(link)
        page.wait_for_selector(shows)
        return page

    yield open_link
    for page in pages:
        page.close()
    assert errors == []


def resize(page, size):
    page.set_viewport_size(dict(zip(("width", "height"), SIZES[size], strict=True)))
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")


def at_version(page, version):
    page.locator(f'#app[data-version="{version}"]').wait_for()


def tap(page, move):
    words, is_made = move.split(), False
    while not is_made:
        x, y, word, is_made = page.evaluate(NEXT_TAP, [move, words])
        page.mouse.click(x, y)  # A touch is the same click to the page, but far slower to fake.
        if word:
            words.remove(word)


@pytest.mark.parametrize(
    ("name", "seats", "variant", "seed"),  # These seeds make the games short.
    [
        ("the-game", "human,human,greedy", None, 4),
        ("the-game", "human,human,greedy", "extreme", 5),
        ("cursed", "human,human,greedy", "nightmare", 5),
        ("dnup", "human,human,greedy", "quick", 2),
        ("quick-and-easy", "human,human,greedy", None, 3),
        ("face-to-face", "human,human", None, 3),
        ("goofspiel", "human,human,random", None, 1),
    ],
)
def test_two_people_and_a_bot_play_a_whole_game_by_tapping(
    server, visit, name, seats, variant, seed
):
    links = server.lay(dealt(name, seats, seed, variant=variant))
    adviser = "greedy" if name == "dnup" else "random"
    pages = {1: visit(links[1]), 2: visit(links[2], "sideways")}
    watcher, bot, rng = server.sit(links[0]), playmat.make_bot(name, adviser), random.Random(1)
    tapped, last = [], {}
    while movers := watcher.until(lambda state: 3 not in state["to_move"])["to_move"]:
        game, seat, version = (
            playmat.read_log(server.log(links[1])),
            movers[-1],
            watcher.state["version"],
        )
        move = str(bot.choose(game.view(seat), rng))
        at_version(pages[seat], version)
        if last.get(seat) == move:
            pages[seat].wait_for_timeout(400)  # Any sooner, and it would be a double tap.
        tap(pages[seat], move)
        watcher.until(lambda state: state["version"] > version)  # noqa: B023
        tapped.append((seat, move))
        last[seat] = move
    game = playmat.read_log(server.log(links[1]))
    made = [(r["seat"], r["move"]) for r in game.records if "move" in r and r["seat"] != 3]
    assert (made, game.result.decided) == (tapped, True)
    assert len(tapped) > 8
    for page in pages.values():
        assert page.text_content(".outcome").startswith(watcher.state["ending"]["lines"][0])


@pytest.mark.parametrize(
    ("name", "variant"),
    [("the-game", "extreme"), ("cursed", None), ("dnup", None), ("quick-and-easy", None)],
)
def test_five_named_seats_fit_each_screen(server, visit, name, variant):
    whole = dealt(name, "human,human,human,human,human", variant=variant, move_cap=40)
    playmat.run(whole, "expert" if name == "the-game" else "greedy")
    game = whole.branch(whole.moves - 5)
    history_of(game).reseat(["human"] * 5)
    page = visit(server.lay(game, hints=True)[game.seat])
    for size in SIZES:
        resize(page, size)
        assert page.evaluate(FLAWS) == []
        assert page.locator("#mat .card").first.bounding_box()["width"] >= 30


def test_a_double_tap_plays_once(server, visit):
    links = server.lay(dealt("awkward", "human"))
    page = visit(links[1])
    page.evaluate(
        """async () => {
            const press = () => document.querySelector("#actions button").click();
            const answered = new Promise((done) => {
                new MutationObserver(done).observe(app, { attributeFilter: ["data-version"] });
            });
            const now = performance.now();
            performance.now = () => now;
            press();
            press();
            await answered;
            await new Promise((done) => setTimeout(done, 100));
            press();
        }"""
    )
    assert server.sit(links[1]).state["moves"] == 1


def test_the_keyboard_alone_plays_and_a_screen_reader_is_told(server, visit):
    links = server.lay(dealt("the-game", "human,human"))
    page, move = visit(links[1], "laptop"), server.sit(links[1]).state["legal"][-1]
    lowest = page.locator("#mat").get_by_role("button").first.get_attribute("aria-label")
    for key in ("ArrowRight", "Enter", "Enter"):
        page.keyboard.press(key)
    at_version(page, 1)
    assert f"Red places {lowest} on up1." in page.get_by_role("log").text_content()
    page.keyboard.press("/")
    page.keyboard.type("200 up1\n")
    assert "200" in page.locator("[role=alert]:not(:empty)").text_content()
    page.get_by_label("Your move", exact=True).last.fill(f"{move} end")
    page.keyboard.press("Enter")
    at_version(page, 3)
    assert page.text_content("#prompt") == "Waiting for Blue Heron…"


def test_a_terminal_and_a_browser_share_a_table(cli, server, visit):
    game = dealt("dnup", "human,human", names=["<img src=x>", "Blue"])
    links, first = server.lay(game, hints=True), game.seat
    page = visit(links[3 - first])
    assert cli("join", links[first], "--move", "flip").status == 0
    at_version(page, 1)
    page.get_by_role("button", name="Hint").tap()
    page.get_by_role("dialog").get_by_role("button", name="Play").tap()
    at_version(page, 2)
    assert cli("join", links[first], "--no-input", "--json").lines[0]["moves"] == 2
    page.get_by_role("button", name="Take back").tap()
    page.get_by_text("to allow an undo").first.wait_for()
    (partner := server.sit(links[first])).answer("allow")
    at_version(page, 3)
    assert cli("join", links[first], "--no-input", "--json").lines[0]["moves"] == 1
    partner.ask("undo", version=3)
    page.get_by_role("button", name="Allow it").tap()
    assert partner.until(lambda state: not state["undo"])["moves"] == 0
    assert page.locator("img").count() == 0
    assert "<img src=x>" in page.text_content("#seats")


def test_from_the_lobby_to_the_review_and_a_rematch(server, visit):
    lobby = visit(server.links["url"], shows="#new")
    lobby.get_by_label("Game").select_option("awkward")
    lobby.get_by_label("Name of seat 1").fill("Teal")
    lobby.get_by_label("Who plays seat 2", exact=True).select_option("passer")
    lobby.get_by_role("button", name="Open the table").tap()
    lobby.locator("#open > li", has_text="Teal").get_by_role(
        "button", name="Link", exact=True
    ).tap()
    page = visit(lobby.get_by_label("The link", exact=True).input_value())
    lobby.get_by_role("button", name="Close").last.tap()
    tap(page, "pass")
    at_version(page, 2)
    tap(page, "win")
    assert page.text_content(".outcome.won").startswith("Teal wins")
    quick = playmat.review(playmat.read_log(server.log(page.url)), effort=50)
    page.route("**/review", lambda request: request.fulfill(json=quick.to_json()))
    page.get_by_role("link", name="Review").tap()
    graph = page.get_by_role("img", name="Teal: from")
    assert "to 100%; Seat 2" in graph.get_attribute("aria-label")
    page.go_back()
    page.get_by_role("button", name="Rematch").tap()
    at_version(page, 4)
    lobby.locator("#finished li", has_text="Teal").get_by_role("button").tap()
    lobby.get_by_text("Move 0 of 3").wait_for()
    assert "nothing" in visit(page.url[:-1], shows=".refusal").text_content(".refusal")


def test_a_page_comes_back_by_itself_after_the_server_is_killed(visit):
    with Server("dnup", "-p", 2, "--seed", 1) as first:
        page = visit(first.seats[playmat.new_game("dnup", 2, seed=1).seat])
        first.kill()
    page.get_by_text("The connection is lost").wait_for()
    with Server(port=first.port):
        page.get_by_role("button", name="flip").tap()
        at_version(page, 1)
