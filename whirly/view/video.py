"""A race as an MP4 file: the window's picture and sound, encoded one frame at a time."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from fractions import Fraction
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, Protocol

import numpy as np
import pygame

from whirly.errors import WhirlyError
from whirly.files.atomic import check_writable, replacing
from whirly.racing.race import Race
from whirly.view.race.presentation import Presentation
from whirly.view.sound.effects import SAMPLE_RATE, Samples
from whirly.view.sound.synth import Synth, playback_speed

FRAME_RATE = 30
USUAL_SIZE = (1280, 720)
_LARGEST_SIDE = 4096
_BT709 = 1


class Progress(Protocol):
    def advance(self) -> None: ...


def export_video(
    race: Race,
    path: Path,
    *,
    size: tuple[int, int] | None = None,
    progress: Callable[[int], AbstractContextManager[Progress]] | None = None,
) -> None:
    """`progress` is given the number of frames, and what it yields is advanced by each."""
    size = size or USUAL_SIZE
    av = _encoder_library()
    _check(path, size)
    race.finish()
    show = Presentation(race)
    moments = list(_moments(show))
    picture = pygame.Surface(size, depth=32)
    try:
        with (
            replacing(path) as draft,
            av.open(str(draft), "w", format="mp4", options={"movflags": "+faststart"}) as file,
            progress(len(moments)) if progress else nullcontext() as bar,
        ):
            film = _Film(av, file, size)
            for moment, sound in zip(moments, _soundtrack(race, show, moments), strict=True):
                show.draw(picture, moment, dt=1 / FRAME_RATE)
                film.add(picture, sound)
                if bar:
                    bar.advance()
            film.finish()
    except av.FFmpegError as error:
        raise WhirlyError(f"cannot write {path}: {error.strerror or error}") from error


def _encoder_library() -> ModuleType:
    try:
        return import_module("av")
    except ImportError:
        raise WhirlyError(
            "--video needs the video extra. In Whirly's folder, run "
            'pip install ".[video]", or uv sync --extra video'
        ) from None


def _check(path: Path, size: tuple[int, int]) -> None:
    width, height = size
    if width % 2 or height % 2:
        even = f"{width + width % 2}x{height + height % 2}"
        raise WhirlyError(f"H.264 video needs an even width and height; try --size {even}")
    if max(size) > _LARGEST_SIDE:
        raise WhirlyError(f"a video may be {_LARGEST_SIDE} pixels on a side; try --size 1920x1080")
    check_writable(path)
    if path.suffix.lower() not in (".mp4", ".m4v", ".mov"):
        raise WhirlyError(f"a video is written as MP4; name it {path.stem}.mp4")


def _moments(show: Presentation) -> Iterator[float]:
    moment = show.start
    while not show.is_over(moment):
        yield moment
        moment = show.next_time(moment, 1 / FRAME_RATE)


def _soundtrack(race: Race, show: Presentation, moments: list[float]) -> Iterator[Samples]:
    """One block of samples for each frame."""
    synth, cheered = Synth(), False
    heard = show.race_time(moments[0]) - 1 / FRAME_RATE
    for moment in moments:
        if show.at_podium(moment) and not cheered:
            synth.play("win")
            cheered = True
        start, heard = heard, show.race_time(moment)
        speed = playback_speed(start, heard, 1 / FRAME_RATE) or 0.0
        count = SAMPLE_RATE // FRAME_RATE
        yield synth.render(race.timeline, start if speed else heard, heard, count, speed=speed)


class _Film:
    def __init__(self, av: ModuleType, file: Any, size: tuple[int, int]) -> None:
        self._av, self._file = av, file
        self._frames = 0
        options = {"crf": "20", "preset": "veryfast"}
        self._video = file.add_stream("libx264", rate=FRAME_RATE, options=options)
        codec = self._video.codec_context
        codec.width, codec.height = size
        codec.pix_fmt = "yuv420p"
        codec.thread_type = "FRAME"
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
        self._audio = file.add_stream("aac", rate=SAMPLE_RATE, layout="stereo")

    def add(self, picture: pygame.Surface, sound: Samples) -> None:
        pixels = np.frombuffer(picture.get_buffer().raw, np.uint8)
        frame = self._av.VideoFrame.from_ndarray(
            pixels.reshape(picture.get_height(), picture.get_width(), 4), format="bgra"
        ).reformat(format="yuv420p", dst_colorspace="ITU709")
        frame.pts, frame.time_base = self._frames, Fraction(1, FRAME_RATE)
        block = self._av.AudioFrame.from_ndarray(sound.T.copy(), format="fltp", layout="stereo")
        block.sample_rate, block.time_base = SAMPLE_RATE, Fraction(1, SAMPLE_RATE)
        block.pts = self._frames * len(sound)
        self._file.mux(self._video.encode(frame) + self._audio.encode(block))
        self._frames += 1

    def finish(self) -> None:
        self._file.mux(self._video.encode(None) + self._audio.encode(None))
