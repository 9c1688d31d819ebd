"""Files that must not be lost, and logs that must open."""

import errno
import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import playmat
from playmat.inputs import files
from playmat.logs import looked_ahead, undo_showed_cards

LOG = Path("g.jsonl")


@pytest.fixture
def saved(cli):
    cli("play", "dnup", "--seed", 1, "--seats", "human", "--log", LOG, *["--move", "flip"] * 6)
    return LOG.read_text()


@pytest.mark.posix
@pytest.mark.parametrize(
    "words", [("replay", LOG, "--html"), ("resume", LOG, "--at", "1", "--no-input", "--log")]
)
def test_a_failed_write_keeps_the_old_file_and_leaves_no_other(command, saved, words, monkeypatch):
    import resource

    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # The limit would cut that short too.
    Path("old").write_text("precious")
    for name in ("old", "new") if "--html" in words else ["old"]:
        done = subprocess.run(
            [*command, *words, name, "--force"],
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200)),
            capture_output=True,
            check=False,
        )
        assert (done.returncode, f"{name}: cannot write".encode() in done.stderr) == (2, True)
    assert Path("old").read_text() == "precious"
    assert sorted(path.name for path in Path().iterdir()) == ["g.jsonl", "old"]


@pytest.mark.posix
def test_a_replaced_file_keeps_its_link_and_its_permissions():
    Path("real").touch(0o600)
    Path("link").symlink_to("real")
    files.write_file(Path("link"), b"new", "page", force=True)
    assert (Path("real").read_text(), Path("real").stat().st_mode & 0o777) == ("new", 0o600)


@pytest.mark.parametrize("last", ['{"seat": 1, "move": "fl', '{"seat": 1, "move": flip}'])
def test_a_last_line_that_is_cut_short_or_mistyped_is_named_and_kept_aside(cli, saved, last):
    LOG.write_text(saved + last)
    assert all(last in cli(command, LOG).err for command in ("replay", "verify"))
    run = cli("resume", LOG, "--no-input")
    assert (run.status, "g.jsonl:9" in run.err, LOG.read_text()) == (0, True, saved)
    assert ("g.jsonl.cut" in run.err, Path("g.jsonl.cut").read_text()) == (True, last + "\n")


@pytest.mark.parametrize(
    ("names", "encoding"),
    [("Иван, Мария", "cp1251"), ("Zoë, Iñigo", "cp1252"), ("Zoë, Иван", "utf-16-le")],
)
def test_names_read_rightly_in_the_encoding_that_they_were_saved_in(cli, names, encoding):
    first, second = names.split(", ")
    script = f"game: dnup\r\nnames: {names}\r\n{second}: flip\r\n{first}: flip\r\n"
    Path("s.txt").write_bytes(script.encode(encoding))
    assert cli("play", "--script", "s.txt", "--seed", 1, "--log", LOG).status == 0
    assert playmat.read_log(LOG).names == {1: first, 2: second}


def test_a_plain_game_and_its_log_need_no_guess_at_an_encoding(command, saved):
    words = [command[0], "-X", "importtime", *command[1:], "resume", LOG, "--move", "flip"]
    done = subprocess.run(words, capture_output=True, text=True, check=True)
    assert ("portalocker" in done.stderr, "chardet" in done.stderr) == (True, False)


def test_macos_finds_saved_games_wherever_platformdirs_put_them(cli, monkeypatch, tmp_path):
    library, xdg = tmp_path / "Library/Application Support/playmat", tmp_path / "xdg/playmat"
    monkeypatch.setenv("PLAYMAT_DATA", str(library))
    cli("play", "dnup", "--no-input")
    monkeypatch.setenv("PLAYMAT_DATA", str(xdg))
    cli("play", "cursed", "--no-input")
    monkeypatch.delenv("PLAYMAT_DATA")
    monkeypatch.setenv("XDG_DATA_HOME", str(xdg.parent))
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(sys, "platform", "darwin")
    assert [log.parent.parent for log in playmat.saved_logs()] == [xdg, library]
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "unused"))
    assert [log.parent.parent for log in playmat.saved_logs()] == [library]


