"""Every primitive makes a difference to a race, to each picture and to each export."""

from functools import cache
from pathlib import Path
from typing import get_args

import pygame
import pytest

from whirly.lab.exporting.api import export_track
from whirly.racing.fast import lone_race
from whirly.racing.field import make_field
from whirly.track.course import compile_course
from whirly.track.load import load_track
from whirly.track.primitives import Primitive
from whirly.track.svg import track_svg
from whirly.view.race.picture.camera import whole_track
from whirly.view.race.picture.course_tiles import Speedway

ACROSS, SQUARE = [[-40, -90], [30, -120]], [[-50, -80], [50, -80], [50, -160], [-50, -160]]
WHEEL = {"at": [6, -120], "length": 30}
PARTS = {
    "peg": {"pegs": [{"at": [3, -120], "radius": 12}]},
    "bumper": {"pegs": [{"at": [3, -120], "radius": 12, "kick": 100}]},
    "wall": {"walls": [{"points": ACROSS}]},
    "gate": {"gates": [{"points": ACROSS, "opens": 1.5}]},
    "patch": {"patches": [{"points": SQUARE, "rolling_resistance": 0.05}]},
    "booster": {"patches": [{"points": SQUARE, "push": 900, "toward": -90}]},
    "spinner": {"spinners": [WHEEL]},
    "paddle": {"paddles": [WHEEL]},
    "see-saw": {"paddles": [WHEEL | {"swing": [-20, 20]}]},
    "nothing": {},
}


@cache
def track_with(name):
    ramp = {"kind": "ramp", "width": 120, "length": 240, "slope": 0.15, **PARTS[name]}
    return load_track({"launcher": {"kind": "grid"}, "stages": [ramp]})


def raced(track, folder):
    return lone_race(track, make_field(5), 1).marbles


def drawn(track, folder):
    return track_svg(track)


def painted(track, folder):
    surface = pygame.Surface((160, 160), 0, 32)
    Speedway(track).draw(surface, whole_track(track, surface.get_rect()))
    return pygame.image.tobytes(surface, "RGB")


def templated(track, folder):
    return export_track(track, folder / "plan.svg").path.read_bytes()


def printed(track, folder):
    """What a solid cannot have, its notes must tell of."""
    pytest.importorskip("manifold3d")
    made = export_track(track, folder / "solid.stl")
    return made.path.read_bytes(), made.notes


def test_every_primitive_has_a_sample():
    stages = [compile_course(track_with(name)).stages[0] for name in PARTS]
    assert {type(shape) for stage in stages for shape in stage.shapes} == set(get_args(Primitive))


@pytest.mark.parametrize("use", [raced, drawn, painted, templated, printed])
def test_no_two_parts_come_to_the_same(use, tmp_path):
    seen = {}
    for name in PARTS:
        assert seen.setdefault(use(track_with(name), tmp_path), name) == name


def test_an_export_says_what_it_cannot_make(tmp_path):
    track = load_track(Path(__file__).parent / "fixtures" / "tracks" / "tour.yaml")
    notes = " ".join(export_track(track, tmp_path / "plan.svg").notes)
    for words in ("1 paddle and 2 see-saws", "3 kicking pegs and 1 booster", "lift is left out"):
        assert words in notes
