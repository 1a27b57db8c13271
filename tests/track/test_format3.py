"""Kicks, boosters, paddles, grids, laps and knock-outs, as a file gives them."""

import numpy as np
import pytest

from whirly.errors import WhirlyError
from whirly.formats.faults import FaultsError
from whirly.track.course import compile_course
from whirly.track.load import load_track, track_from_record, track_from_text
from whirly.track.model import track_record
from whirly.track.pace import top_speed
from whirly.track.save import save_track
from whirly.track.warnings import track_warnings

BOWL = "surface: {radius: 150, slope: 0.2}\nlauncher: {radius: 138, speed: 430}\n"
RAMP = "stages:\n  - kind: ramp\n    width: 200\n    length: 600\n    slope: 0.08\n"
GRID = "launcher: {kind: grid}\n" + RAMP
CORNERS = "points: [[60, 0], [100, 0], [80, 40]]"
NEW = [
    BOWL + "pegs: [{at: [70, 0], kick: 300}]",
    BOWL + f"patches: [{{{CORNERS}, push: 2000, toward: 90}}]",
    BOWL + f"patches: [{{{CORNERS}, push: 0}}]",
    BOWL + "paddles: [{at: [70, 0], swing: [-20, 20]}]",
    BOWL + "laps: 3\nknockout: 2",
    BOWL + "laps: 3\nduel: true",
    GRID,
    GRID + "laps: 2",
    GRID.replace("kind: grid", "kind: grid, lanes: 2, radius: 9"),
]


def track(text):
    return track_from_text(text, "t.yaml")


@pytest.mark.parametrize("text", NEW)
def test_a_new_key_raises_the_format_and_survives_every_copy(text, tmp_path):
    loaded = track(text)
    assert loaded.format == 3
    assert not track_warnings(loaded)
    assert load_track(loaded, overrides={"time_limit": 120}) == loaded
    assert track_record(track_from_record(track_record(loaded))) == track_record(loaded)
    save_track(loaded, tmp_path / "saved.yaml")
    assert load_track(tmp_path / "saved.yaml") == loaded


def test_new_keys_at_their_defaults_leave_the_format_alone():
    assert track(BOWL + "laps: 1\npaddles: []\npegs: [{at: [70, 0], kick: 0}]").format == 1
    assert track(BOWL + RAMP).format == 2


def test_a_track_on_a_grid_has_no_first_bowl():
    loaded = track(GRID)
    assert [stage.path for stage in compile_course(loaded).stages] == [("stages", 0)]
    assert not {"surface", "hole"} & track_record(loaded).keys()
    assert loaded.launcher.speed == 0
    with pytest.raises(WhirlyError, match="starts on a grid"):
        _ = loaded.bowl


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (BOWL + "laps: 51", 3, "at most 50"),
        (BOWL + "laps: 0", 3, "at least 1"),
        (BOWL + "knockout: -1", 3, "negative"),
        (BOWL + "pegs:\n  - at: [70, 0]\n    kick: 1 m/s", 5, "write 1000"),
        (BOWL + f"patches:\n  - {CORNERS}", 4, "rolling_resistance: is missing"),
        (BOWL + f"patches:\n  - {CORNERS}\n    push: 2 m/s²", 5, "write 2000"),
        (BOWL + "paddles:\n  - at: [70, 0]\n    swing: [20, -20]", 5, "swap them"),
        (BOWL + "paddles:\n  - at: [70, 0]\n    swing: [10, 20]", 5, "outside the see-saw's swing"),
        (BOWL + "paddles:\n  - at: [70, 0]\n    mass: 0", 5, "at least 0.1"),
        (BOWL + "paddles:\n  - at: [-110, 0]", 4, "could crush a marble"),
        (GRID + "hole: {radius: 13}", 7, "no first bowl"),
        (GRID + "surface: {radius: 150, slope: 0.2}", 7, "no first bowl"),
        (GRID + "pegs: [{at: [0, -90]}]", 7, "move them under stages.0"),
        (GRID.replace("grid", "gird"), 1, "grid"),
        (GRID.replace("200", "12"), 3, "no room for a marble"),
        ("launcher: {kind: grid}", 1, "must begin with a ramp"),
        ("launcher: {radius: 138, speed: 430}", 1, "surface: is missing"),
    ],
)
def test_a_bad_value_is_one_fault_with_its_line(text, line, words):
    with pytest.raises(FaultsError) as caught:
        track(text)
    (fault,) = caught.value.faults
    assert fault.where.startswith(f"t.yaml:{line}:")
    assert words in str(caught.value)


def test_a_see_saw_needs_room_only_where_it_swings():
    peg = "    pegs: [{at: [0, -330]}]\n    paddles: [{at: [0, -300], length: 50, swing: "
    track(GRID + peg + "[-10, 10]}]")
    with pytest.raises(FaultsError, match=r"stages\.0\.pegs\.0 near .* could crush"):
        track(GRID + peg + "[-60, 10]}]")


@pytest.mark.parametrize("text", [BOWL, BOWL + RAMP, GRID])
def test_the_lift_leads_from_the_last_stage_to_the_first(text):
    course = compile_course(track(text + "laps: 2"))
    last = course.stages[-1]
    assert len(course.chutes) == len(course.stages)
    assert course.lift.points[-1] == pytest.approx(course.stages[0].arrival.at)
    assert np.hypot(*(course.lift.points[0] - last.origin - last.floor.exit)) <= 12


def test_kicks_and_pushes_count_towards_the_top_speed():
    plain = top_speed(track(BOWL))[0]
    assert top_speed(track(NEW[0]))[0] == pytest.approx(plain + 300 / (1 - 0.39))
    assert top_speed(track(NEW[1]))[0] ** 2 == pytest.approx(plain**2 + 2 * 2000 * 40)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (BOWL + "knockout: 2", "puts nobody out"),
        (BOWL + "duel: true", "puts nobody out"),
        (BOWL + "laps: 40", "raise time_limit"),
        (
            GRID + "    patches: [{push: 3000, toward: 90, points: "
            "[[-100, -200], [100, -200], [100, -300], [-100, -300]]}]",
            "pushes uphill",
        ),
    ],
)
def test_warnings(text, words):
    (warning,) = track_warnings(track(text))
    assert words in warning.message


def test_a_verge_behind_a_wall_that_runs_to_the_end_of_a_ramp_is_out_of_reach():
    verge = (
        "    walls: [{points: [[20, 0], [20, -100], [90, -110], [20, -300], [20, -600]]}]\n"
        "    patches: [{points: [[25, 0], [100, 0], [100, -108], [25, -100]], "
        "rolling_resistance: 0.03}]\n"
    )
    warnings = track_warnings(track(GRID.replace("kind: grid", "kind: grid, lanes: 1") + verge))
    assert not [warning for warning in warnings if warning.kind == "stall"]


def test_the_thunderball_is_meant_to_fall_through_a_circuit():
    wide = BOWL + "hole: {radius: 20}\n"
    assert [warning.kind for warning in track_warnings(track(wide))] == ["thunderball"]
    assert not track_warnings(track(wide + "laps: 2"))
