import json
from dataclasses import replace
from pathlib import Path

import pytest

import playmat
from playmat.extensions.registry import installed
from positions import play, scripted

GOLDEN = sorted((Path(__file__).parent.parent / "logs").glob("*.jsonl"))
LOG = Path("game.jsonl")


def finished(name="cursed", seed=3):
    game = playmat.new_game(name, 2, seed=seed, record=True)
    playmat.run(game, "greedy")
    return game


def write(records):
    LOG.write_text("".join(json.dumps(record) + "\n" for record in records))


def line_of(records, key, skip=0):
    return [number for number, record in enumerate(records) if number and key in record][skip]


def test_every_game_has_a_golden_log():
    assert {playmat.read_log(path).spec.name for path in GOLDEN} == {"the-game", "cursed", "dnup"}


@pytest.mark.parametrize("path", GOLDEN, ids=lambda path: path.stem)
def test_a_golden_log_replays_to_its_result(path):
    """These files are never regenerated: they stand for the logs that users have saved."""
    written = [json.loads(line) for line in path.read_text().splitlines()]
    game = playmat.read_log(path)
    assert game.records[1:-1] == written[1:-1]
    assert game.result.to_json() | {"reason": ""} == written[-1]["result"] | {"reason": ""}


@pytest.mark.parametrize("path", [p for p in GOLDEN if "seeded" in p.name], ids=lambda p: p.stem)
def test_a_seed_still_deals_the_shuffles_of_its_golden_log(path):
    header, *written = [json.loads(line) for line in path.read_text().splitlines()]
    game = playmat.new_game(header["game"], header["players"], seed=header["seed"], record=True)
    for record in written:
        if "move" in record:
            game.play(record["move"])
    assert [r for r in game.records if "deck" in r] == [r for r in written if "deck" in r]


def test_a_log_replays_without_its_seed():
    game = finished()
    write([game.records[0] | {"seed": 99}, *game.records[1:]])
    assert playmat.read_log(LOG).view(None) == game.view(None)


def test_a_log_cut_anywhere_resumes_to_the_same_bytes():
    game = finished()
    playmat.save_log(game, LOG)
    whole = LOG.read_bytes()
    first_move = whole.index(b'{"seat": 1, "move"')
    cuts = [*range(first_move, len(whole), 211), whole.rindex(b'{"deck') + 9, len(whole) - 1]
    for cut in cuts:
        LOG.write_bytes(whole[:cut] + b"\0" * (cut % 3))
        with playmat.resume_log(LOG) as resumed:
            playmat.run(resumed, "greedy")
        assert LOG.read_bytes() == whole


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_log_that_an_editor_saved_again_resumes(encoding):
    playmat.save_log(play(playmat.new_game("dnup", seed=1, record=True), "flip"), LOG)
    LOG.write_bytes((LOG.read_text() + "\n").replace("\n", "\r\n").encode(encoding))
    with playmat.resume_log(LOG) as game:
        game.play("flip")
    assert playmat.read_log(LOG).moves == 2


def test_a_game_without_a_history_is_refused_before_any_file_is_touched():
    Path("g.jsonl").write_text("precious")
    with pytest.raises(playmat.InputError, match="record=True"):
        playmat.save_log(playmat.new_game("dnup"), "g.jsonl", force=True)
    with pytest.raises(playmat.InputError, match="record=True"):
        playmat.to_script(playmat.new_game("dnup"))
    assert Path("g.jsonl").read_text() == "precious"


def test_two_writers_cannot_share_a_log():
    game = finished()
    playmat.save_log(game, LOG)
    before = LOG.read_bytes()
    with playmat.resume_log(LOG):
        with pytest.raises(playmat.InputError, match="another process"), playmat.resume_log(LOG):
            pass
        with pytest.raises(playmat.InputError, match="another process"):
            playmat.save_log(finished("dnup"), LOG, force=True)
        assert playmat.read_log(LOG).result == game.result
    assert LOG.read_bytes() == before


def test_undo_restores_cards_talk_and_the_shuffles_to_come():
    game = scripted("game: cursed; players: 1; deck: c5 c6; deck: i7; end; say cannot 5")
    before = game.view(None)
    play(game, "pass; end")
    after = game.view(None)
    game.undo(2)
    assert (game.view(None), game.records[-1]) == (before, {"undo": 2})
    assert play(game, "pass; end").view(None) == after
    playmat.save_log(game, LOG)
    assert playmat.read_log(LOG).records == game.records
    with pytest.raises(playmat.IllegalMoveError):
        game.undo(4)


def test_the_end_of_a_game_can_be_taken_back():
    game = finished()
    game.undo()
    assert game.result is None
    playmat.run(game, "greedy")
    playmat.save_log(game, LOG)
    assert playmat.read_log(LOG).result == finished().result


def test_unused_deck_lines_are_saved():
    playmat.save_log(scripted("game: cursed; players: 1; deck: c5 c6; deck: i7"), LOG)
    game = play(playmat.read_log(LOG), "end; pass; end")
    assert game.view(1).to_json()["zones"]["hand1"]["cards"] == ["i7"]


