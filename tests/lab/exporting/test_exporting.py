"""Meshes are read back by trimesh, which has no part in writing them."""

import io
import sys
from functools import cache
from xml.etree import ElementTree

import numpy as np
import pytest
import trimesh

from tests.track.samples import SAMPLER, cone
from whirly.lab.exporting.dimensions import BASE, MARK_DEPTH, RIM
from whirly.lab.exporting.solids import course_stl
from whirly.racing.field import make_field
from whirly.racing.race import Race
from whirly.racing.timeline import VX, VY, X, Y
from whirly.track.catalog import shipped_tracks
from whirly.track.course import compile_course
from whirly.track.load import load_track
from whirly.track.stages.bowl import Bowl

TRACKS = {"sampler": SAMPLER} | {entry.name: entry.path for entry in shipped_tracks()}


@cache
def mesh_of(track):
    return trimesh.load(io.BytesIO(course_stl(track)), "stl")


def tops(mesh, points):
    """The highest that a vertical line through each point meets the mesh, or -inf."""
    corners = mesh.triangles[mesh.face_normals[:, 2] > 1e-6]
    low, high = corners[..., :2].min(axis=1), corners[..., :2].max(axis=1)
    found = []
    for point in np.asarray(points, dtype=float):
        near = corners[((low <= point) & (point <= high)).all(axis=1)]
        (ax, bx, cx), (ay, by, cy) = (near[..., :2] - point).T
        weights = np.array([bx * cy - by * cx, cx * ay - cy * ax, ax * by - ay * bx]).T
        heights = (weights * near[..., 2]).sum(axis=1) / weights.sum(axis=1)
        found.append(heights[(weights >= -1e-9).all(axis=1)].max(initial=-np.inf))
    return np.array(found)


