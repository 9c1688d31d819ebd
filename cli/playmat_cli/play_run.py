"""One run of ``play`` or ``resume``, from opening the log to saying how the game stands."""

from contextlib import ExitStack, nullcontext
from pathlib import Path
from typing import NamedTuple

from playmat import InputError, MoveError, PlaymatError, RecordedGame, Session
from playmat.bots import HUMAN
from playmat.display import outcome, scene_at, sentences
from playmat.kernel import state_of
from playmat.logs import history_of, new_log, remember, rests_on_guesses
from playmat.scripts import Script, check_expectations, follow
from playmat.session import MOVE_TIMEOUT, attach_observers
from playmat_cli.output import command_line, console, echo, emit, warn
from playmat_cli.saved_games import find_seat, resume_command


class PlayRun(NamedTuple):
    script: Script
    interactive: bool
    """Whether moves come from standard input, and not from the script."""
    has_script_file: bool
    as_json: bool
    who: str | None
    """The seat given with ``--as``."""
    hint: bool
    move_timeout: float
    is_real: bool = False
    """Whether the game is played with real cards, and only followed here."""

    def follow_real(self, game: RecordedGame, log: Path | None, *, force: bool) -> None:
        """Ask for what happens at a real table. The log is written anew as the guesses change."""
        from playmat_cli.prompt import RealTable, run_prompt

        if not self.interactive or set(game.seats) != {HUMAN} or state_of(game).kernel.dice:
            message = "--real follows people's moves at the prompt, in a game without dice; "
            raise InputError(message + "it takes no bots, scripts or --move", code="usage")
        you = self.own_seat(Session(game)) or 1
        with ExitStack() as open_log:

            def save(game: RecordedGame, *, force: bool = True) -> None:
                open_log.close()
                if log is not None:
                    open_log.enter_context(new_log(game, log, force=force, warn=warn))
                    remember(log)

            save(game, force=force)
            table = RealTable(game, you, save)
            try:
                run_prompt(table, quiet=self.as_json)
            finally:
                session = Session(table.game)
                attach_observers(table.game, warn)
                if self.as_json:
                    self._emit(session, you, log)
                else:
                    echo("\n".join(self._closing_lines(session, log, you)))

    def play_new(self, session: Session, start: int, log: Path | None, *, force: bool) -> None:
        """Play into a new log. It is made only now, when every seat is filled."""
        self.own_seat(session)
        with nullcontext() if log is None else new_log(session.game, log, force=force, warn=warn):
            self.play_on(session, start, log)

    def play_on(self, session: Session, start: int, log: Path | None) -> None:
        """However play stops, report it. Narration starts at position ``start``."""
        game, only = session.game, self.own_seat(session)
        if log is not None:
            remember(log)
        for warning in self.script.warnings:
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
                follow(session, self.script.steps, only)
            check_expectations(game, self.script.expectations)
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
                    echo("\n".join(self._closing_lines(session, log, only)))

    def own_seat(self, session: Session) -> int | None:
        """The seat given with ``--as``, checked."""
        seat = find_seat(session.game, self.who, self.script.name_list())
        if seat is not None and seat not in session.humans:
            message = f"--as takes a human seat, and seat {seat} is {session.seats[seat - 1]}"
            raise InputError(message, code="usage")
        return seat

    def _viewing_seat(
        self, session: Session, lines_before: int, failure: PlaymatError | None, *, is_new: bool
    ) -> int | None:
        """Whose view the report shows. Nobody is shown the next seat's hand for having moved.

        Only a script that plays a game from its start, or several seats, sees the seat to move.
        """
        game, humans = session.game, session.humans
        if isinstance(failure, MoveError):
            for step in self.script.steps:
                if step.place == failure.place and step.seat in humans:
                    return step.seat
        records = history_of(game).records
        actors = [r["seat"] for r in records[lines_before:] if r.get("seat") in humans]
        plays_all = self.has_script_file and (is_new or len(set(actors)) > 1)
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
        if game.result is not None and self.script.seed is None:
            warn(f"Seed: {game.seed}")

    def _narrate(self, session: Session, you: int | None, start: int) -> None:
        """Print what happened. Nothing is hidden once a script has played every seat to the end."""
        game = session.game
        is_open = len(session.humans) == game.players and game.result and self.who is None
        if story := "\n".join(sentences(game.events(None if is_open else you, start), game.names)):
            echo(story)
        if you is not None and set(game.seats_to_move) & set(session.humans):
            from playmat_cli.drawing import draw  # It needs Rich.

            console().print(draw(scene_at(game, you, show_guesses=not self.has_script_file)))
            if self.hint and session.legal_moves(you):
                echo("\n".join(session.advise(you).lines))

    def _closing_lines(self, session: Session, log: Path | None, only: int | None) -> list[str]:
        """How the game stands, and the command to resume or replay. Only the end shows the seed."""
        game: RecordedGame = session.game
        lines = outcome(game)
        if game.result is not None and not self.is_real:
            lines.append(f"Seed: {game.seed}")
        if log is None or not log.is_file():
            return lines
        if game.result is not None:
            return [*lines, f"Replay it with: {command_line('replay', log)}"]
        flags: list[object] = [] if only is None else ["--as", only]
        flags += ["--real"] * self.is_real
        if self.move_timeout != MOVE_TIMEOUT:
            flags += ["--move-timeout", f"{self.move_timeout:g}"]
        return [*lines, f"Saved. Go on with: {resume_command(game, log, *flags, own_seats=True)}"]
