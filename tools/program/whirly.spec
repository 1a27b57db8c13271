# What PyInstaller puts into the program. tools/build_program.py runs this file.

import sys
from fnmatch import fnmatch
from importlib.util import find_spec
from pathlib import Path

import pygame
from PyInstaller.utils.hooks import collect_data_files, copy_metadata

from whirly.store.folders import shipped_folder
from whirly.view.kit import fonts
from whirly.view.kit.teams import badge, team_looks

# Libraries offer these, but Whirly never imports them.
UNUSED_MODULES = """
    IPython PIL.AvifImagePlugin PIL.ImageCms PIL.ImageQt PIL.ImageTk PIL._avif PIL._imagingft
    curses distributed distutils jinja2 numba.cuda numba.np.ufunc.omppool numba.np.ufunc.tbbpool
    numba.pycc numba.tests pkg_resources pydantic.mypy pydantic.v1 readline scipy.integrate
    scipy.interpolate scipy.io scipy.signal scipy.stats setuptools sqlite3 tkinter
""".split()
UNUSED_FILES = [
    "*.dist-info/RECORD",
    "*.dist-info/direct_url.json",  # it holds a path of the builder's disk
    "matplotlib/mpl-data/fonts/afm/*",
    "matplotlib/mpl-data/fonts/pdfcorefonts/*",
    "matplotlib/mpl-data/fonts/ttf/DejaVuSerif*",
    "matplotlib/mpl-data/images/*",
    "matplotlib/mpl-data/sample_data/*",
    # Every Linux desktop has these, and its graphics driver may need newer ones than the builder's.
    "libgcc_s.so.1",
    "libstdc++.so.6",
]


def data_files():
    yield from ((shipped_folder(name), f"whirly/_data/{name}") for name in ("tracks", "assets"))
    for path in {Path(path) for paths in fonts.SHIPPED.values() for path in paths}:
        yield path, "/".join(path.parts[-3:-1])
    for name in ("whirly", "pymunk", "numpy", "cmaes"):  # records give their versions
        yield from copy_metadata(name)
    # The compiled driver is known by its source, and by the dates of these two libraries.
    for name in ("whirly.physics", "whirly.track"):
        yield from collect_data_files(name, include_py_files=True, includes=["**/*.py"])
    yield from ((find_spec(name).origin, name) for name in ("numba", "pymunk"))


def is_used(entry):
    return not any(fnmatch(entry[0], pattern) for pattern in UNUSED_FILES)


found = Analysis(
    ["start.py"],
    datas=list(data_files()),
    hiddenimports=["shipped_cache", "numba._devicearray", "numba.mviewbuf"],
    excludes=UNUSED_MODULES,
    hooksconfig={"matplotlib": {"backends": ["Agg", "SVG"]}},
)
icon = str(Path(workpath, "icon.png"))
pygame.image.save(badge(team_looks(["red"])["red"], 256), icon)
program = EXE(
    PYZ(found.pure),
    # That hook would have matplotlib search the system's fonts anew at every start.
    [script for script in found.scripts if script[0] != "pyi_rth_mplconfig"],
    exclude_binaries=True,
    name="whirly",
    # One program serves both a terminal and a double click, which leaves no console in sight.
    **({"icon": icon, "hide_console": "hide-early"} if sys.platform == "win32" else {}),
)
COLLECT(program, list(filter(is_used, found.binaries + found.datas)), name="whirly", upx=False)
