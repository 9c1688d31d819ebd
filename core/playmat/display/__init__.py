"""A game in words and pictures: its story, scenes, rule page and web page."""

from typing import TYPE_CHECKING

from playmat.display.scenes import scene_of
from playmat.display.story import heading, outcome, sentences
from playmat.lazy import on_first_use

if TYPE_CHECKING:
    from playmat.display.page import to_html
    from playmat.display.rule_page import describe_game, described_options, rules_text, table_talk
else:
    __getattr__ = on_first_use(
        __name__, page="to_html", rule_page="describe_game described_options rules_text table_talk"
    )
