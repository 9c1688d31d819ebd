"""What a plugin can offer, and how plugins are found and loaded."""

from playmat.extensions.checks import BotFactory
from playmat.extensions.hooks import Observer, hookimpl
from playmat.extensions.later_names import is_later_variant
from playmat.extensions.registry import Plugin, find_game, games, installed, note_problem, plugins
