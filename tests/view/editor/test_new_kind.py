"""A new kind of part is one file in track/parts/, one in the editor, and a line in each table."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import whirly

PART = '''
from collections.abc import Iterator
from typing import Annotated

import numpy as np

from whirly.track.keys import Place, Solid, key, length
from whirly.track.parts.part import Part
from whirly.track.primitives import Rail


class Cradle(Part, Solid):
    """A V that catches a marble."""

    noun = "cradle"

    at: Annotated[Place, key("`[x, y]` of its point.", "mm", examples=[[0, 60]])]
    size: Annotated[float, length("Half its width.")] = 20

    def shapes(self, key: str) -> Iterator[Rail]:
        points = self.size * np.array([(-1.0, 1.0), (0.0, 0.0), (1.0, 1.0)]) + self.at
        yield Rail(key, points, 1.5, self.material)
'''
EDITOR = """
from whirly.track.parts.cradles import Cradle
from whirly.view.editor.glyphs import line
from whirly.view.editor.parts.part import PartEditor, Tool


def _new(points, site):
    return {"at": site.grid.point(points[0])}


class CradleEditor(PartEditor[Cradle]):
    tools = (Tool("Cradle", "K", "Click", (line([(-1, 1), (0, 0), (1, 1)]),), _new),)
    place_keys = ("at",)

    def moved(self, part, motion):
        return {"at": motion.point(part.at)}

    def anchor(self, part):
        return part.at
"""
TRACK = """
time_limit: 2
surface: {radius: 150, slope: 0.4}
launcher: {radius: 110, angle: 90, speed: 0, lanes: 1}
cradles:
  - {at: [0, 60]}
"""
USE = """
import re
from concurrent.futures import Executor, Future

import pygame
from driver import Driver

from whirly.lab.batches import Pool
from whirly.racing.fast import plain_race
from whirly.racing.field import make_field
from whirly.track.load import load_track
from whirly.track.svg import track_svg
from whirly.view.editor import notices
from whirly.view.editor import workers
from whirly.view.editor.screen import editor_screen
from whirly.view.race.picture.miniature import course_picture, fit_course

track = load_track("toy.yaml")
bare = track.model_copy(update={"cradles": ()})
outcomes = [plain_race(each, make_field(1), 1).marbles[0].outcome for each in (track, bare)]
assert outcomes == ["stuck", "finished"], outcomes

drawn = [re.findall(r'<polyline points="([^"]*)"', track_svg(each)) for each in (track, bare)]
(line,) = set(drawn[0]) - set(drawn[1])
assert [float(n) for n in re.split("[ ,]", line)] == [-20, -80, 0, -60, 20, -80], line
x, y = fit_course(track, pygame.Rect(0, 0, 200, 200)).to_screen((10, 70))
pixels = [course_picture(each, (200, 200)).get_at((int(x), int(y))) for each in (track, bare)]
assert pixels[0] != pixels[1], pixels


class Idle(Executor):
    def submit(self, *_):
        return Future()


workers.background_pool = notices.background_pool = lambda count: Pool(Idle(), count)
screen = editor_screen("toy.yaml")
window, at = Driver(screen), screen.plan.to_screen
screen.state.snap = True
window.click("Cradle")
window.click(at((-60, -60)))
window.drag(at((-50, -50)), at((-60, -30)))
window.click("cradles.1.size")
window.type("15")
for label in "Mirror", "Done", "Save":
    window.click(label)
window.app.close()
cradles = [(each.at, each.size) for each in load_track("toy.yaml").cradles]
assert cradles == [((0, 60), 20), ((-70, -40), 15), ((70, -40), 15)], cradles
"""


def add_kind(folder, source, name, neighbour, line):
    (folder / "cradles.py").write_text(source, encoding="utf-8")
    table = folder / "__init__.py"
    text, module = (
        table.read_text(encoding="utf-8"),
        ".".join(folder.parts[folder.parts.index("copy") + 1 :]),
    )
    assert text.count(neighbour) == 1
    text = text.replace(neighbour, f"{neighbour}\n    {line}")
    table.write_text(f"from {module}.cradles import {name}\n{text}", encoding="utf-8")


def test_a_toy_kind_loads_races_draws_and_is_edited(tmp_path):
    source, copy = Path(whirly.__file__).parent, tmp_path / "copy"
    package = copy / "whirly"
    shutil.copytree(source, package, ignore=shutil.ignore_patterns("*.nbi", "*.nbc"))
    shutil.copy(Path(__file__).parents[1] / "driver.py", copy)
    add_kind(
        package / "track" / "parts",
        PART,
        "Cradle",
        "pegs: tuple[Peg, ...] = ()",
        "cradles: tuple[Cradle, ...] = ()",
    )
    add_kind(
        package / "view" / "editor" / "parts",
        EDITOR,
        "CradleEditor",
        '"pegs": PegEditor(),',
        '"cradles": CradleEditor(),',
    )
    (copy / "toy.yaml").write_text(TRACK, encoding="utf-8")
    ran = subprocess.run(
        [sys.executable, "-c", USE], cwd=copy, env={**os.environ, "PYTHONPATH": str(copy)},
        capture_output=True, text=True, check=False,
    )  # fmt: skip
    assert ran.returncode == 0, ran.stderr
