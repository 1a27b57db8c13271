"""The program's entry point."""

import os
import sys


def keep_bytecode() -> None:
    """uv leaves each library to be compiled at its first import, which must not be every import.

    Container images often set this variable, expecting an installer to have done the compiling.
    """
    if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
        sys.dont_write_bytecode = False


def main() -> None:
    keep_bytecode()
    from whirly.cli import main as program

    program.main()


if __name__ == "__main__":
    main()
