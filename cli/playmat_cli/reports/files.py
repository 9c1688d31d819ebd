"""Saving a report to files, whose paths are checked before any game is played."""

from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryFile

from playmat import InputError
from playmat.extras import require_extra
from playmat.files import already_exists
from playmat_cli.reports.simulation import Measured
from playmat_cli.reports.spreadsheet import spreadsheet

_PICTURES = (".png", ".svg", ".pdf")


class Exports:
    def __init__(self, csv: Path | None, plot: Path | None, *, force: bool) -> None:
        self._csv, self._plot = csv, plot
        if plot is not None:
            if plot.suffix.lower() not in _PICTURES:
                message = f"a plot's name ends in one of {', '.join(_PICTURES)}"
                raise InputError(message, code="bad-file", place=str(plot))
            require_extra("plot", "matplotlib", "--plot")
        if csv and plot and csv.resolve() == plot.resolve():
            raise InputError("--csv and --plot need a file each", code="usage")
        for path in filter(None, (csv, plot)):
            _check_writable(path, force=force)

    def save(self, table: Sequence[Measured], title: str, notify: Callable[[str], None]) -> None:
        if self._csv is not None:
            self._csv.write_bytes(spreadsheet(table))
            notify(f"Saved the table as {self._csv}")
        if self._plot is not None:
            from playmat_cli.reports.plot import picture

            self._plot.write_bytes(picture(table, title, self._plot.suffix[1:].lower()))
            notify(f"Saved the plot as {self._plot}")


def _check_writable(path: Path, *, force: bool) -> None:
    try:
        if path.is_dir():
            raise InputError("this is a folder; name a file", code="bad-file", place=str(path))
        if path.is_file() and not force:
            raise already_exists(path)
        if path.is_file():
            path.open("ab").close()
        elif not path.exists():
            TemporaryFile(dir=path.parent).close()
    except OSError as error:
        message = f"cannot write here: {error.strerror}"
        raise InputError(message, code="bad-file", place=str(path)) from None
