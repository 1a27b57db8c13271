"""Run Whirly on a Windows Python under Wine. Needs wine, micromamba, uv, ld, Xvfb and xdotool.

    python tools/wine.py source [JOB...]     install the checkout, and run the main jobs
    python tools/wine.py build               build the program for Windows, in dist/windows/whirly
    python tools/wine.py program [JOB...]    run the main jobs on that, with no Python on the path
    python tools/wine.py python ARGUMENT...  run the Windows Python

Wine's files and the Windows Python are kept in the user's cache, in `whirly-wine`.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs

from tools.main_jobs import CHECKOUT, moved, run_jobs, virtual_display

FOLDER = platformdirs.user_cache_path("whirly-wine")
PYTHON, PYTHON_VERSION = FOLDER / "python", "3.11"
PROGRAM = CHECKOUT / "dist" / "windows" / "whirly" / "whirly.exe"
WINE = {
    "WINEPREFIX": str(FOLDER / "prefix"),
    "WINEDEBUG": "-all",
    # numpy needs Microsoft's C library. A crash must not open a debugger, nor setting up a dialog.
    "WINEDLLOVERRIDES": "ucrtbase=n,b;winedbg.exe,winemenubuilder.exe,mscoree,mshtml=d",
    "LC_ALL": "C.UTF-8",  # for the names of files; Windows programs still get code page 1252
}
# Libraries written in Rust ask for a function that Wine 8 has only under its older name.
RANDOM_BYTES = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


def set_up() -> None:
    system = Path(WINE["WINEPREFIX"], "drive_c", "windows", "system32")
    if not (PYTHON / "python.exe").exists():
        wanted = "--platform", "win-64", "--override-channels", "--channel", "conda-forge"
        _run("micromamba", "create", "-qy", "--prefix", PYTHON, *wanted, f"python={PYTHON_VERSION}")
    # Left to start with a job, Wine's own services would hold that job's pipes open.
    (FOLDER / "prefix").mkdir(exist_ok=True)
    subprocess.run(["wineserver", "--persistent"], check=False)
    _run("wineboot")
    # Windows has this in the same place. It is renamed there because Wine's own is in use.
    Path(shutil.copy(PYTHON / "ucrtbase.dll", FOLDER)).replace(system / "ucrtbase.dll")
    if not (library := system / "bcryptprimitives.dll").exists():
        _run("winecfg", "-v", "win10")
        (exports := FOLDER / "bcryptprimitives.def").write_text(RANDOM_BYTES)
        _run("ld", "-m", "i386pep", "--shared", "--entry", "0", exports, "-o", library)


def install() -> None:
    _run(
        *("uv", "pip", "install", "--quiet", "--target", PYTHON / "Lib" / "site-packages"),
        *("--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON_VERSION),
        *("--link-mode", "copy", "--reinstall-package", "whirly", "--group", "program", "."),
    )


def python(*arguments: str) -> int:
    """Through pipes, because Wine cannot give a Windows Python a Unix terminal or file."""
    command = ["wine", PYTHON / "python.exe", *arguments]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=CHECKOUT, **pipes) as running:
        for line in running.stdout:
            print(line.decode(errors="replace").rstrip(), flush=True)
    return running.returncode


def _run(*command: str | Path) -> None:
    subprocess.run(command, cwd=CHECKOUT, check=True)


def _windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def main() -> int:
    action, *rest = sys.argv[1:] or [""]
    if action not in ("source", "build", "program", "python"):
        sys.exit(__doc__)
    os.environ.update(WINE)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with virtual_display():
        try:
            set_up()
            return _act(action, rest)
        finally:
            subprocess.run(["wineserver", "--kill"], check=False)  # only this prefix's


def _act(action: str, rest: list[str]) -> int:
    if action == "program":
        with moved(PROGRAM) as program:
            return run_jobs(["wine", str(program)], rest)
    os.environ["WINEPATH"] = _windows_path(PYTHON / "Library" / "bin")
    os.environ["NUMBA_CACHE_DIR"] = _windows_path(FOLDER / "compiled")  # outlasts an install
    if action == "python":
        return python(*rest)
    install()
    if action == "build":
        return python("tools/build_program.py")
    return run_jobs(["wine", str(PYTHON / "python.exe"), "-m", "whirly"], rest)


if __name__ == "__main__":
    sys.exit(main())
