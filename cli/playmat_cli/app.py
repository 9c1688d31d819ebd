"""The list of commands, and how their failures become messages and exit statuses."""

import os
import re
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from importlib import import_module
from typing import Annotated

import typer

from playmat import InputError, PlaymatError, __version__, games
from playmat.errors import ArgumentNeededError
from playmat.extensions import installed
from playmat_cli.output import echo, emit_error, warn, with_flags
from playmat_cli.streams import is_closed_pipe, prepare_streams, reserve_stdout, silence, write

# Each command, or group of them, is the object of that name in this module of ``commands``.
COMMANDS = {
    "games": "games",
    "rules": "rules",
    "play": "play",
    "resume": "play",
    "serve": "serve",
    "join": "join",
    "logs": "logs",
    "stats": "stats",
    "replay": "replay",
    "verify": "verify",
    "review": "review",
    "solve": "solve",
    "simulate": "simulate",
    "compare": "compare",
    "tune": "tune",
    "train": "train",
    "tournament": "tournament",
    "variant": "variant",
    "plugin": "plugin",
}

_FLAG_ADVICE = {
    "force": ", or use --force",
    "log": "; use --log FILE or --no-log",
    "open_hands": ", or use --open",
    "players": ", or give --players",
    "seats": " with --seats",
}

_NEXT_STEPS = {
    "rules GAME": "how to play",
    "serve GAME": "play with friends, on their phones",
    "resume last": "go on with your last game",
    "replay last": "watch it again",
    "--help": "every command",
}

_HELP = ["-h", "--help"]
_NAMES_A_SHELL = re.compile(r"--(show|install)-completion[ =]\w+")
_DO_NOT_DETECT = "_TYPER_COMPLETE_TEST_DISABLE_SHELL_DETECTION"

REFUSED, UNUSABLE, INTERRUPTED = 1, 2, 130


def prepare(arguments: Sequence[str]) -> Callable[[], int]:
    """Import what a command line needs, and return the function that runs it."""
    words = [word for word in arguments if word != "--debug"]  # It may stand anywhere.
    app = build(words[:1] if words and words[0] in COMMANDS else COMMANDS)
    installed().load(game="")  # Other packages' plugins.
    return partial(_run, app, words, debug=len(words) < len(arguments))


def build(names: Iterable[str]) -> typer.Typer:
    """The application with just these commands. Each one costs start-up time."""
    settings = {"help_option_names": _HELP}
    app = typer.Typer(rich_markup_mode=None, context_settings=settings)
    app.callback(invoke_without_command=True)(_root)
    for name in names:
        command = getattr(import_module(f"playmat_cli.commands.{COMMANDS[name]}"), name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def _root(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
    debug: Annotated[bool, typer.Option("--debug", help="Show tracebacks.")] = False,
) -> None:
    """Play, script, replay and measure tabletop card games."""
    if version:
        echo(f"playmat {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        _welcome()


def _welcome() -> None:
    echo("Playmat: card games at the command line. To start one:\n")
    starts = {f"play {name}": spec.title for name, spec in games().items()}
    width = max(map(len, [*starts, *_NEXT_STEPS])) + 2
    for commands, end in ((starts, "\n"), (_NEXT_STEPS, "")):
        lines = [f"  playmat {words:<{width}}{what}" for words, what in commands.items()]
        echo("\n".join(lines) + end)


class _Terminated(BaseException):
    """The process was told to end, or lost its terminal. The argument is the signal's number."""


@contextmanager
def _raise_on_signals() -> Iterator[None]:
    """Turn signals into exceptions, so that outside programs stop and results are reported."""

    def handler(number: int, _: object) -> None:
        raise _Terminated(number)

    with ExitStack() as restoring:
        for name in ("SIGTERM", "SIGHUP"):
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) == signal.SIG_DFL:  # Under nohup, it is not.
                restoring.callback(signal.signal, number, signal.signal(number, handler))
        yield


def _run(app: typer.Typer, words: list[str], *, debug: bool) -> int:
    prepare_streams()
    try:
        with _raise_on_signals():
            status = _dispatch(app, words)
    except _Terminated as stop:
        status = 128 + stop.args[0]
    except (KeyboardInterrupt, typer.Abort):
        status = INTERRUPTED
    except BaseException as error:
        if isinstance(error, SystemExit) and is_closed_pipe(error.__context__):
            silence(sys.stdout)  # The pipe was closed, as by ``head``. That is not a failure.
            return 0
        if isinstance(error, SystemExit) and not _runs_a_command(words):
            raise  # This is how shell completion ends. In a command, only a plugin would exit.
        return _report(error, debug=debug, as_json="--json" in words)
    if status == INTERRUPTED and "--json" in words:
        with suppress(InputError):
            emit_error("interrupted", "interrupted")
    return status if isinstance(status, int) else 0


def _runs_a_command(words: list[str]) -> bool:
    return bool(words) and words[0] in COMMANDS and not set(words) & set(_HELP)


def _dispatch(app: typer.Typer, words: list[str]) -> object:
    with ExitStack() as during:
        if _runs_a_command(words):
            if sys.stdout is not None and ("--json" in words or not sys.stdout.isatty()):
                during.enter_context(reserve_stdout())
        elif _NAMES_A_SHELL.fullmatch(" ".join(words)):
            # Typer takes a shell's name only when told not to detect the shell.
            os.environ[_DO_NOT_DETECT] = "1"
            during.callback(os.environ.pop, _DO_NOT_DETECT)
        return typer.main.get_command(app).main(words, "playmat", standalone_mode=False)


def _report(error: BaseException, *, debug: bool, as_json: bool) -> int:
    """Say what went wrong, and return the exit status."""
    try:
        if isinstance(error, typer.TyperException) and str(error).startswith("Usage:"):
            echo(error)  # A group was named without one of its commands, and this is its help.
            return UNUSABLE
        if isinstance(error, OSError):
            write(sys.stdout, "")  # Typer prints help by itself, and that may be what failed.
    except InputError as unwritten:
        error = unwritten
    if debug:
        from traceback import format_exc  # Only a failure should pay for this import.

        warn(format_exc())
    failure = _as_playmat_error(error)
    message = with_flags(str(failure))
    warn(f"error: {message}")
    if as_json:
        with suppress(InputError):
            emit_error(failure.code, message)
    return UNUSABLE if isinstance(failure, InputError) else REFUSED


def _as_playmat_error(error: BaseException) -> PlaymatError:
    if isinstance(error, ArgumentNeededError):
        error.message += _FLAG_ADVICE.get(error.argument, "")
    if isinstance(error, PlaymatError):
        return error
    if isinstance(error, typer.TyperException):
        message = getattr(error, "format_message", error.__str__)()
        context = getattr(error, "ctx", None)
        if context is not None:
            message += f"\nSee {context.command_path} --help"
        return InputError(message, code="usage")
    if isinstance(error, OSError):
        return InputError(error.strerror or str(error), code="bad-file", place=error.filename or "")
    message = f"{type(error).__name__}: {error}\nThis is a fault in Playmat or in a plugin. "
    return PlaymatError(message + "Add --debug to see where.", code="internal")
