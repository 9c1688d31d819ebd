"""Plugins' observers, which receive every line of a game's log as it is written."""

from collections.abc import Callable, Sequence
from copy import deepcopy

from playmat.extensions import installed
from playmat.logs import Record, RecordedGame, history_of


def attach_observers(game: RecordedGame, warn: Callable[[str], None]) -> None:
    """Give each observer the log so far, and then each new line. One that fails is dropped."""
    observers = installed().observers(game.spec, warn)

    def tell(records: Sequence[Record]) -> None:
        for plugin, observer in list(observers):
            try:
                for record in records:
                    observer(game.copy(), deepcopy(record))
            except (Exception, SystemExit) as error:
                observers.remove((plugin, observer))
                cause = f"{type(error).__name__}: {error}"
                warn(f"warning: the observer of plugin {plugin.name} failed ({cause})")

    tell(history_of(game).records)
    history_of(game).listeners.append(tell)