def test_a_branch_reuses_later_shuffles_while_the_cards_match(root):
    parent = playmat.run_script(root / "tests" / "scripts" / "dnup-4.txt")
    playmat.save_log(parent.branch(3), LOG)
    branch = playmat.read_log(LOG)
    assert branch.view(None) == parent.at(3).view(None)
    playmat.run(branch, "greedy")
    decks = [[r for r in game.records if "deck" in r][:2] for game in (parent, branch)]
    assert decks[0] == decks[1]


def test_a_branch_shuffles_afresh_when_the_cards_differ():
    branch = finished().branch(0)
    playmat.run(branch, "random")
    playmat.save_log(branch, LOG)
    assert playmat.read_log(LOG).result == branch.result


@pytest.mark.parametrize(
    ("key", "skip", "change", "words"),
    [
        ("move", 3, lambda r: r | {"move": "fight 99 with 99"}, "99 is not on display"),
        ("move", 0, lambda r: r | {"seat": 2}, "it is seat 1's move"),
        ("move", 2, lambda r: {"deck": ["c1"]}, "nothing is shuffled"),
        ("move", 0, lambda r: {"deck": ["c1"]}, "nothing is shuffled"),
        ("move", 2, lambda r: {"result": {}}, "not over"),
        ("move", 2, lambda r: {"undo": 3}, "cannot take back"),
        ("move", 2, lambda r: {"seat": 9, "say": "can 1"}, "no seat 9"),
        ("deck", 0, lambda r: {"deck": r["deck"][1:]}, "names 79 cards, but 80"),
        ("deck", 1, lambda r: {"deck": r["deck"][:1] + r["deck"][:-1]}, "named 2 times"),
        ("deck", 1, lambda r: {"seat": 1, "move": "end"}, "no deck"),
        ("result", 0, lambda r: {"result": r["result"] | {"winners": [1]}}, "wrong result"),
        ("result", 0, lambda r: {"result": r["result"] | {"scores": [0, 0]}}, "wrong result"),
        ("result", 0, lambda r: {"seat": 1, "move": "end"}, "the game is over"),
    ],
)
def test_the_first_line_that_breaks_the_rules_is_named(key, skip, change, words):
    records = finished().records
    number = line_of(records, key, skip)
    records[number] = change(records[number])
    write(records)
    with pytest.raises(playmat.CheckError, match=f"game.jsonl:{number + 1}: .*{words}"):
        playmat.read_log(LOG)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"version": 4, "game": None}, "format version 4, newer"),
        ({"rules_version": 2}, "rules version 2 of cursed, newer"),
        ({"game": "whist"}, "no game called 'whist' is installed"),
        ({"format": "other"}, "not a Playmat log"),
        ({"players": True}, '"players" cannot be'),
        ({"players": 10**9}, "players"),
        ({"seats": ["human"]}, '"seats" cannot be'),
        ({"options": {"seals": -1}}, "seals"),
        ({"move_cap": 10**9}, '"move_cap" cannot be'),
    ],
)
def test_a_header_that_cannot_be_used_says_why(change, words):
    header, *rest = finished().records
    write([header | change, *rest])
    with pytest.raises(playmat.InputError, match=words):
        playmat.read_log(LOG)


@pytest.mark.parametrize(
    "line",
    ["{oops", "[1]", "{}", '{"move": 3, "seat": 1}', "[" * 100_000],
    ids=lambda line: line[:9],
)
def test_a_damaged_line_is_named(line):
    lines = [json.dumps(record) for record in finished().records]
    LOG.write_text("\n".join([*lines[:4], line, *lines[4:]]))
    with pytest.raises(playmat.InputError, match=r"game\.jsonl:5: "):
        playmat.read_log(LOG)


def test_an_oversized_log_is_refused():
    with LOG.open("wb") as file:
        file.truncate(20_000_000)
    with pytest.raises(playmat.InputError, match="bytes at most"):
        playmat.read_log(LOG)


def test_an_old_log_plays_by_its_own_rules_version(monkeypatch):
    playmat.save_log(finished(), LOG)
    corrected = replace(playmat.games()["cursed"], rules_version=2)
    monkeypatch.setitem(installed().games, "cursed", corrected)
    assert playmat.read_log(LOG).view(1).state.rules_version == 1
    assert playmat.new_game("cursed").view(1).state.rules_version == 2


@pytest.mark.parametrize("function", [playmat.to_html, playmat.review])
def test_what_needs_a_history_says_so(function):
    with pytest.raises(playmat.InputError, match="record=True"):
        function(playmat.new_game("dnup"))


def test_a_history_names_the_seat_or_move_that_it_lacks():
    game = playmat.new_game("dnup", record=True)
    for seat in (-1, 9):
        with pytest.raises(playmat.InputError, match=f"seat {seat}"):
            game.events(seat)
    with pytest.raises(playmat.InputError, match="no move 0"):
        game.mover(0)
