"""``label: TEXT``"""

from dataclasses import replace

from pydantic import Field

from playmat.house_rules.expressions import compile_list
from playmat.house_rules.kinds import keys
from playmat.house_rules.kinds.keys import ListExpression, Text
from playmat.house_rules.kinds.reader import Reader
from playmat.house_rules.kinds.rule import Rule
from playmat.house_rules.mistakes import RuleMistakeError

LONGEST_LABEL = 12


class Label(Rule):
    """These cards show a word. Play is unchanged."""

    key = "label"
    changes_play = False

    class Keys(keys.Keys):
        rule: Text | None = Field(None, description="one sentence for people")
        label: Text = Field(description="the word")
        cards: ListExpression = Field(description="the cards that show it")

    def __init__(self, written: Keys, reader: Reader) -> None:
        super().__init__(written, reader)
        self.text = written.label
        if not 0 < len(self.text) <= LONGEST_LABEL or not self.text.isprintable():
            message = f"a label has 1 to {LONGEST_LABEL} characters, to fit on a card"
            raise RuleMistakeError(message, ("label",))
        self.sentence = self.sentence or f"label {self.text}"
        public = replace(reader.context, sentence=self.sentence, is_public=True)
        with reader.at("cards"):
            self.cards = compile_list(reader.list_text(written.cards, public), public)
