"""The ``playmat`` command."""

import gc
import sys


def main() -> None:
    # Imports make many objects and no garbage, so collecting meanwhile only slows the start.
    gc.disable()
    try:
        from playmat_cli.app import prepare

        command = prepare(sys.argv[1:])
        gc.freeze()
        gc.enable()
        sys.exit(command())
    except KeyboardInterrupt:
        sys.exit(130)
