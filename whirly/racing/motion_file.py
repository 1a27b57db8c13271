"""A timeline in a file, so that a race can be shown again by a version that would run it otherwise.

The file is numpy's .npz. `about` is JSON: the format, the digest of the race's record, the balls
and the events. `present` and `kept` are bits by ball and frame: where a ball is on the course, and
which of those rows are stored. Each column's stored values stand under its name, and `turns` has
each paddle's in a row. `about` also lists the other arrays, so that damage to the archive's index
cannot drop one unnoticed.
"""

import io
import json
import math
import zipfile
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import pydantic
from numpy.typing import NDArray

from whirly.errors import WhirlyError
from whirly.formats.atomic import write_file
from whirly.formats.yaml.validation import newer_format
from whirly.racing import timeline as columns
from whirly.racing.timeline import COLUMNS, STAGE, Ball, Event, Frames, Timeline
from whirly.track.limits import MAX_PADDLES

MOTION_FORMAT = 1
# A row is one ball in one frame. Past this many, only every second or third frame is stored, or
# fewer still, and the rest are filled in.
MOST_ROWS = 600_000
_NAMES = {
    "x": columns.X,
    "y": columns.Y,
    "vx": columns.VX,
    "vy": columns.VY,
    "knock": columns.KNOCK,
    "to_go": columns.TO_GO,
    "stage": columns.STAGE,
    "lap": columns.LAP,
}
_MOST_UNPACKED = 128 * 2**20
_MOST_BALLS, _MOST_FRAMES = 1000, 3700 * columns.FRAME_RATE

Mask = NDArray[np.bool_]


class _About(pydantic.BaseModel):
    format: int
    record: str
    frames: int = pydantic.Field(ge=1, le=_MOST_FRAMES)
    balls: tuple[Ball, ...] = pydantic.Field(min_length=1, max_length=_MOST_BALLS)
    events: tuple[Event, ...]
    paddles: tuple[str, ...] = pydantic.Field((), max_length=MAX_PADDLES)
    # The first files had these.
    arrays: frozenset[str] = frozenset({"present", "kept", *_NAMES}) - {"lap"}


def write_motion(path: Path, timeline: Timeline, digest: str) -> None:
    by_ball = timeline.frames.transpose(1, 0, 2)
    present = np.isfinite(by_ball[..., columns.X])
    kept = _rows_to_keep(by_ball, present)
    rows, file = by_ball[kept], io.BytesIO()
    arrays: dict[str, Any] = {
        "present": np.packbits(present),
        "kept": np.packbits(kept),
        **{name: _packed(rows[:, column]) for name, column in _NAMES.items()},
    }
    if timeline.paddles:
        arrays["turns"] = _packed(timeline.turns[_turn_frames(*timeline.turns.shape)].T.ravel())
    about = {
        "format": MOTION_FORMAT,
        "record": digest,
        "frames": len(timeline.frames),
        "balls": [asdict(ball) for ball in timeline.balls],
        "events": [asdict(event) for event in timeline.events],
        "paddles": timeline.paddles,
        "arrays": list(arrays),
    }
    arrays["about"] = np.frombuffer(json.dumps(about).encode(), np.uint8)
    np.savez_compressed(file, **arrays)
    write_file(path, file.getvalue())


def read_motion(path: Path) -> tuple[Timeline, str]:
    """The timeline, and the digest of the record that it was kept with."""
    try:
        content = path.read_bytes()
    except OSError as error:
        raise WhirlyError(f"cannot read {path}: {error.strerror or error}") from None
    try:
        arrays = _checked_arrays(content)
        stored = json.loads(arrays.pop("about").tobytes())
        if stored["format"] > MOTION_FORMAT:
            raise WhirlyError(f"{path}: {newer_format(stored['format'], MOTION_FORMAT)}")
        about = _About.model_validate(stored)
        if about.arrays - arrays.keys():
            raise ValueError("an array is missing")
        shape = len(about.balls), about.frames
        present, kept = (_mask(arrays[name], shape) for name in ("present", "kept"))
        rows = np.zeros((int(kept.sum()), COLUMNS), np.float32)
        for name, column in _NAMES.items():
            if name != "lap" or name in about.arrays:
                rows[:, column] = _unpacked(arrays[name])
        return _timeline(about, present, kept, rows, _turns(about, arrays)), about.record
    except WhirlyError:
        raise
    except Exception:  # zipfile, its decompressors and numpy each have errors of their own
        raise WhirlyError(f"{path} is damaged") from None


