"""Variant files: reading, merging and checking. Every set of options comes through here."""

from typing import TYPE_CHECKING

from playmat.extensions import on_first_use
from playmat.variants.counts import name_players
from playmat.variants.layers import Override, is_called, parse_value
from playmat.variants.lookup import is_path, origin_of, variant_names
from playmat.variants.mistakes import Place, refusal
from playmat.variants.nodes import folded
from playmat.variants.resolving import (
    Variants,
    resolve,
    resolve_script,
    restore,
    set_up,
    stacked,
    standard_counts,
)
from playmat.variants.shapes import option_shapes, written
from playmat.variants.stack import Stack

if TYPE_CHECKING:
    from playmat.variants.new_file import new_variant, variant_file
    from playmat.variants.report import VariantReport, check_variant, examine, game_of
    from playmat.variants.schema import variant_schema
else:
    __getattr__ = on_first_use(
        __name__,
        new_file="new_variant variant_file",
        report="VariantReport check_variant examine game_of",
        schema="variant_schema",
    )
