"""Other people's plugins, sound and broken, found by entry point."""

import json
import subprocess
import sys
from importlib.metadata import entry_points
from pathlib import Path
from textwrap import dedent

import pytest

import playmat
from outside import announce, hide_plugins
from playmat.extensions.registry import installed

COPY_OF_DNUP = """
@hookimpl
def playmat_games():
    return [dataclasses.replace(playmat.games()["dnup"], {})]
"""


@pytest.fixture
def package(install, tmp_path):
    """Install a plugin whose module has this source."""

    def add(source, name="extra", entry=None):
        site = tmp_path / f"site-{name}"
        announce(site, f"playmat-{name}", {entry or name: f"playmat_{name}"})
        head = "import dataclasses, pathlib, playmat\nfrom playmat import hookimpl\n"
        (site / f"playmat_{name}.py").write_text(head + dedent(source))
        install(site)
        return site

    return add


def listed(cli):
    return {plugin["name"]: plugin for plugin in cli("plugin", "list", "--json").lines}


def test_a_package_adds_a_bot_a_variant_and_an_observer_to_a_shipped_game(package, cli, command):
    site = package(
        """
        import json

        class First(playmat.Bot):
            def choose(self, view, rng):
                return view.legal[0]

        def note(game, record):
            with open("heard.jsonl", "a") as file:
                print(json.dumps(record), file=file)

        @hookimpl
        def playmat_bots(game):
            return {"first": First} if game == "the-game" else None

        @hookimpl
        def playmat_variants(game):
            return [pathlib.Path(__file__).with_name("short.yaml")] if game == "the-game" else None

        @hookimpl
        def playmat_observers():
            return [note]
        """
    )
    (site / "short.yaml").write_text("game: the-game\noptions: {highest_card: 30}\n")
    words = ["play", "the-game", "--variant", "short", "--seats", "first", "--log", "g.jsonl"]
    done = subprocess.run(
        [*command, *words, "--seed", "1", "--json"], capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert json.loads(done.stdout)["result"]
    game = playmat.read_log("g.jsonl")
    assert game.options.highest_card == 30
    moves = [record["move"] for record in game.records if "move" in record]
    assert moves == [str(game.at(n).legal_moves()[0]) for n in range(game.moves)]
    assert Path("heard.jsonl").read_text() == Path("g.jsonl").read_text()
    assert listed(cli)["extra"] == {
        "name": "extra",
        "package": "playmat-extra",
        "games": [],
        "bots": ["the-game/first"],
        "variants": ["the-game/short"],
        "observers": True,
        "problems": [],
        "rules": [],
    }


def hook(name, body, arguments="game"):
    return f"@hookimpl\ndef playmat_{name}({arguments}):\n    {body}\n"


@pytest.mark.parametrize(
    ("source", "problem"),
    [
        ("import no_such_library", "failed to load: ModuleNotFoundError"),
        ("def broken(:", "failed to load: SyntaxError"),
        ("raise SystemExit(3)", "failed to load: SystemExit"),
        ("PLAYMAT_API = 2\n" + COPY_OF_DNUP.format("name='new'"), "needs plugin API 2"),
        ("from playmat import Dice\nPLAYMAT_API = 2", "it may need a newer Playmat"),
        ("PLAYMAT_API = '1'", "must be a whole number"),
        (COPY_OF_DNUP.format("name='My Game'"), "is not lower-case"),
        (COPY_OF_DNUP.format("name='new', configs=pathlib.Path()"), "has no standard.yaml"),
        (hook("bots", "return {'human': print}"), "bot name human is in use"),
        (hook("bots", "return {'mine': 3}"), "the bot mine must be a class"),
        (hook("bots", "1 / 0"), "playmat_bots hook failed: ZeroDivisionError"),
        (hook("variants", "1 / 0"), "playmat_variants hook failed: ZeroDivisionError"),
        (hook("variants", "return ['gone.yaml']"), "gone.yaml is missing"),
        (
            hook("variants", "return [playmat.games()[game].configs / 'standard.yaml']"),
            "variant name standard is in use",
        ),
        (hook("games", "1 / 0", ""), "playmat_games hook failed: ZeroDivisionError"),
        (hook("games", "return ['chess']", ""), "expected a GameSpec"),
        (hook("bot", "pass"), "no hook playmat_bot; did you mean playmat_bots?"),
        (hook("bots", "pass", "name"), "{'name'}"),
        ("def playmat_games(): pass", "playmat_games is not marked with @hookimpl"),
        ("print('hello')", "no function marked with @hookimpl"),
    ],
)
def test_a_broken_plugin_is_reported_and_all_else_works(package, cli, source, problem):
    shipped = ["cursed", "dnup", "face-to-face", "quick-and-easy", "the-game"]
    package(source)
    package(hook("bots", "return {'other': playmat.games()[game].bots['greedy']}"), "sound")
    plugins = listed(cli)
    assert problem in " ".join(plugins.pop("extra")["problems"])
    assert not any(plugin["problems"] for plugin in plugins.values())
    assert list(playmat.games()) == shipped
    done = cli("play", "dnup", "--seats", "greedy,other", "--variant", "quick", "--json")
    assert (done.status, bool(done.lines[-1]["result"])) == (0, True)


def test_a_missing_game_points_to_the_plugin_that_failed(package, cli):
    package("import no_such_library")
    assert "plugins that failed: extra" in cli("play", "extra").err
    assert "problem    it failed to load" in cli("plugin", "list").out


def test_a_game_with_a_broken_standard_file_is_reported(package, cli):
    configs = "configs=pathlib.Path(__file__).parent"
    site = package(COPY_OF_DNUP.format(f"name='new', {configs}"))
    (site / "standard.yaml").write_text("game: new\nplayers: 2\noptions: {colour: red}\n")
    assert "new cannot be played" in listed(cli)["extra"]["problems"][0]
    done = cli("games")
    assert (done.status, "dnup" in done.out) == (0, True)


def test_a_game_cannot_replace_a_seat_of_the_core(package):
    package(COPY_OF_DNUP.format("name='new', bots={'random': print}"))
    assert playmat.plugins()[-1].problems == ["the new bot name random is in use"]
    assert installed().bots(playmat.games()["new"]) == {}


def test_two_packages_may_give_their_entry_points_one_name(package, cli):
    package(hook("bots", "return {'mine': print}"), entry="dnup")
    plugins = listed(cli)
    assert plugins["dnup"]["games"] == ["dnup"]
    assert "dnup/mine" in plugins["dnup (playmat-extra)"]["bots"]


@pytest.mark.parametrize("body", ["1 / 0", "return [lambda game, record: 1 / 0]"])
def test_a_failing_observer_is_reported_once_and_the_game_goes_on(package, cli, body):
    package(hook("observers", body))
    done = cli("play", "the-game", "--seats", "greedy", "--json")
    assert (done.status, bool(done.lines[-1]["result"])) == (0, True)
    assert done.err.count("ZeroDivisionError") == 1
    assert "plugin extra" in done.err


def test_the_tests_can_hide_a_plugin_that_the_user_installed(package, tmp_path, monkeypatch):
    def packages():
        return {point.dist.name for point in entry_points(group="playmat")}

    package(hook("bots", "return {}"))
    assert len(packages()) == 2
    hide_plugins(tmp_path / "twins")
    monkeypatch.syspath_prepend(tmp_path / "twins")
    assert packages() == {"playmat"}


@pytest.mark.parametrize(
    ("file", "data", "problem"),
    [
        ("METADATA", None, ""),
        ("METADATA", b"\xff\xfe", ""),
        ("entry_points.txt", b"[playmat]\nno equals sign\n", "entry_points.txt is unreadable"),
        ("entry_points.txt", b"[playmat]\nextra = \xff\n", "entry_points.txt is unreadable"),
    ],
)
def test_broken_packaging_stops_nothing(package, command, file, data, problem):
    [path] = package(hook("bots", "return {}")).glob(f"*/{file}")
    path.unlink() if data is None else path.write_bytes(data)
    done = subprocess.run([*command, "games"], capture_output=True, text=True)
    assert (done.returncode, "dnup" in done.stdout) == (0, True), done.stderr
    assert problem in done.stderr if problem else not done.stderr


def test_tryfirst_and_trylast_settle_a_clash(package, cli):
    for name, mark in (("a", "trylast=True"), ("b", ""), ("c", "tryfirst=True")):
        bots = hook("bots", f"return {{'mine': print, '{'x' if name == 'c' else 'y'}': print}}")
        source = bots + COPY_OF_DNUP.format("name='new'")
        package(source.replace("@hookimpl", f"@hookimpl({mark})"), name)
    plugins = listed(cli)
    added = {name: [bot for bot in plugins[name]["bots"] if "dnup/" in bot] for name in "abc"}
    assert added == {"a": [], "b": ["dnup/y"], "c": ["dnup/mine", "dnup/x"]}
    assert [plugins[name]["games"] for name in "abc"] == [[], [], ["new"]]


@pytest.mark.parametrize("arguments", ["game=None", "game, other=1"])
def test_a_hook_gets_its_game_however_it_asks(package, cli, arguments):
    package(hook("bots", "return {game: print} if game == 'dnup' else {}", arguments))
    assert listed(cli)["extra"]["bots"] == ["dnup/dnup"]


@pytest.mark.parametrize("mark", ["wrapper", "hookwrapper"])
def test_a_wrapper_is_a_named_problem(package, cli, mark):
    package(f"@hookimpl({mark}=True)\ndef playmat_bots(game):\n    return (yield)\n")
    [problem] = listed(cli)["extra"]["problems"]
    assert "is a wrapper" in problem


@pytest.mark.parametrize("imported_first", [False, True])
def test_a_plugin_may_ask_for_the_games_as_it_is_imported(package, cli, imported_first):
    package("LATE = playmat.games()['late']\n" + COPY_OF_DNUP.format("name='early'"), "early")
    package(COPY_OF_DNUP.format("name='late'"), "late")
    package("from playmat_early import LATE\n" + hook("bots", "return {}"), "needy")
    if imported_first:
        __import__("playmat_early")
    assert {"early", "late"} <= playmat.games().keys()
    assert not any(plugin["problems"] for plugin in listed(cli).values())


def test_a_games_code_that_prints_or_exits_spoils_no_output_or_status(package, cli):
    rules = "class Odd(playmat.games()['dnup'].rules):\n    def apply(self, move):\n"
    rules += "        print('noise')\n        raise SystemExit(0)\n"
    package(rules + COPY_OF_DNUP.format("name='odd', rules=Odd"))
    run = cli("play", "odd", "--seats", "random", "--json")
    assert (run.status, run.lines[-1]["error"]["code"]) == (1, "internal")
    assert "noise" in run.err


def test_the_list_shows_the_rules_that_a_plugin_offers(package, cli):
    package(hook("rules", "return {'calm': playmat.PythonRule('Calm.', lambda base, _: base)}"))
    assert "rules      cursed/calm, dnup/calm" in cli("plugin", "list").out


def test_a_plugin_that_lists_the_plugins_as_it_is_imported_doubles_nothing(package, cli):
    offers = hook("bots", "return {'more': playmat.Bot} if game == 'dnup' else None")
    package(offers + hook("variants", "return [__file__] if game == 'dnup' else None"), "offers")
    package("playmat.plugins()", "asks")
    plugin = listed(cli)["offers"]
    assert (plugin["bots"], plugin["variants"]) == (["dnup/more"], ["dnup/playmat_offers"])


def test_what_a_plugin_writes_to_the_descriptor_spoils_no_piped_output(package, cli, command):
    cli("play", "dnup", "--seats", "greedy")
    lines = [["replay", "last", "--to-script"], ["variant", "schema", "dnup"]]
    clean = [cli(*words).out for words in lines]
    package("import os\nos.write(1, b'noise')")
    for words, expected in zip(lines, clean, strict=True):
        done = subprocess.run([*command, *words], capture_output=True, text=True)
        assert (done.stdout, done.stderr) == (expected, "noise")


@pytest.mark.posix
def test_standard_output_can_still_be_named_as_a_file(cli, command):
    cli("play", "dnup", "--no-input")
    words = ["replay", "last", "--html", "/dev/stdout", "--force"]
    assert b"<html" in subprocess.check_output([*command, *words])


def test_a_game_does_not_wait_for_playmats_other_games():
    program = "import sys, playmat as p; p.run(p.new_game('dnup'), 'greedy'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "playmat_dnup" in loaded
    assert "playmat_cursed" not in loaded


@pytest.mark.parametrize("name", ["face-to-face", "quick-and-easy"])
def test_a_relative_does_not_wait_for_the_game(name):
    program = f"import sys, playmat as p; p.new_game({name!r}); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "playmat_the_game.family" in loaded
    assert "playmat_the_game.rules" not in loaded


def test_each_of_playmats_own_plugins_is_only_the_game_of_its_name():
    own = [plugin for plugin in playmat.plugins() if plugin.package == "playmat"]
    assert own
    for plugin in own:
        members = vars(entry_points(group="playmat")[plugin.name].load())
        hooks = [name for name, member in members.items() if hasattr(member, "playmat_impl")]
        assert (hooks, plugin.games) == (["playmat_games"], [plugin.name])


def test_what_playmat_ships_gives_way_to_a_plugins_of_the_same_name(package, cli, tmp_path):
    file = tmp_path / "theirs" / "expert.yaml"
    file.parent.mkdir()
    file.write_text("game: the-game\nextends: expert\noptions: {win_at: 9}\n")
    offer = "return {} if game == 'the-game' else None".format
    source = hook("bots", offer("{'greedy': print}")) + hook("variants", offer([str(file)]))
    package(source + COPY_OF_DNUP.format("name='cursed'"))
    package(source + COPY_OF_DNUP.format("name='cursed', title='Later'"), "later")
    plugins = listed(cli)
    assert (plugins["extra"]["problems"], len(plugins["later"]["problems"])) == ([], 3)
    assert playmat.games()["cursed"].title == "dnup"
    assert installed().bots(playmat.games()["the-game"])["greedy"] is print
    theirs, master = (playmat.new_game("the-game", variant=n).options for n in ("expert", "master"))
    assert (theirs.min_play, theirs.win_at, master.min_play, master.win_at) == (3, 9, 3, 0)


def test_another_plugins_game_keeps_its_own_bots(package, cli):
    package(COPY_OF_DNUP.format("name='new'"))
    package(hook("bots", "return {'greedy': print} if game == 'new' else None"), "other")
    assert listed(cli)["other"]["problems"] == ["the new bot name greedy is in use"]
