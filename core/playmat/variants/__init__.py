"""Variant files: reading, merging and checking. Every set of options comes through here."""

from playmat.variants.layers import Override, parse_value
from playmat.variants.lookup import variant_names
from playmat.variants.resolve import Variants, resolve, restore

__all__ = ["Override", "Variants", "parse_value", "resolve", "restore", "variant_names"]
