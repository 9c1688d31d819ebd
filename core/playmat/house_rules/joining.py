"""Joining house rules to a game, as a subclass of its ``Rules`` that defers to a referee.

A game without house rules never meets this class, and so pays nothing for it.
"""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Self

from playmat.house_rules.kinds import Rule
from playmat.house_rules.mistakes import RuleMistakeError, RuleMistakesError
from playmat.house_rules.referee import Referee
from playmat.kernel import Rules, Zone

if TYPE_CHECKING:
    from playmat.house_rules.book import RuleBook


class _UnderHouseRules(Rules[Any, Any]):
    """While the game's own code runs, its calls to these methods get the game's own answers."""

    _book: ClassVar["RuleBook"]
    _game: ClassVar[type[Rules[Any, Any]]]

    def setup(self) -> None:
        self._house = Referee(self._book, self)
        self._house.set_up(partial(self._game.setup, self))

    def legal_moves(self) -> list[Any]:
        referee: Referee = self._house
        return self._game.legal_moves(self) if referee.in_game else referee.legal_moves()

    def why_illegal(self, move: Any) -> str | None:
        referee: Referee = self._house
        return self._game.why_illegal(self, move) if referee.in_game else referee.why_illegal(move)

    def apply(self, move: Any) -> None:
        if self._house.in_game:
            self._game.apply(self, move)
        else:
            self._house.apply(move)

    def options_for(self, seat: int) -> Any:
        return self._house.options_for(seat)

    def tell(self, kind: str, /, where: Zone[Any] | None = None, **details: Any) -> None:
        self._house.hear(kind, where, details)
        super().tell(kind, where, **details)

    def misfit(self, zone: Zone[Any]) -> int:
        return 0 if zone.name in self._house.touched else super().misfit(zone)

    def facts(self) -> dict[str, Any]:
        counters = {"counters": dict(self._house.counters)} if self._book.counters else {}
        return counters | super().facts()

    def _copy(self, viewer: int | None = None) -> Self:
        clone = super()._copy(viewer)
        _give_referee(clone, self._house.copy(clone))
        return clone

    def __reduce_ex__(self, protocol: Any) -> Any:
        return _blank, (self._book,), self.__getstate__()


def extended(book: "RuleBook", python_rules: Sequence[Rule]) -> type[Rules[Any, Any]]:
    """The game's rules, extended by its terms and by each rule in Python."""
    game, own = book.spec.rules, book.terms.rules
    if own is not None:
        game = own if issubclass(own, game) else type(game.__name__, (own, game), {})
    for rule in python_rules:
        extend, options = rule.value
        try:
            base, game = game, extend(game, options)
            if not issubclass(game, base):
                raise TypeError("it must return a subclass of the class that it is given")
        except Exception as error:
            message = f"its plugin failed: {type(error).__name__}: {error}"
            raise RuleMistakesError([RuleMistakeError(message, (rule.number, "use"))]) from error
    return game


def joined(book: "RuleBook") -> type[Rules[Any, Any]]:
    return type(
        book.game.__name__, (_UnderHouseRules, book.game), {"_book": book, "_game": book.game}
    )


def referee_of(state: Rules[Any, Any]) -> Referee:
    referee: Referee = state._house  # noqa: SLF001  The kernel keeps this slot for house rules.
    return referee


def _give_referee(state: Rules[Any, Any], referee: Referee) -> None:
    state._house = referee  # noqa: SLF001


def _blank(book: "RuleBook") -> Rules[Any, Any]:
    return object.__new__(book.rules)
