"""``set: {OPTION: VALUE}``"""

from dataclasses import replace

from pydantic import Field

from playmat.errors import listing, suggestion
from playmat.house_rules.expressions import ALWAYS, compile_condition
from playmat.house_rules.kinds.keys import NEEDS_OPTIONS, Expression, OptionValues, RuleKeys
from playmat.house_rules.kinds.reader import Reader
from playmat.house_rules.kinds.rule import Rule
from playmat.house_rules.mistakes import RuleMistakeError


class SetOptions(Rule):
    """The game reads these values, even over ``seats``. The last rule that holds wins."""

    key = "set"

    class Keys(RuleKeys):
        set: OptionValues = Field(description="options with their values")
        while_: Expression | None = Field(None, description="a condition on what is public")

    def __init__(self, keys: Keys, reader: Reader) -> None:
        super().__init__(keys, reader)
        vocabulary = reader.vocabulary
        public = replace(reader.context, is_public=True, before_set=True)
        self.condition = ALWAYS
        if keys.while_ is not None:
            with reader.at("while"):
                self.condition = compile_condition(keys.while_, public)
        with reader.at("set"):
            changing = vocabulary.game.changing_options
            if not keys.set:
                raise RuleMistakeError(NEEDS_OPTIONS)
            for name in keys.set:
                if name not in vocabulary.options:
                    raise RuleMistakeError(f"unknown option; {suggestion(name, changing)}", (name,))
                if name not in changing:
                    hint = f"; these can: {listing(changing, 20)}" if changing else ""
                    message = f"this option cannot change in play, so put it under options:{hint}"
                    raise RuleMistakeError(message, (name,))
            options = vocabulary.dealt.options
            checked = reader.options(type(options), options.model_dump() | keys.set)
            self.values = {name: getattr(checked, name) for name in keys.set}
