"""A keyboard with line editing, Tab completion, and a history for each seat."""

from collections.abc import Iterator
from functools import cache

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import DummyHistory
from prompt_toolkit.input import create_input
from prompt_toolkit.input.typeahead import clear_typeahead
from prompt_toolkit.output import create_output
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.shortcuts import CompleteStyle

from playmat_cli.output import safe
from playmat_cli.prompt.keyboard import Keyboard, Phrases
from playmat_cli.screen import Screen


class Editor(Keyboard):
    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        self._input = create_input()
        self._output = create_output(screen.stream)
        if isinstance(self._output, Vt100_Output):
            self._output.enable_cpr = False  # Not every terminal says where its cursor is.
        self._sessions: dict[int, PromptSession[str]] = {}

    def ask(self, question: str) -> str:
        """The question is wiped once answered, so that paged text reads on without a break."""
        session = PromptSession[str](
            history=DummyHistory(), erase_when_done=True, input=self._input, output=self._output
        )
        return session.prompt(safe(question)).strip()

    def ask_move(self, question: str, seat: int, phrases: Phrases) -> str:
        if seat not in self._sessions:
            self._sessions[seat] = PromptSession(
                complete_style=CompleteStyle.READLINE_LIKE, input=self._input, output=self._output
            )
        return self._sessions[seat].prompt(safe(question), completer=_NextWord(phrases)).strip()

    def drop_typed_ahead(self) -> None:
        super().drop_typed_ahead()
        clear_typeahead(self._input)


class _NextWord(Completer):
    """Completes one word at a time, of the last phrase on the line."""

    def __init__(self, phrases: Phrases) -> None:
        self._phrases = cache(phrases)

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor.lower().rpartition(";")[2].replace(",", " ")
        before, _, begun = line.rpartition(" ")
        typed = before.split()
        for start in range(len(typed) + 1):
            words = typed[start:]
            opening = " ".join([*words, begun])
            fits = [phrase for phrase in self._phrases() if phrase.lower().startswith(opening)]
            for word in dict.fromkeys(phrase.split()[len(words)] for phrase in fits):
                yield Completion(word + " ", -len(begun), display=word)
            if fits:
                return
