"""``python -m playmat_cli`` is the same as ``playmat``."""

from playmat_cli import main

if __name__ == "__main__":
    main()
