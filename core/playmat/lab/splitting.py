"""Splitting a user's text into parts that may themselves be YAML."""

import re

_TOKEN = re.compile(r"""(?<![\w.])(?:"[^"]*"|'[^']*')|.""", re.DOTALL)


def split_outside_brackets(text: str, separator: str) -> list[str]:
    """The stripped parts between separators that stand outside all brackets and quotes."""
    parts, depth = [""], 0
    for token in _TOKEN.findall(text):
        depth += (token in ("[", "{")) - (token in ("]", "}"))
        if token == separator and depth <= 0:
            parts.append("")
        else:
            parts[-1] += token
    return [part.strip() for part in parts]
