"""Making a plugin look installed, or not installed, without touching the environment."""

import tomllib
from importlib.metadata import entry_points
from pathlib import Path

HEARTS = Path(__file__).parent.parent / "docs" / "examples" / "playmat-hearts"


def announce(folder, package, points):
    """Write what pip would, so that with ``folder`` on the path, the entry points are found."""
    info = Path(folder, f"{package.replace('-', '_')}-1.0.dist-info")
    info.mkdir(parents=True)
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\n")
    lines = [f"{name} = {module}\n" for name, module in points.items()]
    (info / "entry_points.txt").write_text("[playmat]\n" + "".join(lines))


def announce_project(folder, project):
    """Announce a source folder as its pyproject.toml says. Returns the folders for the path."""
    table = tomllib.loads((project / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    announce(folder, table["name"], table["entry-points"]["playmat"])
    return [str(folder), str(project)]


def hide_plugins(folder):
    """With ``folder`` first on the path, only Playmat's own plugins are found.

    Of two packages with one name, Python reads the first, so each gets a twin with no entry points.
    """
    for package in {point.dist.name for point in entry_points(group="playmat")} - {"playmat"}:
        announce(folder, package, {})
