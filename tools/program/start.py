"""Where the built program starts.

It has no Python beside it, so Whirly and loky start the program itself as a child process. It
answers the few command lines that they would give to Python.
"""

import io
import os
import runpy
import sys
import warnings

# Machine code for any processor of this kind, so that what was compiled at the build fits them all.
os.environ["NUMBA_CPU_NAME"] = "generic"
os.environ["NUMBA_CACHE_LOCATOR_CLASSES"] = "shipped_cache.ShippedCache"


def main() -> None:
    words = sys.argv[1:]
    while words[:1] in (["-B"], ["-E"], ["-I"], ["-P"], ["-s"], ["-S"]):  # Python's own flags
        del words[0]
    match words:
        case ["-c", code, *rest]:
            sys.argv = ["-c", *rest]
            warnings.filterwarnings("ignore", "resource_tracker")  # as PYTHONWARNINGS would
            exec(code, {"__name__": "__main__"})
            # A resource tracker closes its output, and PyInstaller would fail to flush that.
            if sys.stdout and sys.stdout.closed:
                sys.stdout = sys.__stdout__ = io.StringIO()
        case ["-m", module, *rest]:
            sys.argv = [module, *rest]
            runpy.run_module(module, run_name="__main__", alter_sys=True)
        case ["--multiprocessing-fork", pipe]:
            from loky.backend import popen_loky_win32

            popen_loky_win32.main(int(pipe), os.getppid())
        case _:
            import whirly.__main__

            whirly.__main__.main()


main()