def _checked_arrays(content: bytes) -> dict[str, NDArray[Any]]:
    """Each entry is read to its end, since only then does zipfile compare its checksum."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        entries = archive.infolist()
        if sum(entry.file_size for entry in entries) > _MOST_UNPACKED:
            raise ValueError("too large")
        return {
            entry.filename.removesuffix(".npy"): np.load(io.BytesIO(archive.read(entry)))
            for entry in entries
        }


def _rows_to_keep(by_ball: Frames, present: Mask) -> Mask:
    """Whatever is left out, a ball's first and last rows in each stage and chute stay."""
    stride = max(math.ceil(present.sum() / MOST_ROWS), 1)
    places = np.where(present, by_ball[..., STAGE], -1)
    changes = np.diff(places, prepend=-1, append=-1) != 0
    regular = np.arange(present.shape[1]) % stride == 0
    return np.asarray(present & (regular | changes[:, :-1] | changes[:, 1:]))


def _turn_frames(frames: int, paddles: int) -> NDArray[np.int_]:
    """The frames in which paddles' turns are stored. The last is always among them."""
    return np.union1d(np.arange(0, frames, math.ceil(frames * paddles / MOST_ROWS)), frames - 1)


def _turns(about: _About, arrays: dict[str, NDArray[Any]]) -> Frames:
    turns = np.zeros((about.frames, len(about.paddles)), np.float32)
    if about.paddles:
        known = _turn_frames(*turns.shape)
        for i, own in enumerate(_unpacked(arrays["turns"]).reshape(len(about.paddles), -1)):
            turns[:, i] = np.interp(np.arange(about.frames), known, own)
    return turns


def _timeline(about: _About, present: Mask, kept: Mask, rows: Frames, turns: Frames) -> Timeline:
    balls = range(len(about.balls))
    is_finite = np.isfinite(rows).all() and np.isfinite(turns).all()
    if not is_finite or any(e.ball not in (None, *balls) for e in about.events):
        raise ValueError("impossible values")
    frames = np.full((about.frames, len(balls), COLUMNS), np.nan, np.float32)
    for ball, own in enumerate(np.split(rows, kept.sum(axis=1).cumsum()[:-1])):
        wanted, known = np.flatnonzero(present[ball]), np.flatnonzero(kept[ball])
        if len(known) < len(wanted):
            own = np.column_stack([np.interp(wanted, known, column) for column in own.T])
        frames[wanted, ball] = own
    timeline = Timeline(about.balls, about.paddles)
    timeline.events += about.events
    for frame, turn in zip(frames, turns, strict=True):
        timeline.append(frame, turn)
    return timeline


def _mask(bits: NDArray[np.uint8], shape: tuple[int, int]) -> Mask:
    return np.unpackbits(bits)[: math.prod(shape)].reshape(shape).astype(bool)


def _packed(values: Frames) -> NDArray[np.uint8]:
    """Each float's bits less those before it, a byte's place to a row: exact, and it deflates."""
    steps = np.diff(np.ascontiguousarray(values).view(np.uint32), prepend=np.uint32(0))
    return np.ascontiguousarray(steps.astype("<u4").view(np.uint8).reshape(-1, 4).T)


def _unpacked(planes: NDArray[np.uint8]) -> Frames:
    steps = np.ascontiguousarray(planes.T).view("<u4").ravel()
    return steps.cumsum(dtype=np.uint32).view(np.float32)
