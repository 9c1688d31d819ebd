"""What is said when a seat fails. The details may name its cards, so other players get none."""

from playmat.errors import AmbiguousMoveError, MoveError, UnreadableMoveError, quoted

WITHHELD = "The details could show hidden cards, so only the traceback has them."
MORE_TIME = "raise the move timeout"


class SeatFailureError(Exception):
    """What a bot or program did wrong: in full, and in words that anyone may hear."""

    def __init__(self, detail: str, public: str = "") -> None:
        super().__init__(detail)
        self.detail, self.public = detail, public or detail


def raised(error: BaseException) -> SeatFailureError:
    what = f"raised {type(error).__name__}"
    return SeatFailureError(f"{what}: {error}", what)


def refused(verb: str, text: object, error: MoveError) -> SeatFailureError:
    """A move or remark that the game would not take."""
    kinds = {UnreadableMoveError: "unreadable", AmbiguousMoveError: "ambiguous"}
    kind = kinds.get(type(error), "illegal")
    return SeatFailureError(f"{verb} {quoted(text)}: {error}", f"{verb} something {kind}")
