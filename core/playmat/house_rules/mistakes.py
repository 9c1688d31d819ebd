"""What can go wrong with a rule: in how it is written, and in play."""

from playmat.errors import PlaymatError, quoted


class RuleMistakeError(ValueError):
    """A rule is written wrongly. ``path`` is its number in the list, or a key such as
    ``zones``, and then the keys within.
    """

    def __init__(self, message: str, path: tuple[int | str, ...] = ()) -> None:
        super().__init__(message)
        self.path = path


class RuleMistakesError(Exception):
    """All the mistakes in a list of rules."""

    def __init__(self, mistakes: list[RuleMistakeError]) -> None:
        self.mistakes = mistakes


class RuleFailedError(PlaymatError):
    """The rule with this ``sentence`` could not be carried out in play."""

    code = "rule-failed"
    sentence = ""


class CannotError(Exception):
    """An expression or an effect cannot be carried out. The message names no card."""


_CAUSES: dict[type[Exception], str] = {
    IndexError: "an index is past the end of its list",
    KeyError: "a table has no such key",
    ZeroDivisionError: "it divides by zero",
    ValueError: "it takes the min or max of an empty list",
}
FAILURES = (CannotError, TypeError, AttributeError, *_CAUSES)


def failure(sentence: str, cause: Exception | str, source: str = "") -> PlaymatError:
    """The error for a rule that fails in play. Python's own words could show a card."""
    if not isinstance(cause, CannotError | str):
        mixed = "it mixes values that do not go together, such as a number and a word or card"
        cause = _CAUSES.get(type(cause), mixed)
    where = f" at {quoted(source, 120)}" if source else ""
    message = f"the house rule {quoted(sentence, 120)} failed{where}: {cause}"
    error = RuleFailedError(message)
    error.sentence = sentence
    return error
