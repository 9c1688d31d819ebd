"""What a plugin can offer, and how plugins are found and loaded."""

from playmat.extensions.checks import BotFactory
from playmat.extensions.extras import install_command, require_extra, shell_line
from playmat.extensions.hooks import Observer, hookimpl
from playmat.extensions.lazy_imports import on_first_use
from playmat.extensions.plugin import Plugin, note_problem
from playmat.extensions.registry import find_game, games, installed, plugins
