"""A person's record over their saved games, and the bot level that it is nearest."""

from playmat.stats.levels import FEWEST_GAMES, NearestLevel, nearest_level
from playmat.stats.records import PersonalRecord, personal_records
from playmat.stats.variant_label import rules_key, variant_words
