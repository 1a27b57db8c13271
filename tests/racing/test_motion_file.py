import random
from pathlib import Path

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


def test_an_array_that_a_later_version_adds_is_passed_over(path):
    write_motion(path, timeline := blocked_race().timeline, "")
    rewrite(path, spin=np.zeros(3))
    assert np.array_equal(read_motion(path)[0].frames, timeline.frames, equal_nan=True)


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"about": np.frombuffer(b'{"format": 99}', np.uint8)}, "newer"),
        ({"about": None}, "damaged"),
        ({"x": None}, "damaged"),
        ({"stage": None}, "damaged"),
        ({"x": np.zeros((4, 3), np.uint8)}, "damaged"),
        ({"kept": np.zeros(2, np.uint8)}, "damaged"),
    ],
)
def test_refusals(path, changes, complaint):
    write_motion(path, blocked_race().timeline, "")
    rewrite(path, **changes)
    with pytest.raises(WhirlyError, match=complaint):
        read_motion(path)


def test_a_damaged_file_is_refused_or_plays_exactly_the_same(path):
    sample = Path(__file__).parents[1] / "fixtures" / "format2" / "race.motion"
    content, (sound, _) = sample.read_bytes(), read_motion(sample)
    chance, refused = random.Random(1), 0
    # The archive's index, at the end, has no checksum of its own.
    for place in [
        *range(len(content) - 600, len(content)),
        *chance.sample(range(len(content)), 99),
    ]:
        damaged = bytearray(content)
        damaged[place] ^= 1 << chance.randrange(8)
        path.write_bytes(damaged)
        try:
            read, _ = read_motion(path)
        except WhirlyError:
            refused += 1
        else:
            assert (read.frames.tobytes(), read.events) == (sound.frames.tobytes(), sound.events)
    assert refused > 300
