"""``use: NAME``"""

from typing import Any

from pydantic import Field

from playmat.errors import quoted, suggestion
from playmat.extensions import installed
from playmat.house_rules.kinds import keys
from playmat.house_rules.kinds.keys import OptionValues, Text
from playmat.house_rules.kinds.reader import Reader
from playmat.house_rules.kinds.rule import Rule
from playmat.house_rules.mistakes import RuleMistakeError, RuleMistakesError
from playmat.kernel import Rules


class Use(Rule):
    """A rule in Python, which a plugin offers."""

    key = "use"

    class Keys(keys.Keys):
        rule: Text | None = Field(None, description="one sentence for people")
        use: Text = Field(description="its name")
        with_: OptionValues = Field({}, description="its options")

    def __init__(self, written: Keys, reader: Reader) -> None:
        super().__init__(written, reader)
        spec = reader.vocabulary.spec
        name, offered = written.use.lower(), installed().rules(spec)
        if name not in offered:
            hint = f", or {suggestion(name, offered)}" if offered else ""
            message = f"no installed plugin offers the rule {quoted(name)} for {spec.name}; "
            raise RuleMistakeError(f"{message}install the one that does{hint}", ("use",))
        self._rule = offered[name]
        with reader.at("with"):
            self._options = reader.options(self._rule.options, written.with_)
            values = {**reader.context.parameters, **self._options.model_dump(mode="json")}
            self.sentence = self.sentence or reader.sentence(self._rule.sentence, values)

    def extend(self, game: type[Rules[Any, Any]]) -> type[Rules[Any, Any]]:
        try:
            extended = self._rule.extend(game, self._options)
            if not issubclass(extended, game):
                raise TypeError("it must return a subclass of the class that it is given")
        except Exception as error:
            message = f"its plugin failed: {type(error).__name__}: {error}"
            raise RuleMistakesError([RuleMistakeError(message, (self.number, "use"))]) from error
        return extended