@pytest.mark.parametrize("bad", ['{"seat": 1, "move": "take 9"}', "{oops", '{"deck": []}'])
def test_the_part_before_a_bad_line_opens_with_a_warning(cli, saved, bad):
    lines = saved.splitlines()
    LOG.write_text("\n".join([*lines[:6], bad, *lines[6:], ""]))
    for words in (("replay",), ("resume", "--no-input")):
        run = cli(*words, LOG, "--at", 3, "--json")
        assert (run.status, run.lines[0]["moves"], "warning: g.jsonl:7" in run.err) == (0, 3, True)
        run = cli(*words, LOG, "--at", 5)
        assert (run.status > 0, "--at 4" in run.err) == (True, True)


@pytest.mark.parametrize(
    "lay_out",
    [
        lambda records: "\n".join(json.dumps(record, indent=2) for record in records),
        lambda records: json.dumps(records, indent="\t", sort_keys=True),
        json.dumps,
    ],
)
def test_a_pretty_printed_log_opens_and_resumes(cli, saved, lay_out):
    LOG.write_text(lay_out([json.loads(line) for line in saved.splitlines()]))
    assert "this is a log" in cli("play", "--script", LOG).err
    assert cli("resume", LOG, "--move", "flip").status == 0
    assert (playmat.read_log(LOG).moves, LOG.read_text().count("\n")) == (7, 9)


@pytest.mark.posix
def test_play_goes_on_where_there_are_no_locks(cli, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOLCK, os.strerror(errno.ENOLCK))

    monkeypatch.setattr("portalocker.portalocker.LOCKER", refuse)
    for words in (("play", "dnup", "--seats", "human", "--log"), ("resume",)):
        run = cli(*words, LOG, "--move", "flip")
        assert (run.status, run.err.count("cannot be locked")) == (0, 1)
    assert playmat.read_log(LOG).moves == 2


def test_a_log_never_grows_past_what_can_be_read(cli, saved, monkeypatch):
    for module in ("text", "writer"):
        monkeypatch.setattr(f"playmat.logs.{module}.MOST_LINES", 9)
    run = cli("resume", LOG, "--move", "flip", "--move", "flip")
    assert (run.status, "outgrown" in run.err, playmat.read_log(LOG).moves) == (2, True, 7)


def test_a_move_longer_than_people_may_type_is_read_back():
    Path("twins.yaml").write_text(f"game: dnup\noptions: {{cards: [{'100/100, ' * 199}1/5]}}")
    game = playmat.new_game(
        "dnup", 2, seed=1, variant="twins.yaml", options={"play_areas": 1}, record=True
    )
    game.play("play" + " 100/100" * 40)
    game.play("take 1")
    game.play("flip")
    game.play(longest := max(game.legal_moves(), key=lambda move: len(str(move))))
    playmat.save_log(game, LOG)
    Path("s.txt").write_text(playmat.to_script(game))
    assert len(str(longest)) > 1_000
    assert playmat.read_log(LOG).records == game.records
    assert playmat.run_script("s.txt").events(None) == game.events(None)


def test_only_what_a_log_can_hold_is_accepted():
    game = playmat.new_game("the-game", np.int8(2), seed=1, move_cap=np.int64(50), record=True)
    game.play(game.legal_moves()[0])
    for wrong in (
        lambda: game.undo(True),
        lambda: game.undo(1.0),
        lambda: game.say(True, "avoid up1"),
        playmat.Session(game, names=["a", "b", "c"]).__enter__,
        playmat.Session(game, names=[7]).__enter__,
    ):
        with pytest.raises(playmat.InputError):
            wrong()
    game.say(np.int64(2), "avoid up1")
    json.dumps(game.position(np.int64(1), np.int64(0)))
    game.undo(np.int64(1))
    playmat.save_log(game, LOG)
    assert playmat.read_log(LOG).records == game.records


def test_changing_what_a_game_returns_leaves_its_history_alone():
    game = playmat.new_game("cursed", 2, seed=1, record=True)
    playmat.run(game, "greedy")

    def everything():
        return [game.events(None), game.events(1), game.position(1), game.records, game.seats]

    def empty(data):
        for item in data.values() if isinstance(data, dict) else data:
            if isinstance(item, dict | list):
                empty(item)
        data.clear()

    before = json.dumps(everything())
    empty(everything())
    assert json.dumps(everything()) == before


