"""Odd environments, failing streams, shells and installers."""

import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from playmat.extensions import install_command, shell_line
from playmat_cli.output import command_line
from playmat_cli.prompt.keyboard import Keyboard


@pytest.mark.linux
@pytest.mark.parametrize("words", ["games --json", "rules dnup", "--help"])
def test_a_failed_write_is_one_line(command, words):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*command, *words.split()], stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 2
    assert done.stderr == b"error: cannot write to standard output: No space left on device\n"


@pytest.mark.parametrize("size", ["0", "1", "-5", "wide", "\u00b2", "9" * 30])
def test_no_terminal_size_loses_output(cli, monkeypatch, size):
    monkeypatch.setenv("COLUMNS", size)
    monkeypatch.setenv("LINES", size)
    run = cli("play", "the-game", "--seed", 1, "--no-log", stdin="help")
    assert run.status == 0 and "Your hand" in run.out and "take back your" in run.out


@pytest.mark.parametrize("words", [["--show-completion", "zsh"], ["--show-completion=zsh"]])
def test_completion_is_shown_for_the_shell_that_is_named(command, words):
    assert subprocess.check_output([*command, *words]).startswith(b"#compdef playmat")


def test_a_printed_file_is_never_taken_for_something_else():
    line = command_line("resume", Path("-x.jsonl"), Path("last"), Path("~a"), "--force")
    assert (
        line.replace("\\", "/").replace("'", "") == "playmat resume ./-x.jsonl ./last ./~a --force"
    )


@pytest.mark.posix
def test_a_printed_command_reaches_the_shell_as_it_was():
    words = ["a b", "it's", "$x!", "tab\t'\\1", "new\nline", "Zo\u00eb", os.fsdecode(b"\xff")]
    line = shell_line(["printf", "%s|", *words], "ascii")
    assert line.isascii() and line.isprintable()
    printed = subprocess.check_output(["/bin/bash", "-c", line])
    assert os.fsdecode(printed).split("|")[:-1] == words


@pytest.mark.parametrize(
    ("mark", "start"),
    [
        ("pipx_metadata.json", "pipx inject playmat "),
        ("uv-receipt.toml", "uv pip install --python "),
    ],
)
def test_the_install_command_suits_the_installer(monkeypatch, mark, start):
    Path("playmat").mkdir()
    Path("playmat", mark).touch()
    monkeypatch.setattr(sys, "prefix", "playmat")
    command = install_command("./mine", editable=True)
    assert command.startswith(start) and command.endswith(" -e ./mine")


def test_keys_typed_ahead_are_dropped_on_windows(monkeypatch):
    keys = list("\r\r")
    console = SimpleNamespace(kbhit=lambda: bool(keys), getwch=keys.pop)
    monkeypatch.setitem(sys.modules, "msvcrt", console)
    monkeypatch.setattr(sys, "platform", "win32")
    Keyboard(screen=None).drop_typed_ahead()
    assert keys == []
