"""In each position of a game, every legal move can be made by tapping, and makes just that move.

The real server plays the game. The page is shown each of its states, on a socket that only notes
the moves that it is sent, so that all of them can be tried from the same position.
"""

import json
import random

import pytest

import playmat
from serving import dealt
from tapping import NEXT_TAP

SOCKET = """
    window.WebSocket = class {
        static OPEN = 1;
        readyState = 1;
        constructor() { window.socket = this; document.documentElement.id = "open"; }
        tell(message) { this.onmessage({ data: JSON.stringify(message) }); }
        send(text) {
            const { type, id, text: move } = JSON.parse(text);
            if (type === "move") sent.push(move);
            queueMicrotask(() => this.tell({ type: "ok", id, ...(type === "about" && about) }));
        }
    }
"""

# Once in each position, each card, place and row of buttons is checked to lie open to a finger.
TAP_ALL = f"""async (text) => {{
    const [welcome, about, state] = JSON.parse(text);
    const rest = async () => {{ for (let n = 0; n < 20; n++) await null; }};
    Object.assign(window, {{ about, sent: [] }});
    socket.tell(welcome);
    await rest();
    socket.tell(state);
    document.querySelector("dialog")?.remove();
    const reached = new Set();
    for (const [index, move] of state.legal.entries()) {{
        for (let done = [], isMade = false; !isMade; await rest()) {{
            const [element, number, isLast] = ({NEXT_TAP})(move, state.outlines[index], done);
            element.closest(".settling")?.classList.remove("settling");
            const spot = element.closest("#actions") ? actions.children.length : element;
            if (!reached.has(spot)) {{
                element.scrollIntoView({{ block: "nearest" }});
                const {{ x, y, width, height }} = element.getBoundingClientRect();
                const found = document.elementFromPoint(x + width / 2, y + height / 2);
                if (!element.contains(found)) throw new Error(`${{move}}: a target is covered`);
                reached.add(spot);
            }}
            element.dispatchEvent(new MouseEvent("click", {{ bubbles: true }}));
            if (number !== null) done.push(number);
            isMade = isLast;
        }}
    }}
    return sent;
}}"""

GAMES = ("the-game", "cursed", "dnup", "face-to-face", "quick-and-easy")


def tap_through(server, visit, name, variant, players, most_moves):
    """Most moves are a sensible bot's, and the rest of a random kind. Counts those tapped."""
    game = dealt(name, ",".join(["human"] * players), 6, variant=variant)
    links, rng = server.lay(game), random.Random(6)
    seats = {seat: server.sit(links[seat]) for seat in game.names}
    about = {key: part for key, part in seats[1].ask("about").items() if key not in ("type", "id")}
    page = visit(links[1], shows="#open", script=SOCKET)
    game = playmat.new_game(name, players, seed=6, variant=variant)
    bot, tapped = playmat.make_bot(name, "greedy" if name in GAMES else "random"), 0
    while game.result is None and game.moves < most_moves:
        seat = game.seats_to_move[-1]
        state = seats[seat].until(lambda state: state["moves"] == game.moves)
        shown = state | {"round_over": None, "since": 0}
        assert (
            page.evaluate(TAP_ALL, json.dumps([seats[seat].welcome, about, shown]))
            == state["legal"]
        )
        tapped += len(state["legal"])
        move = str(bot.choose(game.view(seat), rng))
        if rng.random() < 0.3:
            kinds = [outline["kind"] for outline in state["outlines"]]
            move = state["legal"][kinds.index(rng.choice(sorted(set(kinds))))]
        assert seats[seat].play(move)["type"] == "ok"
        game.play_as(seat, move)
    return tapped


@pytest.mark.parametrize(
    ("name", "variant", "players", "moves"),
    [
        ("the-game", "trade", 3, 4),
        ("the-game", "market", 2, 2),
        ("cursed", "small-pockets", 3, 14),
        ("dnup", "pass-left", 3, 7),
        ("face-to-face", None, 2, 4),
        ("quick-and-easy", None, 2, 4),
        ("hanabi", None, 3, 3),
    ],
)
def test_every_move_of_the_first_turns(server, visit, name, variant, players, moves):
    assert tap_through(server, visit, name, variant, players, moves) > 2 * moves


def usual_players(name, variant):
    for players in (3, 4, 2):
        try:
            return playmat.new_game(name, players, variant=variant).players
        except playmat.InputError:
            pass
    raise AssertionError(variant)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "variant"), [(game, name) for game in GAMES for name in playmat.variant_names(game)]
)
def test_every_move_of_a_whole_game(server, visit, name, variant, record_property):
    tapped = tap_through(server, visit, name, variant, usual_players(name, variant), 10_000)
    record_property("tapped", tapped)
    assert tapped > 10
