"""Finding where a script's ``draw:`` lines fall out of step with the cards that the game draws."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from playmat.scripts.reader import Script


class Slip(NamedTuple):
    place: str
    message: str
    first_card: int
    """The number of the first noted draw that it sends astray."""


def first_slip(script: Script, drawn: Sequence[int]) -> Slip | None:
    """The first move that draws more or fewer cards than the ``draw:`` lines after it name.

    ``drawn`` counts the cards drawn before each step. Draws that are all noted at the top, or all
    at the bottom, say nothing of who drew them.
    """
    noted_after: Counter[int] = Counter()
    for line, steps in zip(script.draws, script.steps_before_draws, strict=True):
        noted_after[steps] += len(line.cards)
    if not any(0 < steps < len(script.steps) for steps in noted_after):
        return None
    noted = noted_after[0]
    for steps in range(1, min(len(drawn), max(noted_after))):
        before, noted = noted, noted + noted_after[steps]
        if before != drawn[steps - 1]:
            return None  # The notes run ahead of the moves.
        if noted != drawn[steps]:
            count, named = drawn[steps] - before, noted - before
            cards = "1 card is" if count == 1 else f"{count} cards are"
            if named:
                message = f"{cards} drawn after this move, but {named} noted on draw: lines"
            else:
                missing = " ".join(["draw:", *"?" * count])
                message = f"{cards} drawn after this move, but not noted; add the line '{missing}'"
            return Slip(script.steps[steps - 1].place, message, min(noted, drawn[steps]))
    return None
