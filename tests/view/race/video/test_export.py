import errno
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import av
import numpy as np
import pygame
import pytest

from whirly.errors import WhirlyError
from whirly.racing.field import make_field
from whirly.racing.race import Race
from whirly.track.load import load_track
from whirly.view.race.presentation import Presentation
from whirly.view.race.video.encoder import FRAME_RATE
from whirly.view.race.video.export import export_video

# A slow start near the hole is over in a second or two.
QUICK = {"launcher.radius": 50, "launcher.speed": 80, "launcher.lanes": 1}


def quick_race():
    return Race(load_track("classic", overrides=QUICK), make_field("red=1"), 1)


def progress_calling(advance):
    @contextmanager
    def progress(total):
        yield SimpleNamespace(advance=lambda: advance(total))

    return progress


def test_the_file_holds_the_window_s_picture_and_the_race_s_sound(tmp_path):
    path, size, ticks = tmp_path / "é race.mp4", (180, 320), []
    export_video(quick_race(), path, size=size, progress=progress_calling(ticks.append))
    with av.open(str(path)) as file:
        codecs = [stream.codec_context.name for stream in file.streams]
        frames = [frame.to_ndarray(format="rgb24") for frame in file.decode(video=0)]
    with av.open(str(path)) as file:
        rate = file.streams.audio[0].rate
        sound = np.concatenate([block.to_ndarray()[0] for block in file.decode(audio=0)])
    assert codecs == ["h264", "aac"]
    assert ticks == [len(frames)] * len(frames)
    assert len(sound) / rate == pytest.approx(len(frames) / FRAME_RATE, abs=0.1)

    show, picture = Presentation(race := quick_race()), pygame.Surface(size, depth=32)
    for frame, moment in ((0, show.start), (-1, None)):
        show.draw(picture, moment or show.running_order.podium + 4)
        drawn = pygame.surfarray.array3d(picture).swapaxes(0, 1).astype(float)
        assert np.abs(frames[frame] - drawn).mean() < 6
        race.finish()
        show.running_order.reach(1000)

    start = round(-show.start * rate)
    before, after = sound[start - rate // 5 : start - rate // 20], sound[start : start + rate // 5]
    assert after.std() > 4 * before.std()


@pytest.mark.parametrize(
    ("failure", "raised"),
    [(OSError(errno.ENOSPC, "No space left"), WhirlyError), (KeyboardInterrupt, KeyboardInterrupt)],
)
def test_a_failed_export_harms_nothing(tmp_path, failure, raised):
    path, ticks = tmp_path / "race.mp4", []
    path.write_bytes(b"the old film")

    def fail_midway(total):
        ticks.append(total)
        if len(ticks) == 50:
            raise failure

    with pytest.raises(raised):
        export_video(quick_race(), path, size=(160, 160), progress=progress_calling(fail_midway))
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == b"the old film"


@pytest.mark.parametrize(
    ("name", "size", "complaint"),
    [
        ("a.mp4", "641x361", "--size 642x362"),
        ("a.mp4", "7680x4320", "4096"),
        ("a.gif", "640x360", "a.mp4"),
        ("absent/a.mp4", "640x360", "no folder"),
    ],
)
def test_refusals(cli, tmp_path, name, size, complaint):
    ran = cli("race", "--video", tmp_path / name, "--size", size)
    assert (ran.status, list(tmp_path.iterdir())) == (2, [])
    assert complaint in ran.err


def test_without_the_extra_the_install_command_is_named(cli, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    ran = cli("race", "--video", tmp_path / "a.mp4")
    assert (ran.status, list(tmp_path.iterdir())) == (2, [])
    assert 'pip install ".[video]"' in ran.err
