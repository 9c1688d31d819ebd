"""Saving a report to files, whose paths are checked before any game is played."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import Annotated

import typer

from playmat import InputError
from playmat.extensions import require_extra
from playmat.inputs import already_exists, user_path, write_file
from playmat.lab import Measured, Tournament
from playmat_cli.flags import Force, UsageError
from playmat_cli.output import echo, warn
from playmat_cli.reports.spreadsheet import spreadsheet

_PICTURES = (".png", ".svg", ".pdf")
# Matplotlib fails on odd values of these, such as Jupyter's back end, and a file needs neither.
_UNWANTED_VARIABLES = ("MPLBACKEND", "SOURCE_DATE_EPOCH")


@dataclass
class Exports:
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the table.")] = None
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw it, as PNG, SVG or PDF.")
    ] = None
    force: Force = False

    def __post_init__(self) -> None:
        csv = self.csv = self.csv and user_path(self.csv)
        plot = self.plot = self.plot and user_path(self.plot)
        if plot is not None:
            if plot.suffix.lower() not in _PICTURES:
                message = f"a plot's name ends in one of {', '.join(_PICTURES)}"
                raise InputError(message, code="bad-file", place=str(plot))
            require_extra("plot", "matplotlib", "--plot")
        if csv and plot and os.path.realpath(csv) == os.path.realpath(plot):
            raise UsageError("--csv and --plot need a file each")
        for path in filter(None, (csv, plot)):
            _check_writable(path, force=self.force)

    def save(self, found: Sequence[Measured] | Tournament, title: str, *, as_json: bool) -> None:
        """Write both files, even if the first of them fails."""
        notify = warn if as_json else echo
        try:
            if self.csv is not None:
                write_file(self.csv, spreadsheet(found), "table", force=True)
                notify(f"Saved the table as {self.csv}")
        finally:
            if self.plot is not None:
                for name in _UNWANTED_VARIABLES:
                    os.environ.pop(name, None)
                from playmat_cli.reports.plot import picture

                data = picture(found, title, self.plot.suffix[1:].lower())
                write_file(self.plot, data, "plot", force=True)
                notify(f"Saved the plot as {self.plot}")


def _check_writable(path: Path, *, force: bool) -> None:
    try:
        if path.is_dir():
            raise InputError("this is a folder; name a file", code="bad-file", place=str(path))
        if path.is_file() and not force:
            raise already_exists(path)
        if path.is_file():
            path.open("ab").close()
        if path.is_file() or not path.exists():  # A file is written beside it, then renamed.
            TemporaryFile(dir=Path(os.path.realpath(path)).parent).close()
    except OSError as error:
        message = f"cannot write here: {error.strerror}"
        raise InputError(message, code="bad-file", place=str(path)) from None