def test_the_history_knows_when_an_undo_showed_cards():
    game = playmat.new_game("the-game", 1, seed=7, record=True)
    game.play(game.legal_moves()[0])
    game.undo()
    assert not undo_showed_cards(game, 1)
    assert not looked_ahead(game)
    for _ in range(2):
        game.play(game.legal_moves()[0])
    game.play("end")
    game.undo()
    assert undo_showed_cards(game, 1)
    game.undo()
    playmat.save_log(game, LOG)
    assert (undo_showed_cards(game, 1), looked_ahead(playmat.read_log(LOG))) == (False, True)


def test_a_last_game_that_was_moved_is_not_replaced_by_another(cli):
    cli("play", "dnup", "--no-input")
    cli("play", "cursed", "--no-input", "--log", LOG)
    LOG.rename("moved.jsonl")
    run = cli("resume", "last", "--no-input")
    assert (run.status, "g.jsonl: the last game" in run.err) == (2, True)


@pytest.mark.posix
def test_logs_lists_games_saved_anywhere_and_passes_over_dead_links(cli):
    for words in ((), ("--log", "a.jsonl"), ("--log", "b.jsonl"), ("--log", "a.jsonl", "--force")):
        cli("play", "dnup", "--no-input", *words)
    folder = Path(os.environ["PLAYMAT_DATA"], "games")
    (folder / "dead.jsonl").symlink_to("nowhere")
    (folder / "loop.jsonl").symlink_to("loop.jsonl")
    names = [Path(line["log"]).name[:4] for line in cli("logs", "--json").lines]
    assert names == ["a.js", "b.js", "dnup"]


def test_the_home_folder_is_known_in_every_path(cli, monkeypatch, tmp_path):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.setenv("PLAYMAT_DATA", "~/data")
    Path("v.yaml").write_text("game: dnup")
    Path("s.txt").write_text("game: dnup\nvariant: ~/v.yaml")
    assert cli("play", "--script=~/s.txt", "--log=~/x.jsonl").status == 0
    assert cli("replay", "~/x.jsonl", "--html=~/x.html").status == 0
    playmat.save_log(playmat.run_script("~/s.txt"), "~/y.jsonl")
    with playmat.resume_log("~/y.jsonl") as game:
        assert game.records == playmat.read_log("~/y.jsonl").records
    made = {path.name for path in Path().iterdir()}
    assert made == {"v.yaml", "s.txt", "data", "x.jsonl", "x.html", "y.jsonl"}


def test_wildcards_are_expanded_on_windows(monkeypatch):
    for name in ("b[1].jsonl", "a.jsonl"):
        Path(name).touch()
    monkeypatch.setattr(sys, "platform", "win32")
    expanded = files.expand_wildcards(["*.jsonl", "b[1].*", "none*", "last"])
    assert expanded == ["a.jsonl", "b[1].jsonl", "b[1].jsonl", "none*", "last"]


@pytest.mark.posix
@pytest.mark.parametrize("log", ["./-my $game's.jsonl", "./last"])
def test_the_command_to_go_on_works_when_copied(cli, root, log):
    program = f"exec:{sys.executable} {root / 'docs/examples/outside_bot.py'}"
    run = cli("play", "dnup", "--no-input", "--seats", f"human,{program}", "--log", log, "--as", 1)
    words = shlex.split(run.out.splitlines()[-1].partition("playmat ")[2])
    cli("play", "cursed", "--no-input")
    assert cli(*words, "--move", "flip", "--json").lines[0]["game"] == "dnup"


def test_a_drawn_seed_is_too_long_to_search_and_survives_rounding(cli):
    cli("play", "dnup", "--no-input", "--log", LOG)
    header, *rest = playmat.read_log(LOG).records
    assert header["seed"] > 2**89
    rounded = header | {"seed": float(header["seed"])}  # As jq would leave it.
    LOG.write_text("\n".join(map(json.dumps, [rounded, *rest])))
    assert playmat.read_log(LOG).seed == header["seed"]
