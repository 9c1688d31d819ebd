"""One run of ``play`` or ``resume``, from opening the log to saying how the game stands."""

from contextlib import ExitStack, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from playmat import MoveError, PlaymatError, RecordedGame, Session
from playmat.bots import HUMAN, runs_outside_code
from playmat.display import outcome, scene_at, sentences
from playmat.kernel import state_of
from playmat.logs import history_of, new_log, remember, rests_on_guesses
from playmat.scripts import check_expectations, follow
from playmat.session import MOVE_TIMEOUT, SECRET_SEED_DIGITS, attach_observers
from playmat_cli.flags import UsageError
from playmat_cli.output import command_line, console, echo, emit, warn
from playmat_cli.saved_games import find_seat, resume_command
from playmat_cli.table_flags import NoInput, TableFlags


@dataclass(repr=False, eq=False)
class PlayRun(TableFlags):
    """The flags of both commands, and the play that they ask for."""

    no_input: NoInput = False
    who: Annotated[
        str | None,
        typer.Option(
            "--as", metavar="SEAT", help="Play only this seat, and see only what it knows."
        ),
    ] = None
    hint: Annotated[
        bool, typer.Option("--hint", help="Ask for no moves, and add a hint for the seat to move.")
    ] = False
    real: Annotated[
        bool,
        typer.Option(
            "--real", help="Follow a game with real cards, as seat 1 or the one given --as."
        ),
    ] = False

    @property
    def interactive(self) -> bool:
        """Whether moves come from standard input, and not from the script."""
        return self.script is None and not (self.moves or self.no_input or self.hint)

    def play_new(self, session: Session, start: int) -> None:
        """Play into a new log. It is made only now, when every seat is filled."""
        game, log, you = session.game, self.log_path(session.game), self.own_seat(session)
        if self.real:
            self._follow_real(game, you or 1, log)
            return
        with nullcontext() if log is None else new_log(game, log, force=self.force, warn=warn):
            self.play_on(session, start, log)

    def _follow_real(self, game: RecordedGame, you: int, log: Path | None) -> None:
        """Ask for what happens at a real table. The log is written anew as the guesses change."""
        from playmat_cli.prompt import RealTable, run_prompt

        if not self.interactive or set(game.seats) != {HUMAN} or state_of(game).kernel.dice:
            message = "--real follows people's moves at the prompt, in a game without dice; "
            raise UsageError(message + "it takes no bots, scripts or --move")
        with ExitStack() as open_log:

            def save(game: RecordedGame, *, force: bool = True) -> None:
                open_log.close()
                if log is not None:
                    open_log.enter_context(new_log(game, log, force=force, warn=warn))
                    remember(log)

            save(game, force=self.force)
            table = RealTable(game, you, save)
            try:
                run_prompt(table, quiet=self.as_json)
            finally:
                attach_observers(table.game, warn)
                if self.as_json:
                    self._emit(Session(table.game), you, log)
                else:
                    echo("\n".join(self._closing_lines(table.game, log, you)))

    def play_on(self, session: Session, start: int, log: Path | None) -> None:
        """However play stops, report it. Narration starts at position ``start``."""
        game, only = session.game, self.own_seat(session)
        if log is not None:
            remember(log)
        if start:
            _warn_of_short_seed(game)
        for warning in self.plan.warnings:
            warn(f"warning: {warning}")
        attach_observers(game, warn)
        prompted = self.interactive and bool(session.humans) and game.result is None
        shuffles, lines = state_of(game).kernel.shuffles, len(history_of(game).records)
        failure = None
        try:
            if prompted:
                from playmat_cli.prompt import run_prompt  # A script starts sooner without it.

                run_prompt(session, quiet=self.as_json, only=only)
            else:
                follow(session, self.plan.steps, only)
            check_expectations(game, self.plan.expectations)
        except PlaymatError as error:
            failure = error
            if error.code in ("log-not-written", "too-large") and error.place == str(log):
                log = None
            raise
        finally:
            if history_of(game).ignored_a_deck(shuffles):
                warn("warning: a saved deck: line did not fit its shuffle, so the seed decided")
            you = only or self._viewing_seat(session, lines, failure, is_new=not start)
            if self.hint and you is not None and rests_on_guesses(game, you, game.moves):
                warn("warning: the hint rests on cards that nobody noted, and that Playmat guessed")
            try:
                if self.as_json:
                    self._emit(session, you, log)
                elif not prompted:
                    self._narrate(session, you, start)
            except PlaymatError:  # A house rule that has failed fails again to list the moves.
                if failure is None:
                    raise
            finally:
                if not self.as_json:
                    echo("\n".join(self._closing_lines(game, log, only)))

    def own_seat(self, session: Session) -> int | None:
        """The seat given with ``--as``, checked."""
        seat = find_seat(session.game, self.who, self.plan.name_list())
        if seat is not None and seat not in session.humans:
            message = f"--as takes a human seat, and seat {seat} is {session.seats[seat - 1]}"
            raise UsageError(message)
        return seat

    def _viewing_seat(
        self, session: Session, lines_before: int, failure: PlaymatError | None, *, is_new: bool
    ) -> int | None:
        """Whose view the report shows. Nobody is shown the next seat's hand for having moved.

        Only a script that plays a game from its start, or several seats, sees the seat to move.
        """
        game, humans = session.game, session.humans
        if isinstance(failure, MoveError):
            for step in self.plan.steps:
                if step.place == failure.place and step.seat in humans:
                    return step.seat
        records = history_of(game).records
        actors = [r["seat"] for r in records[lines_before:] if r.get("seat") in humans]
        plays_all = self.script is not None and (is_new or len(set(actors)) > 1)
        if actors and not plays_all:
            return int(actors[-1])
        last = [r["seat"] for r in records if "move" in r and r["seat"] in humans][-1:]
        return next(filter(humans.__contains__, (*game.seats_to_move, *last, *humans)), None)

    def _emit(self, session: Session, you: int | None, log: Path | None) -> None:
        game = session.game
        position = game.position(you) | {"log": None if log is None else str(log)}
        if self.hint:
            is_to_move = you is not None and session.legal_moves(you)
            position["hint"] = session.advise(you).to_json() if you and is_to_move else None
        emit(position)
        if game.result is not None and self.plan.seed is None:
            warn(f"Seed: {game.seed}")

    def _narrate(self, session: Session, you: int | None, start: int) -> None:
        """Print what happened. Nothing is hidden once a script has played every seat to the end."""
        game = session.game
        is_open = len(session.humans) == game.players and game.result and self.who is None
        if story := "\n".join(sentences(game.events(None if is_open else you, start), game.names)):
            echo(story)
        if you is not None and set(game.seats_to_move) & set(session.humans):
            from playmat_cli.drawing import draw  # It needs Rich.

            draw(scene_at(game, you, show_guesses=self.script is None), console())
            if self.hint and session.legal_moves(you):
                echo("\n".join(session.advise(you).lines))

    def _closing_lines(self, game: RecordedGame, log: Path | None, only: int | None) -> list[str]:
        """How the game stands, and the command to resume or replay. Only the end shows the seed."""
        lines = outcome(game)
        if game.result is not None and not self.real:
            lines.append(f"Seed: {game.seed}")
        if log is None or not log.is_file():
            return lines
        if game.result is not None:
            return [*lines, f"Replay it with: {command_line('replay', log)}"]
        flags: list[object] = [] if only is None else ["--as", only]
        flags += ["--real"] * self.real
        if self.move_timeout != MOVE_TIMEOUT:
            flags += ["--move-timeout", f"{self.move_timeout:g}"]
        return [*lines, f"Saved. Go on with: {resume_command(game, log, *flags, own_seats=True)}"]


def _warn_of_short_seed(game: RecordedGame) -> None:
    """A seed that somebody chose, or that an old log holds, has dealt its cards for good."""
    is_short = len(str(abs(game.seed))) < SECRET_SEED_DIGITS
    if is_short and game.result is None and any(map(runs_outside_code, game.seats)):
        warn(
            "warning: this game's seed is short, so a program could find it from its own hand and "
            "know every card; a new game with no --seed gets a secret one"
        )
