"""A game in words and pictures: its story, scenes, rule page and web page."""

from typing import TYPE_CHECKING

from playmat.display.recorded_scenes import scene_at
from playmat.display.scenes import scene_of
from playmat.display.story import heading, joined, outcome, sentences, title_of
from playmat.display.viewers import require_no_secrets, viewer_for
from playmat.extensions import on_first_use

if TYPE_CHECKING:
    from playmat.display.about import about_json, ending_json
    from playmat.display.outlines import outlines_json
    from playmat.display.page import TEMPLATES, replay_json, to_html
    from playmat.display.page_words import players_words
    from playmat.display.rule_page import describe_game, described_options, rules_text, table_talk
    from playmat.display.scene_data import scene_from_json, scene_json, scenes_json
else:
    __getattr__ = on_first_use(
        __name__,
        about="about_json ending_json",
        outlines="outlines_json",
        page="TEMPLATES replay_json to_html",
        page_words="players_words",
        rule_page="describe_game described_options rules_text table_talk",
        scene_data="scene_from_json scene_json scenes_json",
    )
