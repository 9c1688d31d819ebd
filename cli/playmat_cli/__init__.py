"""The ``playmat`` command."""

import gc
import os
import sys


def main() -> None:
    # Imports make many objects and no garbage, so collecting meanwhile only slows the start.
    gc.disable()
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # It would search every package.
    try:
        from playmat_cli.app import prepare
        from playmat_cli.streams import is_read_by_a_program, move_stdout_aside

        if is_read_by_a_program(sys.argv[1:]):
            move_stdout_aside()
        command = prepare(sys.argv[1:])
        gc.freeze()
        gc.set_threshold(20_000)  # More imports are to come.
        gc.enable()
        status = command()
        sys.stdout = sys.stderr  # A plugin may still print, as the process ends.
        sys.exit(status)
    except KeyboardInterrupt:
        sys.exit(130)
