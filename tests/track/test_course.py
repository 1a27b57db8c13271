"""Format 2, and the course that a track compiles to."""

from pathlib import Path

import numpy as np
import pytest
import yaml

from tests.test_format1 import holds
from whirly.formats.faults import FaultsError, dotted
from whirly.track.course import compile_course
from whirly.track.geometry import lengths, smooth_curve
from whirly.track.load import load_track, track_from_record, track_from_text
from whirly.track.model import track_record
from whirly.track.primitives import Coating, Post, Rail, Rotor, Shutter

SAMPLE = Path(__file__).parents[1] / "fixtures" / "format2" / "track.yaml"
BOWL = "surface: {radius: 150, slope: 0.2}\nlauncher: {radius: 138, speed: 430}\n"
RAMP = "stages:\n  - {kind: ramp, width: 200, length: 400, slope: 0.1%s}\n"


def faults(text):
    with pytest.raises(FaultsError) as refusal:
        track_from_text(BOWL + text, "t.yaml")
    return [f"{dotted(fault.path)}: {fault.message}" for fault in refusal.value.faults]


def test_the_sample_opens_whole_and_survives_a_record():
    track = load_track(SAMPLE)
    assert holds(track_record(track), yaml.safe_load(SAMPLE.read_text()))
    assert track_record(track_from_record(track_record(track))) == track_record(track)


def test_every_part_becomes_a_typed_primitive_that_knows_its_key():
    ramp = compile_course(load_track(SAMPLE)).stages[1]
    assert {shape.key: type(shape) for shape in ramp.shapes} == {
        "stages.0.walls.0": Rail,
        "stages.0.pegs.0": Post,
        "stages.0.pegs.1": Post,
        "stages.0.spinners.0": Rotor,
        "stages.0.gates.0": Shutter,
        "stages.0.patches.0": Coating,
    }


def test_stages_lie_apart_and_chutes_join_them():
    course = compile_course(load_track(SAMPLE))
    for before, chute, after in zip(course.stages, course.chutes, course.stages[1:], strict=False):
        assert before.bounds.right < after.bounds.left
        assert lengths(chute.at(0) - np.add(before.origin, before.floor.exit)) <= chute.reach
        assert chute.at(chute.length) == pytest.approx(np.add(after.origin, after.arrival.at))


def test_the_format_rises_with_the_keys_used():
    assert track_from_text(BOWL, "t.yaml").format == 1
    assert track_from_text("format: 1\n" + BOWL, "t.yaml", {"tilt.angle": 1}).format == 2


def test_a_stage_takes_overrides():
    track = load_track(SAMPLE, overrides={"stages.0.slope": "0.2", "stages.1.hole.radius": 14})
    assert (track.stages[0].slope, track.stages[1].hole.radius) == (0.2, 14)


def test_a_gate_with_a_period_shuts_again():
    (gate,) = compile_course(load_track(SAMPLE)).stages[1].shutters
    assert [gate.is_up(time) for time in (1.9, 2, 3.4, 3.6, 4.6)] == [1, 0, 0, 1, 0]


def test_a_default_inlet_keeps_clear_of_parts():
    track = track_from_text(BOWL + RAMP % ", pegs: [{at: [0, -12], radius: 9}]", "t.yaml")
    ramp = compile_course(track).stages[1]
    assert ramp.clearance(ramp.arrival.at)[0] >= 8


def test_a_smooth_wall_passes_through_its_points_without_corners():
    points = np.array([[0, 0], [40, 5], [50, 40], [120, 45.0]])
    curve = smooth_curve(points)
    assert curve[::24] == pytest.approx(points)
    headings = np.unwrap(np.arctan2(*np.diff(curve, axis=0).T[::-1]))
    assert np.degrees(abs(np.diff(headings))).max() < 10


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("spinnerz:\n  - {at: [60, 0], arms: 2}\n", "did you mean spinners?"),
        ("spiralz:\n  - {at: [60, 0], arms: 2}\n", "did you mean spirals?"),
        (RAMP.replace("kind: ramp, ", "") % "", "stages.0.kind: must be given, as bowl or ramp"),
        (RAMP.replace("ramp", "rampe") % "", "did you mean ramp?"),
        (RAMP.replace("width: 200, ", "") % "", "stages.0.width: is missing"),
        (RAMP % ", hole: {radius: 13}", "unknown key 'hole'"),
        (RAMP % ", inlet: {at: [150, -20]}", "stages.0.inlet.at: has no room"),
        (RAMP % ", inlet: {at: [0, -50]}, spinners: [{at: [0, -70]}]", "in a spinner"),
        ("stages: [{kind: bowl, surface: {radius: 90}}]", "stages.0.surface.slope: is missing"),
        ("gates: [{points: [[40, 0], [90, 0]], opens: 1, open_for: 2}]", "`every`"),
        ("patches: [{points: [[0, 0], [1, 1], [5, 5]], rolling_resistance: 0}]", "one line"),
    ],
)
def test_a_mistake_is_one_fault(text, said):
    (fault,) = faults(text)
    assert said in fault
