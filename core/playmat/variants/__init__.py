"""Variant files: reading, merging and checking. Every set of options comes through here."""

from playmat.variants.resolve import Override, Variants, resolve, restore

__all__ = ["Override", "Variants", "resolve", "restore"]
