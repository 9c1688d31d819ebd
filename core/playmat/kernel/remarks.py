"""A remark of table talk that has not been withdrawn."""

from typing import NamedTuple


class Remark(NamedTuple):
    """A seat has at most one remark on each subject. The subject may be empty."""

    seat: int
    word: str
    subject: str

    @property
    def text(self) -> str:
        return f"{self.word} {self.subject}" if self.subject else self.word
