"""Plugins' observers, which receive every line of a game's log as it is written."""

from collections.abc import Callable, Sequence
from copy import deepcopy

from playmat.extensions import Observer, installed
from playmat.logs import Record, RecordedGame, history_of


def attach_observers(game: RecordedGame, warn: Callable[[str], None]) -> None:
    """Give each observer the log so far, and then each new line."""
    for plugin, observer in installed().observers(game.spec, warn):
        listener = _Listener(game, plugin.name, observer, warn)
        listener(history_of(game).records)
        history_of(game).listeners.append(listener)


class _Listener:
    """An observer that fails is reported and dropped, and the game goes on."""

    def __init__(
        self, game: RecordedGame, plugin: str, observer: Observer, warn: Callable[[str], None]
    ) -> None:
        self._game, self._plugin, self._warn = game, plugin, warn
        self._observer: Observer | None = observer

    def __call__(self, records: Sequence[Record]) -> None:
        if self._observer is None:
            return
        try:
            for record in records:
                self._observer(self._game.copy(), deepcopy(record))
        except (Exception, SystemExit) as error:
            self._observer = None
            cause = f"{type(error).__name__}: {error}"
            self._warn(f"warning: the observer of plugin {self._plugin} failed ({cause})")
