"""What users hand to Playmat: files, typed lists and whole numbers."""

from playmat.inputs.files import (
    already_exists,
    decode,
    encoding_of,
    expand_wildcards,
    is_file,
    read_bytes,
    same_file,
    user_path,
    write_file,
)
from playmat.inputs.folders import user_folders
from playmat.inputs.lists import (
    join_list,
    plain_name,
    split_list,
    split_names,
    split_outside_brackets,
    straight_quotes,
)
from playmat.inputs.mappings import LONGEST_MAPPING, parse_mapping
from playmat.inputs.numbers import as_int, checked_count, seed_json, whole_number
