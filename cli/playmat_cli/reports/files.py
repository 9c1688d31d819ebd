"""Saving a report to files, whose paths are checked before any game is played."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryFile

from playmat import InputError
from playmat.extensions import require_extra
from playmat.inputs import already_exists, user_path, write_file
from playmat.lab import Measured, Tournament
from playmat_cli.reports.spreadsheet import Line, spreadsheet

_PICTURES = (".png", ".svg", ".pdf")
# Matplotlib fails on odd values of these, such as Jupyter's back end, and a file needs neither.
_UNWANTED_VARIABLES = ("MPLBACKEND", "SOURCE_DATE_EPOCH")


class Exports:
    def __init__(self, csv: Path | None, plot: Path | None, *, force: bool) -> None:
        csv, plot = self._csv, self._plot = csv and user_path(csv), plot and user_path(plot)
        if plot is not None:
            if plot.suffix.lower() not in _PICTURES:
                message = f"a plot's name ends in one of {', '.join(_PICTURES)}"
                raise InputError(message, code="bad-file", place=str(plot))
            require_extra("plot", "matplotlib", "--plot")
        if csv and plot and os.path.realpath(csv) == os.path.realpath(plot):
            raise InputError("--csv and --plot need a file each", code="usage")
        for path in filter(None, (csv, plot)):
            _check_writable(path, force=force)

    def save(
        self,
        lines: Sequence[Line],
        title: str,
        drawn: Sequence[Measured] | Tournament,
        notify: Callable[[str], None],
    ) -> None:
        """Write both files, even if the first of them fails."""
        try:
            if self._csv is not None:
                write_file(self._csv, spreadsheet(lines), "table", force=True)
                notify(f"Saved the table as {self._csv}")
        finally:
            if self._plot is not None:
                for name in _UNWANTED_VARIABLES:
                    os.environ.pop(name, None)
                from playmat_cli.reports.plot import picture

                data = picture(drawn, title, self._plot.suffix[1:].lower())
                write_file(self._plot, data, "plot", force=True)
                notify(f"Saved the plot as {self._plot}")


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
