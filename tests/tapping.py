"""A phone in Chromium, and a finger that makes moves on it by their outlines."""

import json

import pytest

from serving import SECONDS, chromium

SCREENS = {
    "small": (360, 560),
    "upright": (390, 720),
    "sideways": (844, 340),
    "laptop": (1366, 650),
}

# The page's clock can be put forward, as though the finger had rested.
CLOCK = """
    window.skew = 0;
    const now = performance.now.bind(performance);
    performance.now = () => now() + skew;
"""

# What to touch next for a move: its next part that is lit, or else its button.
NEXT_TAP = """(move, outline, done) => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const shows = ({ dataset, classList }, { kind, text, zone }) =>
        kind === "card" ? dataset.card === `${zone} ${text}`
        : kind === "place" ? dataset.place === text
        : kind === "seat" && classList.contains("hand") && classList.contains(`seat${text}`);
    const sheet = document.querySelector("dialog");
    for (const [number, part] of sheet ? [] : outline.parts.entries()) {
        const element = !done.includes(number) && all("#mat .lit").find((one) => shows(one, part));
        if (element) return [element, number, part.kind === "place" && done.length > 0];
    }
    const buttons = all(sheet ? "dialog .pill" : "#actions button");
    const exact = buttons.find(({ dataset }) => dataset.move === move);
    const begins = ({ textContent: words }) =>
        words.endsWith("…") && `${outline.label} `.startsWith(`${words.slice(0, -1)} `);
    if (exact || buttons.some(begins)) return [exact ?? buttons.find(begins), null, Boolean(exact)];
    throw new Error(`nothing to tap for ${move} after ${done}`);
}"""


@pytest.fixture(scope="module")
def browser():
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield chromium(playwright) or pytest.skip("no chromium is on the PATH")


@pytest.fixture
def visit(browser):
    """Open a link on a phone. No page may raise an error, or load anything from elsewhere."""
    pages, faults = [], []

    def open_link(
        link, size="small", *, shows="#app[data-version]", script="", moving=False, **settings
    ):
        motion = "no-preference" if moving else "reduce"
        pages.append(page := browser.new_page(has_touch=True, reduced_motion=motion))
        page.set_default_timeout(SECONDS * 1_000)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda said: "Policy" in said.text and faults.append(said.text))
        page.on("request", lambda sent: "//127.0.0.1:" in sent.url or faults.append(sent.url))
        chosen = json.dumps(json.dumps({"pace": False, "forced": False, **settings}))
        page.add_init_script(f"{CLOCK}{script}; localStorage['playmat-settings'] ??= {chosen};")
        resize(page, size)
        page.goto(link)
        page.wait_for_selector(shows)
        return page

    yield open_link
    for page in pages:
        page.close()
    assert faults == []


def resize(page, size):
    page.set_viewport_size(dict(zip(("width", "height"), SCREENS[size], strict=True)))
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")


def at_version(page, version):
    page.locator(f'#app[data-version="{version}"]:not(.sending)').wait_for()


def middle(page, selector):
    box = page.locator(selector).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def touch(page, selector):
    """One touch, well after the last."""
    page.locator(selector).first.wait_for()
    page.wait_for_selector(".settling", state="detached")
    page.evaluate("skew += 1000")
    page.touchscreen.tap(*middle(page, selector))


def tap_move(page, state, move):
    """Make one of a state's legal moves with real touches."""
    outline, done, is_made = state["outlines"][state["legal"].index(move)], [], False
    while not is_made:
        x, y, number, is_made = page.evaluate(
            f"""async ([move, outline, done]) => {{
                const [element, ...rest] = ({NEXT_TAP})(move, outline, done);
                while (element.closest(".settling")) await new Promise(requestAnimationFrame);
                const {{ x, y, width, height }} = element.getBoundingClientRect();
                skew += 1000;
                return [x + width / 2, y + height / 2, ...rest];
            }}""",
            [move, outline, done],
        )
        page.touchscreen.tap(x, y)
        done += [] if number is None else [number]


def drag(page, source, target):
    """One finger, from the middle of one element to that of another."""
    fingers, (x, y), (to_x, to_y) = (
        page.context.new_cdp_session(page),
        *(middle(page, s) for s in (source, target)),
    )
    fingers.send(
        "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
    )
    for share in (0.3, 0.6, 1):
        point = {"x": x + (to_x - x) * share, "y": y + (to_y - y) * share}
        fingers.send("Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": [point]})
    fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
