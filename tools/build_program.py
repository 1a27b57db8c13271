"""Build a folder that runs Whirly with no Python, for the system that this runs on.

    uv run --isolated --no-dev --group program tools/build_program.py

The folder is dist/SYSTEM/whirly. `--isolated --no-dev` keeps the developers' libraries out of it.
"""

import os
import platform
import subprocess
import sys
import tempfile
from pathlib import Path

import PyInstaller.__main__

TOOLS = Path(__file__).resolve().parent
PROGRAM = TOOLS.parent / "dist" / platform.system().lower() / "whirly"


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        places = f"--distpath={PROGRAM.parent}", f"--workpath={scratch}"
        spec = str(TOOLS / "program" / "whirly.spec")
        PyInstaller.__main__.run([spec, "--noconfirm", "--log-level=ERROR", *places])
        if sys.platform == "linux":
            strip_libraries()
        compile_the_driver(scratch)
    size = sum(path.lstat().st_size for path in PROGRAM.rglob("*") if path.is_file())
    print(f"Built {PROGRAM}, of {size / 1e6:.0f} MB")


def strip_libraries() -> None:
    """Those in a `.libs` folder were patched for their wheel, and stripping can break them."""
    files = (path for path in PROGRAM.rglob("*.so*") if not path.is_symlink())
    plain = [path for path in files if path.parent.suffix != ".libs"]
    subprocess.run(["strip", "--strip-unneeded", *plain], check=True)


def compile_the_driver(home: str) -> None:
    """One small batch fills the program's own cache, so that no user waits for the compiler."""
    batch = "fairness classic --marbles 2 --races 2 --workers 1 --json"
    subprocess.run(
        [PROGRAM / "whirly", *batch.split()],
        env={**os.environ, "WHIRLY_HOME": home},
        stdout=subprocess.DEVNULL,
        check=True,
    )
    if not any(PROGRAM.glob("*/compiled/*.nbc")):
        sys.exit("the built program could not compile its driver")


if __name__ == "__main__":
    main()
