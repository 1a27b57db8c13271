import numpy as np
import pytest

from tests.view.race.samples import blocked_race
from tests.view.race.scripts import two_stages
from whirly.errors import WhirlyError
from whirly.racing import motion_file
from whirly.racing.motion_file import read_motion, write_motion
from whirly.racing.timeline import STAGE, X, Y


@pytest.fixture
def path(tmp_path):
    return tmp_path / "race.motion"


def rewrite(path, **changes):
    arrays = {**np.load(path), **changes}
    with path.open("wb") as file:
        np.savez(file, **{name: array for name, array in arrays.items() if array is not None})


def test_a_timeline_comes_back_bit_for_bit_in_under_twenty_bytes_a_row(path):
    timeline = blocked_race().timeline
    write_motion(path, timeline, "digest")
    read, digest = read_motion(path)
    assert (read.balls, read.events, digest) == (timeline.balls, timeline.events, "digest")
    assert read.frames.tobytes() == timeline.frames.tobytes()
    assert path.stat().st_size < 4000 + 20 * np.isfinite(timeline.frames[..., X]).sum()


def test_past_the_cap_frames_are_filled_in_and_every_change_of_stage_stays(path, monkeypatch):
    timeline = two_stages().timeline
    monkeypatch.setattr(motion_file, "MOST_ROWS", 600)
    write_motion(path, timeline, "")
    read, _ = read_motion(path)
    assert np.load(path)["x"].shape[1] < 620
    assert read.events == timeline.events
    assert np.array_equal(read.frames[..., STAGE], timeline.frames[..., STAGE], equal_nan=True)
    assert np.nanmedian(np.abs(read.frames - timeline.frames)[..., X : Y + 1]) < 0.5


def test_columns_are_found_by_name(path):
    write_motion(path, timeline := blocked_race().timeline, "")
    rewrite(path, stage=None, spin=np.zeros(3))
    assert np.array_equal(read_motion(path)[0].frames, timeline.frames, equal_nan=True)


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"about": np.frombuffer(b'{"format": 99}', np.uint8)}, "newer"),
        ({"about": None}, "damaged"),
        ({"x": None}, "damaged"),
        ({"x": np.zeros((4, 3), np.uint8)}, "damaged"),
        ({"kept": np.zeros(2, np.uint8)}, "damaged"),
    ],
)
def test_refusals(path, changes, complaint):
    write_motion(path, blocked_race().timeline, "")
    rewrite(path, **changes)
    with pytest.raises(WhirlyError, match=complaint):
        read_motion(path)