@pytest.mark.parametrize("name", TRACKS)
def test_each_stage_is_one_closed_solid_with_its_floor_and_its_walls(name):
    track = load_track(TRACKS[name])
    mesh, stages = mesh_of(track), compile_course(track).stages
    assert mesh.is_volume
    assert mesh.body_count == len(stages)
    assert mesh.euler_number == 2 * sum(not isinstance(stage.floor, Bowl) for stage in stages)
    for i, stage in enumerate(stages):
        floor, place = stage.floor, np.add(stage.origin, (2 * RIM * i, 0))
        anywhere = np.random.default_rng(1).uniform(floor.bounds[:2], floor.bounds[2:], (16, 2))
        clear = np.array([p for p in anywhere if stage.clearance(p)[0] > 1 < floor.way_to_go(*p)])
        assert tops(mesh, clear + place) == pytest.approx(BASE + floor.height(*clear.T), abs=0.03)
        middles = [solid.points[len(solid.points) // 2] for solid in stage.solids[:6]]
        walls = np.array([floor.edge(RIM / 2).points[1], *middles])
        heights = tops(mesh, walls + place) - BASE - floor.height(*walls.T)
        assert heights.min() > track.thunderball.radius


def test_the_hole_is_open_on_the_z_axis_and_the_rim_is_thin():
    mesh = mesh_of(load_track("classic"))
    radii = np.hypot(*mesh.vertices[:, :2].T)
    assert (radii.min(), radii.max()) == pytest.approx((13, 150 + RIM), abs=0.01)
    assert list(np.isfinite(tops(mesh, [(0, 0), (0, 12.9), (0, 13.1)]))) == [False, False, True]
    assert mesh.bounds[0, 2] == pytest.approx(0, abs=0.001)


@pytest.mark.parametrize("name", ["speedway", "funnel", "sampler"])
def test_every_floor_is_a_shell_of_even_thickness_that_stands_on_its_own(name):
    track = load_track(TRACKS[name])
    mesh = mesh_of(track)
    upside_down = mesh.copy().apply_scale((1, 1, -1))
    feet = mesh.vertices[mesh.vertices[:, 2] < 1e-3, :2]
    for i, stage in enumerate(compile_course(track).stages):
        floor, place = stage.floor, np.add(stage.origin, (2 * RIM * i, 0))
        anywhere = np.random.default_rng(2).uniform(floor.bounds[:2], floor.bounds[2:], (24, 2))
        clear = np.array([p for p in anywhere if stage.clearance(p)[0] > 1 < floor.way_to_go(*p)])
        upright = tops(mesh, clear + place) + tops(upside_down, clear + place)
        square_on = upright / np.hypot(1, np.hypot(*floor.gradient(*clear.T)))
        assert square_on == pytest.approx(BASE, abs=0.1)
        own = feet[floor.room(*(feet - place).T) > -2 * RIM] - place
        assert min(np.ptp(own, axis=0) / np.subtract(floor.bounds[2:], floor.bounds[:2])) > 0.8


def test_a_simulated_marble_gains_the_energy_of_its_fall_down_the_mesh():
    frictionless = {"launcher.speed": 0, "surface.rolling_resistance": 0, "time_limit": 3}
    race = Race(load_track("funnel", overrides=frictionless), make_field(1), 1)
    race.finish()
    frames = race.timeline.frames[:, 0][:, [X, Y, VX, VY]].astype(float)
    frames = frames[np.hypot(*frames[:, :2].T) > 45][::5]
    mesh, outward = (
        mesh_of(load_track("funnel")),
        frames[:, :2] / np.hypot(*frames[:, :2].T)[:, None],
    )
    slopes = (tops(mesh, frames[:, :2] + outward) - tops(mesh, frames[:, :2] - outward)) / 2
    gained = (frames[:, 2:] ** 2).sum(axis=1) * (1 + slopes**2) / (2 * 5 / 7 * 9810)
    heights = tops(mesh, frames[:, :2])
    assert gained[-1] > 10
    assert gained == pytest.approx(heights[0] - heights, rel=0.06, abs=0.05)


def test_moving_parts_leave_only_marks():
    track = load_track(SAMPLER)
    first, ramp, _ = compile_course(track).stages
    axle, arm = tops(mesh_of(track), [(-80, 0), (0, 80)])
    assert arm - axle == pytest.approx(MARK_DEPTH, abs=0.02)
    under_arm = np.array([(first.rotors[0].tips(0)[0] + (-80, 0)) / 2])
    assert tops(mesh_of(track), under_arm) == pytest.approx(
        BASE + first.floor.height(*under_arm.T), abs=0.03
    )
    gate = np.add(ramp.origin, (2 * RIM, -160))
    assert tops(mesh_of(track), [gate]) == pytest.approx(BASE + 0.12 * 320 - MARK_DEPTH, abs=0.02)


def test_parts_that_touch_cross_or_stray_still_make_one_solid():
    pegs = [{"at": at} for at in ([60, 0], [68, 0], [-146, 0], [0, 14], [0, 0], [300, 0])]
    walls = [{"points": [[-200, -60], [200, -60]]}, {"points": [[0, -30], [0, -150]]}]
    mesh = mesh_of(cone(pegs=pegs, walls=walls))
    assert (mesh.is_volume, mesh.body_count, mesh.euler_number) == (True, 1, 0)


def test_the_command_writes_both_and_says_what_it_left_out(cli, tmp_path):
    solid, sheet = tmp_path / "a.STL", tmp_path / "a.svg"
    status, out, err = cli(
        "export", SAMPLER, "--out", solid, "--out", sheet, "--set", "name=<b> & c"
    )
    assert status == 0
    assert "Moving parts are left out: 2 spinners, 1 gate and 1 lid" in err
    assert "Stage 2, a ramp: 224 × 482 × 83 mm" in out
    content = solid.read_bytes()
    assert len(content) == 84 + 50 * int.from_bytes(content[80:84], "little")
    svg = ElementTree.parse(sheet).getroot()
    assert [svg.get("width"), svg.get("height")] == [
        f"{n}mm" for n in svg.get("viewBox").split()[2:]
    ]
    assert svg.find("{*}title").text == "<b> & c"
    assert {"160", "18"} <= {c.get("r") for c in svg.iterfind(".//*[@id='plan1']/{*}circle")}
    half = svg.find(".//*[@id='profile1']/{*}polygon").get("points").split()
    radii, depths = np.array([pair.split(",") for pair in half[:33]], dtype=float).T
    assert np.polyfit(radii, -depths, 1)[0] == pytest.approx(0.2, abs=0.001)


def test_without_the_extra_only_the_solid_is_refused(cli, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "manifold3d", None)
    status, _, err = cli("export", "classic", "--out", tmp_path / "a.stl")
    assert (status, list(tmp_path.iterdir())) == (2, [])
    assert 'pip install ".[maker]"' in err
    assert cli("export", "classic", "--out", tmp_path / "a.svg").status == 0


@pytest.mark.parametrize("words", [[], ["--out", "a.obj"]])
def test_the_kind_of_file_must_be_named(cli, words):
    status, _, err = cli("export", "classic", *words)
    assert status == 2
    assert ".stl" in err
