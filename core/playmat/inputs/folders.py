"""The folders in which a user's saved games and variants are kept."""

import os
import sys
from pathlib import Path
from typing import Literal

from playmat.inputs.files import user_path


def user_folders(kind: Literal["data", "config"]) -> list[Path]:
    """The folders to look in. New files go in the first."""
    if chosen := os.environ.get(f"PLAYMAT_{kind.upper()}"):
        return [user_path(chosen)]
    if sys.platform == "darwin":  # Some versions of platformdirs have put files in each of these.
        xdg = Path(os.environ.get(f"XDG_{kind.upper()}_HOME", ""), "playmat")
        library = Path.home() / "Library" / "Application Support" / "playmat"
        return [xdg, library] if xdg.is_absolute() and xdg.is_dir() else [library]
    from platformdirs import PlatformDirs  # Imported late: a game with no log may not need it.

    folders = PlatformDirs("playmat", appauthor=False)
    return [folders.user_data_path if kind == "data" else folders.user_config_path]
