"""Encoding the window's picture and sound as an MP4 file, a frame at a time."""

from collections.abc import Generator, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any, Protocol, cast

import numpy as np
import pygame

from whirly.errors import WhirlyError
from whirly.formats.advice import AdviceError
from whirly.formats.atomic import check_writable, replacing
from whirly.view.race.presentation import Presentation
from whirly.view.race.story.highlights import highlight_moments
from whirly.view.race.story.live_odds import LiveOdds
from whirly.view.sound.effects import SAMPLE_RATE, Samples
from whirly.view.sound.soundtrack import Soundtrack
from whirly.view.sound.synth import playback_speed

FRAME_RATE = 30
USUAL_SIZE = (1280, 720)
_LARGEST_SIDE = 4096
_BT709 = 1
SAMPLES_A_FRAME = SAMPLE_RATE // FRAME_RATE

Size = tuple[int, int]


class Part(Protocol):
    def odds(self) -> LiveOdds | None:
        """Those that its frames need, so that a window can have them worked out aside."""

    def frame_count(self) -> int: ...

    def frames(self, picture: pygame.Surface) -> Iterator[Samples]:
        """Draw each frame on `picture`, and yield its sound."""


class ShowPart:
    """The whole of a presentation, or its highlights."""

    def __init__(self, show: Presentation, *, highlights: bool = False) -> None:
        show.race.finish()
        self._show, self._highlights = show, highlights

    @cached_property
    def _moments(self) -> list[float]:
        running_order = self._show.running_order
        whole = running_order.moments(1 / FRAME_RATE)
        return highlight_moments(running_order, whole, FRAME_RATE) if self._highlights else whole

    def odds(self) -> LiveOdds:
        return self._show.running_order.odds

    def frame_count(self) -> int:
        return len(self._moments)

    def frames(self, picture: pygame.Surface) -> Iterator[Samples]:
        show, dt = self._show, 1 / FRAME_RATE
        soundtrack = Soundtrack(show.running_order.ranking.course)
        heard = show.race_time(self._moments[0]) - dt
        for moment in self._moments:
            start, heard = heard, show.race_time(moment)
            speed = playback_speed(start, heard, dt)
            show.draw(picture, moment, None if speed is None else dt)
            start = start if speed else heard
            yield soundtrack.render(
                show.race.timeline,
                start,
                heard,
                SAMPLES_A_FRAME,
                speed=speed or 0.0,
                mood=show.mood(moment),
            )


def write_frames(
    parts: Sequence[Part], path: Path, size: Size | None
) -> Generator[pygame.Surface, None, Path]:
    """Yields each frame once it is written, and returns the file. Closed early, it leaves none."""
    av, picture = encoder_library(), pygame.Surface(size or USUAL_SIZE, depth=32)
    try:
        with (
            replacing(path) as new,
            av.open(str(new.draft), "w", format="mp4", options={"movflags": "+faststart"}) as file,
        ):
            encoder = _Encoder(av, file, picture.get_size())
            for part in parts:
                for sound in part.frames(picture):
                    encoder.add(picture, sound)
                    yield picture
            encoder.finish()
    except av.FFmpegError as error:
        raise WhirlyError(f"cannot write {path}: {error.strerror or error}") from error
    return new.path


def check_video(path: Path, size: Size | None = None) -> None:
    """Refuse now what could not be written."""
    encoder_library()
    width, height = size or USUAL_SIZE
    if width % 2 or height % 2:
        even = f"{width + width % 2}x{height + height % 2}"
        raise WhirlyError(f"H.264 video needs an even width and height; try --size {even}")
    if max(width, height) > _LARGEST_SIDE:
        raise WhirlyError(f"a video may be {_LARGEST_SIDE} pixels on a side; try --size 1920x1080")
    check_writable(path)
    if path.suffix.lower() not in (".mp4", ".m4v", ".mov"):
        raise WhirlyError(f"a video is written as MP4; name it {path.stem}.mp4")


def encoder_library() -> ModuleType:
    try:
        import av
    except ImportError:
        cause = "Whirly was installed without its video extra"
        cure = 'in its folder, run pip install ".[video]"'
        raise AdviceError(cause, f"{cure}, or uv sync --extra video", cure) from None
    return cast(ModuleType, av)


class _Encoder:
    def __init__(self, av: ModuleType, file: Any, size: Size) -> None:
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
