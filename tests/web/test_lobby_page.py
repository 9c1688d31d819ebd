"""The lobby and the page for taking a seat, in a real browser and by real touches."""

import pytest
from axe_playwright_python.sync_playwright import Axe

import playmat
from serving import Server, dealt, free_port, table_of
from tapping import middle, resize, touch

NO_STORAGE = """Storage.prototype.getItem = Storage.prototype.setItem = () => {
    throw new DOMException("blocked", "SecurityError");
}"""
# What makes the page scroll sideways, and buttons whose one word is broken across lines.
FLAWS = """() => [...document.querySelectorAll("html, .sheet, .pill, .seat b")].filter((part) => {
    const range = document.createRange();
    range.selectNodeContents(part);
    const isBroken = /^\\w+$/.test(part.textContent) && range.getClientRects().length > 1;
    return isBroken || (part.clientWidth && part.scrollWidth > part.clientWidth);
}).map((part) => part.textContent.slice(0, 30))"""


@pytest.fixture
def lobby(server, visit):
    return visit(server.links["url"], shows=".game")


def tap(page, selector):
    page.locator(selector).first.evaluate("(part) => part.scrollIntoView({block: 'center'})")
    touch(page, selector)


def double_tap(page, selector):
    """Not for what leaves the page: Chromium never confirms a touch that lands as it leaves."""
    page.locator(selector).first.scroll_into_view_if_needed()
    place = middle(page, selector)
    page.evaluate("const still = performance.now() + 1000; performance.now = () => still; 0")
    page.touchscreen.tap(*place)
    page.touchscreen.tap(*place)


def faults(page):
    found = Axe().run(page).response["violations"]
    serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
    return [(fault["id"], fault["nodes"][0]["html"]) for fault in serious] + page.evaluate(FLAWS)


def open_tables(server):
    return server.api("GET", "tables").json()["open"]


def test_two_taps_start_a_game_with_bots_even_where_storage_is_blocked(server, visit):
    page = visit(server.links["url"], shows=".game", script=NO_STORAGE)
    tap(page, ".game:has-text('Cursed')")
    touch(page, "#start button")
    page.wait_for_selector("#app[data-version]")
    assert playmat.read_log(server.log(page.url)).seats == ["human", "expert"]


def test_a_host_stacks_house_rules_and_friends_sit_down_by_one_link(server, lobby, visit):
    before = len(open_tables(server))
    tap(lobby, ".game:has-text('98 numbers')")
    for selector in ("#company label:has-text('Friends')", "#variants summary"):
        tap(lobby, selector)
    for selector in ("#variant-expert", "#variant-mulligan", "#options summary"):
        tap(lobby, selector)
    lobby.fill("#option-hand_size", "0")
    lobby.keyboard.press("Tab")
    lobby.get_by_role("alert").get_by_text("0 is too low").wait_for()
    lobby.fill("#option-hand_size", "5")
    lobby.keyboard.press("Tab")
    for words in ("Hand size: 5", "Min play: 3", "shuffle its hand back"):
        lobby.locator("#special", has_text=words).wait_for()
    assert faults(lobby) == []
    double_tap(lobby, "#start button")
    link = lobby.input_value("#link")
    assert len(open_tables(server)) == before + 1
    assert "Only this computer" in lobby.text_content("dialog")
    assert lobby.locator(".qr").count() == 0

    ann, bo = (visit(url, shows="#name") for url in (link + ").", link.replace("#", "%23")))
    assert faults(ann) == []
    for page in (ann, bo):
        page.get_by_label("Your name").fill("Ann")
    tap(ann, "text=Take a seat")
    ann.wait_for_selector("#app[data-version]")
    tap(bo, "text=Take a seat")
    bo.get_by_text("Two seats cannot both be called Ann.").wait_for()
    bo.get_by_label("Your name").fill("<i>Bo</i>")
    tap(bo, "text=Sit here")
    bo.wait_for_selector("#app[data-version]")
    game = playmat.read_log(server.log(link))
    assert (game.names, game.options.hand_size) == ({1: "Ann", 2: "<i>Bo</i>"}, 5)
    lobby.get_by_role("dialog").get_by_text("Ann to move.").wait_for()
    own, _ = bo.url, bo.goto(link)
    assert bo.get_attribute("text=Back to your seat", "href") == own
    visit(link, shows="text=Every seat is taken")
    visit(link.partition("#")[0], shows="text=This link was cut short")


@pytest.mark.slow
def test_a_seats_sheet_follows_the_server_and_keeps_the_focus(server, lobby):
    links = server.lay(dealt("awkward", "human,human"))
    red, seat = server.sit(links[1]), f"tables/{table_of(links[1])}/seats/1"
    card = lobby.locator(f"#table-{table_of(links[1])}")
    card.get_by_role("button", name="Red here").focus()
    red.play("pass")
    card.get_by_text("Blue Heron to move.").wait_for()
    lobby.keyboard.press("Enter")
    lobby.get_by_role("button", name="Copy").press("Enter")
    lobby.get_by_role("status").get_by_text("The link is copied.").wait_for(state="attached")
    renewed = server.api("POST", f"{seat}/link").json()["url"]
    lobby.wait_for_selector(f'#link[value="{renewed}"]')
    lobby.route(f"**/{seat}", lambda request: request.abort())
    lobby.get_by_label("Who plays Red").select_option("passer")
    lobby.get_by_role("alert").get_by_text("The server cannot be reached.").wait_for()
    lobby.wait_for_selector("dialog option[value=human]:checked", state="attached")
    server.api("DELETE", f"tables/{table_of(links[1])}")
    lobby.get_by_text("This table is no longer open.").wait_for()


def test_a_finished_table_is_closed_and_its_replay_leads_back(server, lobby):
    links = server.lay(dealt("awkward", "human"))
    server.sit(links[1]).play("win")
    server.unseat_all()
    game = f"#game-{table_of(links[1])}-1"
    lobby.wait_for_selector(f"#table-{table_of(links[1])}", state="detached")
    tap(lobby, f"{game} >> text=Close the table")
    tap(lobby, "dialog .primary")
    lobby.wait_for_selector(f"{game} >> text=Close the table", state="detached")
    tap(lobby, f"{game} >> text=Replay")
    lobby.wait_for_selector("#mat .card")
    assert (
        lobby.evaluate("import('../static/server.js').then((s) => s.lobbyLink)")
        == server.links["url"]
    )


@pytest.mark.slow
def test_the_lobby_reads_well_with_large_text_and_hides_its_tables_while_the_server_is_away(visit):
    port = free_port()
    with Server(
        "dnup", "-p", 5, "--names", "Yellowhammer", "--url", "http://cards.example", port=port
    ) as first:
        page = visit(f"{first.address}#key={first.key}", shows=".seat")
        for scheme, size in (("light", "laptop"), ("dark", "small")):
            page.emulate_media(color_scheme=scheme)
            resize(page, size)
            assert faults(page) == []
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        assert page.evaluate(FLAWS) == []
        tap(page, "text=Invite")
        page.get_by_role("img", name="QR code").wait_for()
        assert faults(page) == []
        first.kill()
    page.wait_for_selector("#lost")
    assert (page.is_visible(".seat"), page.is_visible("#link")) == (False, False)
    with Server(port=port):
        page.wait_for_selector("#link")
        assert (page.is_visible(".seat"), page.is_visible("#lost")) == (True, False)
